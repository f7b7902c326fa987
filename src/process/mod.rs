//! Living inside someone else's process: its forks, signals, stacks, cores, float modes, limits and stderr.

pub mod float_env;
pub mod fork;
pub mod host_memory;
pub mod panic;
pub mod signals;
pub mod spinning;
pub mod stack;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks past poisoning: a caught panic has been reported, and must not fail every later call.
#[inline]
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An environment variable's text. An empty one counts as unset.
pub fn setting(name: &str) -> Option<String> {
    let value = std::env::var_os(name)?;
    (!value.is_empty()).then(|| value.to_string_lossy().into_owned())
}
