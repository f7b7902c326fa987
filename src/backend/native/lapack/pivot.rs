//! The search for a pivot: lane by lane while every magnitude is finite, and else one by one.

use crate::backend::native::iamax;
use crate::backend::native::vector::{Mask, Vector};
use crate::scalar::{Real, Scalar};
use num_traits::NumCast;
use pulp::Simd;

/// Lanes hold a row's number as a float whose lowest bits are that number. There are this many.
pub const LABELS: usize = 1 << (f32::MANTISSA_DIGITS - 1);

#[inline(always)]
pub fn label<R: Real>(row: usize) -> R {
    <R as NumCast>::from((1_i64 << R::MANTISSA_BITS) + row as i64).expect("integers convert")
}

#[inline(always)]
pub fn row_of<R: Real>(label: R) -> usize {
    label.bits().into() as usize % LABELS
}

/// Each lane's greatest magnitude so far, and the label of the first row that has it.
#[derive(Clone, Copy)]
pub struct Search<R, S: Simd> {
    pub greatest: Vector<R, S>,
    pub labels: Vector<R, S>,
}

impl<R: Real, S: Simd> Search<R, S> {
    /// Returns the lanes where this row is the best so far.
    #[inline(always)]
    pub fn offer(&mut self, magnitudes: Vector<R, S>, labels: Vector<R, S>) -> Mask<R, S> {
        let wins = magnitudes.exceeds_in_bits(self.greatest);
        (self.greatest, self.labels) =
            (wins.select(magnitudes, self.greatest), wins.select(labels, self.labels));
        wins
    }

    /// Whether no lane met a NaN, an infinity or a sum that overflows.
    #[inline(always)]
    pub fn is_sound(self) -> bool {
        !self.greatest.exceeds_in_bits(Vector::splat(self.greatest.isa(), R::max_value())).any()
    }

    /// The winner among the lanes of a sound search.
    #[inline(always)]
    pub fn best_row(self) -> usize {
        let isa = self.greatest.isa();
        let is_best = self.greatest.equals(Vector::splat(isa, self.greatest.greatest_lane()));
        row_of(is_best.select(-self.labels, Vector::splat(isa, R::min_value())).greatest_lane())
    }
}

#[cold]
pub fn search_slowly<T: Scalar>(
    rows: std::ops::Range<usize>,
    parts: &dyn Fn(usize) -> [T::Real; 2],
) -> usize {
    // The last of equals wins, so go backwards.
    rows.rev().max_by_key(|&row| iamax::key(&parts(row)[..T::PARTS])).expect("a column has a row")
}
