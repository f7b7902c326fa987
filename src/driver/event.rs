//! A point in a command queue, and how to wait for it.

use super::{Health, Owned, attempt, persistently, raw_status};
use crate::error::Result;
use crate::process::spinning::comes_within;
use ocl::core::{self, ProfilingInfo};
use ocl::ffi;
use std::time::{Duration, Instant};
use std::{ptr, thread};

/// A wait polls for this long. Then it sleeps, each time for a small share of the time waited so far.
const AWAKE_FOR: Duration = Duration::from_millis(2);
const NAPS_PER_WAIT: u32 = 64;
const LONGEST_NAP: Duration = Duration::from_millis(2);

pub struct Event {
    pub(super) handle: Owned<core::Event>,
    pub(super) health: Health,
}

impl Event {
    /// A failed command is an error; `ocl` would call it pending for ever.
    pub fn has_ended(&self) -> Result<bool> {
        match self.state() {
            Ok(state) if state > ffi::CL_COMPLETE => Ok(false),
            state => self.health.judge(state.and_then(ending)).map(|()| true),
        }
    }

    /// An error means that the context is lost.
    pub fn wait(&self) -> Result {
        self.health.judge(self.outcome(|| false))
    }

    /// Polls, because NVIDIA's own waits keep a core busy however long they take.
    pub(super) fn outcome(&self, is_enough: impl Fn() -> bool) -> Result {
        let (start, mut outcome) = (Instant::now(), Ok(()));
        let mut is_over = || match self.state() {
            Ok(state) if state > ffi::CL_COMPLETE => is_enough(),
            state => {
                outcome = state.and_then(ending);
                true
            }
        };
        if !comes_within(AWAKE_FOR, &mut is_over) {
            while !is_over() {
                thread::sleep((start.elapsed() / NAPS_PER_WAIT).min(LONGEST_NAP));
            }
        }
        outcome
    }

    fn state(&self) -> Result<i32> {
        persistently(|| {
            attempt("follow its work", || {
                let mut state = 0_i32;
                let (property, size) = (ffi::CL_EVENT_COMMAND_EXECUTION_STATUS, size_of_val(&state));
                // SAFETY: the event is live, and the property is one `cl_int`.
                raw_status(unsafe {
                    ffi::clGetEventInfo(self.raw(), property, size, (&raw mut state).cast(), ptr::null_mut())
                })?;
                Ok(state)
            })
        })
    }

    /// The device's clock, in nanoseconds, when this ended event of a timed queue was enqueued.
    pub fn queued_at(&self) -> Result<i64> {
        self.time(ProfilingInfo::Queued)
    }

    pub fn ended_at(&self) -> Result<i64> {
        self.time(ProfilingInfo::End)
    }

    fn time(&self, moment: ProfilingInfo) -> Result<i64> {
        attempt("time its work", || Ok(core::get_event_profiling_info(&*self.handle, moment)?.time()? as i64))
    }

    pub(super) fn raw(&self) -> ffi::cl_event {
        // SAFETY: the pointer is used only while `self` is borrowed.
        unsafe { *self.handle.as_ptr_ref() }
    }
}

fn ending(state: i32) -> Result {
    attempt("finish its work", || raw_status(state))
}
