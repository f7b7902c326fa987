//! Data errors that a device finds after its call has returned. A kernel leaves them in status
//! words, never in a failed OpenCL event, which could poison the whole context.

mod mailbox;

use crate::driver::{STATUS_SLOTS, StatusWords};
use crate::error::{Error, Result};
use mailbox::Delivery;
pub use mailbox::Mailbox;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

pub type Decoder = Box<dyn Fn(StatusWords) -> Option<Error> + Send + Sync>;

/// The error that one operation may turn out to have.
pub struct Fault {
    routine: &'static str,
    delivery: Delivery,
    /// The address of the status words' copy, which `delivery` keeps alive.
    words: usize,
    decode: Decoder,
    outcome: OnceLock<Option<Error>>,
    reported: AtomicBool,
}

impl Fault {
    /// Waits for the status words.
    pub fn outcome(&self) -> Result<Option<&Error>> {
        if self.outcome.get().is_none() {
            self.delivery.wait()?;
        }
        // SAFETY: the words have arrived, and the slot is not reused before `outcome` is set.
        let words = || unsafe { (self.words as *const StatusWords).read() };
        Ok(self.outcome.get_or_init(|| (self.decode)(words())).as_ref())
    }

    /// Waits, and returns the error even if it has been reported before.
    pub fn report(&self) -> Result {
        let Some(error) = self.outcome()? else { return Ok(()) };
        self.reported.store(true, Ordering::Release);
        Err(Error::Deferred { routine: self.routine, source: Box::new(error.clone()) })
    }

    /// Waits, and returns the error unless something has reported it.
    pub fn report_once(&self) -> Result {
        if self.outcome()?.is_some() && !self.reported.swap(true, Ordering::AcqRel) {
            self.report()
        } else {
            Ok(())
        }
    }

    /// Whether it is known, without waiting, that there is nothing left to report.
    pub fn is_settled(&self) -> bool {
        let has_arrived = || self.outcome.get().is_some() || self.delivery.has_arrived();
        self.reported.load(Ordering::Acquire) || has_arrived() && matches!(self.outcome(), Ok(None))
    }
}

/// The faults that a queue's next wait or blocking call must report, oldest first.
#[derive(Default)]
pub struct Unreported(VecDeque<Arc<Fault>>);

impl Unreported {
    pub fn push(&mut self, fault: Arc<Fault>) {
        self.forget_settled();
        // A failure at the front holds the rest back; sweeping at each doubling bounds them.
        if self.0.len() >= STATUS_SLOTS && self.0.len().is_power_of_two() {
            self.0.retain(|fault| !fault.is_settled());
        }
        self.0.push_back(fault);
    }

    pub fn snapshot(&mut self) -> Vec<Arc<Fault>> {
        self.forget_settled();
        self.0.iter().cloned().collect()
    }

    fn forget_settled(&mut self) {
        while self.0.front().is_some_and(|fault| fault.is_settled()) {
            self.0.pop_front();
        }
    }
}

#[cfg(test)]
mod tests;
