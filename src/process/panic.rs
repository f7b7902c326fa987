//! Turns panics into messages without printing them.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};

thread_local! {
    static QUIET: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work`, and returns the message of its panic if it has one.
#[inline]
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOKED: AtomicBool = AtomicBool::new(false);
    if !HOOKED.load(Ordering::Relaxed) && !std::thread::panicking() && !HOOKED.swap(true, Ordering::Relaxed) {
        // Rust programs that link the crate, such as the tests, keep their own panic messages.
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !QUIET.get() {
                previous(info);
            }
        }));
    }
    QUIET.with(|quiet| {
        let was_quiet = quiet.replace(true);
        let outcome = panic::catch_unwind(AssertUnwindSafe(work));
        quiet.set(was_quiet);
        outcome.map_err(|payload| match payload.downcast::<String>() {
            Ok(message) => *message,
            Err(payload) => payload.downcast_ref::<&str>().unwrap_or(&"a panic").to_string(),
        })
    })
}

/// For the library's own threads, whose panics resume on the calling thread.
pub fn silence_this_thread() {
    QUIET.set(true);
}
