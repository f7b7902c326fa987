use crate::error::Result;
use crate::ffi::types::{Unchecked, qlin_layout, qlin_transpose};
use crate::ops;
use crate::ops::operands::Operands;
use crate::runtime::Call;
use crate::scalar::Scalar;

/// Factors an m by n matrix as P L U in place. `ipiv` receives min(m, n) row swaps, 1-based. `*info`
/// is 0, or the 1-based position of the first zero on U's diagonal; with `info` NULL, such a zero
/// is `QLIN_ERROR_NUMERICAL`.
#[cfg_attr(false, export(sgetrf = f32, dgetrf = f64, cgetrf = c32, zgetrf = c64))]
#[cfg_attr(false, shapes(a = [m, n], ipiv = [min(m, n)]))]
pub fn getrf<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    m: i64,
    n: i64,
    a: *mut T,
    lda: i64,
    ipiv: *mut i64,
    info: *mut i64,
) -> Result {
    getrf_batch(call, layout, m, n, a, lda, 0, ipiv, 0, info, 1)
}

/// `qlin_sgetrf` on each of `batch` matrices. Strides count elements, and `info` has `batch` entries.
#[cfg_attr(false, export(sgetrf_batch = f32, dgetrf_batch = f64, cgetrf_batch = c32, zgetrf_batch = c64))]
pub fn getrf_batch<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    m: i64,
    n: i64,
    a: *mut T,
    lda: i64,
    stride_a: i64,
    ipiv: *mut i64,
    stride_ipiv: i64,
    info: *mut i64,
    batch: i64,
) -> Result {
    ops::lapack::getrf(
        call,
        Operands::new(layout.layout()?, batch)?,
        m,
        n,
        (a, lda, stride_a),
        (ipiv, stride_ipiv),
        info,
    )
}

/// Solves op(A) X = B from `qlin_sgetrf`'s factors, leaving X in `b`. A pivot outside 1 to n is
/// `QLIN_ERROR_INDEX_OUT_OF_RANGE`, and that matrix's `b` is untouched.
#[cfg_attr(false, export(sgetrs = f32, dgetrs = f64, cgetrs = c32, zgetrs = c64))]
#[cfg_attr(false, shapes(a = [n, n], ipiv = [n], b = [n, nrhs]))]
pub fn getrs<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    trans: Unchecked<qlin_transpose>,
    n: i64,
    nrhs: i64,
    a: *const T,
    lda: i64,
    ipiv: *const i64,
    b: *mut T,
    ldb: i64,
) -> Result {
    getrs_batch(call, layout, trans, n, nrhs, a, lda, 0, ipiv, 0, b, ldb, 0, 1)
}

/// `qlin_sgetrs` on each of `batch` matrices. Strides count elements; an input's may be 0.
#[cfg_attr(false, export(sgetrs_batch = f32, dgetrs_batch = f64, cgetrs_batch = c32, zgetrs_batch = c64))]
pub fn getrs_batch<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    trans: Unchecked<qlin_transpose>,
    n: i64,
    nrhs: i64,
    a: *const T,
    lda: i64,
    stride_a: i64,
    ipiv: *const i64,
    stride_ipiv: i64,
    b: *mut T,
    ldb: i64,
    stride_b: i64,
    batch: i64,
) -> Result {
    ops::lapack::getrs(
        call,
        Operands::new(layout.layout()?, batch)?,
        trans.transpose("trans")?,
        n,
        nrhs,
        (a, lda, stride_a),
        (ipiv, stride_ipiv),
        (b, ldb, stride_b),
    )
}

/// Solves A X = B: `qlin_sgetrf`, then `qlin_sgetrs`. The factors replace `a`, and X replaces `b`; it is
/// NaN if A is singular. `ipiv` may be NULL.
#[cfg_attr(false, export(sgesv = f32, dgesv = f64, cgesv = c32, zgesv = c64))]
#[cfg_attr(false, shapes(a = [n, n], ipiv = optional([n]), b = [n, nrhs]))]
pub fn gesv<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    n: i64,
    nrhs: i64,
    a: *mut T,
    lda: i64,
    ipiv: *mut i64,
    b: *mut T,
    ldb: i64,
    info: *mut i64,
) -> Result {
    gesv_batch(call, layout, n, nrhs, a, lda, 0, ipiv, 0, b, ldb, 0, info, 1)
}

