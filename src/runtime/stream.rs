//! The side of an OpenCL queue that a back end sees while a call holds it: launches and status words.
//! `workspace` adds the scratch, and `staging` the transfers.

use super::fault::{Decoder, Fault, Mailbox};
use super::memory::{Allocation, Kind};
use super::staging::Staging;
use super::timeline::Timeline;
use super::workspace::Workspace;
use super::{Arg, Context, DevicePtr, Kernel};
use crate::driver::{self, CommandQueue, StatusWords};
use crate::error::{Error, Result};
use crate::process::panic;
use std::sync::Arc;

pub struct Stream {
    pub context: Arc<Context>,
    pub(super) timeline: Arc<Timeline>,
    pub(super) staging: Staging,
    pub(super) workspace: Workspace,
    counters: Option<Arc<Allocation>>,
    pub(super) mailbox: Mailbox,
    /// Outgrown or borrowed during this call, and perhaps still in use.
    pub(super) retired: Vec<Arc<Allocation>>,
    /// Whether this call's commands touch memory that is only ours until it returns.
    pub(super) must_wait: bool,
    /// How to read the data error that this call's kernels may leave.
    status: Option<Decoder>,
}

impl Stream {
    /// The number of 32-bit words at `counters`.
    pub const COUNTERS: usize = 16 << 10;

    pub(super) fn new(context: Arc<Context>, mut commands: CommandQueue) -> Self {
        // It only saves time, so a queue does without if memory is short.
        commands.beacon = context.uses_ptx.then(|| context.driver.idle_beacon().ok()).flatten();
        Self {
            timeline: Arc::new(Timeline::new(commands)),
            context,
            staging: Staging::default(),
            workspace: Workspace::default(),
            counters: None,
            mailbox: Mailbox::default(),
            retired: Vec::new(),
            must_wait: false,
            status: None,
        }
    }

    /// Does `work` on a queue of its own, and waits for it.
    pub fn run_apart(context: &Arc<Context>, work: impl FnOnce(&mut Self) -> Result) -> Result {
        Self::new(context.clone(), context.driver.new_queue(false)?)
            .submit("", &[], &[], true, work)
            .map(drop)
    }

    /// Enqueues one call. Whatever happens, nothing touches pageable memory once this returns.
    pub(super) fn submit(
        &mut self,
        routine: &'static str,
        after: &[&driver::Event],
        operands: &[Arc<Allocation>],
        blocks: bool,
        work: impl FnOnce(&mut Self) -> Result,
    ) -> Result<Option<Arc<Fault>>> {
        self.context.health().check()?;
        (self.must_wait, self.status) = (blocks, None);
        let enqueue = || {
            for event in after {
                self.commands().start_after(event)?;
                self.timeline.step();
            }
            work(self)?;
            self.status.take().map(|decode| self.post_status(routine, decode)).transpose()
        };
        let outcome = panic::catch(enqueue).unwrap_or_else(|message| Err(Error::Internal(message)));

        self.commands().beacon.iter().for_each(|beacon| beacon.deliver(None));
        self.retired.extend(self.workspace.end_call());
        let step = self.timeline.step();
        for allocation in operands.iter().chain(&self.retired) {
            allocation.note_use(&self.timeline, step);
        }
        self.retired.clear();
        let is_under_way = !self.must_wait && outcome.is_ok() && self.commands().flush().is_ok();
        let outcome = if is_under_way { outcome } else { self.timeline.wait().and(outcome) };
        self.staging.end_call(outcome.is_ok());
        if let Err(Error::OutOfMemory(_)) = outcome {
            // A little scratch may have held a large workspace. Without it, the call may fit.
            self.shed_idle_memory();
        }
        outcome
    }

    /// For the stream's own use. Only the stream can reclaim its memory during a call.
    pub(super) fn allocate(&mut self, kind: Kind, bytes: usize) -> Result<Arc<Allocation>> {
        match Allocation::new(Some(&self.context), kind, bytes) {
            Err(Error::OutOfMemory(_)) => {
                self.shed_idle_memory();
                Allocation::new(Some(&self.context), kind, bytes)
            }
            outcome => outcome,
        }
    }

    /// Frees the workspace and the staging ring, as far as no call in hand is using them.
    pub(super) fn shed_idle_memory(&mut self) {
        let step = self.timeline.last_step();
        for allocation in self.workspace.take_idle().chain(self.staging.take_idle()) {
            allocation.note_use(&self.timeline, step);
        }
    }

    pub fn commands(&self) -> &CommandQueue {
        &self.timeline.commands
    }

    /// Waits for the earlier calls and the dependencies, so that the host may touch their memory.
    pub fn wait_for_earlier_calls(&self) -> Result {
        self.timeline.wait()
    }

    /// Waits for this call's commands so far, too.
    pub fn wait_now(&self) -> Result {
        self.timeline.step();
        self.timeline.wait()
    }

    pub fn launch(&self, kernel: &Kernel, groups: usize, args: &[Arg]) -> Result {
        self.commands().launch(kernel, groups, self.context.group_size, args)
    }

    /// As `launch`, but quicker where it is not the call's last command.
    pub fn launch_quietly(&self, kernel: &Kernel, groups: usize, args: &[Arg]) -> Result {
        self.commands().launch_quietly(kernel, groups, self.context.group_size, args)
    }

    /// Words that are zero when a kernel starts, and that it leaves zero.
    pub fn counters(&mut self) -> Result<DevicePtr> {
        if let Some(counters) = &self.counters {
            return Ok(counters.start.on_device());
        }
        let counters = self.allocate(Kind::Device, Self::COUNTERS * size_of::<u32>())?;
        self.commands().fill(counters.start.on_device(), 0, counters.bytes)?;
        Ok(self.counters.insert(counters).start.on_device())
    }

    /// Zeroed words in which this call's kernels may leave a data error. `decode` reads them when
    /// the work has ended. Once a call.
    pub fn status_words(
        &mut self,
        decode: impl Fn(StatusWords) -> Option<Error> + Send + Sync + 'static,
    ) -> Result<DevicePtr> {
        let status = self.prepare_status()?;
        self.status = Some(Box::new(decode));
        Ok(status)
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        // The stream's own memory returns to the pools as idle. Its owner has reported any failure.
        let _ = self.timeline.wait();
    }
}
