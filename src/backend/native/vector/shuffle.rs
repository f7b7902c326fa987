//! Moving reals between the lanes of vectors.

use super::{MAX_LEN, Vector};
use crate::scalar::{Real, Scalar};
use pulp::Simd;
use pulp::bytemuck::{cast_slice, cast_slice_mut};

/// For each 32-bit word of a result, its place among the words of two vectors.
type Sources = [i32; MAX_LEN];

#[derive(Clone, Copy)]
enum Pattern {
    /// Every second block of this many lanes, from the two vectors in turn.
    Blocks(usize),
    Unzip,
    Zip,
}

impl<R: Real, S: Simd> Vector<R, S> {
    /// Each pattern makes two results of two vectors.
    const fn sources(pattern: Pattern) -> [Sources; 2] {
        let (words, mut sources, mut at) = (size_of::<R>() / size_of::<i32>(), [[0; MAX_LEN]; 2], 0);
        while at < 2 * Self::LEN * words {
            let (result, lane, word) = (at / words / Self::LEN, at / words % Self::LEN, at % words);
            let source = match pattern {
                Pattern::Blocks(len) => (lane & !len) + result * len + lane / len % 2 * Self::LEN,
                Pattern::Unzip => 2 * lane + result,
                Pattern::Zip => (result * Self::LEN + lane) / 2 + lane % 2 * Self::LEN,
            };
            sources[result][lane * words + word] = (source * words + word) as i32;
            at += 1;
        }
        sources
    }

    /// The compiler reduces this to the best instructions for constant `sources`.
    #[inline(always)]
    fn pick(self, other: Self, sources: Sources) -> Self {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: only AVX-512 and AVX2 have registers of these sizes.
        unsafe {
            use pulp::bytemuck::cast;
            use std::arch::x86_64::*;
            if const { size_of::<S::u32s>() == 64 } {
                let picked = _mm512_permutex2var_epi32(cast(self.raw), cast(sources), cast(other.raw));
                return Self { raw: cast(picked), ..self };
            }
            if const { size_of::<S::u32s>() == 32 } {
                let [sources, _]: [__m256i; 2] = cast(sources);
                let is_others = _mm256_cmpgt_epi32(sources, _mm256_set1_epi32(7));
                let ours = _mm256_permutevar8x32_ps(cast(self.raw), sources);
                let theirs = _mm256_permutevar8x32_ps(cast(other.raw), sources);
                return Self { raw: cast(_mm256_blendv_ps(ours, theirs, cast(is_others))), ..self };
            }
        }
        let (both, mut picked) = ([self.raw, other.raw], [self.raw]);
        for (word, source) in cast_slice_mut::<_, u32>(&mut picked).iter_mut().zip(sources) {
            *word = cast_slice(&both)[source as usize];
        }
        Self { raw: picked[0], ..self }
    }

    #[inline(always)]
    fn shuffle(self, other: Self, [first, second]: [Sources; 2]) -> (Self, Self) {
        (self.pick(other, first), self.pick(other, second))
    }

    /// The reals from lane `first` on, of two vectors laid end to end.
    #[inline(always)]
    pub fn window(self, other: Self, first: usize) -> Self {
        let first_word = (first * size_of::<R>() / size_of::<i32>()) as i32;
        let mut sources = [first_word; MAX_LEN];
        for (source, word) in sources.iter_mut().zip(0..) {
            *source += word;
        }
        self.pick(other, sources)
    }

    /// The even reals and the odd reals of two vectors laid end to end.
    #[inline(always)]
    pub fn unzip(self, other: Self) -> (Self, Self) {
        self.shuffle(other, const { Self::sources(Pattern::Unzip) })
    }

    /// Undoes `unzip`.
    #[inline(always)]
    pub fn zip(self, other: Self) -> (Self, Self) {
        self.shuffle(other, const { Self::sources(Pattern::Zip) })
    }

    /// Adds each even block of lanes to the next. The sums of the two vectors take turns in the result,
    /// which is `self` if it has one block at most.
    #[inline(always)]
    pub fn add_blocks<const BLOCK: usize>(self, other: Self) -> Self {
        if const { BLOCK >= Self::LEN } {
            return self;
        }
        let (even, odd) = self.shuffle(other, const { Self::sources(Pattern::Blocks(BLOCK)) });
        even + odd
    }

    /// Of the square that the first `LEN` vectors make.
    #[inline(always)]
    pub fn transpose(square: &mut [Self; MAX_LEN]) {
        Self::transpose_elements::<R>(square);
    }

    /// Of a square of `T`, whose parts are interleaved.
    #[inline(always)]
    pub fn transpose_elements<T: Scalar>(square: &mut [Self; MAX_LEN]) {
        Self::exchange_blocks::<T, 1>(square);
        Self::exchange_blocks::<T, 2>(square);
        Self::exchange_blocks::<T, 4>(square);
        Self::exchange_blocks::<T, 8>(square);
    }

    #[inline(always)]
    fn exchange_blocks<T: Scalar, const BLOCK: usize>(square: &mut [Self; MAX_LEN]) {
        if const { T::PARTS <= BLOCK && BLOCK < Self::LEN } {
            let apart = BLOCK / T::PARTS;
            for pair in 0..Self::LEN / T::PARTS / 2 {
                let row = pair / apart * 2 * apart + pair % apart;
                (square[row], square[row + apart]) =
                    square[row].shuffle(square[row + apart], const { Self::sources(Pattern::Blocks(BLOCK)) });
            }
        }
    }
}
