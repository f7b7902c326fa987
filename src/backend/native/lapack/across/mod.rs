//! Small matrices, one to each SIMD lane: every step is then the scalar algorithm's, on whole vectors.

mod factor;
mod grid;
mod solve;

use super::job::Job;
use super::pivot;
use super::schedule::Shape;
use crate::backend::lapack::Routine;
use crate::backend::native::pack::Pack;
use crate::backend::native::prefetch::Prefetch;
use crate::backend::native::vector::{MAX_LEN, vectorize};
use crate::scalar::{Real, Scalar};
use factor::Info;
use grid::{Grid, Group};
use pulp::Simd;
use std::ops::Range;

/// A group gains until it outgrows the L1 cache, and somewhat longer with a float's many lanes.
const MAX_DOUBLE_GRID_BYTES: usize = 48 << 10;
const MAX_FLOAT_GRID_BYTES: usize = 64 << 10;
const MAX_SIDE: usize = 48;
/// Up to this side, even a group with one matrix is as fast as the other engine.
const TINY_SIDE: usize = 8;
const ANY_SHAPE: usize = 0;
/// A group of tiny matrices takes less time than a fetch from memory, so prefetch at least this far.
const PREFETCH_AHEAD_BYTES: usize = 2 << 10;

/// In reals, if the shape suits this engine.
pub fn workspace_len<T: Scalar, S: Simd>(Shape { rows, columns, nrhs, count }: Shape) -> Option<usize> {
    let (side, reals) = (rows.max(columns).max(nrhs), Pack::<T, S>::REALS);
    let max_bytes = if T::Real::IS_DOUBLE { MAX_DOUBLE_GRID_BYTES } else { MAX_FLOAT_GRID_BYTES };
    let fits = side <= MAX_SIDE && rows * columns.max(nrhs) * reals * size_of::<T::Real>() <= max_bytes;
    let fills_lanes = side <= TINY_SIDE || count > Pack::<T, S>::LEN / 2;
    (fits && fills_lanes).then(|| rows * (columns + nrhs + 1) * reals)
}

#[inline(always)]
pub unsafe fn run<T: Scalar, S: Simd>(isa: S, job: &Job<T>, matrices: Range<usize>, workspace: *mut T::Real) {
    let mut run = run_order::<T, S, ANY_SHAPE> as unsafe fn(_, _, _, _);
    // The loops of the smallest orders cost more than their arithmetic, unless their lengths are constants.
    if const { !T::IS_COMPLEX && size_of::<S::u32s>() > 16 } {
        match (job.a.rows, job.a.columns) {
            (2, 2) => run = run_order::<T, S, 2>,
            (3, 3) => run = run_order::<T, S, 3>,
            (4, 4) => run = run_order::<T, S, 4>,
            _ => {}
        }
    }
    // SAFETY: the caller's promise.
    unsafe { run(isa, job, matrices, workspace) };
}

#[inline(never)]
unsafe fn run_order<T: Scalar, S: Simd, const N: usize>(
    isa: S,
    job: &Job<T>,
    matrices: Range<usize>,
    workspace: *mut T::Real,
) {
    vectorize(
        isa,
        #[inline(always)]
        move || {
            let shape = if N == ANY_SHAPE { (job.a.rows, job.a.columns) } else { (N, N) };
            // SAFETY: the caller's promise.
            unsafe { run_groups(isa, job, shape, matrices, workspace) };
        },
    );
}

#[inline(always)]
unsafe fn run_groups<T: Scalar, S: Simd>(
    isa: S,
    job: &Job<T>,
    shape: (usize, usize),
    matrices: Range<usize>,
    workspace: *mut T::Real,
) {
    let (lanes, mut next) = (Pack::<T, S>::LEN, matrices.start);
    let ahead = lanes.max(PREFETCH_AHEAD_BYTES / (shape.0 * shape.1 * size_of::<T>()));
    loop {
        let (mut group, mut len) = ([0; MAX_LEN], 0);
        if job.factors() && next + lanes <= matrices.end {
            for (lane, matrix) in group[..lanes].iter_mut().enumerate() {
                *matrix = next + lane;
            }
            next += lanes;
        } else {
            while len < lanes && next < matrices.end {
                if job.admits(next) {
                    group[len] = next;
                    len += 1;
                }
                next += 1;
            }
            if len == 0 {
                return;
            }
            let first = group[0];
            group[len..lanes].fill(first);
        }
        // SAFETY: the caller's promise.
        unsafe { run_group(isa, job, shape, &group, ahead, workspace) };
    }
}

#[inline(always)]
unsafe fn run_group<T: Scalar, S: Simd>(
    isa: S,
    job: &Job<T>,
    shape: (usize, usize),
    group: &Group,
    ahead: usize,
    workspace: *mut T::Real,
) {
    let (lanes, steps, is_cholesky) = (Pack::<T, S>::LEN, shape.0.min(shape.1), job.routine.is_cholesky());
    let a = Grid::<T, S>::new(isa, workspace, shape, job.a.is_row_major);
    let pivots = a.end();
    // SAFETY: the caller's promise. The workspace holds `a`, a vector for each pivot, and `b`.
    unsafe {
        a.transfer::<false>(&job.a, group, false);
        if job.factors() {
            let wanted = group[0] + ahead;
            let prefetch = Prefetch::new(job.a, wanted..wanted + lanes, steps * factor::PREFETCH_STEPS);
            if is_cholesky {
                factor::cholesky(a, prefetch)
            } else {
                factor::lu(a, pivots, prefetch)
            }
            a.transfer::<true>(&job.a, group, is_cholesky);
        }
        if let Some(ipiv) = job.ipiv {
            for (lane, &matrix) in group[..lanes].iter().enumerate() {
                for k in 0..steps {
                    let (label, pivot) =
                        (pivots.add(k * lanes + lane), ipiv.matrix(matrix).host::<i64>().add(k));
                    if job.factors() {
                        *pivot = pivot::row_of(*label) as i64 + 1;
                    } else {
                        *label = pivot::label(*pivot as usize - 1);
                    }
                }
            }
        }
        let mut info = Info::success(isa);
        if job.factors() || job.routine == Routine::Getri {
            info = Info::of_diagonal(a, is_cholesky);
            for (&matrix, label) in group[..lanes].iter().zip(info.0.lanes()) {
                job.report(matrix, pivot::row_of(label) as i64);
            }
        }

        let Some(matrices) = &job.b else { return };
        let b = Grid::new(isa, pivots.add(steps * lanes), (shape.0, matrices.columns), matrices.is_row_major);
        if job.routine == Routine::Getri {
            for j in 0..b.columns {
                for i in 0..b.rows {
                    b.set(i, j, if i == j { Pack::one(isa) } else { Pack::zero(isa) });
                }
            }
        } else {
            b.transfer::<false>(matrices, group, false);
        }
        solve::solve(job, a, pivots, info, b);
        b.transfer::<true>(matrices, group, false);
    }
}
