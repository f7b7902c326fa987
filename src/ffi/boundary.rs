//! The one way in from C: no panic and no change of floating-point mode gets back out.

use super::convert;
use super::types::{qlin_deps, qlin_queue, qlin_status};
use crate::error::{Error, Result};
use crate::process::float_env::DefaultFloatEnv;
use crate::process::panic;
use crate::runtime::Call;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::ptr;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

pub fn last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[inline(always)]
pub fn function(name: &'static str, body: impl FnOnce() -> Result) -> qlin_status {
    let _modes = DefaultFloatEnv::enter();
    match panic::catch(body) {
        Ok(Ok(())) => qlin_status::QLIN_OK,
        Ok(Err(error)) => fail(name, &error),
        Err(message) => fail(name, &Error::Internal(message)),
    }
}

#[inline(always)]
pub unsafe fn operation(
    name: &'static str,
    queue: *mut qlin_queue,
    deps: *const qlin_deps,
    body: impl FnOnce(&mut Call) -> Result,
) -> qlin_status {
    // SAFETY: the caller passes NULL or valid objects.
    unsafe {
        let (mut done, mut event) = (ptr::null_mut(), ptr::null_mut());
        let status = function(name, || {
            let after = if deps.is_null() { &[] } else { convert::dependencies(deps, &mut done)? };
            let mut call = Call::new(name, convert::queue(queue)?, after, !done.is_null());
            let outcome = body(&mut call);
            call.finish(&outcome);
            outcome?;
            if !done.is_null() {
                event = convert::new_event_handle(call.take_event());
            }
            Ok(())
        });
        // Last, because `done` may point into `after`.
        if !done.is_null() {
            done.write(event);
        }
        status
    }
}

#[cold]
fn fail(name: &str, error: &Error) -> qlin_status {
    let message = CString::new(format!("{name}: {error}").replace('\0', "")).unwrap_or_default();
    // A thread that is being torn down has nowhere to keep it.
    let _ = LAST_ERROR.try_with(|last| last.replace(message));
    convert::status(error)
}
