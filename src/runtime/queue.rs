//! An in-order, thread-safe queue on one device.

use super::device::{self, Device};
use super::fault::Unreported;
use super::instruments;
use super::instruments::trace::{self, Track};
use super::memory::{self, Allocation, Kind, reclaim};
use super::simd::Simd;
use super::timeline::Timeline;
use super::workspace::Scratchpad;
use super::{Context, Stream};
use crate::driver::{CommandQueue, ForeignBuffer, check_not_forked};
use crate::error::{Result, bail};
use crate::process::fork::PerProcess;
use crate::process::lock;
use ocl::ffi::{cl_command_queue, cl_mem};
use once_cell::race::OnceBox;
use std::sync::{Arc, Mutex, MutexGuard};

pub struct Queue {
    pub device: &'static Device,
    /// The stand-in for a NULL queue, on which every call blocks.
    pub(super) is_default: bool,
    pub(super) is_timed: bool,
    pub(super) track: Option<Track>,
    pub(super) engine: Engine,
    /// The default queue that replaces this one, once its context is lost.
    successor: OnceBox<Queue>,
}

pub(super) enum Engine {
    Native(NativeQueue),
    OpenCl(Box<OpenClQueue>),
}

impl Engine {
    fn opencl(context: Arc<Context>, commands: CommandQueue) -> Self {
        let stream = Stream::new(context.clone(), commands);
        let timeline = stream.timeline.clone();
        Self::OpenCl(Box::new(OpenClQueue {
            context,
            stream: reclaim::STREAMS.enrol(Mutex::new(stream)),
            unreported: Mutex::default(),
            timeline,
        }))
    }
}

pub(super) struct NativeQueue {
    pub simd: Simd,
    turn: PerProcess<Mutex<()>>,
    scratchpad: PerProcess<Mutex<Option<Scratchpad>>>,
}

impl NativeQueue {
    /// Calls from several threads run one after another, as they would on a device.
    #[inline(always)]
    pub fn take_turn(&self) -> MutexGuard<'_, ()> {
        lock(self.turn.get_or(Mutex::default))
    }

    pub fn scratchpad(&self) -> MutexGuard<'_, Option<Scratchpad>> {
        lock(self.scratchpad.get_or(Mutex::default))
    }
}

pub(super) struct OpenClQueue {
    pub context: Arc<Context>,
    pub stream: Arc<Mutex<Stream>>,
    pub unreported: Mutex<Unreported>,
    /// The stream's, reachable without its lock: a wait must not hold up other threads' calls.
    timeline: Arc<Timeline>,
}

impl OpenClQueue {
    /// Waits for the earlier calls that may have failed, and returns the oldest unreported error.
    pub fn report_faults(&self) -> Result {
        let faults = lock(&self.unreported).snapshot();
        faults.iter().try_for_each(|fault| fault.report_once())
    }
}

impl Queue {
    pub fn new(device: &'static Device) -> Result<Self> {
        Self::in_context(device, device.context()?)
    }

    pub fn sibling(&self) -> Result<Self> {
        Self::in_context(self.device, self.context().cloned())
    }

    /// A queue over the caller's live command queue.
    pub unsafe fn adopt(raw: cl_command_queue) -> Result<Self> {
        // SAFETY: the caller's promise.
        let (context, commands) = unsafe { device::adopt(raw) }?;
        let can_time = commands.is_timed;
        let queue = Self::with_engine(context.device, |_| Ok(Engine::opencl(context, commands)))?;
        queue.share()?;
        Ok(Self { is_timed: queue.is_timed && can_time, ..queue })
    }

    fn in_context(device: &'static Device, context: Option<Arc<Context>>) -> Result<Self> {
        Self::with_engine(device, |is_timed| {
            let Some(context) = context else {
                let (turn, scratchpad) = (PerProcess::new(), PerProcess::new());
                return Ok(Engine::Native(NativeQueue { simd: Simd::chosen()?, turn, scratchpad }));
            };
            let commands = context.driver.new_queue(is_timed)?;
            Ok(Engine::opencl(context, commands))
        })
    }

    fn with_engine(device: &'static Device, engine: impl FnOnce(bool) -> Result<Engine>) -> Result<Self> {
        let track = Track::new(|| device.label())?;
        let is_timed = track.is_some() || instruments::times_new_queues();
        Ok(Self {
            device,
            is_default: false,
            is_timed,
            track,
            engine: engine(is_timed)?,
            successor: OnceBox::new(),
        })
    }

    #[inline]
    pub fn process_default() -> Result<&'static Self> {
        static DEFAULT: OnceBox<Queue> = OnceBox::new();
        let mut queue = DEFAULT.get_or_try_init(|| Self::new_default(device::process_default()?))?;
        while queue.context().is_some_and(|context| context.health().is_lost()) {
            queue = queue.successor.get_or_try_init(|| {
                // A default queue is never dropped.
                reclaim::release_idle_memory();
                Self::new_default(queue.device)
            })?;
        }
        Ok(queue)
    }

    #[cold]
    fn new_default(device: &'static Device) -> Result<Box<Self>> {
        Ok(Box::new(Self { is_default: true, ..Self::new(device)? }))
    }

    /// `None` on the native CPU.
    #[inline]
    pub fn context(&self) -> Option<&Arc<Context>> {
        match &self.engine {
            Engine::Native(_) => None,
            Engine::OpenCl(queue) => Some(&queue.context),
        }
    }

    /// The address of a new allocation, or 0 for no bytes.
    pub fn allocate(&self, kind: Kind, bytes: usize) -> Result<usize> {
        if self.context().is_some() {
            check_not_forked()?;
        }
        Ok(if bytes == 0 { 0 } else { memory::publish(Allocation::new(self.context(), kind, bytes)?) })
    }

    fn opencl(&self) -> Result<&OpenClQueue> {
        match &self.engine {
            Engine::Native(_) => {
                bail!(Unsupported, "the queue is on the native CPU, which has no OpenCL objects")
            }
            Engine::OpenCl(queue) => check_not_forked().map(|()| &**queue),
        }
    }

    /// The command queue, for the caller to use too.
    pub fn share(&self) -> Result<cl_command_queue> {
        Ok(self.opencl()?.timeline.share())
    }

    /// The address for the caller's live buffer.
    pub unsafe fn import(&self, raw: cl_mem) -> Result<usize> {
        let context = &self.opencl()?.context;
        // SAFETY: the caller's promise.
        let buffer = unsafe { ForeignBuffer::retain(&context.driver, raw) };
        memory::import(context, buffer.map_err(|error| context.driver.loss_or(error))?)
    }

    pub fn wait(&self) -> Result {
        match &self.engine {
            Engine::Native(queue) => {
                drop(queue.take_turn());
                Ok(())
            }
            Engine::OpenCl(queue) => {
                check_not_forked()?;
                queue.timeline.wait()?;
                memory::trim_pools(&queue.context);
                if self.track.is_some() {
                    trace::catch_up();
                }
                queue.report_faults()
            }
        }
    }
}
