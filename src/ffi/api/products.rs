use crate::error::Result;
use crate::ffi::coefficient::Coefficient;
use crate::ffi::types::{Unchecked, qlin_diag, qlin_layout, qlin_side, qlin_transpose, qlin_uplo};
use crate::ops::blas::{self, Symmetry};
use crate::ops::operands::Operands;
use crate::runtime::Call;

/// C = alpha op(A) op(B) + beta C, where C is `m` by `n` and op(A) has `k` columns. With beta = 0, C is
/// not read; with alpha = 0, A and B are not. With beta = 1 and nothing to add, C is untouched.
#[cfg_attr(false, export(sgemm = f32, dgemm = f64, cgemm = c32, zgemm = c64))]
#[cfg_attr(false, shapes(a = op(transa, [m, k]), b = op(transb, [k, n]), c = [m, n]))]
pub unsafe fn gemm<T: Coefficient>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    transa: Unchecked<qlin_transpose>,
    transb: Unchecked<qlin_transpose>,
    m: i64,
    n: i64,
    k: i64,
    alpha: T::Argument,
    a: *const T,
    lda: i64,
    b: *const T,
    ldb: i64,
    beta: T::Argument,
    c: *mut T,
    ldc: i64,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe {
        gemm_batch::<T>(
            call, layout, transa, transb, m, n, k, alpha, a, lda, 0, b, ldb, 0, beta, c, ldc, 0, 1,
        )
    }
}

/// `qlin_sgemm` on each of `batch` matrices. Strides count elements; an input's may be 0.
#[cfg_attr(false, export(sgemm_batch = f32, dgemm_batch = f64, cgemm_batch = c32, zgemm_batch = c64))]
pub unsafe fn gemm_batch<T: Coefficient>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    transa: Unchecked<qlin_transpose>,
    transb: Unchecked<qlin_transpose>,
    m: i64,
    n: i64,
    k: i64,
    alpha: T::Argument,
    a: *const T,
    lda: i64,
    stride_a: i64,
    b: *const T,
    ldb: i64,
    stride_b: i64,
    beta: T::Argument,
    c: *mut T,
    ldc: i64,
    stride_c: i64,
    batch: i64,
) -> Result {
    // SAFETY: the caller's promise.
    let (alpha, beta) = unsafe { (T::read("alpha", alpha)?, T::read("beta", beta)?) };
    let batch = Operands::new(layout.layout()?, batch)?;
    let transposes = [transa.transpose("transa")?, transb.transpose("transb")?];
    let (a, b, c) = ((a, lda, stride_a), (b, ldb, stride_b), (c, ldc, stride_c));
    blas::gemm(call, batch, transposes, [m, n, k], alpha, a, b, beta, c)
}

/// C = alpha op(A) op(A)^T + beta C, where op(A) is `n` by `k`, under the rules of `qlin_sgemm`. Only
/// the triangle of C that `uplo` names is read and written. Complex types refuse `QLIN_CONJ_TRANS`.
#[cfg_attr(false, export(ssyrk = f32, dsyrk = f64, csyrk = c32, zsyrk = c64))]
#[cfg_attr(false, shapes(a = op(trans, [n, k]), c = [n, n]))]
pub unsafe fn syrk<T: Coefficient>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    uplo: Unchecked<qlin_uplo>,
    trans: Unchecked<qlin_transpose>,
    n: i64,
    k: i64,
    alpha: T::Argument,
    a: *const T,
    lda: i64,
    beta: T::Argument,
    c: *mut T,
    ldc: i64,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe { syrk_batch::<T>(call, layout, uplo, trans, n, k, alpha, a, lda, 0, beta, c, ldc, 0, 1) }
}

/// `qlin_ssyrk` on each of `batch` matrices. Strides count elements; an input's may be 0.
#[cfg_attr(false, export(ssyrk_batch = f32, dsyrk_batch = f64, csyrk_batch = c32, zsyrk_batch = c64))]
pub unsafe fn syrk_batch<T: Coefficient>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    uplo: Unchecked<qlin_uplo>,
    trans: Unchecked<qlin_transpose>,
    n: i64,
    k: i64,
    alpha: T::Argument,
    a: *const T,
    lda: i64,
    stride_a: i64,
    beta: T::Argument,
    c: *mut T,
    ldc: i64,
    stride_c: i64,
    batch: i64,
) -> Result {
    // SAFETY: the caller's promise.
    let (alpha, beta) = unsafe { (T::read("alpha", alpha)?, T::read("beta", beta)?) };
    let batch = Operands::new(layout.layout()?, batch)?;
    let (triangle, transpose) = (uplo.uplo()?, trans.transpose("trans")?);
    let (a, c) = ((a, lda, stride_a), (c, ldc, stride_c));
    blas::rank_k_update(call, batch, Symmetry::Symmetric, triangle, transpose, [n, k], alpha, a, beta, c)
}

