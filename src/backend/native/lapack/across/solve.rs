//! Solves with the factors in a grid.

use super::factor::{Info, Pivots, swap_rows};
use super::grid::Grid;
use crate::backend::blas::Diagonal;
use crate::backend::native::lapack::job::Job;
use crate::backend::native::pack::Pack;
use crate::scalar::Scalar;
use pulp::Simd;

/// Replaces `b` by the solution, or by NaN in a lane that has failed.
#[inline(always)]
pub unsafe fn solve<T: Scalar, S: Simd, const G: usize>(
    job: &Job<T>,
    a: Grid<T, S>,
    pivots: Pivots<T, S, G>,
    infos: [Info<T, S>; G],
    b: Grid<T, S>,
) {
    let (n, is_cholesky) = (a.rows, job.routine.is_cholesky());
    // SAFETY: the caller's promise; every index is within the grids.
    unsafe {
        conjugate_if::<T, S, G>(job.conjugates_b, b);
        if job.has_pivots() && !job.is_transposed {
            for k in 0..n {
                let candidates = if job.factors() { k + 1..n } else { 0..n };
                swap_rows(b, k, pivots, candidates, None);
            }
        }
        if let Some(diagonal) = job.lower {
            substitute::<T, S, G>(if is_cholesky { a.transposed() } else { a }, diagonal, is_cholesky, b);
        }
        if let Some(diagonal) = job.upper {
            substitute::<T, S, G>(a.reversed(), diagonal, false, b.reversed());
        }
        if job.is_transposed {
            for k in (0..n).rev() {
                swap_rows(b, k, pivots, 0..n, None);
            }
        }
        conjugate_if::<T, S, G>(job.conjugates_b, b);

        for (g, info) in infos.into_iter().enumerate() {
            let (b, has_failed) = (b.of_group(g), info.0.exceeds(Info::<T, S>::success(a.isa).0));
            if has_failed.any() {
                for j in 0..b.columns {
                    for i in 0..n {
                        b.set(i, j, Pack::select(has_failed, Pack::nan(a.isa), b.get(i, j)));
                    }
                }
            }
        }
    }
}

#[inline(always)]
unsafe fn substitute<T: Scalar, S: Simd, const G: usize>(
    lower: Grid<T, S>,
    diagonal: Diagonal,
    conjugate: bool,
    b: Grid<T, S>,
) {
    // SAFETY: the caller's promise.
    unsafe {
        for i in 0..b.rows {
            for j in 0..b.columns {
                let mut sums = [Pack::zero(b.isa); G];
                for (g, sum) in sums.iter_mut().enumerate() {
                    *sum = b.of_group(g).get(i, j);
                }
                for k in 0..i {
                    for (g, sum) in sums.iter_mut().enumerate() {
                        let (entry, solved) = (lower.of_group(g).get(i, k), b.of_group(g).get(k, j));
                        *sum = sum.minus_product(if conjugate { entry.conj() } else { entry }, solved);
                    }
                }
                for (g, &sum) in sums.iter().enumerate() {
                    b.of_group(g).set(i, j, diagonal.divide(sum, lower.of_group(g).get(i, i)));
                }
            }
        }
    }
}

#[inline(always)]
unsafe fn conjugate_if<T: Scalar, S: Simd, const G: usize>(wanted: bool, b: Grid<T, S>) {
    if T::IS_COMPLEX && wanted {
        for g in 0..G {
            for j in 0..b.columns {
                for i in 0..b.rows {
                    // SAFETY: the caller's promise.
                    unsafe { b.of_group(g).set(i, j, b.of_group(g).get(i, j).conj()) };
                }
            }
        }
    }
}
