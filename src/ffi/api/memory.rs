use crate::error::Result;
use crate::ffi::convert;
use crate::ffi::types::{qlin_memory, qlin_queue};
use crate::ops;
use crate::runtime::Call;
use crate::runtime::memory::{self, Kind};
use std::ffi::{c_int, c_void};
use std::ptr;

/// Allocates and commits memory on the queue's device, aligned to 256 bytes. Pointer arithmetic
/// works on it, but the host must not dereference it. `*ptr` is NULL for 0 bytes, and on failure.
pub unsafe fn malloc_device(queue: *mut qlin_queue, bytes: usize, ptr: *mut *mut c_void) -> Result {
    // SAFETY: the caller's promise.
    unsafe { allocate(queue, Kind::Device, bytes, ptr) }
}

/// Allocates pinned host memory, which is valid on every queue and fastest on this queue's device.
/// Calls that use it may return early, so wait before touching it.
pub unsafe fn malloc_host(queue: *mut qlin_queue, bytes: usize, ptr: *mut *mut c_void) -> Result {
    // SAFETY: the caller's promise.
    unsafe { allocate(queue, Kind::Pinned, bytes, ptr) }
}

unsafe fn allocate(queue: *mut qlin_queue, kind: Kind, bytes: usize, ptr: *mut *mut c_void) -> Result {
    // SAFETY: the caller's promise.
    unsafe {
        let ptr = convert::out("ptr", ptr)?.write(ptr::null_mut());
        *ptr = convert::queue(queue)?.allocate(kind, bytes)? as *mut c_void;
    }
    Ok(())
}

/// Frees an allocation at once; pending work keeps the memory alive. `ptr` is NULL or the start of
/// a live allocation.
pub fn free(ptr: *mut c_void) -> Result {
    if ptr.is_null() { Ok(()) } else { memory::free(ptr as usize) }
}

/// Tells which kind of allocation holds the byte at `ptr`.
pub unsafe fn pointer_type(ptr: *const c_void, r#type: *mut qlin_memory) -> Result {
    // SAFETY: the caller's promise.
    unsafe { convert::out("type", r#type) }?.write(
        match memory::find(ptr as usize).map(|found| found.kind) {
            Some(Kind::Device) => qlin_memory::QLIN_MEMORY_DEVICE,
            Some(Kind::Pinned) => qlin_memory::QLIN_MEMORY_HOST,
            None => qlin_memory::QLIN_MEMORY_UNKNOWN,
        },
    );
    Ok(())
}

/// Copies bytes between any two kinds of memory, other devices' included. The ranges may overlap.
pub fn memcpy(call: &mut Call, dst: *mut c_void, src: *const c_void, bytes: usize) -> Result {
    memcpy_2d(call, dst, bytes, src, bytes, bytes, 1)
}

/// Copies `height` rows of `width` bytes, as `qlin_memcpy` does. A pitch is the distance between
/// rows in bytes: `dst_pitch` is at least `width`, and `src_pitch` may be 0. Gaps are not written.
pub fn memcpy_2d(
    call: &mut Call,
    dst: *mut c_void,
    dst_pitch: usize,
    src: *const c_void,
    src_pitch: usize,
    width: usize,
    height: usize,
) -> Result {
    ops::memory::memcpy_2d(call, (dst.cast(), dst_pitch), (src.cast(), src_pitch), width, height)
}

/// Sets each byte to the low 8 bits of `value`.
pub fn memset(call: &mut Call, dst: *mut c_void, value: c_int, bytes: usize) -> Result {
    ops::memory::memset(call, dst.cast(), value as u8, bytes)
}
