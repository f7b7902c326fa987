//! Comparing vectors, and choosing between them lane by lane.

use super::Vector;
use crate::scalar::Real;
use pulp::Simd;
use pulp::bytemuck::{Zeroable, bytes_of, cast};
use std::marker::PhantomData;

/// Only the field of the real type is used.
#[derive(Clone, Copy)]
pub struct Mask<R, S: Simd> {
    single: S::m32s,
    double: S::m64s,
    real: PhantomData<R>,
}

macro_rules! compare {
    ($single:ident, $double:ident, $left:expr, $right:expr) => {{
        let mut mask = Mask { single: Zeroable::zeroed(), double: Zeroable::zeroed(), real: PhantomData };
        if R::IS_DOUBLE {
            mask.double = $left.isa.$double(cast($left.raw), cast($right.raw));
        } else {
            mask.single = $left.isa.$single(cast($left.raw), cast($right.raw));
        }
        mask
    }};
}

impl<R: Real, S: Simd> Vector<R, S> {
    #[inline(always)]
    pub fn equals(self, other: Self) -> Mask<R, S> {
        compare!(equal_f32s, equal_f64s, self, other)
    }

    #[inline(always)]
    pub fn exceeds(self, other: Self) -> Mask<R, S> {
        compare!(greater_than_f32s, greater_than_f64s, self, other)
    }

    /// As signed integers, which puts a NaN without a sign above every number.
    #[inline(always)]
    pub fn exceeds_in_bits(self, other: Self) -> Mask<R, S> {
        compare!(greater_than_i32s, greater_than_i64s, self, other)
    }
}

impl<R: Real, S: Simd> Mask<R, S> {
    /// A constant, for a constant lane.
    #[inline(always)]
    pub fn of_lane(isa: S, lane: usize) -> Self {
        let marked = Vector::from_fn(isa, |index| if index == lane { R::one() } else { R::zero() });
        marked.exceeds_in_bits(Vector::splat(isa, R::zero()))
    }

    #[inline(always)]
    pub fn select(self, chosen: Vector<R, S>, otherwise: Vector<R, S>) -> Vector<R, S> {
        let raw = if R::IS_DOUBLE {
            cast(chosen.isa.select_u64s(self.double, cast(chosen.raw), cast(otherwise.raw)))
        } else {
            chosen.isa.select_u32s(self.single, chosen.raw, otherwise.raw)
        };
        Vector { raw, ..chosen }
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        let bytes = if R::IS_DOUBLE { bytes_of(&self.double) } else { bytes_of(&self.single) };
        #[cfg(target_arch = "x86_64")]
        if const { size_of::<S::m32s>() == 32 } {
            // SAFETY: only AVX2 has masks of this size. A comparison of bytes would go through the stack.
            return unsafe {
                std::arch::x86_64::_mm256_movemask_epi8(pulp::bytemuck::pod_read_unaligned(bytes)) != 0
            };
        }
        bytes != &[0; 64][..bytes.len()]
    }
}
