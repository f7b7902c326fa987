//! gels multiplies A, and B, by a power of two if its greatest finite element is within the type's precision of
//! either limit. Going down flushes small elements, so it goes no further than it must.

use crate::backend::native::pack::{Pack, Reals};
use crate::backend::native::sheet::{Sheet, number};
use crate::backend::native::vector::{Vector, vectorized};
use crate::scalar::Scalar;
use num_traits::Float;
use pulp::Simd;
use std::cmp::Ordering;

/// Returns the power, which is nearly always 1.
#[inline(never)]
pub unsafe fn bring_into_range<T: Scalar, S: Simd>(sheet: Sheet<T, S>) -> Reals<T, S> {
    // SAFETY: the caller's promise.
    vectorized!(sheet.isa(), unsafe {
        let (isa, epsilon) = (sheet.isa(), T::Real::epsilon());
        let Pack::<T, S> { re: one, im: zero } = Pack::one(isa);
        let (mut greatest, infinity) = (zero, Vector::splat(isa, T::Real::infinity()));
        for column in 0..sheet.columns {
            for pack in sheet.packs_from(0) {
                let part = sheet.column(column).get(pack).greater_part();
                greatest = greatest.max(infinity.exceeds(part).select(part, zero));
            }
        }
        greatest = sheet.greatest(greatest);
        let least = T::Real::min_positive_value() / epsilon;
        let (least, half_most) = (Vector::splat(isa, least), Vector::splat(isa, least.recip() / number(2)));
        let down = greatest.normaliser() * half_most;
        let up = Vector::splat(isa, (epsilon * epsilon).recip());
        let scale = least.exceeds(greatest).select(up, one.exceeds(down).select(down, one));
        scale_rows(sheet, 0, scale, scale);
        scale
    })
}

/// Multiplies the rows down to `row` by `upper`, and the others by `lower`.
#[inline(always)]
pub unsafe fn scale_rows<T: Scalar, S: Simd>(
    sheet: Sheet<T, S>,
    row: usize,
    upper: Reals<T, S>,
    lower: Reals<T, S>,
) {
    let Pack::<T, S> { re: one, im: zero } = Pack::one(sheet.isa());
    if !((upper - one).abs() + (lower - one).abs()).exceeds(zero).any() {
        return;
    }
    let both = sheet.spliced(row, Pack::real(upper), Pack::real(lower)).re;
    for column in 0..sheet.columns {
        for pack in sheet.packs_from(0) {
            let factor = match pack.cmp(&sheet.pack_of(row)) {
                Ordering::Less => upper,
                Ordering::Equal => both,
                Ordering::Greater => lower,
            };
            // SAFETY: the caller's promise.
            unsafe { sheet.column(column).set(pack, sheet.column(column).get(pack).times_real(factor)) };
        }
    }
}
