use crate::error::Result;
use crate::ffi::types::{qlin_event, qlin_queue};
use crate::ffi::{convert, host};
use crate::ops;
use crate::runtime::{Call, Event, Queue, device};
use std::ffi::c_char;

/// Makes a queue on the first device that `selector` matches; `*queue` is NULL on failure.
///
/// A selector is a comma-separated list of `backend:type:number`. Each part is optional, and case
/// and spaces are ignored. The back ends are `native` and `opencl`; the types are `cpu`, `gpu` and
/// `accelerator`; the number counts matches from 0. So "cpu" is the native CPU, and loads no
/// OpenCL, and "gpu:1,cpu" is the second GPU or else the CPU.
///
/// NULL or "" reads `QLIN_DEVICE`, and without that means the strongest GPU that has doubles, or
/// else the native CPU.
pub unsafe fn queue_create(selector: *const c_char, queue: *mut *mut qlin_queue) -> Result {
    // SAFETY: the caller's promise.
    unsafe {
        convert::new_queue_handle(queue, || {
            Queue::new(device::select(&host::text("selector", selector)?.unwrap_or_default())?)
        })
    }
}

/// Makes another queue on the device of `other`, sharing its memory and compiled kernels.
pub unsafe fn queue_create_like(other: *mut qlin_queue, queue: *mut *mut qlin_queue) -> Result {
    // SAFETY: the caller's promise.
    unsafe { convert::new_queue_handle(queue, || convert::queue(other)?.sibling()) }
}

/// An operation with no work. With `deps->after`, the queue's later work waits for those events;
/// `deps->done` receives an event for its work so far.
pub fn queue_barrier(call: &mut Call) -> Result {
    ops::memory::barrier(call)
}

/// Waits for the queue's work, and returns the oldest deferred error that nothing has reported.
/// A long wait sleeps. With NULL there is nothing to wait for.
pub unsafe fn queue_wait(queue: *mut qlin_queue) -> Result {
    // SAFETY: the caller's promise.
    unsafe { queue.as_ref() }.map_or(Ok(()), |queue| queue.0.wait())
}

/// Waits as `qlin_queue_wait` does, and destroys the queue even if that fails. Memory and events
/// outlive it. NULL is ignored.
pub unsafe fn queue_destroy(queue: *mut qlin_queue) -> Result {
    // SAFETY: the caller gives up a live handle.
    if queue.is_null() { Ok(()) } else { unsafe { Box::from_raw(queue) }.0.wait() }
}

/// Waits for an operation, and returns its deferred error every time. A NULL event has ended.
pub unsafe fn event_wait(event: *mut qlin_event) -> Result {
    // SAFETY: the caller's promise.
    unsafe { convert::event(event) }.map_or(Ok(()), Event::wait)
}

/// Whether an operation has ended, with or without a deferred error. Never waits. A NULL event has ended.
pub unsafe fn event_query(event: *mut qlin_event, done: *mut bool) -> Result {
    // SAFETY: the caller's promise.
    unsafe { convert::out("done", done)?.write(convert::event(event).map_or(Ok(true), Event::has_ended)?) };
    Ok(())
}

/// Destroys an event without waiting for it. NULL is ignored.
pub unsafe fn event_destroy(event: *mut qlin_event) -> Result {
    // SAFETY: the caller's promise.
    unsafe { convert::destroy_event(event) };
    Ok(())
}
