//! Factorizations in Crout's order, which keeps each element in a register until it is final.

use super::grid::Grid;
use crate::backend::native::lapack::pivot::{self, Search};
use crate::backend::native::pack::{Divisor, Pack, Reals};
use crate::backend::native::prefetch::Prefetch;
use crate::backend::native::vector::{MAX_LEN, Mask, Vector};
use crate::scalar::Scalar;
use num_traits::{One, Zero};
use pulp::Simd;
use std::ops::Range;

/// Each lane's first failed step, as a label that counts from 1; the label of 0 for none.
#[derive(Clone, Copy)]
pub struct Info<T: Scalar, S: Simd>(pub Reals<T, S>);

impl<T: Scalar, S: Simd> Info<T, S> {
    #[inline(always)]
    pub fn success(isa: S) -> Self {
        Self(Vector::splat(isa, pivot::label(0)))
    }

    /// Reads the diagonal of LU factors, where a zero is a failure, or of a Cholesky factor.
    #[inline(always)]
    pub unsafe fn of_diagonal(a: Grid<T, S>, is_cholesky: bool) -> Self {
        let Self(mut info) = Self::success(a.isa);
        for k in (0..a.rows.min(a.columns)).rev() {
            // SAFETY: the caller's promise.
            let (entry, step) = (unsafe { a.get(k, k) }, Vector::splat(a.isa, pivot::label(k + 1)));
            info = if is_cholesky {
                entry.re.exceeds(Vector::splat(a.isa, T::Real::zero())).select(info, step)
            } else {
                entry.is_zero().select(step, info)
            };
        }
        Self(info)
    }
}

/// Each of the factorization's steps takes this many of a prefetch.
pub const PREFETCH_STEPS: usize = 2;

/// Leaves the labels of each step's pivots at `pivots`, a vector a step.
#[inline(always)]
pub unsafe fn lu<T: Scalar, S: Simd>(a: Grid<T, S>, pivots: *mut T::Real, mut prefetch: Prefetch) {
    // SAFETY: the caller's promise; every index is within the grid.
    unsafe {
        for k in 0..a.rows.min(a.columns) {
            prefetch.step();
            subtract_products::<T, S, COLUMN_OF_L>(a.transposed(), k, k..a.rows);
            let (labels, pivot) = find_pivots(a, k);
            labels.store(pivots.add(k * Pack::<T, S>::LEN));
            prefetch.step();
            // Column k is swapped on the way, so that its divisions need not wait for the others.
            let (divisor, top) =
                (Divisor::new(Pack::select(pivot.is_zero(), Pack::one(a.isa), pivot)), a.get(k, k));
            let mut row = Vector::splat(a.isa, pivot::label(k));
            for i in k + 1..a.rows {
                row = row + Vector::splat(a.isa, T::Real::one());
                a.set(i, k, divisor.divide(Pack::select(labels.equals(row), top, a.get(i, k))));
            }
            a.set(k, k, pivot);
            swap_rows(a, k, labels, k + 1..a.rows, Some(k));
            subtract_products::<T, S, ROW_OF_U>(a, k, k + 1..a.columns);
        }
    }
}

/// A = U^H U. The square root of a pivot that fails is 0 or NaN.
#[inline(always)]
pub unsafe fn cholesky<T: Scalar, S: Simd>(a: Grid<T, S>, mut prefetch: Prefetch) {
    // SAFETY: the caller's promise; every index is within the upper triangle.
    unsafe {
        for k in 0..a.rows {
            prefetch.step();
            subtract_products::<T, S, ROW_OF_CHOLESKY>(a, k, k..a.columns);
            prefetch.step();
            let root = a.get(k, k).re.sqrt();
            a.set(k, k, Pack::real(root));
            for j in k + 1..a.columns {
                a.set(k, j, a.get(k, j).over_real(root));
            }
        }
    }
}

#[inline(always)]
unsafe fn find_pivots<T: Scalar, S: Simd>(a: Grid<T, S>, k: usize) -> (Reals<T, S>, Pack<T, S>) {
    let (mut labels, one) = (Vector::splat(a.isa, pivot::label(k)), Vector::splat(a.isa, T::Real::one()));
    // SAFETY: the caller's promise.
    unsafe {
        let mut pivot = a.get(k, k);
        let mut search = Search { greatest: pivot.magnitude(), labels };
        for i in k + 1..a.rows {
            let candidate = a.get(i, k);
            labels = labels + one;
            pivot = Pack::select(search.offer(candidate.magnitude(), labels), candidate, pivot);
        }
        if search.is_sound() {
            return (search.labels, pivot);
        }
        let labels = Vector::load(a.isa, find_pivots_slowly(a, k).as_ptr());
        for i in k..a.rows {
            pivot = Pack::select(labels.equals(Vector::splat(a.isa, pivot::label(i))), a.get(i, k), pivot);
        }
        (labels, pivot)
    }
}

