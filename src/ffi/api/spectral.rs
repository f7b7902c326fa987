use crate::error::Result;
use crate::ffi::types::{Unchecked, qlin_layout, qlin_svd_job, qlin_uplo};
use crate::ops;
use crate::ops::operands::Operands;
use crate::runtime::Call;
use crate::scalar::Scalar;

/// Finds the eigenvalues of a symmetric or Hermitian matrix, of which only the triangle that `uplo` names
/// counts. `w` receives them in ascending order. With `vectors`, orthonormal eigenvectors replace the
/// columns of `a`; without, `a` is unchanged. `*info` is 0, or 1 if the matrix has a NaN or an Inf or did
/// not converge; the results are then NaN, and with `info` NULL that is `QLIN_ERROR_NUMERICAL`.
#[cfg_attr(false, export(ssyevd = f32, dsyevd = f64, cheevd = c32, zheevd = c64))]
#[cfg_attr(false, complex_overload(heevd))]
#[cfg_attr(false, shapes(a = [n, n], w = [n]))]
pub fn syevd<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    vectors: Unchecked<bool>,
    uplo: Unchecked<qlin_uplo>,
    n: i64,
    a: *mut T,
    lda: i64,
    w: *mut T::Real,
    info: *mut i64,
) -> Result {
    syevd_batch(call, layout, vectors, uplo, n, a, lda, 0, w, 0, info, 1)
}

/// `qlin_ssyevd` on each of `batch` matrices. Strides count elements, and `info` has `batch` entries.
#[cfg_attr(false, export(ssyevd_batch = f32, dsyevd_batch = f64, cheevd_batch = c32, zheevd_batch = c64))]
#[cfg_attr(false, complex_overload(heevd_batch))]
pub fn syevd_batch<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    vectors: Unchecked<bool>,
    uplo: Unchecked<qlin_uplo>,
    n: i64,
    a: *mut T,
    lda: i64,
    stride_a: i64,
    w: *mut T::Real,
    stride_w: i64,
    info: *mut i64,
    batch: i64,
) -> Result {
    let batch = Operands::new(layout.layout()?, batch)?;
    ops::spectral::syevd(
        call,
        batch,
        vectors.is_true(),
        uplo.uplo()?,
        n,
        (a, lda, stride_a),
        (w, stride_w),
        info,
    )
}

/// Factors an m by n matrix as U diag(s) VT, and destroys `a`. `s` receives the min(m, n) singular values in
/// descending order. U's columns and VT's rows are orthonormal, and `job` says how many there are; VT is
/// V^H. `*info` is as for `qlin_ssyevd`.
#[cfg_attr(false, export(sgesvd = f32, dgesvd = f64, cgesvd = c32, zgesvd = c64))]
#[cfg_attr(false, shapes(
        a = [m, n],
        s = [min(m, n)],
        u = optional([m, if job == QLIN_SVD_FULL { m } else { min(m, n) }]),
        vt = optional([if job == QLIN_SVD_FULL { n } else { min(m, n) }, n])
    ))]
pub fn gesvd<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    job: Unchecked<qlin_svd_job>,
    m: i64,
    n: i64,
    a: *mut T,
    lda: i64,
    s: *mut T::Real,
    u: *mut T,
    ldu: i64,
    vt: *mut T,
    ldvt: i64,
    info: *mut i64,
) -> Result {
    gesvd_batch(call, layout, job, m, n, a, lda, 0, s, 0, u, ldu, 0, vt, ldvt, 0, info, 1)
}

/// `qlin_sgesvd` on each of `batch` matrices. Strides count elements, and `info` has `batch` entries.
#[cfg_attr(false, export(sgesvd_batch = f32, dgesvd_batch = f64, cgesvd_batch = c32, zgesvd_batch = c64))]
pub fn gesvd_batch<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    job: Unchecked<qlin_svd_job>,
    m: i64,
    n: i64,
    a: *mut T,
    lda: i64,
    stride_a: i64,
    s: *mut T::Real,
    stride_s: i64,
    u: *mut T,
    ldu: i64,
    stride_u: i64,
    vt: *mut T,
    ldvt: i64,
    stride_vt: i64,
    info: *mut i64,
    batch: i64,
) -> Result {
    let batch = Operands::new(layout.layout()?, batch)?;
    let (a, u, vt) = ((a, lda, stride_a), (u, ldu, stride_u), (vt, ldvt, stride_vt));
    ops::spectral::gesvd(call, batch, job.svd_job()?, [m, n], a, (s, stride_s), u, vt, info)
}
