//! Copies a strip from and to the caller's matrix, in squares of as many lines as there are lanes.

use super::strip::Strip;
use crate::backend::native::lapack::pack::Pack;
use crate::backend::native::vector::{MAX_LEN, Vector};
use crate::runtime::Matrices;
use crate::scalar::Scalar;
use pulp::Simd;
use std::ops::Range;

/// The part of one of the caller's matrices that a strip holds.
#[derive(Clone, Copy)]
pub struct Window<T> {
    first: *mut T,
    rows: usize,
    columns: usize,
    ld: usize,
    is_row_major: bool,
    /// The row of the diagonal in the first column, if only what is on or above it may be written.
    diagonal: Option<usize>,
}

impl<T: Scalar> Window<T> {
    #[inline(always)]
    pub fn new(matrices: Matrices<T>, matrix: usize, columns: Range<usize>, is_upper: bool) -> Self {
        let end = columns.end.min(matrices.columns);
        Self {
            first: matrices.matrix(matrix).host::<T>().wrapping_add(columns.start * matrices.column_stride()),
            rows: if is_upper { end } else { matrices.rows },
            columns: end - columns.start,
            ld: matrices.ld,
            is_row_major: matrices.is_row_major,
            diagonal: is_upper.then_some(columns.start),
        }
    }

    /// The address of a line of the square at `row` and `column`, and which of its lanes are ours.
    #[inline(always)]
    fn line(self, lanes: usize, (row, column): (usize, usize), line: usize) -> (*mut T, Range<usize>) {
        let (offset, start, end) = if self.is_row_major {
            let (row, left) =
                (row + line, self.diagonal.map_or(0, |diagonal| (row + line).saturating_sub(diagonal)));
            let end = if row < self.rows { self.columns } else { 0 };
            (row * self.ld + column, left.saturating_sub(column), end.saturating_sub(column))
        } else {
            let column = column + line;
            let end = if column < self.columns {
                self.diagonal.map_or(self.rows, |top| top + column + 1)
            } else {
                0
            };
            (column * self.ld + row, 0, end.saturating_sub(row))
        };
        (self.first.wrapping_add(offset), start..end.min(lanes))
    }

    #[inline(always)]
    fn covers(self, lanes: usize, (row, column): (usize, usize)) -> bool {
        let end = self.diagonal.map_or(self.rows, |top| top + column + 1);
        row + lanes <= end && column + lanes <= self.columns
    }
}

/// Pads the strip with zeros.
#[inline(never)]
pub unsafe fn load<T: Scalar, S: Simd>(strip: Strip<T, S>, window: Window<T>) {
    let (isa, lanes) = (strip.isa, Pack::<T, S>::LEN);
    isa.vectorize(
        #[inline(always)]
        move || {
            for row in (0..Strip::<T, S>::padded(window.rows)).step_by(lanes) {
                for pack in 0..Strip::<T, S>::PACKS {
                    let (corner, mut square) = ((row, pack * lanes), [Pack::<T, S>::zero(isa); MAX_LEN]);
                    // SAFETY: the caller's promise; only the window's own elements are read.
                    unsafe {
                        if window.covers(lanes, corner) {
                            let (first, _) = window.line(lanes, corner, 0);
                            for (line, values) in square[..lanes].iter_mut().enumerate() {
                                *values = read(isa, first.add(line * window.ld), 0..lanes);
                            }
                        } else if corner.1 < window.columns {
                            for (line, values) in square[..lanes].iter_mut().enumerate() {
                                let (first, ours) = window.line(lanes, corner, line);
                                *values = read(isa, first, ours);
                            }
                        }
                        if !window.is_row_major {
                            transpose(&mut square);
                        }
                        for (line, &values) in square[..lanes].iter().enumerate() {
                            strip.set(row + line, pack, values);
                        }
                    }
                }
            }
        },
    );
}

