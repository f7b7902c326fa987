use crate::error::Result;
use crate::ops;
use crate::runtime::Call;
use crate::scalar::Scalar;

/// The sum of x[i] * y[i], with neither conjugated; 0 for n = 0. Increments may be 0 or negative: with a
/// negative one, the pointer is the vector's lowest address. The bits are the same on every device.
#[cfg_attr(false, export(sdot = f32, ddot = f64, cdotu = c32, zdotu = c64))]
pub fn dot<T: Scalar>(
    call: &mut Call,
    n: i64,
    x: *const T,
    incx: i64,
    y: *const T,
    incy: i64,
    result: *mut T,
) -> Result {
    ops::vectors::dot(call, false, n, (x, incx), (y, incy), result)
}

/// The sum of conj(x[i]) * y[i], under the rules of `qlin_sdot`.
#[cfg_attr(false, export(cdotc = c32, zdotc = c64))]
pub fn dotc<T: Scalar>(
    call: &mut Call,
    n: i64,
    x: *const T,
    incx: i64,
    y: *const T,
    incy: i64,
    result: *mut T,
) -> Result {
    ops::vectors::dot(call, true, n, (x, incx), (y, incy), result)
}

/// `qlin_sdot`, multiplied and summed in double precision.
#[cfg_attr(false, export(dsdot = f32))]
#[cfg_attr(false, overload(dot))]
pub fn wide_dot<T: Scalar>(
    call: &mut Call,
    n: i64,
    x: *const T,
    incx: i64,
    y: *const T,
    incy: i64,
    result: *mut f64,
) -> Result {
    ops::vectors::dot(call, false, n, (x, incx), (y, incy), result)
}

/// The 0-based index of the first NaN, or else of the first element of the largest magnitude; -1
/// for n = 0. A complex magnitude is |re| + |im|, ranked rightly even where that overflows. `incx`
/// is positive. `qlin_idamax_z` is another name for `qlin_izamax`.
#[cfg_attr(false, export(isamax = f32, idamax = f64, icamax = c32, izamax = c64, idamax_z = c64))]
pub fn iamax<T: Scalar>(call: &mut Call, n: i64, x: *const T, incx: i64, result: *mut i64) -> Result {
    ops::vectors::iamax(call, n, x, incx, result)
}

/// The Euclidean norm, without overflow or underflow where the result is representable. `incx` is
/// positive. The bits are the same on every device.
#[cfg_attr(false, export(snrm2 = f32, dnrm2 = f64, scnrm2 = c32, dznrm2 = c64))]
pub fn nrm2<T: Scalar>(call: &mut Call, n: i64, x: *const T, incx: i64, result: *mut T::Real) -> Result {
    ops::vectors::nrm2(call, n, x, incx, result)
}

/// The sum of |re| + |im|. `incx` is positive. The bits are the same on every device.
#[cfg_attr(false, export(sasum = f32, dasum = f64, scasum = c32, dzasum = c64))]
pub fn asum<T: Scalar>(call: &mut Call, n: i64, x: *const T, incx: i64, result: *mut T::Real) -> Result {
    ops::vectors::asum(call, n, x, incx, result)
}
