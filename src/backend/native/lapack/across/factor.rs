//! Factorizations in Crout's order, which keeps each element in a register until it is final.

use super::grid::Grid;
use crate::backend::native::lapack::pivot::{self, Search};
use crate::backend::native::pack::{Divisor, Pack, Reals};
use crate::backend::native::prefetch::Prefetch;
use crate::backend::native::vector::{MAX_LEN, Mask, Vector};
use crate::scalar::Scalar;
use num_traits::Zero;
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

/// The labels of each step's pivots: a vector for each of `G` groups.
#[derive(Clone, Copy)]
pub struct Pivots<T: Scalar, S: Simd, const G: usize> {
    pub isa: S,
    pub start: *mut T::Real,
    /// Whether every lane has the same matrix.
    pub is_lone: bool,
}

impl<T: Scalar, S: Simd, const G: usize> Pivots<T, S, G> {
    #[inline(always)]
    pub fn at(self, step: usize, group: usize) -> *mut T::Real {
        self.start.wrapping_add((step * G + group) * Pack::<T, S>::LEN)
    }

    #[inline(always)]
    unsafe fn get(self, step: usize, group: usize) -> Reals<T, S> {
        // SAFETY: the caller's promise.
        unsafe { Vector::load(self.isa, self.at(step, group)) }
    }
}

#[inline(always)]
pub unsafe fn lu<T: Scalar, S: Simd, const G: usize>(
    a: Grid<T, S>,
    pivots: Pivots<T, S, G>,
    mut prefetch: Prefetch,
) {
    let (mut label, one) = (Vector::splat(a.isa, pivot::label(0)), Pack::<T, S>::one(a.isa));
    // SAFETY: the caller's promise; every index is within the grid.
    unsafe {
        for k in 0..a.rows.min(a.columns) {
            prefetch.step();
            subtract_products::<T, S, G, COLUMN_OF_L>(a.transposed(), k, k..a.rows);
            let (labels, values) = find_pivots::<T, S, G>(a, k, label);
            prefetch.step();
            // Column k is swapped on the way, so that its divisions need not wait for the others.
            let (mut divisors, mut tops) = ([Divisor::new(one); G], values);
            for g in 0..G {
                labels[g].store(pivots.at(k, g));
                divisors[g] = Divisor::new(Pack::select(values[g].is_zero(), one, values[g]));
                tops[g] = a.of_group(g).get(k, k);
                a.of_group(g).set(k, k, values[g]);
            }
            let mut row = label;
            for i in k + 1..a.rows {
                row = row + one.re;
                for g in 0..G {
                    let swapped = Pack::select(labels[g].equals(row), tops[g], a.of_group(g).get(i, k));
                    a.of_group(g).set(i, k, divisors[g].divide(swapped));
                }
            }
            swap_rows(a, k, pivots, k + 1..a.rows, Some(k));
            subtract_products::<T, S, G, ROW_OF_U>(a, k, k + 1..a.columns);
            label = label + one.re;
        }
    }
}

/// A = U^H U. The square root of a pivot that fails is 0 or NaN.
#[inline(always)]
pub unsafe fn cholesky<T: Scalar, S: Simd, const G: usize>(a: Grid<T, S>, mut prefetch: Prefetch) {
    // SAFETY: the caller's promise; every index is within the upper triangle.
    unsafe {
        for k in 0..a.rows {
            prefetch.step();
            subtract_products::<T, S, G, ROW_OF_CHOLESKY>(a, k, k..a.columns);
            prefetch.step();
            let mut roots = [Pack::<T, S>::zero(a.isa).re; G];
            for (g, root) in roots.iter_mut().enumerate() {
                *root = a.of_group(g).get(k, k).re.sqrt();
                a.of_group(g).set(k, k, Pack::real(*root));
            }
            for j in k + 1..a.columns {
                for (g, &root) in roots.iter().enumerate() {
                    a.of_group(g).set(k, j, a.of_group(g).get(k, j).over_real(root));
                }
            }
        }
    }
}

/// Each group's labels, and each group's values.
type Found<T, S, const G: usize> = ([Reals<T, S>; G], [Pack<T, S>; G]);

