use crate::error::Result;
use crate::ffi::types::{Unchecked, qlin_layout, qlin_uplo};
use crate::ops;
use crate::ops::operands::Operands;
use crate::runtime::Call;
use crate::scalar::Scalar;

/// Factors a symmetric or Hermitian positive definite matrix as L L^H or U^H U, in the triangle that `uplo`
/// names. The other is ignored and never written. `*info` is 0, or the order of the first leading minor
/// that is not positive; with `info` NULL, such a minor is `QLIN_ERROR_NUMERICAL`.
#[cfg_attr(false, export(spotrf = f32, dpotrf = f64, cpotrf = c32, zpotrf = c64))]
#[cfg_attr(false, shapes(a = [n, n]))]
pub fn potrf<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    uplo: Unchecked<qlin_uplo>,
    n: i64,
    a: *mut T,
    lda: i64,
    info: *mut i64,
) -> Result {
    potrf_batch(call, layout, uplo, n, a, lda, 0, info, 1)
}

/// `qlin_spotrf` on each of `batch` matrices. Strides count elements, and `info` has `batch` entries.
#[cfg_attr(false, export(spotrf_batch = f32, dpotrf_batch = f64, cpotrf_batch = c32, zpotrf_batch = c64))]
pub fn potrf_batch<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    uplo: Unchecked<qlin_uplo>,
    n: i64,
    a: *mut T,
    lda: i64,
    stride_a: i64,
    info: *mut i64,
    batch: i64,
) -> Result {
    ops::lapack::potrf(
        call,
        Operands::new(layout.layout()?, batch)?,
        uplo.uplo()?,
        n,
        (a, lda, stride_a),
        info,
    )
}

/// Solves A X = B from `qlin_spotrf`'s factor, leaving X in `b`.
#[cfg_attr(false, export(spotrs = f32, dpotrs = f64, cpotrs = c32, zpotrs = c64))]
#[cfg_attr(false, shapes(a = [n, n], b = [n, nrhs]))]
pub fn potrs<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    uplo: Unchecked<qlin_uplo>,
    n: i64,
    nrhs: i64,
    a: *const T,
    lda: i64,
    b: *mut T,
    ldb: i64,
) -> Result {
    potrs_batch(call, layout, uplo, n, nrhs, a, lda, 0, b, ldb, 0, 1)
}

/// `qlin_spotrs` on each of `batch` matrices. Strides count elements; an input's may be 0.
#[cfg_attr(false, export(spotrs_batch = f32, dpotrs_batch = f64, cpotrs_batch = c32, zpotrs_batch = c64))]
pub fn potrs_batch<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    uplo: Unchecked<qlin_uplo>,
    n: i64,
    nrhs: i64,
    a: *const T,
    lda: i64,
    stride_a: i64,
    b: *mut T,
    ldb: i64,
    stride_b: i64,
    batch: i64,
) -> Result {
    ops::lapack::potrs(
        call,
        Operands::new(layout.layout()?, batch)?,
        uplo.uplo()?,
        n,
        nrhs,
        (a, lda, stride_a),
        (b, ldb, stride_b),
    )
}

/// Solves A X = B: `qlin_spotrf`, then `qlin_spotrs`. The factor replaces A's triangle, and X replaces
/// `b`; it is NaN if A is not positive definite.
#[cfg_attr(false, export(sposv = f32, dposv = f64, cposv = c32, zposv = c64))]
#[cfg_attr(false, shapes(a = [n, n], b = [n, nrhs]))]
pub fn posv<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    uplo: Unchecked<qlin_uplo>,
    n: i64,
    nrhs: i64,
    a: *mut T,
    lda: i64,
    b: *mut T,
    ldb: i64,
    info: *mut i64,
) -> Result {
    posv_batch(call, layout, uplo, n, nrhs, a, lda, 0, b, ldb, 0, info, 1)
}

/// `qlin_sposv` on each of `batch` matrices. Strides count elements, and `info` has `batch` entries.
#[cfg_attr(false, export(sposv_batch = f32, dposv_batch = f64, cposv_batch = c32, zposv_batch = c64))]
pub fn posv_batch<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    uplo: Unchecked<qlin_uplo>,
    n: i64,
    nrhs: i64,
    a: *mut T,
    lda: i64,
    stride_a: i64,
    b: *mut T,
    ldb: i64,
    stride_b: i64,
    info: *mut i64,
    batch: i64,
) -> Result {
    ops::lapack::posv(
        call,
        Operands::new(layout.layout()?, batch)?,
        uplo.uplo()?,
        n,
        nrhs,
        (a, lda, stride_a),
        (b, ldb, stride_b),
        info,
    )
}
