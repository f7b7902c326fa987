//! Substitution on one strip, where nearly all the arithmetic is. A tile of rows stays in registers
//! while every solved row is subtracted from it.

use super::strip::{MAX_PACKS, Strip, Strips, TILE_ROWS};
use crate::backend::blas::Diagonal;
use crate::backend::native::pack::Pack;
use crate::backend::native::prefetch::Prefetch;
use crate::backend::native::vector::vectorize;
use crate::scalar::Scalar;
use pulp::Simd;
use std::ops::Range;

/// Solves those of `rows` that come before `solved` with the lower triangle of `a`, and subtracts the
/// solved rows from the others. `rows` starts a tile, and `solved` ends one or the matrix.
#[inline(never)]
pub unsafe fn forward<T: Scalar, S: Simd>(
    a: Strips<T, S>,
    diagonal: Diagonal,
    x: Strip<T, S>,
    rows: Range<usize>,
    solved: usize,
    prefetch: &mut Prefetch,
) {
    vectorize(
        x.isa,
        #[inline(always)]
        // SAFETY: the caller's promise. Padding rows only ever change padding rows.
        move || unsafe {
            for top in rows.step_by(TILE_ROWS) {
                prefetch.step();
                let mut tile = Tile::load(x, top);
                for first in (0..top.min(solved)).step_by(TILE_ROWS) {
                    let entries = a.at(top, first);
                    for k in 0..TILE_ROWS {
                        tile.subtract(entries.add(Tile::<T, S>::column(k)), x, first + k);
                    }
                }
                if top < solved {
                    let entries = a.at(top, top);
                    for row in 0..TILE_ROWS {
                        tile.solve_row(entries, diagonal, row, 0..row);
                    }
                }
                tile.store(x, top);
            }
        },
    );
}

/// Solves with the upper triangle of a square `a`.
#[inline(never)]
pub unsafe fn backward<T: Scalar, S: Simd>(a: Strips<T, S>, diagonal: Diagonal, x: Strip<T, S>) {
    vectorize(
        x.isa,
        #[inline(always)]
        // SAFETY: the caller's promise. Padding rows are never subtracted.
        move || unsafe {
            for top in (0..a.rows).step_by(TILE_ROWS).rev() {
                let mut tile = Tile::load(x, top);
                for k in (top + TILE_ROWS..a.rows).rev() {
                    tile.subtract(a.at(top, k), x, k);
                }
                let (entries, height) = (a.at(top, top), a.rows - top);
                for row in (0..TILE_ROWS).rev() {
                    if row < height {
                        let later = (row + 1..TILE_ROWS).rev().filter(|&k| k < height);
                        tile.solve_row(entries, diagonal, row, later);
                    }
                }
                tile.store(x, top);
            }
        },
    );
}

struct Tile<T: Scalar, S: Simd>([[Pack<T, S>; MAX_PACKS]; TILE_ROWS]);

impl<T: Scalar, S: Simd> Tile<T, S> {
    const PACKS: usize = Strip::<T, S>::PACKS;

    /// The reals from a column that is a multiple of `TILE_ROWS` to the one `k` after it.
    #[inline(always)]
    fn column(k: usize) -> usize {
        k / Pack::<T, S>::LEN * Pack::<T, S>::REALS + k % Pack::<T, S>::LEN
    }

    #[inline(always)]
    unsafe fn load(x: Strip<T, S>, top: usize) -> Self {
        let mut tile = Self([[Pack::zero(x.isa); MAX_PACKS]; TILE_ROWS]);
        for row in 0..TILE_ROWS {
            for pack in 0..Self::PACKS {
                // SAFETY: the caller's promise.
                tile.0[row][pack] = unsafe { x.get(top + row, pack) };
            }
        }
        tile
    }

    #[inline(always)]
    unsafe fn store(&self, x: Strip<T, S>, top: usize) {
        for row in 0..TILE_ROWS {
            for pack in 0..Self::PACKS {
                // SAFETY: the caller's promise.
                unsafe { x.set(top + row, pack, self.0[row][pack]) };
            }
        }
    }

    /// Subtracts row `k` of `x`, times the column of a strip that starts at `entries`.
    #[inline(always)]
    unsafe fn subtract(&mut self, entries: *const T::Real, x: Strip<T, S>, k: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            let solved = [x.get(k, 0), x.get(k, Self::PACKS - 1)];
            for row in 0..TILE_ROWS {
                let entry = Pack::broadcast(x.isa, entries.add(row * Strip::<T, S>::ROW_REALS));
                for (sum, &solved) in self.0[row][..Self::PACKS].iter_mut().zip(&solved) {
                    *sum = sum.minus_product(entry, solved);
                }
            }
        }
    }

    /// `entries` is the corner of the square on the diagonal, and `solved` are rows of this tile.
    #[inline(always)]
    unsafe fn solve_row(
        &mut self,
        entries: *const T::Real,
        diagonal: Diagonal,
        row: usize,
        solved: impl Iterator<Item = usize>,
    ) {
        // SAFETY: the caller's promise.
        unsafe {
            let (isa, entries) = (self.0[0][0].re.isa(), entries.add(row * Strip::<T, S>::ROW_REALS));
            for k in solved {
                let entry = Pack::broadcast(isa, entries.add(Self::column(k)));
                for pack in 0..Self::PACKS {
                    self.0[row][pack] = self.0[row][pack].minus_product(entry, self.0[k][pack]);
                }
            }
            let entry = Pack::broadcast(isa, entries.add(Self::column(row)));
            for pack in 0..Self::PACKS {
                self.0[row][pack] = diagonal.divide(self.0[row][pack], entry);
            }
        }
    }
}
