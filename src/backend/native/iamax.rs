//! iamax: one pass finds the first leaf with the greatest key, and only that leaf is searched.

use super::leaf_tree::{Leaf, reduce, with_leaf};
use crate::backend::LEAF_BYTES;
use crate::runtime::Rows;
use crate::runtime::simd::Simd;
use crate::scalar::{Real, Scalar};
use num_traits::Float;

/// Running maxima: few enough to stay in registers.
const MAXIMA: usize = 32;

pub fn iamax<T: Scalar>(simd: Simd, x: Rows) -> usize {
    let (greatest, leaf_index) = reduce::<T, _, 1>(
        simd,
        [x],
        #[inline(always)]
        |leaf| (greatest_key::<T>(&leaf), leaf.index),
        |left, right| if right.0 > left.0 { right } else { left },
    );
    let within = with_leaf::<T, _, 1>(
        simd,
        &[x],
        leaf_index,
        false,
        #[inline(always)]
        |leaf| position_of::<T>(leaf.reals[0], greatest),
    );
    leaf_index * (LEAF_BYTES / size_of::<T>()) + within
}

/// Orders elements as iamax ranks them: by magnitude, with every NaN equal and on top.
#[inline(always)]
fn key<R: Real>(parts: &[R]) -> u64 {
    let bits = |value: R| value.abs().bits().into() as u64;
    let infinity = bits(R::infinity());
    let &[re, im] = parts else { return bits(parts[0]).min(infinity + 1) };
    let sum = bits(re.abs() + im.abs());
    // Halve, then double in the exponent field, which has room to spare in the sign bit.
    let (half, doubling) = ((R::one() + R::one()).recip(), 1 << R::MANTISSA_BITS);
    let overflowed = bits(re.abs() * half + im.abs() * half).min(infinity + 1) + doubling;
    if sum < infinity { sum } else { overflowed }
}

#[inline(always)]
fn greatest_key<T: Scalar>(leaf: &Leaf<T::Real, 1>) -> u64 {
    // A finite magnitude's bits are its key. Each lane of a complex pair holds the pair's.
    let mut maxima = [<T::Real as Real>::Bits::default(); MAXIMA];
    leaf.for_each_row(
        #[inline(always)]
        |[row]| {
            for block in row.as_chunks::<MAXIMA>().0 {
                for (lane, maximum) in maxima.iter_mut().enumerate() {
                    let own = block[lane].abs();
                    let magnitude = if T::IS_COMPLEX { (own + block[lane ^ 1].abs()).abs() } else { own };
                    *maximum = magnitude.bits().max(*maximum);
                }
            }
        },
    );
    let greatest = maxima.into_iter().fold(Default::default(), Ord::max);
    if greatest < T::Real::infinity().bits() {
        return greatest.into() as u64;
    }
    leaf.reals[0].chunks_exact(T::PARTS).map(key).fold(0, u64::max)
}

/// Tests a block at a time, because a loop that may stop at any element is not vectorised.
#[inline(always)]
fn position_of<T: Scalar>(reals: &[T::Real], wanted: u64) -> usize {
    const BLOCK_ELEMENTS: usize = 64;
    for (index, block) in reals.chunks(BLOCK_ELEMENTS * T::PARTS).enumerate() {
        let matches = || block.chunks_exact(T::PARTS).map(|parts| key(parts) == wanted);
        if matches().fold(false, |any, found| any | found) {
            return index * BLOCK_ELEMENTS + matches().take_while(|found| !found).count();
        }
    }
    // Only if the caller changes the vector during the call.
    0
}
