//! OpenCL objects over `ocl::core`, made safe to use in a host process: nothing here panics, and
//! nothing reaches the driver after a `fork`.

mod beacon;
mod cache;
mod context;
mod device;
mod event;
mod foreign;
mod health;
mod loader;
mod program;
mod queue;

pub use beacon::{Beacon, STATUS_BYTES, STATUS_SLOTS, StatusWords};
pub use context::{Buffer, Context, DevicePtr, PinnedBuffer};
pub use device::{Device, DeviceType, Obstacle, discover};
pub use event::Event;
pub use foreign::{ForeignBuffer, ForeignQueue};
pub use health::Health;
pub use loader::check_not_forked;
pub use program::{Arg, Kernel, Program};
pub use queue::CommandQueue;

use crate::error::{Error, Result};
use crate::process::panic;
use num_traits::FromPrimitive;
use ocl::core::Status;
use std::mem::ManuallyDrop;
use std::ops::Deref;

/// How often a call is made whose failure would have lasting effects.
const TRIES: usize = 4;

/// Makes one driver call. `ocl` panics on vendors' own error codes, so panics are errors too.
fn attempt<T>(action: &str, call: impl FnOnce() -> ocl::core::Result<T>) -> Result<T> {
    check_not_forked()?;
    let cause = match panic::catch(call) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => {
            error.api_status().map_or_else(|| error.to_string(), |status| format!("{status:?}"))
        }
        Err(message) => message,
    };
    Err(Error::Device(format!("OpenCL could not {action}: {cause}")))
}

/// Outlasts a passing failure, such as a moment without host memory.
fn persistently<T>(call: impl Fn() -> Result<T>) -> Result<T> {
    (1..TRIES).fold(call(), |outcome, _| outcome.or_else(|_| call()))
}

/// The outcome of a raw call, for the few whose `ocl` wrappers sleep, misreport or read the environment.
fn raw_status(code: i32) -> ocl::core::Result<()> {
    match Status::from_i32(code) {
        Some(Status::CL_SUCCESS) => Ok(()),
        Some(status) => Err(format!("{status:?}").into()),
        None => Err(format!("error {code}").into()),
    }
}

/// An `ocl` handle whose release cannot panic.
struct Owned<T>(ManuallyDrop<T>);

impl<T> Owned<T> {
    fn new(handle: T) -> Self {
        Self(ManuallyDrop::new(handle))
    }
}

impl<T> Deref for Owned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // A failed release leaves nothing to do, and nobody to tell.
        let _ = attempt("release an object", || {
            // SAFETY: the handle is not used again.
            unsafe { ManuallyDrop::drop(&mut self.0) };
            Ok(())
        });
    }
}
