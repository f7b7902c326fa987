//! Small matrices, one to each SIMD lane: every step is then the scalar algorithm's, on whole vectors.
//! A step is a chain of short, dependent loops, so two groups of matrices go in step where they can.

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
use factor::{Info, Pivots};
use grid::{Grid, Group};
use pulp::Simd;
use std::ops::Range;

/// A group gains until it outgrows the L1 cache, and somewhat longer with a float's many lanes.
const MAX_DOUBLE_GRID_BYTES: usize = 48 << 10;
const MAX_FLOAT_GRID_BYTES: usize = 64 << 10;
/// Of one of two groups that go in step.
const MAX_PAIRED_GRID_BYTES: usize = 20 << 10;
const MAX_SIDE: usize = 48;
/// Up to this side, even a group with one matrix is as fast as the other engine.
const TINY_SIDE: usize = 8;
const TINY_POTRF_SIDE: usize = 13;
/// A group of tiny matrices takes less time than a fetch from memory, so prefetch at least this far.
const PREFETCH_AHEAD_BYTES: usize = 2 << 10;

/// In reals, if the shape suits this engine.
#[inline(always)]
pub fn workspace_len<T: Scalar, S: Simd>(routine: Routine, shape: Shape) -> Option<usize> {
    let Shape { rows, columns, nrhs, count } = shape;
    let (side, reals) = (rows.max(columns).max(nrhs), Pack::<T, S>::REALS);
    let max_bytes = if T::Real::IS_DOUBLE { MAX_DOUBLE_GRID_BYTES } else { MAX_FLOAT_GRID_BYTES };
    let fits = side <= MAX_SIDE && rows * columns.max(nrhs) * reals * size_of::<T::Real>() <= max_bytes;
    let tiny_side = if routine == Routine::Potrf { TINY_POTRF_SIDE } else { TINY_SIDE };
    let fills_lanes = side <= tiny_side || count > Pack::<T, S>::LEN / 2;
    (fits && fills_lanes)
        .then(|| rows * (columns + nrhs + 1) * reals * if pairs::<T, S>(shape) { 2 } else { 1 })
}

/// A complex pack is two registers already, and the narrowest levels are not worth another build.
const fn may_pair<T: Scalar, S: Simd>() -> bool {
    !T::IS_COMPLEX && size_of::<S::u32s>() > 16
}

#[inline(always)]
fn pairs<T: Scalar, S: Simd>(Shape { rows, columns, nrhs, count }: Shape) -> bool {
    let grid_bytes = rows * (columns + nrhs) * size_of::<S::u32s>();
    may_pair::<T, S>() && count >= 2 * Pack::<T, S>::LEN && grid_bytes <= MAX_PAIRED_GRID_BYTES
}

#[inline(always)]
pub unsafe fn run<T: Scalar, S: Simd>(
    isa: S,
    job: &Job<T>,
    mut matrices: Range<usize>,
    workspace: *mut T::Real,
) {
    // SAFETY: the caller's promise.
    unsafe {
        if const { may_pair::<T, S>() } && pairs::<T, S>(job.shape()) {
            let end = matrices.end - matrices.len() % (2 * Pack::<T, S>::LEN);
            in_groups::<T, S, 2>(isa, job, matrices.start..end, workspace);
            matrices.start = end;
        }
        in_groups::<T, S, 1>(isa, job, matrices, workspace);
    }
}

/// `G` groups at a time.
#[inline(never)]
unsafe fn in_groups<T: Scalar, S: Simd, const G: usize>(
    isa: S,
    job: &Job<T>,
    mut matrices: Range<usize>,
    workspace: *mut T::Real,
) {
    vectorize(
        isa,
        #[inline(always)]
        move || {
            let shape = (job.a.rows, job.a.columns);
            let ahead =
                (G * Pack::<T, S>::LEN).max(PREFETCH_AHEAD_BYTES / (shape.0 * shape.1 * size_of::<T>()));
            let mut groups = [[0; MAX_LEN]; G];
            while fill::<T, S, G>(&mut groups, job, &mut matrices) {
                // SAFETY: the caller's promise.
                unsafe { run_groups(isa, job, shape, &groups, ahead, workspace) };
            }
        },
    );
}