#[inline(never)]
pub unsafe fn store<T: Scalar, S: Simd>(strip: Strip<T, S>, window: Window<T>) {
    let (isa, lanes) = (strip.isa, Pack::<T, S>::LEN);
    isa.vectorize(
        #[inline(always)]
        move || {
            for row in (0..window.rows).step_by(lanes) {
                for pack in 0..window.columns.div_ceil(lanes) {
                    let (corner, mut square) = ((row, pack * lanes), [Pack::<T, S>::zero(isa); MAX_LEN]);
                    // SAFETY: the caller's promise; only the window's own elements are written.
                    unsafe {
                        for (line, values) in square[..lanes].iter_mut().enumerate() {
                            *values = strip.get(row + line, pack);
                        }
                        if !window.is_row_major {
                            transpose(&mut square);
                        }
                        if window.covers(lanes, corner) {
                            let (first, _) = window.line(lanes, corner, 0);
                            for (line, &values) in square[..lanes].iter().enumerate() {
                                write(values, first.add(line * window.ld), 0..lanes);
                            }
                        } else {
                            for (line, &values) in square[..lanes].iter().enumerate() {
                                let (first, ours) = window.line(lanes, corner, line);
                                write(values, first, ours);
                            }
                        }
                    }
                }
            }
        },
    );
}

#[inline(always)]
fn transpose<T: Scalar, S: Simd>(square: &mut [Pack<T, S>; MAX_LEN]) {
    let (mut re, mut im) = ([square[0].re; MAX_LEN], [square[0].im; MAX_LEN]);
    for line in 0..Pack::<T, S>::LEN {
        (re[line], im[line]) = (square[line].re, square[line].im);
    }
    Vector::transpose(&mut re);
    if T::IS_COMPLEX {
        Vector::transpose(&mut im);
    }
    for line in 0..Pack::<T, S>::LEN {
        square[line] = Pack { re: re[line], im: im[line] };
    }
}

/// The lanes of the register number `part` that these elements' reals fill.
#[inline(always)]
fn lanes_of<T: Scalar>(elements: &Range<usize>, lanes: usize, part: usize) -> Range<usize> {
    let within = |element: usize| (element * T::PARTS).saturating_sub(part * lanes).min(lanes);
    within(elements.start)..within(elements.end)
}

/// Some of a pack's worth of the caller's elements, with zeros for the rest.
#[inline(always)]
unsafe fn read<T: Scalar, S: Simd>(isa: S, first: *const T, elements: Range<usize>) -> Pack<T, S> {
    let (lanes, mut parts) = (Pack::<T, S>::LEN, [Pack::<T, S>::zero(isa).re; 2]);
    for (part, reals) in parts[..T::PARTS].iter_mut().enumerate() {
        let (from, ours) =
            (first.cast::<T::Real>().wrapping_add(part * lanes), lanes_of::<T>(&elements, lanes, part));
        // SAFETY: the caller's promise.
        unsafe {
            if ours.len() == lanes {
                *reals = Vector::load(isa, from);
            } else if !ours.is_empty() {
                *reals = Vector::load_lanes(isa, from, ours);
            }
        }
    }
    let (re, im) = if T::IS_COMPLEX { parts[0].unzip(parts[1]) } else { parts.into() };
    Pack { re, im }
}

#[inline(always)]
unsafe fn write<T: Scalar, S: Simd>(values: Pack<T, S>, first: *mut T, elements: Range<usize>) {
    let lanes = Pack::<T, S>::LEN;
    let parts = if T::IS_COMPLEX { values.re.zip(values.im).into() } else { [values.re; 2] };
    for (part, reals) in parts[..T::PARTS].iter().enumerate() {
        let (to, ours) =
            (first.cast::<T::Real>().wrapping_add(part * lanes), lanes_of::<T>(&elements, lanes, part));
        // SAFETY: the caller's promise.
        unsafe {
            if ours.len() == lanes {
                reals.store(to);
            } else if !ours.is_empty() {
                reals.store_lanes(to, ours);
            }
        }
    }
}
