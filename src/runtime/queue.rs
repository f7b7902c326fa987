//! An in-order, thread-safe queue on one device.

use super::device::{self, Device};
use super::fault::Unreported;
use super::memory::{self, Allocation, Kind};
use super::simd::Simd;
use super::timeline::Timeline;
use super::workspace::Scratchpad;
use super::{Context, Stream};
use crate::driver::check_not_forked;
use crate::error::Result;
use crate::process::fork::PerProcess;
use crate::process::lock;
use once_cell::race::OnceBox;
use std::sync::{Arc, Mutex, MutexGuard};

pub struct Queue {
    pub device: &'static Device,
    /// The stand-in for a NULL queue, on which every call blocks.
    pub(super) is_default: bool,
    pub(super) engine: Engine,
}

pub(super) enum Engine {
    Native(NativeQueue),
    OpenCl(Box<OpenClQueue>),
}

pub(super) struct NativeQueue {
    pub simd: Simd,
    turn: PerProcess<Mutex<()>>,
    scratchpad: PerProcess<Mutex<Option<Scratchpad>>>,
}

impl NativeQueue {
    /// Calls from several threads run one after another, as they would on a device.
    #[inline]
    pub fn take_turn(&self) -> MutexGuard<'_, ()> {
        lock(self.turn.get_or(Mutex::default))
    }

    pub fn scratchpad(&self) -> MutexGuard<'_, Option<Scratchpad>> {
        lock(self.scratchpad.get_or(Mutex::default))
    }
}

pub(super) struct OpenClQueue {
    pub context: Arc<Context>,
    pub stream: Mutex<Stream>,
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
        let engine = match device.context()? {
            None => Engine::Native(NativeQueue {
                simd: Simd::chosen()?,
                turn: PerProcess::new(),
                scratchpad: PerProcess::new(),
            }),
            Some(context) => {
                let stream = Stream::new(context.clone())?;
                let timeline = stream.timeline.clone();
                let (stream, unreported) = (Mutex::new(stream), Mutex::default());
                Engine::OpenCl(Box::new(OpenClQueue { context, stream, unreported, timeline }))
            }
        };
        Ok(Self { device, is_default: false, engine })
    }

    #[inline]
    pub fn process_default() -> Result<&'static Self> {
        static DEFAULT: OnceBox<Queue> = OnceBox::new();
        DEFAULT.get_or_try_init(|| Ok(Box::new(Self { is_default: true, ..Self::new(device::select("")?)? })))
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
                queue.report_faults()
            }
        }
    }
}
