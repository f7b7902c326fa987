//! Turns panics into messages without printing them.

use super::setting;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};

/// Runs `work`, and returns the message of its panic if it has one.
#[inline(always)]
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    if !SILENCED.load(Ordering::Relaxed) {
        silence();
    }
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| match payload.downcast::<String>() {
        Ok(message) => *message,
        Err(payload) => payload.downcast_ref::<&str>().unwrap_or(&"a panic").to_string(),
    })
}

static SILENCED: AtomicBool = AtomicBool::new(false);

/// The shared library has its own copy of Rust's runtime, so this does not touch a Rust host's hook.
#[cold]
fn silence() {
    if !SILENCED.swap(true, Ordering::Relaxed) && setting("QLIN_PRINT_PANICS").is_none() {
        panic::set_hook(Box::new(|_| ()));
    }
}