/// C = alpha op(A) op(A)^H + beta C, as `qlin_csyrk`. `trans` is `QLIN_NO_TRANS` or `QLIN_CONJ_TRANS`.
/// The diagonal's imaginary parts are ignored, and become 0 unless C is untouched.
#[cfg_attr(false, export(cherk = c32, zherk = c64))]
#[cfg_attr(false, shapes(a = op(trans, [n, k]), c = [n, n]))]
pub fn herk<T: Coefficient>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    uplo: Unchecked<qlin_uplo>,
    trans: Unchecked<qlin_transpose>,
    n: i64,
    k: i64,
    alpha: T::Real,
    a: *const T,
    lda: i64,
    beta: T::Real,
    c: *mut T,
    ldc: i64,
) -> Result {
    herk_batch::<T>(call, layout, uplo, trans, n, k, alpha, a, lda, 0, beta, c, ldc, 0, 1)
}

/// `qlin_cherk` on each of `batch` matrices. Strides count elements; an input's may be 0.
#[cfg_attr(false, export(cherk_batch = c32, zherk_batch = c64))]
pub fn herk_batch<T: Coefficient>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    uplo: Unchecked<qlin_uplo>,
    trans: Unchecked<qlin_transpose>,
    n: i64,
    k: i64,
    alpha: T::Real,
    a: *const T,
    lda: i64,
    stride_a: i64,
    beta: T::Real,
    c: *mut T,
    ldc: i64,
    stride_c: i64,
    batch: i64,
) -> Result {
    let (alpha, beta) = (T::from_real(alpha), T::from_real(beta));
    let batch = Operands::new(layout.layout()?, batch)?;
    let (triangle, transpose) = (uplo.uplo()?, trans.transpose("trans")?);
    let (a, c) = ((a, lda, stride_a), (c, ldc, stride_c));
    blas::rank_k_update(call, batch, Symmetry::Hermitian, triangle, transpose, [n, k], alpha, a, beta, c)
}

/// Solves op(A) X = alpha B for `QLIN_LEFT`, or X op(A) = alpha B for `QLIN_RIGHT`, leaving X in the `m` by
/// `n` matrix `b`. A is the triangle that `uplo` names. The other triangle and a unit diagonal may be read,
/// but their values are not used. With alpha = 0, neither A nor B is read. A zero on the diagonal is no
/// error: it gives Inf or NaN.
#[cfg_attr(false, export(strsm = f32, dtrsm = f64, ctrsm = c32, ztrsm = c64))]
#[cfg_attr(false, shapes(a = [if side == QLIN_LEFT { m } else { n }; 2], b = [m, n]))]
pub unsafe fn trsm<T: Coefficient>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    side: Unchecked<qlin_side>,
    uplo: Unchecked<qlin_uplo>,
    transa: Unchecked<qlin_transpose>,
    diag: Unchecked<qlin_diag>,
    m: i64,
    n: i64,
    alpha: T::Argument,
    a: *const T,
    lda: i64,
    b: *mut T,
    ldb: i64,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe { trsm_batch::<T>(call, layout, side, uplo, transa, diag, m, n, alpha, a, lda, 0, b, ldb, 0, 1) }
}

/// `qlin_strsm` on each of `batch` matrices. Strides count elements; an input's may be 0.
#[cfg_attr(false, export(strsm_batch = f32, dtrsm_batch = f64, ctrsm_batch = c32, ztrsm_batch = c64))]
pub unsafe fn trsm_batch<T: Coefficient>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    side: Unchecked<qlin_side>,
    uplo: Unchecked<qlin_uplo>,
    transa: Unchecked<qlin_transpose>,
    diag: Unchecked<qlin_diag>,
    m: i64,
    n: i64,
    alpha: T::Argument,
    a: *const T,
    lda: i64,
    stride_a: i64,
    b: *mut T,
    ldb: i64,
    stride_b: i64,
    batch: i64,
) -> Result {
    // SAFETY: the caller's promise.
    let alpha = unsafe { T::read("alpha", alpha) }?;
    let batch = Operands::new(layout.layout()?, batch)?;
    let (side, triangle, transpose) = (side.side()?, uplo.uplo()?, transa.transpose("transa")?);
    let (a, b) = ((a, lda, stride_a), (b, ldb, stride_b));
    blas::trsm(call, batch, side, triangle, transpose, diag.is_unit()?, [m, n], alpha, a, b)
}
