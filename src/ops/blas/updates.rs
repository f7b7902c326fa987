//! Level 1's routines that write vectors.

use crate::backend::blas_vectors::Update;
use crate::backend::{native, opencl};
use crate::error::Result;
use crate::ops::check::{self, Pointer};
use crate::ops::memory;
use crate::runtime::{Call, Cost, Rows, Target};
use crate::scalar::Scalar;
use num_traits::One;

#[inline(always)]
pub fn axpby<T: Scalar>(
    call: &mut Call,
    n: i64,
    alpha: T,
    x: (*const T, i64),
    beta: T,
    y: (*mut T, i64),
) -> Result {
    let (x, y) = two_vectors(call, n, x, y)?;
    if alpha.is_zero() && beta.is_one() {
        return memory::barrier(call);
    }
    let update = Update::linear(alpha, beta);
    apply(call, update, if update.reads_x() { x } else { y }, y)
}

#[inline(always)]
pub fn scal<T: Scalar>(call: &mut Call, n: i64, alpha: T, x: (*mut T, i64)) -> Result {
    let x = one_vector(call, n, x)?;
    if alpha.is_one() { memory::barrier(call) } else { apply(call, Update::Scale(alpha), x, x) }
}

#[inline(always)]
pub fn scal_by_real<T: Scalar>(call: &mut Call, n: i64, alpha: T::Real, x: (*mut T, i64)) -> Result {
    let x = one_vector(call, n, x)?;
    if alpha.is_one() { memory::barrier(call) } else { apply::<T>(call, Update::ScaleParts(alpha), x, x) }
}

#[inline(always)]
pub fn copy<T: Scalar>(call: &mut Call, n: i64, x: (*const T, i64), y: (*mut T, i64)) -> Result {
    let (x, y) = two_vectors(call, n, x, y)?;
    apply::<T>(call, Update::Copy, x, y)
}

#[inline(always)]
pub fn swap<T: Scalar>(call: &mut Call, n: i64, x: (*mut T, i64), y: (*mut T, i64)) -> Result {
    let (x, y) = two_vectors(call, n, x, y)?;
    apply::<T>(call, Update::Swap, x, y)
}

#[inline(always)]
pub fn rot<T: Scalar>(
    call: &mut Call,
    n: i64,
    x: (*mut T, i64),
    y: (*mut T, i64),
    c: T::Real,
    s: T::Real,
) -> Result {
    let (x, y) = two_vectors(call, n, x, y)?;
    apply::<T>(call, Update::Rotate(c, s), x, y)
}

#[inline(always)]
fn one_vector<T: Scalar>(call: &mut Call, n: i64, (x, incx): (*mut T, i64)) -> Result<Rows> {
    check::precision::<T>(call)?;
    let n = check::size("n", n)?;
    check::positive("incx", incx)?;
    check::vector(call, "x", x, n, incx)
}

#[inline(always)]
fn two_vectors<T: Scalar, X: Pointer<Element = T>>(
    call: &mut Call,
    n: i64,
    (x, incx): (X, i64),
    (y, incy): (*mut T, i64),
) -> Result<(Rows, Rows)> {
    check::precision::<T>(call)?;
    let n = check::size("n", n)?;
    check::increment::<X>("x", n, incx)?;
    check::increment::<*mut T>("y", n, incy)?;
    let (x, y) = (check::vector(call, "x", x, n, incx)?, check::vector(call, "y", y, n, incy)?);
    check::apart("y", y, "x", x)?;
    // The same pairs, in an order in which y may be dense.
    Ok(if y.pitch < 0 { (x.reversed(), y.reversed()) } else { (x, y) })
}

#[inline(always)]
fn apply<T: Scalar>(call: &mut Call, update: Update<T, T::Real>, x: Rows, y: Rows) -> Result {
    call.count(|| cost(update).times(y.count));
    call.run(
        #[inline(always)]
        move |target| match target {
            _ if y.count == 0 => Ok(()),
            Target::Native(simd) => {
                native::blas::update::apply(simd, update, x, y);
                Ok(())
            }
            Target::OpenCl(stream) => opencl::blas::update::apply(stream, update, x, y),
        },
    )
}

/// For one element.
fn cost<T: Scalar>(update: Update<T, T::Real>) -> Cost {
    let moved = update.accesses() as f64;
    let of = |multiplications, additions| Cost::of::<T>(1.0, multiplications, additions, moved);
    let by_parts = |flops: f64| Cost { flops: flops * T::PARTS as f64, ..of(0.0, 0.0) };
    match update {
        Update::Zero | Update::Copy | Update::Swap => of(0.0, 0.0),
        Update::Scale(_) | Update::Assign(_) => of(1.0, 0.0),
        Update::Add(_) => of(1.0, 1.0),
        Update::Combine(..) => of(2.0, 1.0),
        Update::ScaleParts(_) => by_parts(1.0),
        Update::Rotate(..) => by_parts(6.0),
    }
}