/// Takes the next matrices that may be worked on, if there are any.
#[inline(always)]
fn fill<T: Scalar, S: Simd, const G: usize>(
    groups: &mut [Group; G],
    job: &Job<T>,
    matrices: &mut Range<usize>,
) -> bool {
    let lanes = Pack::<T, S>::LEN;
    if job.factors() && matrices.len() >= G * lanes {
        for place in 0..G * lanes {
            groups[place / lanes][place % lanes] = matrices.start + place;
        }
        matrices.start += G * lanes;
        return true;
    }
    let mut admitted = matrices.filter(|&matrix| job.admits(matrix));
    let Some(first) = admitted.next() else { return false };
    groups[0][0] = first;
    for place in 1..G * lanes {
        groups[place / lanes][place % lanes] = admitted.next().unwrap_or(first);
    }
    true
}

#[inline(always)]
unsafe fn run_groups<T: Scalar, S: Simd, const G: usize>(
    isa: S,
    job: &Job<T>,
    shape: (usize, usize),
    groups: &[Group; G],
    ahead: usize,
    workspace: *mut T::Real,
) {
    let (lanes, steps, is_cholesky) = (Pack::<T, S>::LEN, shape.0.min(shape.1), job.routine.is_cholesky());
    let a = Grid::<T, S>::new::<G>(isa, workspace, shape, job.a.is_row_major);
    let pivots = Pivots::<T, S, G> {
        isa,
        start: workspace.wrapping_add(shape.0 * shape.1 * G * Pack::<T, S>::REALS),
        is_lone: G == 1 && groups[0][0] == groups[0][1],
    };
    // SAFETY: the caller's promise. The workspace holds `a`, the pivots and `b`.
    unsafe {
        a.transfer::<G, false>(&job.a, groups, false);
        if job.factors() {
            let wanted = groups[0][0] + ahead;
            let prefetch = Prefetch::new(job.a, wanted..wanted + G * lanes, steps * factor::PREFETCH_STEPS);
            if is_cholesky {
                factor::cholesky::<T, S, G>(a, prefetch)
            } else {
                factor::lu(a, pivots, prefetch)
            }
            a.transfer::<G, true>(&job.a, groups, is_cholesky);
        }
        let mut infos = [Info::success(isa); G];
        for (g, group) in groups.iter().enumerate() {
            exchange_pivots(job, pivots, steps, g, group);
            if job.factors() || job.routine == Routine::Getri {
                infos[g] = Info::of_diagonal(a.of_group(g), is_cholesky);
                for (&matrix, label) in group[..lanes].iter().zip(infos[g].0.lanes()) {
                    job.report(matrix, pivot::row_of(label) as i64);
                }
            }
        }

        let Some(matrices) = &job.b else { return };
        let b = Grid::new::<G>(isa, pivots.at(steps, 0), (shape.0, matrices.columns), matrices.is_row_major);
        if job.routine == Routine::Getri {
            for j in 0..b.columns {
                for i in 0..b.rows {
                    for g in 0..G {
                        b.of_group(g).set(i, j, if i == j { Pack::one(isa) } else { Pack::zero(isa) });
                    }
                }
            }
        } else {
            b.transfer::<G, false>(matrices, groups, false);
        }
        solve::solve(job, a, pivots, infos, b);
        b.transfer::<G, true>(matrices, groups, false);
    }
}

/// Gives the caller one group's pivots, or takes those that a solve was given.
#[inline(always)]
unsafe fn exchange_pivots<T: Scalar, S: Simd, const G: usize>(
    job: &Job<T>,
    pivots: Pivots<T, S, G>,
    steps: usize,
    g: usize,
    group: &Group,
) {
    let Some(ipiv) = job.ipiv else { return };
    let (lanes, gives, mut firsts) = (Pack::<T, S>::LEN, job.factors(), [std::ptr::null_mut(); MAX_LEN]);
    for lane in 0..lanes {
        firsts[lane] = ipiv.matrix(group[lane]).host::<i64>();
    }
    for k in 0..steps {
        for (lane, first) in firsts[..lanes].iter().enumerate() {
            // SAFETY: the caller's promise.
            unsafe {
                let (label, pivot) = (pivots.at(k, g).add(lane), first.add(k));
                if gives {
                    *pivot = pivot::row_of(*label) as i64 + 1;
                } else {
                    *label = pivot::label(*pivot as usize - 1);
                }
            }
        }
    }
}
