//! Copies a block of a factor into the order in which the tiles read it.

use crate::backend::native::ranges::pieces;
use super::tile::{TILE_COLUMNS, tile_rows};
use crate::backend::blas::Factor;
use crate::backend::native::vector::{MAX_LEN, Vector, vectorize};
use crate::runtime::Matrices;
use crate::runtime::simd::{CACHE_LINE_BYTES, prefetch};
use crate::scalar::Scalar;
use pulp::Simd;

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
    let convert = |value: T| match value.parts() {
        [re, im] if T::IS_COMPLEX && factor.is_conjugated => T::from_parts([re, -im]),
        _ => value,
    };
    for matrix in 0..if stride == 0 { 1 } else { count } {
        // SAFETY: the caller's promise.
        unsafe {
            let (to, from) = (to.add(matrix * matrix_step), factor.matrices.matrix(matrix).host::<T>());
            if is_row_major {
                for rows in pieces(0..rows, height) {
                    let (to, from) = (to.add(rows.start * columns), from.add(rows.start * ld));
                    if rows.len() == height {
                        transpose(isa, (to, height), (from, ld), (height, columns), convert);
                    } else {
                        transpose(isa, (to, height), (from, ld), (rows.len(), columns), convert);
                    }
                }
            } else {
                copy_columns((to, height), (from, ld), (rows, columns), convert);
            }
        }
    }
    Panels { first: to, height, row_step: 1, column_step: height, panel_step, matrix_step }
}

/// A column-major matrix into its panels.
#[inline(always)]
unsafe fn copy_columns<T: Scalar>(
    (to, height): (*mut T, usize),
    (from, ld): (*const T, usize),
    (rows, columns): (usize, usize),
    convert: impl Fn(T) -> T,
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
                        copy_run(to, from, height, &convert);
                    } else {
                        copy_run(to, from, rows.len(), &convert);
                    }
                }
            }
        }
    }
}

#[inline(always)]
unsafe fn copy_run<T: Scalar>(to: *mut T, from: *const T, len: usize, convert: impl Fn(T) -> T) {
    // SAFETY: the caller's promise.
    unsafe {
        if T::IS_COMPLEX {
            (0..len).for_each(|index| to.add(index).write(convert(*from.add(index))));
        } else {
            to.copy_from_nonoverlapping(from, len);
        }
    }
}

/// Rows into one panel: reals by squares of a vector's length, unless they would not fit.
#[inline(always)]
unsafe fn transpose<T: Scalar, S: Simd>(
    isa: S,
    (to, height): (*mut T, usize),
    (from, ld): (*const T, usize),
    (rows, columns): (usize, usize),
    convert: impl Fn(T) -> T,
) {
    let lanes = Vector::<T::Real, S>::LEN;
    let has_squares = !T::IS_COMPLEX && height >= lanes && columns >= lanes;
    // One column is not worth a square.
    let covered = if has_squares { columns - usize::from(columns % lanes == 1) } else { 0 };
    // SAFETY: the caller's promise.
    unsafe {
        for column in covered..columns {
            for row in 0..rows {
                to.add(column * height + row).write(convert(*from.add(row * ld + column)));
            }
        }
        // The last squares overlap those before, and a panel that is not full repeats its last row.
        for left in (0..covered.div_ceil(lanes)).map(|square| (square * lanes).min(covered - lanes)) {
            for top in (0..rows.div_ceil(lanes)).map(|square| (square * lanes).min(height - lanes)) {
                let mut square = [Vector::splat(isa, num_traits::zero::<T::Real>()); MAX_LEN];
                for (row, vector) in square[..lanes].iter_mut().enumerate() {
                    *vector = Vector::load(isa, from.add((top + row).min(rows - 1) * ld + left).cast());
                }
                Vector::transpose(&mut square);
                for (column, vector) in square[..lanes].iter().enumerate() {
                    vector.store(to.add((left + column) * height + top).cast());
                }
            }
        }
    }
}