#[cold]
#[inline(never)]
unsafe fn find_pivots_slowly<T: Scalar, S: Simd>(a: Grid<T, S>, k: usize) -> [T::Real; MAX_LEN] {
    let mut labels = [T::Real::zero(); MAX_LEN];
    for (lane, label) in labels[..Pack::<T, S>::LEN].iter_mut().enumerate() {
        // SAFETY: the caller's promise.
        let parts = |row| unsafe { Pack::<T, S>::read_lane(a.at(row, k).add(lane)) };
        *label = pivot::label(pivot::search_slowly::<T>(k..a.rows, &parts));
    }
    labels
}

/// Swaps row `k` of each lane with the row that its label names: `k`, or one of `candidates`.
#[inline(always)]
pub unsafe fn swap_rows<T: Scalar, S: Simd>(
    a: Grid<T, S>,
    k: usize,
    labels: Reals<T, S>,
    candidates: Range<usize>,
    skipped_column: Option<usize>,
) {
    let lanes = Pack::<T, S>::LEN;
    // SAFETY: the caller's promise.
    unsafe {
        // Visit whichever are fewer: the rows, or the lanes.
        if candidates.len() < lanes {
            for i in candidates {
                let swaps = labels.equals(Vector::splat(a.isa, pivot::label(i)));
                for j in (0..a.columns).filter(|&j| Some(j) != skipped_column) {
                    let (top, other) = (a.get(k, j), a.get(i, j));
                    Pack::select(swaps, other, top).store_whole(a.at(k, j));
                    Pack::select(swaps, top, other).store_whole(a.at(i, j));
                }
            }
            return;
        }
        let labels = labels.lanes();
        for j in (0..a.columns).filter(|&j| Some(j) != skipped_column) {
            let mut top = a.get(k, j);
            for (lane, &label) in labels[..lanes].iter().enumerate() {
                let (i, swaps) = (pivot::row_of(label), Mask::of_lane(a.isa, lane));
                let other = a.get(i, j);
                Pack::select(swaps, top, other).store_whole(a.at(i, j));
                top = Pack::select(swaps, other, top);
            }
            a.set(k, j, top);
        }
    }
}

const ROW_OF_U: u8 = 0;
/// Of a transposed grid, so that the factors change places.
const COLUMN_OF_L: u8 = 1;
const ROW_OF_CHOLESKY: u8 = 2;

/// Subtracts from `columns` of row `k` the products of the `k` steps before.
#[inline(always)]
unsafe fn subtract_products<T: Scalar, S: Simd, const OF: u8>(
    a: Grid<T, S>,
    k: usize,
    columns: Range<usize>,
) {
    if k == 0 {
        return;
    }
    let mut j = columns.start;
    // SAFETY: the caller's promise.
    unsafe {
        while j + 4 <= columns.end {
            subtract_from_run::<T, S, OF, 4>(a, k, j);
            j += 4;
        }
        match columns.end - j {
            3 => subtract_from_run::<T, S, OF, 3>(a, k, j),
            2 => subtract_from_run::<T, S, OF, 2>(a, k, j),
            1 => subtract_from_run::<T, S, OF, 1>(a, k, j),
            _ => {}
        }
    }
}

#[inline(always)]
unsafe fn subtract_from_run<T: Scalar, S: Simd, const OF: u8, const LEN: usize>(
    a: Grid<T, S>,
    k: usize,
    first: usize,
) {
    let mut sums = [Pack::zero(a.isa); LEN];
    // SAFETY: the caller's promise.
    unsafe {
        for (j, sum) in sums.iter_mut().enumerate() {
            *sum = a.get(k, first + j);
        }
        for step in 0..k {
            let shared = if OF == ROW_OF_CHOLESKY { a.get(step, k).conj() } else { a.get(k, step) };
            for (j, sum) in sums.iter_mut().enumerate() {
                let own = a.get(step, first + j);
                *sum = if OF == COLUMN_OF_L {
                    sum.minus_product(own, shared)
                } else {
                    sum.minus_product(shared, own)
                };
            }
        }
        for (j, &sum) in sums.iter().enumerate() {
            a.set(k, first + j, sum);
        }
    }
}
