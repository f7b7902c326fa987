//! The working copies on which QR, the eigenproblem and the SVD run. A sheet's columns are made of packs,
//! whose lanes are either the same element of several matrices, `across` the batch, or adjacent rows of one
//! matrix. A single number is a pack too: one for each matrix, or the same in every lane. So an algorithm
//! has one body for both arrangements, and they differ only in whether a sum goes on over the lanes.
//!
//! Every unsafe function here and in the algorithms needs checked operands, indices in range, and sheets
//! that no other thread is using, apart from reading them or working on other parts.

mod chunk;
mod group;
mod schedule;
mod transfer;

pub use chunk::{Chunk, SUM_PACKS};
pub use group::Group;
pub use schedule::{Arrangement, Outcomes, Plan, Task};

use super::pack::{Pack, Reals};
use super::vector::{Vector, vectorized};
use crate::scalar::{Real, Scalar};
use num_traits::Zero;
use pulp::Simd;
use std::ops::Range;

/// Packs in a row in the workspace.
#[derive(Clone, Copy)]
pub struct Packs<T: Scalar, S: Simd> {
    pub isa: S,
    start: *mut T::Real,
}

// SAFETY: every access is unsafe, and threads work on their own parts.
unsafe impl<T: Scalar, S: Simd> Sync for Packs<T, S> {}

impl<T: Scalar, S: Simd> Packs<T, S> {
    #[inline(always)]
    pub fn at(self, index: usize) -> *mut T::Real {
        self.start.wrapping_add(index * Pack::<T, S>::REALS)
    }

    #[inline(always)]
    pub fn skip(self, count: usize) -> Self {
        Self { start: self.at(count), ..self }
    }

    #[inline(always)]
    pub unsafe fn get(self, index: usize) -> Pack<T, S> {
        // SAFETY: the caller's promise.
        unsafe { Pack::load(self.isa, self.at(index)) }
    }

    #[inline(always)]
    pub unsafe fn set(self, index: usize, value: Pack<T, S>) {
        // SAFETY: the caller's promise.
        unsafe { value.store(self.at(index)) };
    }

    #[inline(always)]
    pub unsafe fn clear(self, packs: Range<usize>) {
        for index in packs {
            // SAFETY: the caller's promise. A plain store would make this loop a call to memset.
            unsafe { Pack::<T, S>::zero(self.isa).store_whole(self.at(index)) };
        }
    }
}

impl<R: Real, S: Simd> Packs<R, S> {
    #[inline(always)]
    pub unsafe fn vector(self, index: usize) -> Vector<R, S> {
        // SAFETY: the caller's promise.
        unsafe { Vector::load(self.isa, self.at(index)) }
    }

    #[inline(always)]
    pub unsafe fn set_vector(self, index: usize, value: Vector<R, S>) {
        // SAFETY: the caller's promise; the workspace is aligned.
        unsafe { value.store_whole(self.at(index)) };
    }
}

/// The lanes beyond the last row are zero.
#[derive(Clone, Copy)]
pub struct Sheet<T: Scalar, S: Simd> {
    first: Packs<T, S>,
    /// In packs.
    column_step: usize,
    pub rows: usize,
    pub columns: usize,
    pub is_across: bool,
}

impl<T: Scalar, S: Simd> Sheet<T, S> {
    const LANES: usize = Pack::<T, S>::LEN;

    #[inline(always)]
    pub fn isa(self) -> S {
        self.first.isa
    }

    #[inline(always)]
    pub fn column(self, column: usize) -> Packs<T, S> {
        self.first.skip(column * self.column_step)
    }

    #[inline(always)]
    pub fn part(self, columns: Range<usize>) -> Self {
        Self { first: self.column(columns.start), columns: columns.len(), ..self }
    }

    #[inline(always)]
    pub fn pack_of(self, row: usize) -> usize {
        if self.is_across { row } else { row / Self::LANES }
    }

