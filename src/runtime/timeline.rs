//! A command queue that counts its calls, so that "is that call over?" seldom needs the driver.

use crate::driver::CommandQueue;
use crate::error::Result;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

pub struct Timeline {
    pub commands: CommandQueue,
    submitted: AtomicU64,
    ended: AtomicU64,
    /// Whether the caller enqueues commands too, which no step numbers.
    is_shared: AtomicBool,
}

impl Timeline {
    pub fn new(commands: CommandQueue) -> Self {
        Self {
            commands,
            submitted: AtomicU64::new(0),
            ended: AtomicU64::new(0),
            is_shared: AtomicBool::new(false),
        }
    }

    pub fn share(&self) -> ocl::ffi::cl_command_queue {
        self.is_shared.store(true, Ordering::Release);
        self.commands.raw()
    }

    /// Numbers the commands enqueued since the last step.
    pub fn step(&self) -> u64 {
        self.submitted.fetch_add(1, Ordering::AcqRel) + 1
    }

    pub fn last_step(&self) -> u64 {
        self.submitted.load(Ordering::Acquire)
    }

    pub fn is_past(&self, step: u64) -> bool {
        self.ended.load(Ordering::Acquire) >= step
    }

    /// Waits for every numbered step, and for the caller's own commands.
    pub fn wait(&self) -> Result {
        let step = self.last_step();
        if self.is_shared.load(Ordering::Acquire) {
            self.commands.wait()?;
        } else if !self.is_past(step) {
            self.commands.wait_for_own_commands()?;
        }
        self.ended.fetch_max(step, Ordering::AcqRel);
        self.commands.health.check()
    }
}
