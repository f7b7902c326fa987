//! Large matrices, which the whole device works on: recursive factorizations, in which matrix products
//! do nearly all the work. The host only enqueues, so every step runs whatever the data hold, and
//! `info` is read off the factors afterwards.

mod cholesky;
mod kernels;
mod lu;
mod panel;
mod scratch;
mod solve;

use super::launch::Job;
use crate::backend::blas::{Factor, Part, Product};
use crate::backend::lapack::Routine;
use crate::backend::opencl::batches::staged;
use crate::backend::opencl::blas::multiply_on_device;
use crate::backend::opencl::views::specialises;
use crate::error::Result;
use crate::runtime::{Context, Matrices, Stream};
use crate::scalar::Scalar;
use kernels::Kernels;
use num_traits::One;
use scratch::{Scratch, plan};

/// Where programs are not specialised, a work-group to a matrix is at its best up to this size.
const LARGEST_GENERAL_SIZE: usize = 64;

/// A matrix is large, however thin, once it is this many times as long as a work-group.
const LONGEST_IN_GROUPS: usize = 4;

/// The most columns that are factored before the rest is updated. A deeper product is no faster.
const WIDEST_PANEL: usize = 512;

/// Whether a matrix has outgrown one work-group. The batch's size has no say, so it changes no result.
pub fn suits(context: &Context, (rows, columns): (usize, usize)) -> bool {
    let size = if specialises(context) { context.group_size } else { LARGEST_GENERAL_SIZE };
    rows.max(columns) > LONGEST_IN_GROUPS * size || rows * columns > size * size
}

pub fn scratch_bytes<T: Scalar>(
    context: &Context,
    routine: Routine,
    shape: (usize, usize),
    nrhs: usize,
    count: usize,
) -> usize {
    plan::<T>(context, routine, shape, nrhs, count).bytes(0)
}

pub fn run<T: Scalar>(stream: &mut Stream, job: Job) -> Result {
    let plan = plan::<T>(&stream.context, job.routine, job.a.shape(), job.nrhs(), job.a.count);
    let kernels = Kernels::new::<T>(&stream.context)?;
    plan.run(stream, 0, |stream, piece, scratch| {
        let job = job.slice(piece);
        let (a, ipiv) = (staged::<T>(job.a), job.ipiv.map_or(scratch.pivots, staged));
        match job.routine {
            Routine::Getrf | Routine::Gesv => lu::factor(stream, a, ipiv, &scratch)?,
            Routine::Potrf | Routine::Posv => cholesky::factor(stream, a, scratch.squares)?,
            _ => {}
        }
        if job.routine != Routine::Potrs {
            kernels.inspect::<T>(stream, job, scratch.verdict)?;
        }
        match job.routine {
            Routine::Getrf | Routine::Potrf => Ok(()),
            _ if job.routine.is_cholesky() => solve::with_cholesky(stream, &kernels, job, &scratch),
            _ => solve::with_lu(stream, &kernels, job, ipiv, &scratch),
        }
    })
}

/// The columns in the left part of a panel of more than `leaf`: a multiple of that.
fn left_columns(columns: usize, leaf: usize) -> usize {
    (columns / 2).min(WIDEST_PANEL).next_multiple_of(leaf)
}

/// C -= A B.
fn subtract<T: Scalar>(stream: &Stream, c: Matrices<T>, part: Part, a: Matrices<T>, b: Factor<T>) -> Result {
    let (alpha, beta) = (T::from_real(-T::Real::one()), T::one());
    multiply_on_device(stream, Product { alpha, a: Factor::plain(a), b, beta, c, part })
}