    /// The packs of a column that have any of these rows.
    #[inline(always)]
    pub fn packs_of(self, rows: Range<usize>) -> Range<usize> {
        self.pack_of(rows.start)..if self.is_across { rows.end } else { rows.end.div_ceil(Self::LANES) }
    }

    #[inline(always)]
    pub fn packs_from(self, row: usize) -> Range<usize> {
        self.packs_of(row..self.rows)
    }

    /// For one matrix's sheet.
    #[inline(always)]
    fn lane(self, row: usize, column: usize) -> *mut T::Real {
        self.column(column).at(row / Self::LANES).wrapping_add(row % Self::LANES)
    }

    #[inline(always)]
    pub unsafe fn get(self, row: usize, column: usize) -> Pack<T, S> {
        // SAFETY: the caller's promise.
        unsafe {
            match self.is_across {
                true => self.column(column).get(row),
                false => Pack::broadcast(self.isa(), self.lane(row, column)),
            }
        }
    }

    #[inline(always)]
    pub unsafe fn set(self, row: usize, column: usize, value: Pack<T, S>) {
        // SAFETY: the caller's promise.
        unsafe {
            match self.is_across {
                true => self.column(column).set(row, value),
                false => Pack::<T, S>::write_lane(
                    self.lane(row, column),
                    [value.re.lanes()[0], value.im.lanes()[0]],
                ),
            }
        }
    }

    /// Of two packs that hold `row`: the first's lanes down to that row, and the second's below it.
    #[inline(always)]
    pub fn spliced(self, row: usize, upper: Pack<T, S>, lower: Pack<T, S>) -> Pack<T, S> {
        if self.is_across {
            return upper;
        }
        let lanes = Vector::from_fn(self.isa(), number);
        Pack::select(lanes.exceeds(Vector::splat(self.isa(), number(row % Self::LANES))), lower, upper)
    }

    /// Finishes a sum of packs down a column.
    #[inline(always)]
    pub fn total(self, sums: Pack<T, S>) -> Pack<T, S> {
        if self.is_across {
            return sums;
        }
        let re = Vector::splat(self.isa(), sums.re.sum_of_lanes());
        let im = if const { T::IS_COMPLEX } { sums.im.sum_of_lanes() } else { T::Real::zero() };
        Pack { re, im: Vector::splat(self.isa(), im) }
    }

    /// As `total`, for a maximum.
    #[inline(always)]
    pub fn greatest(self, maxima: Reals<T, S>) -> Reals<T, S> {
        if self.is_across { maxima } else { Vector::splat(self.isa(), maxima.greatest_lane()) }
    }

    /// Makes this the identity's columns from `first` on. From `rows` on, they are zero.
    #[inline(never)]
    pub unsafe fn set_to_identity(self, first: usize) {
        vectorized!(self.isa(), {
            for column in 0..self.columns {
                // SAFETY: the caller's promise.
                unsafe {
                    self.column(column).clear(self.packs_from(0));
                    if first + column < self.rows {
                        self.set(first + column, column, Pack::one(self.isa()));
                    }
                }
            }
        })
    }

    pub unsafe fn clear(self) {
        // SAFETY: the caller's promise.
        unsafe { self.set_to_identity(self.rows) };
    }

    #[inline(never)]
    pub unsafe fn conjugate(self) {
        vectorized!(self.isa(), {
            for column in 0..self.columns {
                for pack in self.packs_from(0) {
                    // SAFETY: the caller's promise.
                    unsafe { self.column(column).set(pack, self.column(column).get(pack).conj()) };
                }
            }
        })
    }
}

/// An index as a real, so that lanes can compare it. No square matrix is too large for that.
#[inline(always)]
pub fn number<R: Real>(index: usize) -> R {
    R::from(index as i32).expect("integers convert")
}

/// Undoes `number`.
#[inline(always)]
pub fn index<R: Real>(number: R) -> usize {
    number.to_f64().expect("floats convert") as u32 as usize
}