/// `label` is that of row `k`.
#[inline(always)]
unsafe fn find_pivots<T: Scalar, S: Simd, const G: usize>(
    a: Grid<T, S>,
    k: usize,
    mut label: Reals<T, S>,
) -> Found<T, S, G> {
    let one = Pack::<T, S>::one(a.isa);
    let (mut searches, mut values) = ([Search { greatest: label, labels: label }; G], [one; G]);
    // SAFETY: the caller's promise.
    unsafe {
        for g in 0..G {
            values[g] = a.of_group(g).get(k, k);
            searches[g].greatest = values[g].magnitude();
        }
        for i in k + 1..a.rows {
            label = label + one.re;
            for g in 0..G {
                let candidate = a.of_group(g).get(i, k);
                values[g] =
                    Pack::select(searches[g].offer(candidate.magnitude(), label), candidate, values[g]);
            }
        }
        let mut labels = [label; G];
        for g in 0..G {
            labels[g] = searches[g].labels;
            if !searches[g].is_sound() {
                labels[g] = Vector::load(a.isa, find_pivots_slowly(a.of_group(g), k).as_ptr());
                for i in k..a.rows {
                    let is_pivot = labels[g].equals(Vector::splat(a.isa, pivot::label(i)));
                    values[g] = Pack::select(is_pivot, a.of_group(g).get(i, k), values[g]);
                }
            }
        }
        (labels, values)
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

/// Swaps row `k` of each lane with the row that its pivot names: `k`, or one of `candidates`.
#[inline(always)]
pub unsafe fn swap_rows<T: Scalar, S: Simd, const G: usize>(
    a: Grid<T, S>,
    k: usize,
    pivots: Pivots<T, S, G>,
    candidates: Range<usize>,
    skipped_column: Option<usize>,
) {
    let lanes = Pack::<T, S>::LEN;
    // SAFETY: the caller's promise.
    unsafe {
        if pivots.is_lone {
            let i = pivot::row_of(*pivots.at(k, 0));
            for j in (0..a.columns).filter(|&j| Some(j) != skipped_column) {
                let (top, other) = (a.get(k, j), a.get(i, j));
                a.set(k, j, other);
                a.set(i, j, top);
            }
            return;
        }
        // Visit whichever take fewer stores: the rows, or the lanes.
        if 2 * candidates.len() <= lanes + 2 {
            for i in candidates {
                let mut swaps = [Mask::of_lane(a.isa, 0); G];
                for (g, swaps) in swaps.iter_mut().enumerate() {
                    *swaps = pivots.get(k, g).equals(Vector::splat(a.isa, pivot::label(i)));
                }
                for j in (0..a.columns).filter(|&j| Some(j) != skipped_column) {
                    for (g, &swaps) in swaps.iter().enumerate() {
                        let a = a.of_group(g);
                        let (top, other) = (a.get(k, j), a.get(i, j));
                        Pack::select(swaps, other, top).store_whole(a.at(k, j));
                        Pack::select(swaps, top, other).store_whole(a.at(i, j));
                    }
                }
            }
            return;
        }
        for g in 0..G {
            let (a, labels) = (a.of_group(g), pivots.get(k, g).lanes());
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
}

const ROW_OF_U: u8 = 0;
/// Of a transposed grid, so that the factors change places.
const COLUMN_OF_L: u8 = 1;
const ROW_OF_CHOLESKY: u8 = 2;

/// Subtracts from `columns` of row `k` the products of the `k` steps before.
#[inline(always)]
unsafe fn subtract_products<T: Scalar, S: Simd, const G: usize, const OF: u8>(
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
            subtract_from_run::<T, S, G, OF, 4>(a, k, j);
            j += 4;
        }
        match columns.end - j {
            3 => subtract_from_run::<T, S, G, OF, 3>(a, k, j),
            2 => subtract_from_run::<T, S, G, OF, 2>(a, k, j),
            1 => subtract_from_run::<T, S, G, OF, 1>(a, k, j),
            _ => {}
        }
    }
}

#[inline(always)]
unsafe fn subtract_from_run<T: Scalar, S: Simd, const G: usize, const OF: u8, const LEN: usize>(
    a: Grid<T, S>,
    k: usize,
    first: usize,
) {
    let mut sums = [[Pack::zero(a.isa); LEN]; G];
    // SAFETY: the caller's promise.
    unsafe {
        for (g, sums) in sums.iter_mut().enumerate() {
            for (j, sum) in sums.iter_mut().enumerate() {
                *sum = a.of_group(g).get(k, first + j);
            }
        }
        for step in 0..k {
            for (g, sums) in sums.iter_mut().enumerate() {
                let a = a.of_group(g);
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
        }
        for (g, sums) in sums.iter().enumerate() {
            for (j, &sum) in sums.iter().enumerate() {
                a.of_group(g).set(k, first + j, sum);
            }
        }
    }
}
