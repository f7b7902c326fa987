//! LU with pivoting of the rows of a strip that are on and below the diagonal. Searches and
//! divisions run down the columns, so this works on a copy whose packs are parts of columns.

use super::strip::Strip;
use crate::backend::native::lapack::pivot::{self, Search};
use crate::backend::native::pack::{Divisor, Pack};
use crate::backend::native::vector::{Vector, vectorize};
use crate::scalar::Scalar;
use num_traits::{NumCast, One};
use pulp::Simd;

/// Bands of as many rows as there are lanes, each a pack for every column.
#[derive(Clone, Copy)]
struct Panel<T: Scalar, S: Simd> {
    isa: S,
    start: *mut T::Real,
    rows: usize,
    columns: usize,
}

/// Factors `rows` by `columns` at the top of `strip`, through `spare`, which is as large. `pivots`
/// has an entry for each step, and receives rows that count from the top.
#[inline(never)]
pub unsafe fn factor<T: Scalar, S: Simd>(
    strip: Strip<T, S>,
    (rows, columns): (usize, usize),
    spare: *mut T::Real,
    pivots: &mut [usize],
) {
    let panel = Panel::<T, S> { isa: strip.isa, start: spare, rows, columns };
    vectorize(
        strip.isa,
        #[inline(always)]
        // SAFETY: the caller's promise; every index is within the padded panel.
        move || unsafe {
            panel.transfer::<false>(strip);
            let mut search = panel.search_first_column();
            for (k, pivot) in pivots.iter_mut().enumerate() {
                *pivot = if search.is_sound() && rows < pivot::LABELS / 2 {
                    search.best_row()
                } else {
                    pivot::search_slowly::<T>(k..rows, &move |row| Pack::<T, S>::read_lane(panel.at(row, k)))
                };
                search = panel.eliminate(k, *pivot);
            }
            panel.transfer::<true>(strip);
        },
    );
}

impl<T: Scalar, S: Simd> Panel<T, S> {
    const LANES: usize = Pack::<T, S>::LEN;
    const WIDTH: usize = Strip::<T, S>::WIDTH;

    #[inline(always)]
    fn pack(self, band: usize, column: usize) -> *mut T::Real {
        self.start.wrapping_add((band * Self::WIDTH + column) * Pack::<T, S>::REALS)
    }

    #[inline(always)]
    fn at(self, row: usize, column: usize) -> *mut T::Real {
        self.pack(row / Self::LANES, column).wrapping_add(row % Self::LANES)
    }

    #[inline(always)]
    fn bands(self) -> usize {
        self.rows.div_ceil(Self::LANES)
    }

    #[inline(always)]
    fn splat(self, value: usize) -> Vector<T::Real, S> {
        Vector::splat(self.isa, <T::Real as NumCast>::from(value as i64).expect("integers convert"))
    }

    #[inline(always)]
    fn first_labels(self) -> Vector<T::Real, S> {
        Vector::from_fn(self.isa, pivot::label)
    }

    #[inline(always)]
    unsafe fn transfer<const STORES: bool>(self, strip: Strip<T, S>) {
        let (row_step, column_step) = (Strip::<T, S>::ROW_REALS, Pack::<T, S>::REALS);
        for band in 0..self.bands() {
            for column in (0..self.columns).step_by(Self::LANES) {
                let (ours, theirs) = (self.pack(band, column), strip.at(band * Self::LANES, column));
                // SAFETY: the caller's promise.
                unsafe {
                    if STORES {
                        Pack::<T, S>::transpose(self.isa, (theirs, row_step), (ours, column_step), false);
                    } else {
                        Pack::<T, S>::transpose(self.isa, (ours, column_step), (theirs, row_step), false);
                    }
                }
            }
        }
    }

    /// Padding rows are zero, and come last, so they never win. A NaN there makes the search unsound.
    #[inline(always)]
    unsafe fn search_first_column(self) -> Search<T::Real, S> {
        let mut labels = self.first_labels();
        let mut search = Search { greatest: self.splat(0), labels };
        for band in 0..self.bands() {
            // SAFETY: the caller's promise.
            search.offer(unsafe { Pack::<T, S>::load(self.isa, self.pack(band, 0)) }.magnitude(), labels);
            labels = labels + self.splat(Self::LANES);
        }
        search
    }

    /// Does step `k`, and searches the next column on the way.
    #[inline(always)]
    unsafe fn eliminate(self, k: usize, pivot: usize) -> Search<T::Real, S> {
        let (isa, reals) = (self.isa, Pack::<T, S>::REALS);
        // SAFETY: the caller's promise.
        unsafe {
            let value = Pack::<T, S>::broadcast(isa, self.at(pivot, k));
            let divisor = Divisor::new(Pack::select(value.is_zero(), Pack::one(isa), value));
            let (top, other) = (self.at(k, 0), self.at(pivot, 0));
            for column in 0..self.columns {
                let (top, other) = (top.add(column * reals), other.add(column * reals));
                let kept = Pack::<T, S>::read_lane(top);
                Pack::<T, S>::write_lane(top, Pack::<T, S>::read_lane(other));
                Pack::<T, S>::write_lane(other, kept);
            }

            // The band that holds the next row may hold finished rows too.
            let first_band = (k + 1) / Self::LANES;
            let mut labels = self.first_labels() + self.splat(first_band * Self::LANES);
            let is_live = labels.exceeds(Vector::splat(isa, pivot::label(k)));
            let mut search = Search { greatest: -Vector::splat(isa, T::Real::one()), labels };
            for band in first_band..self.bands() {
                let (packs, is_mixed) = (self.pack(band, 0), band == first_band);
                let old = Pack::<T, S>::load(isa, packs.add(k * reals));
                let multipliers = divisor.divide(old);
                if is_mixed {
                    Pack::select(is_live, multipliers, old).store_whole(packs.add(k * reals));
                    for column in k + 1..self.columns {
                        let old = Pack::<T, S>::load(isa, packs.add(column * reals));
                        let new =
                            old.minus_product(multipliers, Pack::broadcast(isa, top.add(column * reals)));
                        Pack::select(is_live, new, old).store_whole(packs.add(column * reals));
                    }
                } else {
                    multipliers.store(packs.add(k * reals));
                    for column in k + 1..self.columns {
                        let old = Pack::<T, S>::load(isa, packs.add(column * reals));
                        let new =
                            old.minus_product(multipliers, Pack::broadcast(isa, top.add(column * reals)));
                        new.store(packs.add(column * reals));
                    }
                }
                if k + 1 < self.columns {
                    let next = Pack::<T, S>::load(isa, packs.add((k + 1) * reals)).magnitude();
                    search.offer(if is_mixed { is_live.select(next, search.greatest) } else { next }, labels);
                }
                labels = labels + self.splat(Self::LANES);
            }
            search
        }
    }
}
