//! The inner loop of every reflection and substitution. It finishes one step's update of a few columns
//! while it takes the next step's inner products, so that an element is loaded and stored once a step.

use super::{Packs, Sheet};
use crate::backend::native::pack::Pack;
use crate::backend::ranges::pieces;
use crate::scalar::Scalar;
use pulp::Simd;
use std::ops::Range;

/// Long sums are taken in parts of this many packs, which keeps their rounding errors small.
pub const SUM_PACKS: usize = 512;
/// The weights and the sums then take 8 of the 16 registers that every level has.
const MAX_WIDTH: usize = 4;

/// A number for each column of a chunk.
pub type Weights<T, S> = [Pack<T, S>; MAX_WIDTH];

/// Always `WIDTH` columns. A narrower one repeats its last, which is then written twice with one value.
#[derive(Clone, Copy)]
pub struct Chunk<T: Scalar, S: Simd> {
    sheet: Sheet<T, S>,
    columns: [usize; MAX_WIDTH],
}

impl<T: Scalar, S: Simd> Chunk<T, S> {
    pub const WIDTH: usize = MAX_WIDTH / T::PARTS;

    #[inline(always)]
    pub fn new(sheet: Sheet<T, S>, Range { start, end }: Range<usize>) -> Self {
        let last = end - 1;
        Self { sheet, columns: [start, last.min(start + 1), last.min(start + 2), last.min(start + 3)] }
    }

    #[inline(always)]
    pub fn zeros(&self) -> Weights<T, S> {
        [Pack::zero(self.sheet.isa()); MAX_WIDTH]
    }

    #[inline(always)]
    pub unsafe fn row(&self, row: usize) -> Weights<T, S> {
        let mut values = self.zeros();
        for (value, &column) in values[..Self::WIDTH].iter_mut().zip(&self.columns) {
            // SAFETY: the caller's promise.
            *value = unsafe { self.sheet.get(row, column) };
        }
        values
    }

    #[inline(always)]
    pub unsafe fn set_row(&self, row: usize, values: &Weights<T, S>) {
        for (&value, &column) in values[..Self::WIDTH].iter().zip(&self.columns) {
            // SAFETY: the caller's promise.
            unsafe { self.sheet.set(row, column, value) };
        }
    }

    /// Of a vector with a row for each of the sheet's columns.
    #[inline(always)]
    pub unsafe fn entries(&self, vector: Sheet<T, S>) -> Weights<T, S> {
        let mut values = self.zeros();
        for (value, &column) in values[..Self::WIDTH].iter_mut().zip(&self.columns) {
            // SAFETY: the caller's promise.
            *value = unsafe { vector.get(column, 0) };
        }
        values
    }

    #[inline(always)]
    pub unsafe fn set_entries(&self, vector: Sheet<T, S>, values: &Weights<T, S>) {
        for (&value, &column) in values[..Self::WIDTH].iter().zip(&self.columns) {
            // SAFETY: the caller's promise.
            unsafe { vector.set(column, 0, value) };
        }
    }

    #[inline(always)]
    pub fn times(mut weights: Weights<T, S>, factor: Pack<T, S>) -> Weights<T, S> {
        for weight in &mut weights[..Self::WIDTH] {
            *weight = weight.times(factor);
        }
        weights
    }

    #[inline(always)]
    pub fn conj(mut weights: Weights<T, S>) -> Weights<T, S> {
        for weight in &mut weights[..Self::WIDTH] {
            *weight = weight.conj();
        }
        weights
    }

    /// Adds each column times the conjugate of its weight to `sums`. A repeated column's must be zero.
    #[inline(always)]
    pub unsafe fn add_to(&self, sums: Packs<T, S>, packs: Range<usize>, weights: &Weights<T, S>) {
        for pack in packs {
            // SAFETY: the caller's promise.
            unsafe {
                let mut sum = sums.get(pack);
                for (&weight, &column) in weights[..Self::WIDTH].iter().zip(&self.columns) {
                    sum = sum.plus_inner_product(weight, self.sheet.column(column).get(pack));
                }
                sums.set(pack, sum);
            }
        }
    }

    /// Subtracts `update` times its weight from each column, and returns `probe`^H times the results.
    #[inline(always)]
    pub unsafe fn pass(
        &self,
        packs: Range<usize>,
        update: Packs<T, S>,
        weights: &Weights<T, S>,
        probe: Packs<T, S>,
    ) -> Weights<T, S> {
        let (columns, mut totals) = (self.columns.map(|column| self.sheet.column(column)), self.zeros());
        for part in pieces(packs, SUM_PACKS) {
            let mut sums = self.zeros();
            for pack in part {
                // SAFETY: the caller's promise.
                unsafe {
                    let (update, probe, mut values) = (update.get(pack), probe.get(pack), self.zeros());
                    for k in 0..Self::WIDTH {
                        values[k] = columns[k].get(pack).minus_product(update, weights[k]);
                        sums[k] = sums[k].plus_inner_product(probe, values[k]);
                    }
                    for k in 0..Self::WIDTH {
                        columns[k].set(pack, values[k]);
                    }
                }
            }
            for k in 0..Self::WIDTH {
                totals[k] = totals[k].plus(sums[k]);
            }
        }
        for total in &mut totals[..Self::WIDTH] {
            *total = self.sheet.total(*total);
        }
        totals
    }
}
