use crate::error::Result;
use crate::ffi::coefficient::Coefficient;
use crate::ffi::types::{Unchecked, qlin_layout, qlin_transpose};
use crate::ops::blas;
use crate::ops::operands::Operands;
use crate::runtime::Call;

/// y = alpha op(A) x + beta y, where A is `m` by `n`. With beta = 0, y is not read; with alpha = 0, A
/// and x are not. An empty x still scales y. Increments are as in `qlin_saxpy`.
#[cfg_attr(false, export(sgemv = f32, dgemv = f64, cgemv = c32, zgemv = c64))]
#[cfg_attr(false, shapes(
    a = [m, n],
    x = [if trans == QLIN_NO_TRANS { n } else { m }],
    y = [if trans == QLIN_NO_TRANS { m } else { n }],
))]
pub unsafe fn gemv<T: Coefficient>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    trans: Unchecked<qlin_transpose>,
    m: i64,
    n: i64,
    alpha: T::Argument,
    a: *const T,
    lda: i64,
    x: *const T,
    incx: i64,
    beta: T::Argument,
    y: *mut T,
    incy: i64,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe { gemv_batch::<T>(call, layout, trans, m, n, alpha, a, lda, 0, x, incx, 0, beta, y, incy, 0, 1) }
}

/// `qlin_sgemv` on each of `batch` matrices. Strides count elements; an input's may be 0.
#[cfg_attr(false, export(sgemv_batch = f32, dgemv_batch = f64, cgemv_batch = c32, zgemv_batch = c64))]
#[inline(always)]
pub unsafe fn gemv_batch<T: Coefficient>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    trans: Unchecked<qlin_transpose>,
    m: i64,
    n: i64,
    alpha: T::Argument,
    a: *const T,
    lda: i64,
    stride_a: i64,
    x: *const T,
    incx: i64,
    stride_x: i64,
    beta: T::Argument,
    y: *mut T,
    incy: i64,
    stride_y: i64,
    batch: i64,
) -> Result {
    // SAFETY: the caller's promise.
    let (alpha, beta) = unsafe { (T::read("alpha", alpha)?, T::read("beta", beta)?) };
    let (batch, transpose) = (Operands::new(layout.layout()?, batch)?, trans.transpose("trans")?);
    let (a, x, y) = ((a, lda, stride_a), (x, incx, stride_x), (y, incy, stride_y));
    blas::gemv(call, batch, transpose, [m, n], alpha, a, x, beta, y)
}

/// A = alpha x y^T + A, where A is `m` by `n`. With alpha = 0, x and y are not read and A is untouched.
/// Increments are as in `qlin_saxpy`.
#[cfg_attr(false, export(sger = f32, dger = f64, cgeru = c32, zgeru = c64))]
#[cfg_attr(false, shapes(x = [m], y = [n], a = [m, n]))]
pub unsafe fn ger<T: Coefficient>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    m: i64,
    n: i64,
    alpha: T::Argument,
    x: *const T,
    incx: i64,
    y: *const T,
    incy: i64,
    a: *mut T,
    lda: i64,
) -> Result {
    // SAFETY: the caller's promise.
    let alpha = unsafe { T::read("alpha", alpha) }?;
    blas::ger(call, layout.layout()?, false, [m, n], alpha, (x, incx), (y, incy), (a, lda))
}

/// A = alpha x y^H + A, under the rules of `qlin_sger`.
#[cfg_attr(false, export(cgerc = c32, zgerc = c64))]
#[cfg_attr(false, shapes(x = [m], y = [n], a = [m, n]))]
pub unsafe fn gerc<T: Coefficient>(
    call: &mut Call,
    layout: Unchecked<qlin_layout>,
    m: i64,
    n: i64,
    alpha: T::Argument,
    x: *const T,
    incx: i64,
    y: *const T,
    incy: i64,
    a: *mut T,
    lda: i64,
) -> Result {
    // SAFETY: the caller's promise.
    let alpha = unsafe { T::read("alpha", alpha) }?;
    blas::ger(call, layout.layout()?, true, [m, n], alpha, (x, incx), (y, incy), (a, lda))
}
