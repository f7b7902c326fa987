//! Batched LU and Cholesky. A matrix argument is a pointer, a leading dimension and a batch stride.

use super::backend::Backend;
use super::operands::{Operands, Triangle};
use super::{check, memory};
use crate::backend::blas::Transpose;
use crate::backend::lapack::Routine;
use crate::backend::{native, opencl};
use crate::error::Result;
use crate::runtime::{Call, Cost, Location, Matrices, Rows, Target};
use crate::scalar::Scalar;

pub fn getrf<T: Scalar>(
    call: &mut Call,
    mut operands: Operands,
    m: i64,
    n: i64,
    a: (*mut T, i64, i64),
    ipiv: (*mut i64, i64),
    info: *mut i64,
) -> Result {
    check::precision::<T>(call)?;
    let (m, n) = (check::size("m", m)?, check::size("n", n)?);
    let a = operands.matrices(call, "a", (m, n), a)?;
    let ipiv = operands.packed(call, "ipiv", m.min(n), ipiv)?;
    let info = operands.info(call, info)?;
    call.count(|| cost(Routine::Getrf, a, 0));
    Backend::run(call, |backend| factor_lu(backend, a, Some(ipiv), info))
}

#[inline(always)]
fn factor_lu<T: Scalar>(
    mut backend: Backend,
    a: Matrices<T>,
    ipiv: Option<Matrices<i64>>,
    info: Option<Matrices<i64>>,
) -> Result {
    match backend {
        _ if a.is_empty() => memory::clear(backend.target(), info),
        Backend::Native(cpu) => native::lapack::getrf(cpu, a, ipiv, info),
        Backend::OpenCl(stream) => opencl::lapack::getrf(stream, a, ipiv, info),
    }
}

pub fn getrs<T: Scalar>(
    call: &mut Call,
    mut operands: Operands,
    transpose: Transpose,
    n: i64,
    nrhs: i64,
    a: (*const T, i64, i64),
    ipiv: (*const i64, i64),
    b: (*mut T, i64, i64),
) -> Result {
    check::precision::<T>(call)?;
    let (n, nrhs) = (check::size("n", n)?, check::size("nrhs", nrhs)?);
    let a = operands.matrices(call, "a", (n, n), a)?;
    let ipiv = operands.packed(call, "ipiv", n, ipiv)?;
    let b = operands.matrices(call, "b", (n, nrhs), b)?;
    let transpose =
        if transpose == Transpose::Conjugate && !T::IS_COMPLEX { Transpose::Plain } else { transpose };
    call.count(|| cost(Routine::Getrs, a, nrhs));
    Backend::run(call, |backend| match backend {
        _ if b.is_empty() => Ok(()),
        Backend::Native(cpu) => native::lapack::getrs(cpu, transpose, a, ipiv, b),
        Backend::OpenCl(stream) => opencl::lapack::getrs(stream, transpose, a, ipiv, b),
    })
}

pub fn gesv<T: Scalar>(
    call: &mut Call,
    mut operands: Operands,
    n: i64,
    nrhs: i64,
    a: (*mut T, i64, i64),
    ipiv: (*mut i64, i64),
    b: (*mut T, i64, i64),
    info: *mut i64,
) -> Result {
    check::precision::<T>(call)?;
    let (n, nrhs) = (check::size("n", n)?, check::size("nrhs", nrhs)?);
    let a = operands.matrices(call, "a", (n, n), a)?;
    let ipiv = (!ipiv.0.is_null()).then(|| operands.packed(call, "ipiv", n, ipiv)).transpose()?;
    let b = operands.matrices(call, "b", (n, nrhs), b)?;
    let info = operands.info(call, info)?;
    call.count(|| cost(Routine::Gesv, a, nrhs));
    Backend::run(call, |backend| match backend {
        _ if b.is_empty() => factor_lu(backend, a, ipiv, info),
        Backend::Native(cpu) => native::lapack::gesv(cpu, a, ipiv, b, info),
        Backend::OpenCl(stream) => opencl::lapack::gesv(stream, a, ipiv, b, info),
    })
}

pub fn getri<T: Scalar>(
    call: &mut Call,
    mut operands: Operands,
    n: i64,
    a: (*mut T, i64, i64),
    ipiv: (*const i64, i64),
    info: *mut i64,
) -> Result {
    check::precision::<T>(call)?;
    let n = check::size("n", n)?;
    let a = operands.matrices(call, "a", (n, n), a)?;
    let ipiv = operands.packed(call, "ipiv", n, ipiv)?;
    let info = operands.info(call, info)?;
    call.count(|| cost(Routine::Getri, a, 0));
    Backend::run(call, |mut backend| match backend {
        _ if a.is_empty() => memory::clear(backend.target(), info),
        Backend::Native(cpu) => native::lapack::getri(cpu, a, ipiv, info),
        Backend::OpenCl(stream) => opencl::lapack::getri(stream, a, ipiv, info),
    })
}

