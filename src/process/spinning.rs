//! The start of a wait, for which a sleep would be too slow.

use std::thread;
use std::time::{Duration, Instant};

/// A waiting thread spins this long. After that it gives way to any other that wants its core.
pub const SPIN_FOR: Duration = Duration::from_micros(50);

#[inline]
pub fn comes_within(patience: Duration, mut has_come: impl FnMut() -> bool) -> bool {
    let mut start = None;
    while !has_come() {
        match start.get_or_insert_with(Instant::now).elapsed() {
            waited if waited < SPIN_FOR => std::hint::spin_loop(),
            waited if waited < patience => thread::yield_now(),
            _ => return false,
        }
    }
    true
}
