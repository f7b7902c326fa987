//! Which elements of a block of C are ours, when a product has only one triangle.

use crate::scalar::Scalar;
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Triangle {
    is_lower: bool,
    is_hermitian: bool,
    /// The row in which the diagonal meets the first column, perhaps outside the block.
    diagonal: isize,
}

impl Triangle {
    #[inline(always)]
    pub fn new(is_lower: bool, is_hermitian: bool) -> Self {
        Self { is_lower, is_hermitian, diagonal: 0 }
    }

    /// As a block that starts at this row and column sees it.
    #[inline(always)]
    pub fn seen_from(self, top: usize, left: usize) -> Self {
        Self { diagonal: self.diagonal + left as isize - top as isize, ..self }
    }

    /// The rows in which the diagonal crosses these columns.
    #[inline(always)]
    pub fn crossed_rows(self, rows: usize, columns: Range<usize>) -> Range<usize> {
        let row = |column: usize| (column as isize + self.diagonal).clamp(0, rows as isize) as usize;
        row(columns.start)..row(columns.end)
    }

    /// The rows in which any of these columns has an element of ours.
    #[inline(always)]
    pub fn own_rows(self, rows: usize, columns: Range<usize>) -> Range<usize> {
        let Range { start, end } = self.crossed_rows(rows, columns);
        if self.is_lower { start..rows } else { 0..end }
    }

    /// The row of a column, if any, whose element counts as real.
    #[inline(always)]
    pub fn real_row(self, rows: usize, column: usize) -> Option<usize> {
        self.crossed_rows(rows, column..column + 1).next().filter(|_| self.is_hermitian)
    }

    /// Copies our elements of a tile, whose columns are `height` apart, to a checked C.
    #[inline(never)]
    pub unsafe fn store<T: Scalar>(
        self,
        (tile, height): (*const T, usize),
        (rows, columns): (usize, usize),
        (c, ld): (*mut T, usize),
    ) {
        for column in 0..columns {
            let own = self.own_rows(rows, column..column + 1);
            let (to, from) = (c.wrapping_add(column * ld), tile.wrapping_add(column * height));
            // SAFETY: the caller's promise.
            unsafe {
                if !own.is_empty() {
                    to.add(own.start).copy_from_nonoverlapping(from.add(own.start), own.len());
                }
                if let Some(row) = self.real_row(rows, column).filter(|_| T::IS_COMPLEX) {
                    *to.add(row) = T::from_real((*from.add(row)).parts()[0]);
                }
            }
        }
    }
}
