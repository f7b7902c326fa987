//! Solves with the factors in a grid.

use super::factor::{Info, swap_rows};
use super::grid::Grid;
use crate::backend::blas::Diagonal;
use crate::backend::native::lapack::job::Job;
use crate::backend::native::pack::Pack;
use crate::backend::native::vector::Vector;
use crate::scalar::Scalar;
use pulp::Simd;

/// Replaces `b` by the solution, or by NaN in a lane that has failed.
#[inline(always)]
pub unsafe fn solve<T: Scalar, S: Simd>(
    job: &Job<T>,
    a: Grid<T, S>,
    pivots: *const T::Real,
    info: Info<T, S>,
    b: Grid<T, S>,
) {
    let (n, is_cholesky) = (a.rows, job.routine.is_cholesky());
    // SAFETY: the caller's promise; every index is within the grids.
    unsafe {
        conjugate_if(job.conjugates_b, b);
        if job.has_pivots() && !job.is_transposed {
            for k in 0..n {
                let candidates = if job.factors() { k + 1..n } else { 0..n };
                swap_rows(b, k, Vector::load(a.isa, pivots.add(k * Pack::<T, S>::LEN)), candidates, None);
            }
        }
        if let Some(diagonal) = job.lower {
            substitute(if is_cholesky { a.transposed() } else { a }, diagonal, is_cholesky, b);
        }
        if let Some(diagonal) = job.upper {
            substitute(a.reversed(), diagonal, false, b.reversed());
        }
        if job.is_transposed {
            for k in (0..n).rev() {
                swap_rows(b, k, Vector::load(a.isa, pivots.add(k * Pack::<T, S>::LEN)), 0..n, None);
            }
        }
        conjugate_if(job.conjugates_b, b);

        let has_failed = info.0.exceeds(Info::<T, S>::success(a.isa).0);
        if has_failed.any() {
            for j in 0..b.columns {
                for i in 0..n {
                    b.set(i, j, Pack::select(has_failed, Pack::nan(a.isa), b.get(i, j)));
                }
            }
        }
    }
}

#[inline(always)]
unsafe fn substitute<T: Scalar, S: Simd>(
    lower: Grid<T, S>,
    diagonal: Diagonal,
    conjugate: bool,
    b: Grid<T, S>,
) {
    // SAFETY: the caller's promise.
    unsafe {
        for i in 0..b.rows {
            for j in 0..b.columns {
                let mut sum = b.get(i, j);
                for k in 0..i {
                    let entry = lower.get(i, k);
                    sum = sum.minus_product(if conjugate { entry.conj() } else { entry }, b.get(k, j));
                }
                b.set(i, j, diagonal.divide(sum, lower.get(i, i)));
            }
        }
    }
}

#[inline(always)]
unsafe fn conjugate_if<T: Scalar, S: Simd>(wanted: bool, b: Grid<T, S>) {
    if T::IS_COMPLEX && wanted {
        for j in 0..b.columns {
            for i in 0..b.rows {
                // SAFETY: the caller's promise.
                unsafe { b.set(i, j, b.get(i, j).conj()) };
            }
        }
    }
}