pub fn gedet<T: Scalar>(
    call: &mut Call,
    mut operands: Operands,
    n: i64,
    a: (*const T, i64, i64),
    ipiv: (*const i64, i64),
    sign: *mut T,
    log_abs: *mut T::Real,
) -> Result {
    check::precision::<T>(call)?;
    let n = check::size("n", n)?;
    let a = operands.matrices(call, "a", (n, n), a)?;
    let ipiv = operands.packed(call, "ipiv", n, ipiv)?;
    let sign = operands.results(call, "sign", sign)?;
    let log_abs = operands.results(call, "log_abs", log_abs)?;
    call.count(|| cost(Routine::Gedet, a, 0));
    // The copy below may read this until the call has ended.
    let one = T::one();
    let signs = Rows::dense(sign.start, size_of::<T>(), sign.count);
    let ones = Rows { start: Location::pageable(&one), pitch: 0, ..signs };
    call.run(|mut target| match target {
        _ if a.count == 0 => Ok(()),
        _ if n == 0 => {
            memory::copy(target.reborrow(), signs, ones)?;
            memory::clear(target, Some(log_abs))
        }
        Target::Native(_) => native::lapack::gedet(a, ipiv, sign, log_abs),
        Target::OpenCl(stream) => opencl::lapack::gedet(stream, a, ipiv, sign, log_abs),
    })
}

pub fn potrf<T: Scalar>(
    call: &mut Call,
    mut operands: Operands,
    triangle: Triangle,
    n: i64,
    a: (*mut T, i64, i64),
    info: *mut i64,
) -> Result {
    check::precision::<T>(call)?;
    let n = check::size("n", n)?;
    let (a, _) = as_lower(triangle, operands.matrices(call, "a", (n, n), a)?);
    let info = operands.info(call, info)?;
    call.count(|| cost(Routine::Potrf, a, 0));
    Backend::run(call, |backend| factor_cholesky(backend, a, info))
}

#[inline(always)]
fn factor_cholesky<T: Scalar>(mut backend: Backend, a: Matrices<T>, info: Option<Matrices<i64>>) -> Result {
    match backend {
        _ if a.is_empty() => memory::clear(backend.target(), info),
        Backend::Native(cpu) => native::lapack::potrf(cpu, a, info),
        Backend::OpenCl(stream) => opencl::lapack::potrf(stream, a, info),
    }
}

pub fn potrs<T: Scalar>(
    call: &mut Call,
    mut operands: Operands,
    triangle: Triangle,
    n: i64,
    nrhs: i64,
    a: (*const T, i64, i64),
    b: (*mut T, i64, i64),
) -> Result {
    check::precision::<T>(call)?;
    let (n, nrhs) = (check::size("n", n)?, check::size("nrhs", nrhs)?);
    let (a, conjugate) = as_lower(triangle, operands.matrices(call, "a", (n, n), a)?);
    let b = operands.matrices(call, "b", (n, nrhs), b)?;
    call.count(|| cost(Routine::Potrs, a, nrhs));
    Backend::run(call, |backend| match backend {
        _ if b.is_empty() => Ok(()),
        Backend::Native(cpu) => native::lapack::potrs(cpu, conjugate, a, b),
        Backend::OpenCl(stream) => opencl::lapack::potrs(stream, conjugate, a, b),
    })
}

pub fn posv<T: Scalar>(
    call: &mut Call,
    mut operands: Operands,
    triangle: Triangle,
    n: i64,
    nrhs: i64,
    a: (*mut T, i64, i64),
    b: (*mut T, i64, i64),
    info: *mut i64,
) -> Result {
    check::precision::<T>(call)?;
    let (n, nrhs) = (check::size("n", n)?, check::size("nrhs", nrhs)?);
    let (a, conjugate) = as_lower(triangle, operands.matrices(call, "a", (n, n), a)?);
    let b = operands.matrices(call, "b", (n, nrhs), b)?;
    let info = operands.info(call, info)?;
    call.count(|| cost(Routine::Posv, a, nrhs));
    Backend::run(call, |backend| match backend {
        _ if b.is_empty() => factor_cholesky(backend, a, info),
        Backend::Native(cpu) => native::lapack::posv(cpu, conjugate, a, b, info),
        Backend::OpenCl(stream) => opencl::lapack::posv(stream, conjugate, a, b, info),
    })
}

/// By the leading terms of the usual counts, and without the pivots and `info`.
fn cost<T: Scalar>(routine: Routine, a: Matrices<T>, nrhs: usize) -> Cost {
    let (m, n, nrhs) = (a.rows as f64, a.columns as f64, nrhs as f64);
    let (square, triangle, steps) = (m * n, n * (n + 1.0) / 2.0, m.min(n));
    let lu = steps * steps * (m.max(n) - steps / 3.0) / 2.0;
    let (solve, sides) = (square * nrhs, 2.0 * n * nrhs);
    let (multiply_adds, moved) = match routine {
        Routine::Getrf | Routine::Gesv => (lu + solve, 2.0 * square + sides),
        Routine::Getrs => (solve, square + sides),
        Routine::Getri => (2.0 * lu, 2.0 * square),
        Routine::Gedet => (n, n),
        Routine::Potrf | Routine::Posv => (lu / 2.0 + solve, 2.0 * triangle + sides),
        Routine::Potrs => (solve, triangle + sides),
    };
    Cost::of::<T>(square, multiply_adds, multiply_adds, moved).times(a.count)
}

/// A view whose lower triangle is the given one, and whether it shows the matrix conjugated. If
/// A = U^H U, then its transpose, conj(A), is L L^H with L the transpose of U.
#[inline(always)]
fn as_lower<T: Scalar>(triangle: Triangle, a: Matrices<T>) -> (Matrices<T>, bool) {
    if triangle == Triangle::Upper { (a.transposed(), T::IS_COMPLEX) } else { (a, false) }
}
