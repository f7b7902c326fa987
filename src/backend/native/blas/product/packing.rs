//! Copies a block of a factor into the order in which the tiles read it.

use super::tile::{TILE_COLUMNS, tile_rows, vector_rows};
use crate::backend::blas::Factor;
use crate::backend::native::vector::{MAX_LEN, Vector, vectorize};
use crate::backend::ranges::pieces;
use crate::runtime::Matrices;
use crate::runtime::simd::{CACHE_LINE_BYTES, prefetch};
use crate::scalar::Scalar;
use num_traits::Zero;
use pulp::Simd;
use std::marker::PhantomData;

/// Lines that are copied side by side. One alone would scatter its writes over every panel.
const LINES: usize = 8;

/// A, or the transpose of B, as panels of as many rows as one tile needs. Steps count elements.
#[derive(Clone, Copy)]
pub struct Panels<T> {
    pub first: *const T,
    pub height: usize,
    pub row_step: usize,
    pub column_step: usize,
    pub panel_step: usize,
    pub matrix_step: usize,
}

impl<T: Scalar> Panels<T> {
    #[inline(always)]
    pub fn in_place(matrices: Matrices<T>, height: usize) -> Self {
        Self {
            first: matrices.start.host(),
            height,
            row_step: matrices.row_stride(),
            column_step: matrices.column_stride(),
            panel_step: height.wrapping_mul(matrices.row_stride()),
            matrix_step: matrices.stride,
        }
    }
}

/// `to` has room for whole panels of every matrix.
#[inline(never)]
pub unsafe fn pack_a<T: Scalar, S: Simd>(isa: S, a: Factor<T>, to: *mut T) -> Panels<T> {
    vectorize(
        isa,
        #[inline(always)]
        // SAFETY: the caller's promise.
        move || unsafe { pack(isa, a, tile_rows::<T, S>(), to) },
    )
}

/// As `pack_a`. The tiles conjugate B themselves.
#[inline(never)]
pub unsafe fn pack_b<T: Scalar, S: Simd>(isa: S, b: Matrices<T>, to: *mut T) -> Panels<T> {
    vectorize(
        isa,
        #[inline(always)]
        // SAFETY: the caller's promise.
        move || unsafe { pack(isa, Factor::plain(b.transposed()), TILE_COLUMNS, to) },
    )
}

#[inline(always)]
unsafe fn pack<T: Scalar, S: Simd>(isa: S, factor: Factor<T>, height: usize, to: *mut T) -> Panels<T> {
    let Matrices { rows, columns, ld, stride, count, is_row_major, .. } = factor.matrices;
    let panel_step = height * columns;
    let matrix_step = if stride == 0 { 0 } else { rows.div_ceil(height) * panel_step };
    let copier =
        Copier::<T, S> { isa, conjugates: T::IS_COMPLEX && factor.is_conjugated, element: PhantomData };
    for matrix in 0..if stride == 0 { 1 } else { count } {
        // SAFETY: the caller's promise.
        unsafe {
            let (to, from) = (to.add(matrix * matrix_step), factor.matrices.matrix(matrix).host::<T>());
            if is_row_major {
                for rows in pieces(0..rows, height) {
                    let (to, from) = (to.add(rows.start * columns), from.add(rows.start * ld));
                    if rows.len() == height {
                        copier.transpose((to, height), (from, ld), (height, columns));
                    } else {
                        copier.transpose((to, height), (from, ld), (rows.len(), columns));
                    }
                }
            } else {
                copier.copy_columns((to, height), (from, ld), (rows, columns));
            }
        }
    }
    Panels { first: to, height, row_step: 1, column_step: height, panel_step, matrix_step }
}

/// Every unsafe method needs checked elements to read, and room for whole panels.
#[derive(Clone, Copy)]
struct Copier<T, S> {
    isa: S,
    conjugates: bool,
    element: PhantomData<T>,
}

impl<T: Scalar, S: Simd> Copier<T, S> {
    const LANES: usize = vector_rows::<T, S>();

    #[inline(always)]
    unsafe fn load(self, from: *const T) -> Vector<T::Real, S> {
        let sign = if self.conjugates { -T::Real::zero() } else { T::Real::zero() };
        let signs = Vector::from_fn(self.isa, |lane| if lane % 2 == 1 { sign } else { T::Real::zero() });
        // SAFETY: the caller's promise.
        unsafe { Vector::load(self.isa, from.cast()) }.flip_signs(signs)
    }

    #[inline(always)]
    unsafe fn copy_element(self, to: *mut T, from: *const T) {
        // SAFETY: the caller's promise.
        unsafe {
            let [re, im] = (*from).parts();
            to.write(T::from_parts([re, if self.conjugates { -im } else { im }]));
        }
    }

    /// A column-major matrix into its panels.
    #[inline(always)]
    unsafe fn copy_columns(
        self,
        (to, height): (*mut T, usize),
        (from, ld): (*const T, usize),
        (rows, columns): (usize, usize),
    ) {
        for lines in pieces(0..columns, LINES) {
            for rows in pieces(0..rows, height) {
                for column in lines.clone() {
                    // SAFETY: the caller's promise.
                    unsafe {
                        let to = to.add(rows.start * columns + column * height);
                        let from = from.add(column * ld + rows.start);
                        for offset in (0..height * size_of::<T>()).step_by(CACHE_LINE_BYTES) {
                            prefetch(from.wrapping_add(LINES.wrapping_mul(ld)).addr().wrapping_add(offset));
                        }
                        if rows.len() == height {
                            self.copy_run(to, from, height);
                        } else {
                            self.copy_run(to, from, rows.len());
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn copy_run(self, to: *mut T, from: *const T, len: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            if !self.conjugates {
                to.copy_from_nonoverlapping(from, len);
            } else if len < Self::LANES {
                (0..len).for_each(|index| self.copy_element(to.add(index), from.add(index)));
            } else {
                for first in Self::covering(len, len) {
                    self.load(from.add(first)).store(to.add(first).cast());
                }
            }
        }
    }

    /// The starts of vectors that cover `len` elements. The last overlaps the one before, to end within `room`.
    #[inline(always)]
    fn covering(len: usize, room: usize) -> impl Iterator<Item = usize> {
        (0..len.div_ceil(Self::LANES)).map(move |vector| (vector * Self::LANES).min(room - Self::LANES))
    }

    /// Rows into one panel, by squares of a vector's length unless they would not fit.
    #[inline(always)]
    unsafe fn transpose(
        self,
        (to, height): (*mut T, usize),
        (from, ld): (*const T, usize),
        (rows, columns): (usize, usize),
    ) {
        let has_squares = height >= Self::LANES && columns >= Self::LANES;
        // One column is not worth a square.
        let covered = if has_squares { columns - usize::from(columns % Self::LANES == 1) } else { 0 };
        // SAFETY: the caller's promise.
        unsafe {
            for column in covered..columns {
                for row in 0..rows {
                    self.copy_element(to.add(column * height + row), from.add(row * ld + column));
                }
            }
            for left in Self::covering(covered, covered) {
                for top in Self::covering(rows, height) {
                    let mut square = [Vector::splat(self.isa, T::Real::zero()); MAX_LEN];
                    // A panel that is not full repeats its last row.
                    for (row, vector) in square[..Self::LANES].iter_mut().enumerate() {
                        *vector = self.load(from.add((top + row).min(rows - 1) * ld + left));
                    }
                    Vector::transpose_elements::<T>(&mut square);
                    for (column, vector) in square[..Self::LANES].iter().enumerate() {
                        vector.store(to.add((left + column) * height + top).cast());
                    }
                }
            }
        }
    }
}
