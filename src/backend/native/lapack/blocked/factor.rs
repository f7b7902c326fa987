//! Left-looking factorizations: each strip in turn stays in the L1 cache while all that is left of
//! it is applied to it.

use super::panel;
use super::strip::{Strip, Strips};
use super::substitute::forward;
use crate::backend::blas::Diagonal;
use crate::backend::native::pack::Pack;
use crate::backend::native::prefetch::Prefetch;
use crate::scalar::Scalar;
use num_traits::Zero;
use pulp::Simd;

/// `spare` is a strip, and `pivots` receives 0-based rows.
#[inline(always)]
pub unsafe fn lu<T: Scalar, S: Simd>(
    a: Strips<T, S>,
    spare: Strip<T, S>,
    pivots: &mut [usize],
    prefetch: &mut Prefetch,
) {
    let width = Strip::<T, S>::WIDTH;
    for index in 0..a.count() {
        let (strip, left) = (a.strip(index), index * width);
        let steps = left.min(pivots.len())..(left + width).min(pivots.len());
        // SAFETY: the caller's promise; the pivots are rows of the matrix.
        unsafe {
            if index > 0 {
                forward(a, Diagonal::Unit, strip, 0..a.rows, steps.start, prefetch);
            }
            if steps.is_empty() {
                continue;
            }
            let below = Strip { start: strip.at(left, 0), ..strip };
            let pivots = &mut pivots[steps.clone()];
            panel::factor(below, (a.rows - left, width.min(a.columns - left)), spare.start, pivots);
            pivots.iter_mut().for_each(|pivot| *pivot += left);
            for other in (0..a.count()).filter(|&other| other != index) {
                let other = a.strip(other);
                for (k, &pivot) in steps.clone().zip(&*pivots) {
                    other.swap_rows(k, pivot);
                }
            }
        }
    }
}

/// A = U^H U, from the upper triangle. The lower one receives U^H, so that the substitutions are
/// LU's. With `is_factored`, that is all there is to do. A pivot that fails leaves 0 or NaN.
#[inline(always)]
pub unsafe fn cholesky<T: Scalar, S: Simd>(a: Strips<T, S>, is_factored: bool, prefetch: &mut Prefetch) {
    let (width, lanes, row_step) = (Strip::<T, S>::WIDTH, Pack::<T, S>::LEN, Strip::<T, S>::ROW_REALS);
    for index in 0..a.count() {
        let (strip, left) = (a.strip(index), index * width);
        let end = a.rows.min(left + width);
        let corner = Strip { start: strip.at(left, 0), ..strip };
        // SAFETY: the caller's promise; the mirror images are within the padded rows.
        unsafe {
            if !is_factored {
                forward(a, Diagonal::Real, strip, 0..left, left, prefetch);
            }
            for column in (left..Strip::<T, S>::padded(end)).step_by(lanes) {
                for row in (0..left).step_by(lanes) {
                    let (to, from) = (a.at(column, row), strip.at(row, column - left));
                    Pack::<T, S>::transpose(strip.isa, (to, row_step), (from, row_step), true);
                }
            }
            if !is_factored {
                forward(a, Diagonal::Real, strip, left..end, left, prefetch);
                factor_corner(corner, end - left);
            }
            for row in 1..end - left {
                for column in 0..row {
                    let [re, im] = Pack::<T, S>::read_lane(corner.at(column, row));
                    Pack::<T, S>::write_lane(corner.at(row, column), [re, -im]);
                }
            }
        }
    }
}

/// Leaves rubbish below the diagonal.
#[inline(always)]
unsafe fn factor_corner<T: Scalar, S: Simd>(corner: Strip<T, S>, n: usize) {
    let packs = Strip::<T, S>::PACKS;
    // SAFETY: the caller's promise.
    unsafe {
        let mut pivot = Pack::<T, S>::broadcast(corner.isa, corner.at(0, 0));
        for k in 0..n {
            let root = pivot.re.sqrt();
            // The next pivot is also found in registers, since every step waits for it.
            if k + 1 < n {
                let entry = Pack::broadcast(corner.isa, corner.at(k, k + 1)).over_real(root);
                pivot =
                    Pack::broadcast(corner.isa, corner.at(k + 1, k + 1)).minus_product(entry.conj(), entry);
            }
            let row = [corner.get(k, 0).over_real(root), corner.get(k, packs - 1).over_real(root)];
            for (pack, &values) in row[..packs].iter().enumerate() {
                corner.set(k, pack, values);
            }
            for later in k + 1..n {
                let entry = Pack::broadcast(corner.isa, corner.at(k, later)).conj();
                for (pack, &values) in row[..packs].iter().enumerate() {
                    corner.set(later, pack, corner.get(later, pack).minus_product(entry, values));
                }
            }
            Pack::<T, S>::write_lane(corner.at(k, k), [root.lanes()[0], T::Real::zero()]);
        }
    }
}
