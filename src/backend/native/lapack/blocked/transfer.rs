//! Copies strips from and to the caller's matrix. It goes along as many lines at once as there are
//! lanes, a square at a time, so that the caller's memory is read and written in order.

use super::strip::{Strip, Strips};
use crate::backend::native::pack::Pack;
use crate::backend::native::vector::{MAX_LEN, Vector, vectorize};
use crate::runtime::Matrices;
use crate::scalar::Scalar;
use pulp::Simd;
use std::ops::Range;

/// So few columns fill too little of a square, and are copied one element at a time.
const NARROW_COLUMNS: usize = 2;

/// The caller's counterpart of some strips.
#[derive(Clone, Copy)]
pub struct Window<T> {
    first: *mut T,
    ld: usize,
    is_row_major: bool,
    /// Whether only the upper triangle is ours.
    is_upper: bool,
}

impl<T: Scalar> Window<T> {
    #[inline(always)]
    pub fn new(matrices: Matrices<T>, matrix: usize, first_column: usize, is_upper: bool) -> Self {
        let first = matrices.matrix(matrix).host::<T>().wrapping_add(first_column * matrices.column_stride());
        Self { first, ld: matrices.ld, is_row_major: matrices.is_row_major, is_upper }
    }

    /// Between rows and columns, and lines and places along them.
    #[inline(always)]
    fn oriented(self, (row, column): (usize, usize)) -> (usize, usize) {
        if self.is_row_major { (row, column) } else { (column, row) }
    }

    #[inline(always)]
    fn at(self, line: usize, place: usize) -> *mut T {
        self.first.wrapping_add(line * self.ld + place)
    }

    /// The places of a line that are ours.
    #[inline(always)]
    fn extent(self, line: usize, (lines, len): (usize, usize)) -> Range<usize> {
        match (self.is_upper, self.is_row_major) {
            _ if line >= lines => 0..0,
            (false, _) => 0..len,
            (true, true) => line..len,
            (true, false) => 0..line + 1,
        }
    }
}

/// Pads the strips with zeros. Of an upper triangle, each strip is filled down to its last column.
#[inline(always)]
pub unsafe fn load<T: Scalar, S: Simd>(strips: Strips<T, S>, window: Window<T>) {
    // SAFETY: the caller's promise.
    unsafe { transfer::<T, S, false>(strips, window) };
}

#[inline(always)]
pub unsafe fn store<T: Scalar, S: Simd>(strips: Strips<T, S>, window: Window<T>) {
    // SAFETY: the caller's promise.
    unsafe { transfer::<T, S, true>(strips, window) };
}

#[inline(never)]
unsafe fn transfer<T: Scalar, S: Simd, const STORES: bool>(strips: Strips<T, S>, window: Window<T>) {
    vectorize(
        strips.first.isa,
        #[inline(always)]
        // SAFETY: the caller's promise.
        move || unsafe {
            // A constant layout leaves no branch in a square.
            match window.is_row_major {
                _ if strips.columns <= NARROW_COLUMNS && !window.is_upper => {
                    by_elements::<T, S, STORES>(strips, window)
                }
                true => by_squares::<T, S, STORES>(strips, Window { is_row_major: true, ..window }),
                false => by_squares::<T, S, STORES>(strips, Window { is_row_major: false, ..window }),
            }
        },
    );
}

#[inline(always)]
unsafe fn by_elements<T: Scalar, S: Simd, const STORES: bool>(strips: Strips<T, S>, window: Window<T>) {
    let strip = strips.first;
    // SAFETY: the caller's promise; the columns fit in one strip.
    unsafe {
        if !STORES {
            strip.fill(Strip::<T, S>::padded(strips.rows), Pack::zero(strip.isa));
        }
        for column in 0..strips.columns {
            for row in 0..strips.rows {
                let (line, place) = window.oriented((row, column));
                let (ours, theirs) = (strip.at(row, column), window.at(line, place));
                if STORES {
                    *theirs = T::from_parts(Pack::<T, S>::read_lane(ours));
                } else {
                    let parts = theirs.cast::<T::Real>();
                    Pack::<T, S>::write_lane(ours, [*parts, *parts.add(T::PARTS - 1)]);
                }
            }
        }
    }
}

#[inline(always)]
unsafe fn by_squares<T: Scalar, S: Simd, const STORES: bool>(strips: Strips<T, S>, window: Window<T>) {
    let (lanes, width) = (Pack::<T, S>::LEN, Strip::<T, S>::WIDTH);
    let shape = window.oriented((strips.rows, strips.columns));
    let padded = window.oriented((Strip::<T, S>::padded(strips.rows), strips.count() * width));
    let (lines, len) = if STORES { shape } else { padded };
    let granule = if STORES { lanes } else { width };
    for top in (0..lines).step_by(lanes) {
        let (first, last) = (window.extent(top, shape), window.extent(top + lanes - 1, shape));
        let whole = last.start..first.end.min(last.end);
        let places = match (window.is_upper, window.is_row_major) {
            (false, _) => 0..len,
            (true, true) => top / granule * granule..len,
            (true, false) => 0..len.min((top + 1).next_multiple_of(granule)),
        };
        for place in places.step_by(lanes) {
            let (row, column) = window.oriented((top, place));
            let ours = strips.at(row, column);
            // SAFETY: the caller's promise; only the window's own elements are touched.
            unsafe {
                if whole.start <= place && place + lanes <= whole.end {
                    square::<T, S, STORES>(strips.first.isa, ours, window, (top, place), None);
                } else {
                    square::<T, S, STORES>(strips.first.isa, ours, window, (top, place), Some(shape));
                }
            }
        }
    }
}

/// `shape` is given for a square that may cross an edge.
#[inline(always)]
unsafe fn square<T: Scalar, S: Simd, const STORES: bool>(
    isa: S,
    ours: *mut T::Real,
    window: Window<T>,
    (top, place): (usize, usize),
    shape: Option<(usize, usize)>,
) {
    let (lanes, row_step) = (Pack::<T, S>::LEN, Strip::<T, S>::ROW_REALS);
    let mut square = [Pack::<T, S>::zero(isa); MAX_LEN];
    // SAFETY: the caller's promise.
    unsafe {
        for (index, values) in square[..lanes].iter_mut().enumerate() {
            *values = if STORES {
                Pack::load(isa, ours.add(index * row_step))
            } else {
                read(
                    isa,
                    window.at(top + index, place),
                    own_lanes(window, lanes, (top + index, place), shape),
                )
            };
        }
        if !window.is_row_major {
            transpose(&mut square);
        }
        for (index, &values) in square[..lanes].iter().enumerate() {
            if STORES {
                write(
                    values,
                    window.at(top + index, place),
                    own_lanes(window, lanes, (top + index, place), shape),
                );
            } else {
                values.store(ours.add(index * row_step));
            }
        }
    }
}

#[inline(always)]
fn own_lanes<T: Scalar>(
    window: Window<T>,
    lanes: usize,
    (line, place): (usize, usize),
    shape: Option<(usize, usize)>,
) -> Range<usize> {
    let Some(shape) = shape else { return 0..lanes };
    let extent = window.extent(line, shape);
    extent.start.saturating_sub(place)..extent.end.saturating_sub(place).min(lanes)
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