/// `qlin_sgesv` on each of `batch` matrices. Strides count elements, and `info` has `batch` entries.
#[cfg_attr(false, export(sgesv_batch = f32, dgesv_batch = f64, cgesv_batch = c32, zgesv_batch = c64))]
pub fn gesv_batch<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    n: i64,
    nrhs: i64,
    a: *mut T,
    lda: i64,
    stride_a: i64,
    ipiv: *mut i64,
    stride_ipiv: i64,
    b: *mut T,
    ldb: i64,
    stride_b: i64,
    info: *mut i64,
    batch: i64,
) -> Result {
    ops::lapack::gesv(
        call,
        Operands::new(layout.layout()?, batch)?,
        n,
        nrhs,
        (a, lda, stride_a),
        (ipiv, stride_ipiv),
        (b, ldb, stride_b),
        info,
    )
}

/// Replaces `qlin_sgetrf`'s factors by the inverse. `*info` is as there, and a singular matrix's inverse is
/// NaN. A pivot outside 1 to n is `QLIN_ERROR_INDEX_OUT_OF_RANGE`: that matrix is untouched, and its `info`
/// is -1.
#[cfg_attr(false, export(sgetri = f32, dgetri = f64, cgetri = c32, zgetri = c64))]
#[cfg_attr(false, shapes(a = [n, n], ipiv = [n]))]
pub fn getri<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    n: i64,
    a: *mut T,
    lda: i64,
    ipiv: *const i64,
    info: *mut i64,
) -> Result {
    getri_batch(call, layout, n, a, lda, 0, ipiv, 0, info, 1)
}

/// `qlin_sgetri` on each of `batch` matrices. Strides count elements, and `info` has `batch` entries.
#[cfg_attr(false, export(sgetri_batch = f32, dgetri_batch = f64, cgetri_batch = c32, zgetri_batch = c64))]
pub fn getri_batch<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    n: i64,
    a: *mut T,
    lda: i64,
    stride_a: i64,
    ipiv: *const i64,
    stride_ipiv: i64,
    info: *mut i64,
    batch: i64,
) -> Result {
    ops::lapack::getri(
        call,
        Operands::new(layout.layout()?, batch)?,
        n,
        (a, lda, stride_a),
        (ipiv, stride_ipiv),
        info,
    )
}

/// The determinant from `qlin_sgetrf`'s factors, as sign * exp(log_abs). The sign has magnitude 1; a
/// singular matrix gives 0 and -Inf. A pivot outside 1 to n is `QLIN_ERROR_INDEX_OUT_OF_RANGE`,
/// and gives NaN.
#[cfg_attr(false, export(sgedet = f32, dgedet = f64, cgedet = c32, zgedet = c64))]
#[cfg_attr(false, shapes(a = [n, n], ipiv = [n], sign = [], log_abs = []))]
pub fn gedet<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    n: i64,
    a: *const T,
    lda: i64,
    ipiv: *const i64,
    sign: *mut T,
    log_abs: *mut T::Real,
) -> Result {
    gedet_batch(call, layout, n, a, lda, 0, ipiv, 0, sign, log_abs, 1)
}

/// `qlin_sgedet` on each of `batch` matrices. Strides count elements; `sign` and `log_abs` have
/// `batch` entries.
#[cfg_attr(false, export(sgedet_batch = f32, dgedet_batch = f64, cgedet_batch = c32, zgedet_batch = c64))]
pub fn gedet_batch<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    n: i64,
    a: *const T,
    lda: i64,
    stride_a: i64,
    ipiv: *const i64,
    stride_ipiv: i64,
    sign: *mut T,
    log_abs: *mut T::Real,
    batch: i64,
) -> Result {
    ops::lapack::gedet(
        call,
        Operands::new(layout.layout()?, batch)?,
        n,
        (a, lda, stride_a),
        (ipiv, stride_ipiv),
        sign,
        log_abs,
    )
}
