use crate::error::Result;
use crate::ffi::types::{Unchecked, qlin_layout, qlin_transpose};
use crate::ops;
use crate::ops::operands::Operands;
use crate::runtime::Call;
use crate::scalar::Scalar;

/// Factors an m by n matrix as Q R in place. R takes the diagonal and what is above it. Q is kept as
/// min(m, n) reflectors, below the diagonal and in `tau`, exactly as in LAPACK.
#[cfg_attr(false, export(sgeqrf = f32, dgeqrf = f64, cgeqrf = c32, zgeqrf = c64))]
#[cfg_attr(false, shapes(a = [m, n], tau = [min(m, n)]))]
pub fn geqrf<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    m: i64,
    n: i64,
    a: *mut T,
    lda: i64,
    tau: *mut T,
) -> Result {
    geqrf_batch(call, layout, m, n, a, lda, 0, tau, 0, 1)
}

/// `qlin_sgeqrf` on each of `batch` matrices. Strides count elements.
#[cfg_attr(false, export(sgeqrf_batch = f32, dgeqrf_batch = f64, cgeqrf_batch = c32, zgeqrf_batch = c64))]
pub fn geqrf_batch<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    m: i64,
    n: i64,
    a: *mut T,
    lda: i64,
    stride_a: i64,
    tau: *mut T,
    stride_tau: i64,
    batch: i64,
) -> Result {
    let batch = Operands::new(layout.layout()?, batch)?;
    ops::qr::geqrf(call, batch, [m, n], (a, lda, stride_a), (tau, stride_tau))
}

/// Replaces `a` with the first n columns of the Q whose k reflectors `qlin_sgeqrf` left in its first
/// columns and in `tau`. It needs m >= n >= k.
#[cfg_attr(false, export(sorgqr = f32, dorgqr = f64, cungqr = c32, zungqr = c64))]
#[cfg_attr(false, complex_overload(ungqr))]
#[cfg_attr(false, shapes(a = [m, n], tau = [k]))]
pub fn orgqr<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    m: i64,
    n: i64,
    k: i64,
    a: *mut T,
    lda: i64,
    tau: *const T,
) -> Result {
    orgqr_batch(call, layout, m, n, k, a, lda, 0, tau, 0, 1)
}

/// `qlin_sorgqr` on each of `batch` matrices. Strides count elements.
#[cfg_attr(false, export(sorgqr_batch = f32, dorgqr_batch = f64, cungqr_batch = c32, zungqr_batch = c64))]
#[cfg_attr(false, complex_overload(ungqr_batch))]
pub fn orgqr_batch<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    m: i64,
    n: i64,
    k: i64,
    a: *mut T,
    lda: i64,
    stride_a: i64,
    tau: *const T,
    stride_tau: i64,
    batch: i64,
) -> Result {
    let batch = Operands::new(layout.layout()?, batch)?;
    ops::qr::orgqr(call, batch, [m, n, k], (a, lda, stride_a), (tau, stride_tau))
}

/// Solves op(A) X = B for an m by n A of full rank: by least squares if op(A) is tall, and with the least
/// norm if it is wide. `b` has max(m, n) rows: B is the leading ones on entry, and X on return. If op(A) is
/// tall, the rest of each column then has the norm of its residual. `a` receives its QR factors, or LQ if
/// m < n.
///
/// `*info` is 0, or the 1-based position of the first zero on the triangular factor's diagonal; X is then
/// NaN, and with `info` NULL that is `QLIN_ERROR_NUMERICAL`. As in LAPACK, only an exact zero counts: if the
/// rank is in doubt, use `qlin_sgesvd`.
#[cfg_attr(false, export(sgels = f32, dgels = f64, cgels = c32, zgels = c64))]
#[cfg_attr(false, shapes(a = [m, n], b = [max(m, n), nrhs]))]
pub fn gels<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    trans: Unchecked<qlin_transpose>,
    m: i64,
    n: i64,
    nrhs: i64,
    a: *mut T,
    lda: i64,
    b: *mut T,
    ldb: i64,
    info: *mut i64,
) -> Result {
    gels_batch(call, layout, trans, m, n, nrhs, a, lda, 0, b, ldb, 0, info, 1)
}

/// `qlin_sgels` on each of `batch` matrices. Strides count elements, and `info` has `batch` entries.
#[cfg_attr(false, export(sgels_batch = f32, dgels_batch = f64, cgels_batch = c32, zgels_batch = c64))]
pub fn gels_batch<T: Scalar>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    trans: Unchecked<qlin_transpose>,
    m: i64,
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
    let batch = Operands::new(layout.layout()?, batch)?;
    ops::qr::gels(
        call,
        batch,
        trans.transpose("trans")?,
        [m, n, nrhs],
        (a, lda, stride_a),
        (b, ldb, stride_b),
        info,
    )
}
