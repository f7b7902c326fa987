//! dot, asum and nrm2. `kernels/vector_sums.cl` does the same operations in the same order.

use super::leaf_tree::{Leaf, MAX_LANES, add_lanes, lanes, reduce};
use crate::runtime::Rows;
use crate::runtime::simd::Simd;
use crate::scalar::{Real, Scalar};
use num_traits::{Float, NumCast, One, Zero};

#[inline]
pub fn dot<T: Scalar, Sum: Scalar>(simd: Simd, conjugate_x: bool, x: Rows, y: Rows) -> Sum {
    let one = Sum::Real::one();
    // The signs with which the imaginary part of x enters the real and the imaginary sum.
    let signs = if conjugate_x { [one, -one] } else { [-one, one] };
    let [re, im] = reduce::<T, _, 2>(
        simd,
        [x, y],
        #[inline(always)]
        |leaf| dot_of_leaf::<T, Sum::Real>(leaf, signs),
        |left, right| [left[0] + right[0], left[1] + right[1]],
    );
    // Adding zero turns -0 into +0.
    Sum::from_parts([re + Zero::zero(), im + Zero::zero()])
}

#[inline(always)]
fn dot_of_leaf<T: Scalar, A: Real>(leaf: Leaf<T::Real, 2>, signs: [A; 2]) -> [A; 2] {
    let widen = |value| <A as NumCast>::from(value).expect("floats convert");
    let mut sums = [A::zero(); MAX_LANES];
    leaf.for_each_row(
        #[inline(always)]
        |[x, y]| {
            for (lane, sum) in sums[..x.len()].iter_mut().enumerate() {
                if T::IS_COMPLEX {
                    *sum = widen(x[lane & !1]).mul_add(widen(y[lane]), *sum);
                    *sum = (widen(x[lane | 1]) * signs[lane & 1]).mul_add(widen(y[lane ^ 1]), *sum);
                } else {
                    *sum = widen(x[lane]).mul_add(widen(y[lane]), *sum);
                }
            }
        },
    );
    add_lanes(sums, lanes::<T::Real>(), T::PARTS)
}

pub fn asum<T: Scalar>(simd: Simd, x: Rows) -> T::Real {
    sum_of::<T>(simd, x, |sum, value| sum + value.abs())
}

/// Takes a second, rescaled pass only if the plain sum of squares is out of range.
pub fn nrm2<T: Scalar>(simd: Simd, x: Rows) -> T::Real {
    let squares =
        |scale: T::Real| sum_of::<T>(simd, x, move |sum, value| (value * scale).mul_add(value * scale, sum));
    let plain = squares(One::one());
    let scale = match plain {
        _ if plain.is_infinite() => T::Real::NORM_SCALE.recip(),
        _ if plain < T::Real::TINY_SQUARES => T::Real::NORM_SCALE,
        _ => return plain.sqrt(),
    };
    squares(scale).sqrt() * scale.recip()
}

fn sum_of<T: Scalar>(
    simd: Simd,
    x: Rows,
    step: impl Fn(T::Real, T::Real) -> T::Real + Sync + Copy,
) -> T::Real {
    reduce::<T, _, 1>(
        simd,
        [x],
        #[inline(always)]
        |leaf| {
            let (mut sums, step) = ([T::Real::zero(); MAX_LANES], step);
            leaf.for_each_row(
                #[inline(always)]
                |[row]| {
                    for (sum, value) in sums.iter_mut().zip(row) {
                        *sum = step(*sum, *value);
                    }
                },
            );
            add_lanes(sums, lanes::<T::Real>(), 1)[0]
        },
        |left, right| left + right,
    )
}
