//! The inverse from LU factors, in place. It solves L Y = I and U X = Y, a band at a time, so that
//! A X - I is small.

use super::rows::Swaps;
use super::triangular;
use crate::backend::blas::{Diagonal, Factor, Part, Triangle};
use crate::backend::native::blas::product;
use crate::backend::native::memory::fill_matrix;
use crate::backend::native::team::Team;
use crate::runtime::{Location, Matrices};
use crate::scalar::Scalar;
use std::mem::replace;
use std::ops::Range;

const MAX_BAND: usize = 192;

fn band_len(n: usize) -> usize {
    n.div_ceil(4).next_multiple_of(16).min(MAX_BAND)
}

pub fn band_bytes<T>(n: usize) -> usize {
    n * band_len(n) * size_of::<T>()
}

/// `a` is one checked matrix, the pivots are its rows, and `scratch` has `band_bytes`.
pub unsafe fn invert<T: Scalar>(team: Team, a: Matrices<T>, pivots: &[i64], scratch: Location) {
    let (n, len) = (a.rows, band_len(a.rows));
    let bands = (0..n).step_by(len).map(|first| first..n.min(first + len));
    let in_scratch = |like: Matrices<T>| Matrices { start: scratch, ld: like.line_len(), ..like };
    // SAFETY: the caller's promise.
    unsafe {
        // Columns of Y replace those of L, which later ones do not need.
        for band in bands.clone() {
            let columns = a.block(band.start..n, band.clone());
            let y = in_scratch(columns);
            fill_matrix(y, T::zero());
            (0..band.len()).for_each(|k| *y.host_element(0, k, k) = T::one());
            let lower = Factor::plain(a.block(band.start..n, band.start..n));
            triangular::solve(team, Triangle::lower(lower, Diagonal::Unit), y);
            in_triangle(columns, y, 1, |_, to, from| *to = *from);
        }
        // Rows of U make way for those of Y, which become those of X.
        for band in bands.rev() {
            let rows = a.block(band.clone(), band.start..n);
            let u = in_scratch(rows);
            in_triangle(rows.transposed(), u.transposed(), 0, |is_diagonal, from, to| {
                to.write(replace(&mut *from, if is_diagonal { T::one() } else { T::zero() }));
            });
            let of_u = |columns: Range<usize>| Factor::plain(u.block(0..u.rows, columns));
            let (x, solved) = (a.block(band.clone(), 0..n), Factor::plain(a.block(band.end..n, 0..n)));
            product::subtract(team, of_u(u.rows..u.columns), solved, x, Part::Whole);
            triangular::solve(team, Triangle::upper(of_u(0..u.rows), Diagonal::General), x);
        }
        Swaps { pivots, first_row: 0, is_undone: true }.apply(team, a.transposed());
    }
}

/// Visits the elements of two like matrices that are at least `gap` below the diagonal, in the order
/// of memory, saying which are on it.
fn in_triangle<T: Scalar>(
    first: Matrices<T>,
    second: Matrices<T>,
    gap: usize,
    visit: impl Fn(bool, *mut T, *mut T),
) {
    for line in 0..first.line_count() {
        let places =
            if first.is_row_major { 0..first.columns.min(line + 1 - gap) } else { line + gap..first.rows };
        for place in places {
            let at = |matrix: Matrices<T>| matrix.start.host::<T>().wrapping_add(line * matrix.ld + place);
            visit(place == line, at(first), at(second));
        }
    }
}
