//! A few adjacent columns of a matrix in the workspace, stored row by row, and a matrix of those.
//! A row of a strip is one or two packs, so swapping or updating it takes whole vectors.

use crate::backend::native::pack::Pack;
use crate::scalar::Scalar;
use pulp::Simd;

/// Rows that a substitution keeps in registers.
pub const TILE_ROWS: usize = 4;
pub const MAX_PACKS: usize = 2;

/// Every unsafe method needs the strip's memory, and indices within its padded size.
#[derive(Clone, Copy)]
pub struct Strip<T: Scalar, S: Simd> {
    pub isa: S,
    pub start: *mut T::Real,
}

impl<T: Scalar, S: Simd> Strip<T, S> {
    const LANES: usize = Pack::<T, S>::LEN;
    /// Two registers to a row, but no fewer columns than a tile has rows.
    pub const PACKS: usize = if T::IS_COMPLEX && Self::LANES >= TILE_ROWS { 1 } else { MAX_PACKS };
    pub const WIDTH: usize = Self::PACKS * Self::LANES;
    pub const ROW_REALS: usize = Self::WIDTH * T::PARTS;

    /// Whole tiles, and whole squares of lanes.
    #[inline(always)]
    pub fn padded(rows: usize) -> usize {
        rows.next_multiple_of(Self::LANES.max(TILE_ROWS))
    }

    /// The extra row keeps a matrix's strips out of each other's cache sets.
    #[inline(always)]
    pub fn reals(rows: usize) -> usize {
        (Self::padded(rows) + 1).saturating_mul(Self::ROW_REALS)
    }

    #[inline(always)]
    pub fn at(self, row: usize, column: usize) -> *mut T::Real {
        let within_row = column / Self::LANES * Pack::<T, S>::REALS + column % Self::LANES;
        self.start.wrapping_add(row * Self::ROW_REALS + within_row)
    }

    #[inline(always)]
    pub unsafe fn get(self, row: usize, pack: usize) -> Pack<T, S> {
        // SAFETY: the caller's promise.
        unsafe { Pack::load(self.isa, self.at(row, pack * Self::LANES)) }
    }

    #[inline(always)]
    pub unsafe fn set(self, row: usize, pack: usize, value: Pack<T, S>) {
        // SAFETY: the caller's promise.
        unsafe { value.store(self.at(row, pack * Self::LANES)) };
    }

    #[inline(always)]
    pub unsafe fn swap_rows(self, first: usize, second: usize) {
        for pack in 0..Self::PACKS {
            // SAFETY: the caller's promise.
            unsafe {
                let kept = self.get(first, pack);
                self.set(first, pack, self.get(second, pack));
                self.set(second, pack, kept);
            }
        }
    }

    #[inline(always)]
    pub unsafe fn fill(self, rows: usize, value: Pack<T, S>) {
        for row in 0..rows {
            for pack in 0..Self::PACKS {
                // SAFETY: the caller's promise.
                unsafe { self.set(row, pack, value) };
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Strips<T: Scalar, S: Simd> {
    pub first: Strip<T, S>,
    pub rows: usize,
    pub columns: usize,
    strip_reals: usize,
}

impl<T: Scalar, S: Simd> Strips<T, S> {
    #[inline(always)]
    pub fn new(first: Strip<T, S>, rows: usize, columns: usize) -> Self {
        Self { first, rows, columns, strip_reals: Strip::<T, S>::reals(rows) }
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        self.columns.div_ceil(Strip::<T, S>::WIDTH)
    }

    #[inline(always)]
    pub fn strip(self, index: usize) -> Strip<T, S> {
        Strip { start: self.first.start.wrapping_add(index * self.strip_reals), ..self.first }
    }

    #[inline(always)]
    pub fn at(self, row: usize, column: usize) -> *mut T::Real {
        self.strip(column / Strip::<T, S>::WIDTH).at(row, column % Strip::<T, S>::WIDTH)
    }
}
