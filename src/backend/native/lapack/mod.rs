//! Batched LU and Cholesky. No operand is empty, and all have the same count.
#![allow(unused_variables, dead_code, clippy::extra_unused_type_parameters)]

use crate::backend::lapack::Transpose;
use crate::error::{Result, bail};
use crate::runtime::Matrices;
use crate::runtime::simd::Simd;
use crate::scalar::Scalar;

/// `a` may be rectangular, and `ipiv` has min(rows, columns) entries. Only a gesv with no right-hand
/// side passes no `ipiv`.
pub fn getrf<T: Scalar>(
    simd: Simd,
    a: Matrices<T>,
    ipiv: Option<Matrices<i64>>,
    info: Option<Matrices<i64>>,
) -> Result {
    bail!(Unsupported, "not on this device")
}

/// A matrix with a pivot outside 1..=n keeps its `b`.
pub fn getrs<T: Scalar>(
    simd: Simd,
    transpose: Transpose,
    a: Matrices<T>,
    ipiv: Matrices<i64>,
    b: Matrices<T>,
) -> Result {
    bail!(Unsupported, "not on this device")
}

/// A singular matrix gets its factors and pivots, and NaN in `b`.
pub fn gesv<T: Scalar>(
    simd: Simd,
    a: Matrices<T>,
    ipiv: Option<Matrices<i64>>,
    b: Matrices<T>,
    info: Option<Matrices<i64>>,
) -> Result {
    bail!(Unsupported, "not on this device")
}

/// A matrix with a zero on its diagonal becomes NaN. One with bad pivots is untouched, and its
/// `info` is `INFO_OF_BAD_PIVOTS`.
pub fn getri<T: Scalar>(
    simd: Simd,
    a: Matrices<T>,
    ipiv: Matrices<i64>,
    info: Option<Matrices<i64>>,
) -> Result {
    bail!(Unsupported, "not on this device")
}

/// From getrf's factors. A zero on the diagonal gives 0 and -Inf, unless there is a NaN too. Bad
/// pivots give NaN and NaN.
pub fn gedet<T: Scalar>(
    simd: Simd,
    a: Matrices<T>,
    ipiv: Matrices<i64>,
    sign: Matrices<T>,
    log_abs: Matrices<T::Real>,
) -> Result {
    bail!(Unsupported, "not on this device")
}

/// A = L L^H in the lower triangle. After a failure, only the leading block before `info` is defined.
pub fn potrf<T: Scalar>(simd: Simd, a: Matrices<T>, info: Option<Matrices<i64>>) -> Result {
    bail!(Unsupported, "not on this device")
}

/// Solves L L^H X = B, with conj(L) for L if `conjugate`, which is false for real types.
pub fn potrs<T: Scalar>(simd: Simd, conjugate: bool, a: Matrices<T>, b: Matrices<T>) -> Result {
    bail!(Unsupported, "not on this device")
}

/// potrf, then potrs. A failed matrix gets NaN in `b`.
pub fn posv<T: Scalar>(
    simd: Simd,
    conjugate: bool,
    a: Matrices<T>,
    b: Matrices<T>,
    info: Option<Matrices<i64>>,
) -> Result {
    bail!(Unsupported, "not on this device")
}
