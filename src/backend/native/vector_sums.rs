//! dot, asum and nrm2. `kernels/vector_sums.cl` does the same operations in the same order.

use super::lanes::Lanes;
use super::leaf::{Inputs, Reduction};
use super::leaf_tree::reduce;
use super::vector::Vector;
use crate::process::float_env::DefaultFloatEnv;
use crate::runtime::Rows;
use crate::runtime::simd::Simd;
use crate::scalar::{Real, Scalar};
use num_traits::{Float, One, Zero};
use std::hint::black_box;

#[inline(always)]
pub fn dot<T: Scalar, Sum: Scalar>(simd: Simd, conjugate_x: bool, x: Rows, y: Rows) -> Sum {
    let zero = Sum::Real::zero();
    let signs = if conjugate_x { [zero, -zero] } else { [-zero, zero] };
    let [re, im] = reduce::<T, _, 2>(simd, Dot { signs }, [x, y]);
    // Adding zero turns -0 into +0.
    Sum::from_parts([re + zero, im + zero])
}

#[derive(Clone, Copy)]
struct Dot<A> {
    /// Of zeros: those with which the imaginary part of x enters the real and the imaginary sum.
    signs: [A; 2],
}

impl<T: Scalar, A: Real> Reduction<T, 2> for Dot<A> {
    type Lane = A;
    type Partial = [A; 2];

    #[inline(always)]
    fn step<S: pulp::Simd>(self, sums: Vector<A, S>, [x, y]: [Vector<A, S>; 2]) -> Vector<A, S> {
        if !T::IS_COMPLEX {
            return x.mul_add(y, sums);
        }
        let (re, im) = (x.with_odd_lanes_of(x.swap_pairs()), x.swap_pairs().with_odd_lanes_of(x));
        let signs = Vector::from_fn(x.isa(), |lane| self.signs[lane % 2]);
        im.flip_signs(signs).mul_add(y.swap_pairs(), re.mul_add(y, sums))
    }

    #[inline(always)]
    fn finish<S: pulp::Simd>(self, sums: &Lanes<T, A, S>, _: Inputs<T, 2>) -> [A; 2] {
        sums.total(T::PARTS)
    }

    fn combine(left: [A; 2], right: [A; 2]) -> [A; 2] {
        [left[0] + right[0], left[1] + right[1]]
    }
}

#[inline(always)]
pub fn asum<T: Scalar>(simd: Simd, x: Rows) -> T::Real {
    reduce::<T, _, 1>(simd, Total::<_, false> { scale: One::one() }, [x])
}

/// Takes a second, rescaled pass only if the plain sum of squares is out of range.
#[inline(always)]
pub fn nrm2<T: Scalar>(simd: Simd, x: Rows) -> T::Real {
    let plain = {
        let _flags = DefaultFloatEnv::hiding_exceptions();
        black_box(reduce::<T, _, 1>(simd, Total::<_, true> { scale: One::one() }, [x]))
    };
    let scale = match plain {
        _ if plain.is_infinite() => T::Real::NORM_SCALE.recip(),
        _ if plain < T::Real::TINY_SQUARES => T::Real::NORM_SCALE,
        _ => return plain.sqrt(),
    };
    reduce::<T, _, 1>(simd, Total::<_, true> { scale }, [x]).sqrt() * scale.recip()
}

/// Of magnitudes, or of the squares of scaled values.
#[derive(Clone, Copy)]
struct Total<R, const OF_SQUARES: bool> {
    scale: R,
}

impl<T: Scalar, const OF_SQUARES: bool> Reduction<T, 1> for Total<T::Real, OF_SQUARES> {
    type Lane = T::Real;
    type Partial = T::Real;

    #[inline(always)]
    fn step<S: pulp::Simd>(
        self,
        sums: Vector<T::Real, S>,
        [x]: [Vector<T::Real, S>; 1],
    ) -> Vector<T::Real, S> {
        let scaled = x * Vector::splat(x.isa(), self.scale);
        if OF_SQUARES { scaled.mul_add(scaled, sums) } else { sums + x.abs() }
    }

    #[inline(always)]
    fn finish<S: pulp::Simd>(self, sums: &Lanes<T, T::Real, S>, _: Inputs<T, 1>) -> T::Real {
        sums.total(1)[0]
    }

    fn combine(left: T::Real, right: T::Real) -> T::Real {
        left + right
    }
}
