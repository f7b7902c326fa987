//! iamax: one pass finds the first leaf with the greatest key, and only that leaf is searched.

use super::lanes::Lanes;
use super::leaf::{Inputs, Reduction};
use super::leaf_tree::{reduce, reduce_serially};
use super::strided::Strided;
use super::vector::Vector;
use crate::process::float_env::DefaultFloatEnv;
use crate::runtime::Rows;
use crate::runtime::simd::Simd;
use crate::scalar::{Real, Scalar};
use num_traits::Float;
use std::hint::black_box;

#[inline(always)]
pub fn iamax<T: Scalar>(simd: Simd, x: Rows) -> usize {
    let _flags = T::IS_COMPLEX.then(DefaultFloatEnv::hiding_exceptions);
    locate::<T>(simd, x, reduce::<T, _, 1>(simd, GreatestKey::new(), [x]))
}

/// The greatest key and its first place, on this thread.
pub(super) fn search_alone<T: Scalar>(simd: Simd, x: Rows) -> (u64, usize) {
    let _flags = T::IS_COMPLEX.then(DefaultFloatEnv::hiding_exceptions);
    let best = reduce_serially::<T, _, 1>(simd, GreatestKey::new(), &Inputs::of([x]));
    (best.key, locate::<T>(simd, x, best))
}

#[inline(always)]
fn locate<T: Scalar>(simd: Simd, x: Rows, best: Best) -> usize {
    let leaf = Inputs::<T, 1>::of([x]).leaf(best.leaf);
    leaf.start + simd.run(Search { key: best.key, leaf: &leaf })
}

/// Orders elements as iamax ranks them: by magnitude, with every NaN equal and on top.
#[inline(always)]
pub(super) fn key<R: Real>(parts: &[R]) -> u64 {
    let bits = |value: R| value.abs().bits().into() as u64;
    let infinity = bits(R::infinity());
    let &[re, im] = parts else { return bits(parts[0]).min(infinity + 1) };
    let sum = bits(re.abs() + im.abs());
    // Halve, then double in the exponent field, which has room to spare in the sign bit.
    let (half, doubling) = ((R::one() + R::one()).recip(), 1 << R::MANTISSA_BITS);
    let overflowed = bits(re.abs() * half + im.abs() * half).min(infinity + 1) + doubling;
    if sum < infinity { sum } else { overflowed }
}

#[derive(Clone, Copy, Default)]
struct Best {
    /// A finite magnitude's is its bits.
    key: u64,
    /// The first that has the key.
    leaf: usize,
}

/// Of parts without signs. Both lanes of a complex pair get the pair's.
#[inline(always)]
fn magnitudes<T: Scalar, S: pulp::Simd>(x: Vector<T::Real, S>) -> Vector<T::Real, S> {
    if T::IS_COMPLEX { x + x.swap_pairs() } else { x }
}

#[inline(always)]
fn key_at<T: Scalar>(x: Strided<T>, place: usize) -> u64 {
    // SAFETY: the vector is checked, and callers stay within it.
    key(&unsafe { x.skip(place).first.read() }.parts()[..T::PARTS])
}

#[derive(Clone, Copy)]
struct GreatestKey<R> {
    /// Hidden from the compiler: where it knows that signs are clear, it turns signed comparisons into
    /// unsigned ones, which take AVX2 three instructions.
    sign: R,
}

impl<R: Real> GreatestKey<R> {
    #[inline(always)]
    fn new() -> Self {
        Self { sign: black_box(R::neg_zero()) }
    }
}

impl<T: Scalar> Reduction<T, 1> for GreatestKey<T::Real> {
    type Lane = T::Real;
    type Partial = Best;

    #[inline(always)]
    fn step<S: pulp::Simd>(
        self,
        maxima: Vector<T::Real, S>,
        [x]: [Vector<T::Real, S>; 1],
    ) -> Vector<T::Real, S> {
        maxima.max_magnitude(magnitudes::<T, S>(x.clear_signs(Vector::splat(x.isa(), self.sign))))
    }

    #[inline(always)]
    fn finish<S: pulp::Simd>(self, maxima: &Lanes<T, T::Real, S>, leaf: Inputs<T, 1>) -> Best {
        let maxima = maxima.fold(
            #[inline(always)]
            |_, left, right| left.max_magnitude(right),
        );
        let key = match maxima.exceeds_in_bits(Vector::splat(maxima.isa(), T::Real::max_value())).any() {
            true => greatest_key(leaf.vectors[0], leaf.len),
            false => maxima.greatest_lane().bits().into() as u64,
        };
        Best { key, leaf: leaf.start / Inputs::<T, 1>::LEAF_LEN }
    }

    fn combine(left: Best, right: Best) -> Best {
        if right.key > left.key { right } else { left }
    }
}

#[inline(never)]
fn greatest_key<T: Scalar>(x: Strided<T>, len: usize) -> u64 {
    (0..len).map(|place| key_at(x, place)).fold(0, u64::max)
}

/// Finds the first place of a key in a leaf that has it.
struct Search<'a, T: Scalar> {
    key: u64,
    leaf: &'a Inputs<T, 1>,
}

impl<T: Scalar> pulp::WithSimd for Search<'_, T> {
    type Output = usize;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, isa: S) -> usize {
        let (Self { key, leaf }, width) = (self, Vector::<T::Real, S>::LEN / T::PARTS);
        let (x, wanted, mut first) = (leaf.vectors[0], Vector::splat(isa, T::Real::from_low_bits(key)), 0);
        let at = std::convert::identity(
            // SAFETY: the leaf is checked, and has a whole register wherever one is read.
            #[inline(always)]
            |x: Strided<T>, first| magnitudes::<T, S>(unsafe { x.skip(first).load(isa) }.abs()),
        );
        // Registers are passed over four at a time, and then singly.
        if key < T::Real::infinity().bits().into() as u64 {
            while x.increment == 1 && first + 4 * width <= leaf.len {
                let near = at(x, first).max(at(x, first + width));
                if near.max(at(x, first + 2 * width).max(at(x, first + 3 * width))).equals(wanted).any() {
                    break;
                }
                first += 4 * width;
            }
            while first + width <= leaf.len && !at(x, first).equals(wanted).any() {
                first += width;
            }
        }
        // There is none only if the caller changes the vector during the call.
        (first..leaf.len).find(|&place| key_at(x, place) == key).unwrap_or(0)
    }
}
