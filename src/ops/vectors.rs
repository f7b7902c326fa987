//! Reductions of BLAS vectors to one value.

use super::{check, memory};
use crate::backend::{native, opencl};
use crate::error::Result;
use crate::runtime::{Call, Cost, Rows, Target};
use crate::scalar::Scalar;

/// `Sum` is `T`, or a wider type to multiply and add in.
#[inline]
pub fn dot<T: Scalar, Sum: Scalar>(
    call: &mut Call,
    conjugate_x: bool,
    n: i64,
    (x, incx): (*const T, i64),
    (y, incy): (*const T, i64),
    result: *mut Sum,
) -> Result {
    check::precision::<Sum>(call)?;
    let n = check::size("n", n)?;
    let x = check::vector(call, "x", x, n, incx)?;
    let y = check::vector(call, "y", y, n, incy)?;
    let result = check::array(call, "result", result, 1)?;
    check::apart("result", result, "x", x)?;
    check::apart("result", result, "y", y)?;
    call.count(|| {
        let n = n as f64;
        Cost::of::<T>(n, n, n - 1.0, 2.0 * n).plus_bytes(size_of::<Sum>() as f64)
    });
    call.run(
        #[inline(always)]
        move |target| match target {
            _ if n == 0 => memory::fill(target, result, 0),
            Target::Native(simd) => {
                store(result, native::vector_sums::dot::<T, Sum>(simd, conjugate_x, x, y))
            }
            Target::OpenCl(stream) => opencl::vector_sums::dot::<T, Sum>(stream, conjugate_x, x, y, result),
        },
    )
}

pub fn asum<T: Scalar>(call: &mut Call, n: i64, x: *const T, incx: i64, result: *mut T::Real) -> Result {
    let (x, result) = one_vector(call, n, x, incx, result, |n| T::PARTS as f64 * n - 1.0)?;
    call.run(
        #[inline(always)]
        move |target| match target {
            _ if n == 0 => memory::fill(target, result, 0),
            Target::Native(simd) => store(result, native::vector_sums::asum::<T>(simd, x)),
            Target::OpenCl(stream) => opencl::vector_sums::asum::<T>(stream, x, result),
        },
    )
}

pub fn nrm2<T: Scalar>(call: &mut Call, n: i64, x: *const T, incx: i64, result: *mut T::Real) -> Result {
    let (x, result) = one_vector(call, n, x, incx, result, |n| 2.0 * T::PARTS as f64 * n - 1.0)?;
    call.run(
        #[inline(always)]
        move |target| match target {
            _ if n == 0 => memory::fill(target, result, 0),
            Target::Native(simd) => store(result, native::vector_sums::nrm2::<T>(simd, x)),
            Target::OpenCl(stream) => opencl::vector_sums::nrm2::<T>(stream, x, result),
        },
    )
}

pub fn iamax<T: Scalar>(call: &mut Call, n: i64, x: *const T, incx: i64, result: *mut i64) -> Result {
    const BYTE_OF_MINUS_ONE: u8 = 0xff;
    let (x, result) = one_vector(call, n, x, incx, result, |n| T::PARTS as f64 * (n - 1.0))?;
    call.run(
        #[inline(always)]
        move |target| match target {
            _ if n == 0 => memory::fill(target, result, BYTE_OF_MINUS_ONE),
            Target::Native(simd) => store(result, native::iamax::iamax::<T>(simd, x) as i64),
            Target::OpenCl(stream) => opencl::iamax::iamax::<T>(stream, x, result),
        },
    )
}

#[inline(always)]
fn one_vector<T: Scalar, O: Copy>(
    call: &mut Call,
    n: i64,
    x: *const T,
    incx: i64,
    result: *mut O,
    flops: impl FnOnce(f64) -> f64,
) -> Result<(Rows, Rows)> {
    check::precision::<T>(call)?;
    let n = check::size("n", n)?;
    check::positive("incx", incx)?;
    let x = check::vector(call, "x", x, n, incx)?;
    let result = check::array(call, "result", result, 1)?;
    check::apart("result", result, "x", x)?;
    call.count(|| Cost {
        elements: n as f64,
        flops: flops(n as f64),
        bytes: (x.bytes() + result.bytes()) as f64,
    });
    Ok((x, result))
}

#[inline]
fn store<O>(result: Rows, value: O) -> Result {
    // SAFETY: `result` is one checked, aligned `O` that the host can reach.
    unsafe { result.start.host::<O>().write(value) };
    Ok(())
}
