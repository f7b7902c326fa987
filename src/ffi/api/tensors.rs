use crate::error::Result;
use crate::ffi::tensor_types::{QLIN_ALL_AXES, qlin_map_op, qlin_reduce_op, qlin_tensor};
use crate::ffi::types::Unchecked;
use crate::ffi::{convert, host, tensors};
use crate::ops::tensor::{self as ops, MAX_AXES, Update};
use crate::runtime::Call;
use smallvec::SmallVec;

/// The shape of `src[indices]`. It blocks, and writes `*ndim` extents, at most 32, to host memory.
/// The data of `src` is not used.
pub unsafe fn index_shape(
    call: &mut Call,
    src: *const qlin_tensor,
    indices: *const *const qlin_tensor,
    n_indices: i32,
    ndim: *mut i32,
    shape: *mut i64,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe {
        let src = tensors::required("src", src)?;
        let mut entries = SmallVec::new();
        tensors::indices(indices, n_indices, &mut entries)?;
        convert::out("ndim", ndim)?;
        let extents = ops::index_shape(call, &src, &entries)?;
        host::check("shape", shape, extents.len().max(1))?;
        ndim.write(extents.len() as i32);
        shape.copy_from(extents.as_ptr().cast(), extents.len());
    }
    Ok(())
}

/// `dst = src[indices]`, as in NumPy. An entry of `indices` is an integer tensor, a boolean mask
/// over as many axes as it has, or NULL for a whole axis; axes past `n_indices` are whole. `dst`
/// has the dtype of `src` and exactly the selection's shape. A call with a mask may block.
///
/// `flags` is 0 or some `QLIN_INDEX_` flags. Without wrap or clip, an index outside [-size, size)
/// is `QLIN_ERROR_INDEX_OUT_OF_RANGE`, and the elements of `dst` are then unspecified.
pub unsafe fn index_get(
    call: &mut Call,
    src: *const qlin_tensor,
    indices: *const *const qlin_tensor,
    n_indices: i32,
    dst: *const qlin_tensor,
    flags: u32,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe {
        let (src, dst) = (tensors::required("src", src)?, tensors::required("dst", dst)?);
        let mut entries = SmallVec::new();
        tensors::indices(indices, n_indices, &mut entries)?;
        ops::index_get(call, &src, &entries, &dst, tensors::index_options(flags)?)
    }
}

/// `dst[indices] = values`, under the rules of `qlin_index_get`. The values broadcast to the
/// selection. Among duplicates, the last in the selection's C order wins. After a bad index, `dst`
/// is untouched.
pub unsafe fn index_set(
    call: &mut Call,
    dst: *const qlin_tensor,
    indices: *const *const qlin_tensor,
    n_indices: i32,
    values: *const qlin_tensor,
    flags: u32,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe { index_update(call, Update::Set, dst, indices, n_indices, values, flags) }
}

/// `numpy.add.at(dst, indices, values)`, under the rules of `qlin_index_set`. Duplicates are summed
/// in a repeatable order. Integers wrap, booleans OR, and records are refused.
pub unsafe fn index_add(
    call: &mut Call,
    dst: *const qlin_tensor,
    indices: *const *const qlin_tensor,
    n_indices: i32,
    values: *const qlin_tensor,
    flags: u32,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe { index_update(call, Update::Add, dst, indices, n_indices, values, flags) }
}

unsafe fn index_update(
    call: &mut Call,
    update: Update,
    dst: *const qlin_tensor,
    indices: *const *const qlin_tensor,
    n_indices: i32,
    values: *const qlin_tensor,
    flags: u32,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe {
        let (dst, values) = (tensors::required("dst", dst)?, tensors::required("values", values)?);
        let mut entries = SmallVec::new();
        tensors::indices(indices, n_indices, &mut entries)?;
        ops::index_update(call, update, &dst, &entries, &values, tensors::index_options(flags)?)
    }
}

/// Counts the non-zero elements of `src` into `*count`, and lists their coordinates in C order.
///
/// `indices` is NULL to count only. Otherwise it is `QLIN_I64` of the shape (ndim, capacity), or
/// (capacity) for one axis, and its first `*count` columns are written. The call then waits for the
/// count, and is refused if the capacity is less.
pub unsafe fn nonzero(
    call: &mut Call,
    src: *const qlin_tensor,
    indices: *const qlin_tensor,
    count: *mut i64,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe {
        ops::nonzero(
            call,
            &tensors::required("src", src)?,
            tensors::optional("indices", indices)?.as_ref(),
            count,
        )
    }
}

/// `dst[...] = src`, broadcasting and converting. Integers wrap; a float becomes an integer by
/// truncation and saturation, NaN giving 0; a complex number becomes real by dropping its imaginary
/// part; anything non-zero is true. Records are not converted.
pub unsafe fn copy(call: &mut Call, dst: *const qlin_tensor, src: *const qlin_tensor) -> Result {
    // SAFETY: the caller's promise.
    unsafe { ops::copy(call, &tensors::required("dst", dst)?, &tensors::required("src", src)?) }
}

/// Reduces `src` over `axes`, which may count from the end, or over all if `n_axes` is
/// `QLIN_ALL_AXES`. `dst` has the shape of `src` with those axes dropped, or of length 1, and its dtype
/// unless `qlin_reduce_op` names another. Complex numbers and empty axes have no minimum or maximum.
pub unsafe fn reduce(
    call: &mut Call,
    op: Unchecked<qlin_reduce_op>,
    src: *const qlin_tensor,
    axes: *const i32,
    n_axes: i32,
    dst: *const qlin_tensor,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe {
        let axes = (n_axes != QLIN_ALL_AXES)
            .then(|| tensors::list("", ("axes", axes), ("n_axes", n_axes), MAX_AXES));
        let (src, dst) = (tensors::required("src", src)?, tensors::required("dst", dst)?);
        ops::reduce(call, tensors::reduce_op(op)?, &src, axes.transpose()?, &dst)
    }
}

/// `dst = op(inputs...)`, element by element. The inputs have one dtype and broadcast to `dst`, so a
/// 0-d tensor serves as a scalar. `dst` has that dtype unless `qlin_map_op` names another, and may be
/// one of the inputs. Complex numbers have no order.
pub unsafe fn map(
    call: &mut Call,
    op: Unchecked<qlin_map_op>,
    inputs: *const *const qlin_tensor,
    n_inputs: i32,
    dst: *const qlin_tensor,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe {
        let mut found = SmallVec::new();
        let op = tensors::map_op(op, inputs, n_inputs, &mut found)?;
        ops::map(call, op, &found, &tensors::required("dst", dst)?)
    }
}
