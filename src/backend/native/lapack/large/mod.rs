//! Large matrices, in place and on many threads. They are cut into leaves for the blocked engine,
//! and all the rest is matrix products. The cuts that change a result depend on the shape alone.

mod column;
mod factor;
mod inverse;
mod leaf;
mod rows;
mod triangular;

use super::job::Job;
use super::schedule::Shape;
use crate::backend::blas::{Factor, Triangle};
use crate::backend::lapack::Routine;
use crate::backend::native::blas::product;
use crate::backend::native::memory::spoil;
use crate::backend::native::team::{SLOT_ALIGNMENT, Team};
use crate::runtime::simd::Simd;
use crate::runtime::{Location, Matrices};
use crate::scalar::Scalar;
use factor::Factorization;
use leaf::Leaf;
use rows::Swaps;
use std::slice;

/// The blocked engine is as fast up to this order, or this many right-hand elements.
const MAX_BLOCKED_ORDER: usize = 256;
const MAX_BLOCKED_SIDES: usize = 1 << 18;
/// Its copy of a matrix with very few rows is mostly padding.
const MIN_ROWS: usize = 32;

pub fn suits<T: Scalar>(Shape { rows, columns, nrhs, .. }: Shape) -> bool {
    if rows.saturating_mul(nrhs) > MAX_BLOCKED_SIDES {
        return true;
    }
    if leaf::is_narrow::<T>(columns) {
        return leaf::is_thin::<T>(rows, columns);
    }
    rows.max(MIN_ROWS).saturating_mul(columns) > MAX_BLOCKED_ORDER * MAX_BLOCKED_ORDER
}

/// What a matrix needs beside its team's slots: room for pivots, and then for a leaf or a band.
pub fn held_bytes<T: Scalar>(simd: Simd, routine: Routine, Shape { rows, columns, .. }: Shape) -> usize {
    let bytes = match routine {
        Routine::Getrf | Routine::Gesv => leaf::scratch_bytes::<T>(simd, rows, columns),
        Routine::Getri => inverse::band_bytes::<T>(rows),
        _ => 0,
    };
    (pivot_bytes(routine, rows) + bytes).next_multiple_of(SLOT_ALIGNMENT)
}

/// Only gesv may be given no room for them.
fn pivot_bytes(routine: Routine, n: usize) -> usize {
    if routine == Routine::Gesv { (n * size_of::<i64>()).next_multiple_of(SLOT_ALIGNMENT) } else { 0 }
}

/// The operands are checked, this team alone has the matrix, and `held` has `held_bytes`.
pub unsafe fn run<T: Scalar>(team: Team, job: &Job<T>, matrix: usize, held: Location) {
    if !job.admits(matrix) {
        return;
    }
    let (a, b) = (job.a.slice(matrix..matrix + 1), job.b.map(|b| b.slice(matrix..matrix + 1)));
    let pivots = job.ipiv.map(|ipiv| ipiv.matrix(matrix)).or((job.routine == Routine::Gesv).then_some(held));
    let scratch = held.add(pivot_bytes(job.routine, a.rows));
    // SAFETY: the caller's promise. The pivots were admitted, or are our own.
    unsafe {
        if job.factors() {
            match pivots {
                Some(pivots) => Factorization::Lu { a, pivots, leaf: Leaf::new(a, scratch) }.run(team),
                None => Factorization::Cholesky { lower: a.transposed() }.run(team),
            }
        }
        let mut info = 0;
        if job.factors() || job.routine == Routine::Getri {
            info = job.info_of(|k| (*a.host_element(0, k, k)).parts());
            job.report(matrix, info);
        }
        let Some(b) = b else { return };
        let pivots = pivots.map_or(&[][..], |pivots| slice::from_raw_parts(pivots.host(), a.rows));
        if info > 0 {
            spoil(b, 0);
        } else if job.routine == Routine::Getri {
            inverse::invert(team, a, pivots, scratch);
        } else {
            solve(team, job, a, pivots, b);
        }
    }
}

unsafe fn solve<T: Scalar>(team: Team, job: &Job<T>, a: Matrices<T>, pivots: &[i64], b: Matrices<T>) {
    let upper = Factor { matrices: a, is_conjugated: job.conjugates_b };
    let lower = if job.routine.is_cholesky() { upper.adjoint() } else { upper };
    let swaps = Swaps { pivots, first_row: 0, is_undone: job.is_transposed };
    // SAFETY: the caller's promise.
    unsafe {
        product::scale(team, job.alpha, b);
        if !job.is_transposed {
            swaps.apply(team, b);
        }
        if let Some(diagonal) = job.lower {
            triangular::solve(team, Triangle::lower(lower, diagonal), b);
        }
        if let Some(diagonal) = job.upper {
            triangular::solve(team, Triangle::upper(upper, diagonal), b);
        }
        if job.is_transposed {
            swaps.apply(team, b);
        }
    }
}
