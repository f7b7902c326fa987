//! The header's tensor types.
#![allow(non_camel_case_types)]

use super::types::Unchecked;
use std::ffi::c_void;

/// The most axes that a tensor may have.
pub const QLIN_MAX_NDIM: i32 = 32;

/// As `n_axes` of `qlin_reduce`: every axis.
pub const QLIN_ALL_AXES: i32 = -1;

/// An indexing flag: an index is taken modulo the axis's size.
pub const QLIN_INDEX_WRAP: u32 = 1;
/// An indexing flag: an index is limited to 0 .. size - 1, so a negative one means 0.
pub const QLIN_INDEX_CLIP: u32 = 2;
/// An indexing flag: a promise that no element is selected twice, which makes set and add faster. If it
/// is false, only the duplicated elements are unspecified.
pub const QLIN_INDEX_UNIQUE: u32 = 4;

/// The type of a tensor's elements.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum qlin_dtype {
    /// One byte; any non-zero value is true.
    QLIN_BOOL = 0,
    QLIN_I8 = 1,
    QLIN_I16 = 2,
    QLIN_I32 = 3,
    QLIN_I64 = 4,
    QLIN_U8 = 5,
    QLIN_U16 = 6,
    QLIN_U32 = 7,
    QLIN_U64 = 8,
    QLIN_F16 = 9,
    QLIN_F32 = 10,
    QLIN_F64 = 11,
    QLIN_COMPLEX_F32 = 12,
    QLIN_COMPLEX_F64 = 13,
    /// Opaque records of `item_size` bytes, which can be indexed and copied.
    QLIN_BYTES = 14,
}

/// A strided view of device, pinned or ordinary memory. The struct, its shape and its strides are
/// host memory, and are read before the call returns.
#[repr(C)]
pub struct qlin_tensor {
    /// The element at index 0, ..., 0.
    pub data: *mut c_void,
    pub dtype: Unchecked<qlin_dtype>,
    /// From 0 to `QLIN_MAX_NDIM`.
    pub ndim: i32,
    pub shape: *const i64,
    /// In bytes, of any sign or alignment; an input's may be 0. NULL means C-contiguous.
    pub strides: *const i64,
    /// Read only for `QLIN_BYTES`.
    pub item_size: usize,
}

/// What `qlin_reduce` finds. The result's dtype is NumPy's. NaN is the minimum and the maximum, and
/// the first of equals wins.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum qlin_reduce_op {
    /// Booleans and signed integers give `QLIN_I64`, and unsigned ones `QLIN_U64`.
    QLIN_REDUCE_SUM = 0,
    /// The dtype is the sum's.
    QLIN_REDUCE_PROD = 1,
    /// Booleans and integers give `QLIN_F64`.
    QLIN_REDUCE_MEAN = 2,
    QLIN_REDUCE_MIN = 3,
    QLIN_REDUCE_MAX = 4,
    /// Gives `QLIN_I64`: the index among the reduced axes, flattened in C order.
    QLIN_REDUCE_ARGMIN = 5,
    /// Likewise.
    QLIN_REDUCE_ARGMAX = 6,
    /// Gives `QLIN_BOOL`.
    QLIN_REDUCE_ANY = 7,
    /// Likewise.
    QLIN_REDUCE_ALL = 8,
}

/// The inputs are called a, b and c, in order. Integers wrap. On booleans, add and max are OR, and
/// multiply and min are AND.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum qlin_map_op {
    QLIN_MAP_ADD = 0,
    QLIN_MAP_SUBTRACT = 1,
    QLIN_MAP_MULTIPLY = 2,
    /// Of floats or complex numbers.
    QLIN_MAP_DIVIDE = 3,
    /// a * b + c, with one rounding for `QLIN_F32` and `QLIN_F64`.
    QLIN_MAP_FMA = 4,
    /// NaN if either is.
    QLIN_MAP_MIN = 5,
    /// Likewise.
    QLIN_MAP_MAX = 6,
    QLIN_MAP_NEGATE = 7,
    /// Of a complex number, it is real.
    QLIN_MAP_ABS = 8,
    /// Of floats or complex numbers.
    QLIN_MAP_SQRT = 9,
    /// The magnitude of a with the sign of b, of floats.
    QLIN_MAP_COPYSIGN = 10,
    /// This and the five other comparisons give `QLIN_BOOL`.
    QLIN_MAP_EQUAL = 11,
    QLIN_MAP_NOT_EQUAL = 12,
    QLIN_MAP_LESS = 13,
    QLIN_MAP_LESS_EQUAL = 14,
    QLIN_MAP_GREATER = 15,
    QLIN_MAP_GREATER_EQUAL = 16,
    /// a ? b : c, where a alone is `QLIN_BOOL`.
    QLIN_MAP_WHERE = 17,
}
