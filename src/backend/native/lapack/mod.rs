//! Batched LU, Cholesky and triangular solves. No operand is empty, and all have the same count.
//!
//! Small matrices go `across` the batch, one to each SIMD lane, and larger ones are `blocked`. Both
//! work on a copy, and subtract each element's products one by one in the same order, so they give the
//! same bits. The shape alone decides whether a matrix is `large`, and is worked on in place.

mod across;
mod blocked;
mod determinant;
mod job;
mod large;
mod pivot;
mod schedule;

pub use determinant::gedet;

use super::Cpu;
use crate::backend::blas::{Diagonal, Solve, Transpose};
use crate::backend::lapack::Routine;
use crate::error::Result;
use crate::runtime::Matrices;
use crate::runtime::simd::Simd;
use crate::scalar::Scalar;
use job::Job;
use schedule::{Plan, Shape};

#[inline(always)]
pub fn getrf<T: Scalar>(
    cpu: Cpu,
    a: Matrices<T>,
    ipiv: Option<Matrices<i64>>,
    info: Option<Matrices<i64>>,
) -> Result {
    schedule::run(cpu, &Job { ipiv, info, ..Job::new(Routine::Getrf, a, None) })
}

#[inline(always)]
pub fn getrs<T: Scalar>(
    cpu: Cpu,
    transpose: Transpose,
    a: Matrices<T>,
    ipiv: Matrices<i64>,
    b: Matrices<T>,
) -> Result {
    let job = |a| Job { ipiv: Some(ipiv), ..Job::new(Routine::Getrs, a, Some(b)) };
    if transpose == Transpose::None {
        return schedule::run(cpu, &job(a));
    }
    schedule::run(
        cpu,
        &Job {
            lower: Some(Diagonal::General),
            upper: Some(Diagonal::Unit),
            is_transposed: true,
            conjugates_b: transpose == Transpose::Conjugate,
            ..job(a.transposed())
        },
    )
}

#[inline(always)]
pub fn gesv<T: Scalar>(
    cpu: Cpu,
    a: Matrices<T>,
    ipiv: Option<Matrices<i64>>,
    b: Matrices<T>,
    info: Option<Matrices<i64>>,
) -> Result {
    schedule::run(cpu, &Job { ipiv, info, ..Job::new(Routine::Gesv, a, Some(b)) })
}

#[inline(always)]
pub fn getri<T: Scalar>(
    cpu: Cpu,
    a: Matrices<T>,
    ipiv: Matrices<i64>,
    info: Option<Matrices<i64>>,
) -> Result {
    schedule::run(cpu, &Job { ipiv: Some(ipiv), info, ..Job::new(Routine::Getri, a, Some(a)) })
}

#[inline(always)]
pub fn potrf<T: Scalar>(cpu: Cpu, a: Matrices<T>, info: Option<Matrices<i64>>) -> Result {
    schedule::run(cpu, &Job { info, ..cholesky(Routine::Potrf, false, a, None) })
}

#[inline(always)]
pub fn potrs<T: Scalar>(cpu: Cpu, conjugate: bool, a: Matrices<T>, b: Matrices<T>) -> Result {
    schedule::run(cpu, &cholesky(Routine::Potrs, conjugate, a, Some(b)))
}

#[inline(always)]
pub fn posv<T: Scalar>(
    cpu: Cpu,
    conjugate: bool,
    a: Matrices<T>,
    b: Matrices<T>,
    info: Option<Matrices<i64>>,
) -> Result {
    schedule::run(cpu, &Job { info, ..cholesky(Routine::Posv, conjugate, a, Some(b)) })
}

/// The engines work on U, the transpose of L, and U^H U is the conjugate of L L^H.
#[inline(always)]
fn cholesky<T: Scalar>(routine: Routine, conjugate: bool, a: Matrices<T>, b: Option<Matrices<T>>) -> Job<T> {
    let (lower, upper) = (Some(Diagonal::Real), Some(Diagonal::Real));
    Job { lower, upper, conjugates_b: T::IS_COMPLEX && !conjugate, ..Job::new(routine, a.transposed(), b) }
}

#[inline(always)]
pub fn trsm<T: Scalar>(simd: Simd, Solve { alpha, triangle, b }: Solve<T>) -> Result {
    schedule::run(Cpu { simd, scratchpad: None }, &Job { alpha, ..Job::triangular(triangle, b) })
}

/// The workspace of a call. `nrhs` is 0 for a routine without `b`.
pub fn scratch_bytes<T: Scalar>(
    simd: Simd,
    routine: Routine,
    (rows, columns): (usize, usize),
    nrhs: usize,
    count: usize,
) -> Result<usize> {
    let nrhs = match routine {
        Routine::Gedet => return Ok(0),
        Routine::Getri => columns,
        _ => nrhs,
    };
    let a_bytes = [rows, columns, count].into_iter().fold(size_of::<T>(), usize::saturating_mul);
    Ok(Plan::new::<T>(simd, routine, Shape { rows, columns, nrhs, count }, || a_bytes)?.workspace_bytes())
}
