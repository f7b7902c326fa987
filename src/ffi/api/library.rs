use crate::ffi::boundary;
use crate::ffi::types::{Unchecked, qlin_status};
use std::ffi::{CStr, c_char};

/// The version of the loaded library, as "major.minor.patch". `QLIN_VERSION` is the header's.
pub fn version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// A few words for a status. Never NULL.
pub fn status_string(status: Unchecked<qlin_status>) -> *const c_char {
    const WORDS: [&CStr; qlin_status::QLIN_ERROR_INTERNAL as usize + 1] = [
        c"success",
        c"invalid argument",
        c"out of bounds",
        c"index out of range",
        c"wrong device",
        c"out of memory",
        c"no such device",
        c"unsupported on this device",
        c"numerical failure",
        c"device or driver failure",
        c"internal error",
    ];
    WORDS.get(status.0 as usize).unwrap_or(&c"unknown status").as_ptr()
}

/// The message of this thread's last failed call, such as "qlin_isamax: incx is 0, must be
/// positive", or "" if there was none. It is valid until the thread's next failure.
pub fn last_error() -> *const c_char {
    boundary::last_error()
}
