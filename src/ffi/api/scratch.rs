use crate::error::{Result, bail};
use crate::ffi::types::qlin_queue;
use crate::ffi::{convert, host};
use crate::ops::{check, scratch};
use crate::runtime::Call;
use std::ffi::{c_char, c_void};
use std::ptr;

/// Allocates device memory for `n` pivots, which `qlin_free` frees. `*ipiv` is NULL for none, and on
/// failure.
pub unsafe fn alloc_ipiv(queue: *mut qlin_queue, n: i64, ipiv: *mut *mut i64) -> Result {
    // SAFETY: the caller's promise.
    unsafe { alloc_ipiv_batch(queue, n, 1, ipiv, &mut 0) }
}

/// As `qlin_alloc_ipiv`, with a slice of `n` pivots for each linear stream. The slices are `*stride`
/// elements apart, and each starts on a 256-byte boundary.
pub unsafe fn alloc_ipiv_batch(
    queue: *mut qlin_queue,
    n: i64,
    n_linear_streams: i64,
    ipiv: *mut *mut i64,
    stride: *mut i64,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe {
        let (ipiv, stride) =
            (convert::out("ipiv", ipiv)?.write(ptr::null_mut()), convert::out("stride", stride)?);
        let (start, elements) = scratch::allocate_pivots(convert::queue(queue)?, n, n_linear_streams)?;
        *ipiv = start as *mut i64;
        stride.write(elements);
    }
    Ok(())
}

/// Allocates device memory for `qlin_queue_set_scratchpad`, which `qlin_free` frees. `*scratchpad` is
/// NULL for 0 bytes, and on failure.
pub unsafe fn alloc_scratchpad(queue: *mut qlin_queue, bytes: usize, scratchpad: *mut *mut c_void) -> Result {
    // SAFETY: the caller's promise.
    unsafe { alloc_scratchpad_batch(queue, bytes, 1, scratchpad, &mut 0) }
}

/// As `qlin_alloc_scratchpad`, with a slice for each linear stream. The slices are `*stride` bytes
/// apart, and each starts on a 256-byte boundary.
pub unsafe fn alloc_scratchpad_batch(
    queue: *mut qlin_queue,
    bytes: usize,
    n_linear_streams: i64,
    scratchpad: *mut *mut c_void,
    stride: *mut usize,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe {
        let scratchpad = convert::out("scratchpad", scratchpad)?.write(ptr::null_mut());
        let stride = convert::out("stride", stride)?;
        let (start, step) = scratch::allocate_slices(convert::queue(queue)?, bytes, n_linear_streams)?;
        *scratchpad = start as *mut c_void;
        stride.write(step);
    }
    Ok(())
}

/// The scratchpad with which a LAPACK routine on this queue's device memory allocates nothing; it may
/// be 0. `routine` is a name such as "dgesv_batch". For an LU or Cholesky solver, `m` is the order and
/// `n` the number of right-hand sides; for the others, the matrix is `m` by `n`.
pub unsafe fn scratchpad_size(
    queue: *mut qlin_queue,
    routine: *const c_char,
    m: i64,
    n: i64,
    batch: i64,
    bytes: *mut usize,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe {
        let Some(routine) = host::text("routine", routine)? else {
            bail!(InvalidArgument, "routine is NULL")
        };
        let bytes = convert::out("bytes", bytes)?;
        let call = Call::new("qlin_scratchpad_size", convert::queue(queue)?, &[], false);
        bytes.write(scratch::scratchpad_size(&call, &routine, m, n, batch)?);
    }
    Ok(())
}

/// Lends the queue device memory to take its scratch from, until it is freed or replaced; 0 bytes
/// takes it back. What does not fit comes from the queue's own workspace. Nothing else may use the
/// memory while the queue has work, neither as an operand nor as another queue's scratchpad.
pub unsafe fn queue_set_scratchpad(queue: *mut qlin_queue, scratchpad: *mut c_void, bytes: usize) -> Result {
    // SAFETY: the caller's promise.
    let mut call = Call::new("qlin_queue_set_scratchpad", unsafe { convert::queue(queue) }?, &[], false);
    scratch::set_scratchpad(&mut call, scratchpad.cast(), bytes)
}

/// The least multiple of `mult` that is not below `value`. `mult` is positive, and a result that
/// overflows is refused.
pub unsafe fn round_up_mult(value: i64, mult: i64, result: *mut i64) -> Result {
    // SAFETY: the caller's promise.
    unsafe { convert::out("result", result) }?.write(scratch::round_up(value, mult)?);
    Ok(())
}

/// Whether an array of this shape has no elements. One of no dimensions has one. A negative extent
/// is refused.
pub unsafe fn check_zeros_shape(ndim: i32, shape: *const i64, is_empty: *mut bool) -> Result {
    // SAFETY: the caller's promise.
    let shape = unsafe { host::list("shape", shape, check::size("ndim", ndim.into())?) }?;
    // SAFETY: the caller's promise.
    unsafe { convert::out("is_empty", is_empty) }?.write(scratch::is_empty(shape)?);
    Ok(())
}
