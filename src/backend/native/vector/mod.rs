//! One SIMD register of either real type, so that a routine has a single body for every level.

mod mask;
mod shuffle;

pub use mask::Mask;

use crate::scalar::Real;
use num_traits::NumCast;
use pulp::Simd;
use pulp::bytemuck::cast;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m256i, __m512i};
use std::marker::PhantomData;
use std::ops::{Add, Div, Mul, Neg, Range, Sub};

/// Of the widest register and the narrowest real.
pub const MAX_LEN: usize = 16;

/// Runs an `#[inline(always)]` closure, compiled for `isa`. Without the `FnOnce` bound it would be called
/// through a shim, which is not inlined if it is large, and every instruction would become a call.
#[inline(always)]
pub fn vectorize<S: Simd, R>(isa: S, work: impl FnOnce() -> R) -> R {
    isa.vectorize(work)
}

/// `vectorize`, for an expression.
macro_rules! vectorized {
    ($isa:expr, $work:expr $(,)?) => {
        $crate::backend::native::vector::vectorize(
            $isa,
            #[inline(always)]
            move || $work,
        )
    };
}
pub(super) use vectorized;

#[derive(Clone, Copy)]
pub struct Vector<R, S: Simd> {
    isa: S,
    raw: S::u32s,
    real: PhantomData<R>,
}

/// Applies the method for this vector's real type.
macro_rules! lanewise {
    ($single:ident, $double:ident, $first:expr $(, $rest:expr)*) => {{
        let isa = $first.isa;
        let raw = if R::IS_DOUBLE {
            cast(isa.$double(cast($first.raw) $(, cast($rest.raw))*))
        } else {
            cast(isa.$single(cast($first.raw) $(, cast($rest.raw))*))
        };
        Self { isa, raw, real: PhantomData }
    }};
}

impl<R: Real, S: Simd> Vector<R, S> {
    pub const LEN: usize = size_of::<S::u32s>() / size_of::<R>();

    #[inline(always)]
    pub fn from_fn(isa: S, lane: impl Fn(usize) -> R) -> Self {
        let mut lanes = [R::zero(); MAX_LEN];
        for (index, value) in lanes[..Self::LEN].iter_mut().enumerate() {
            *value = lane(index);
        }
        // SAFETY: the array is at least a register long.
        unsafe { Self::load(isa, lanes.as_ptr()) }
    }

    #[inline(always)]
    pub fn splat(isa: S, value: R) -> Self {
        Self::from_fn(isa, |_| value)
    }

    /// `LEN` reals, at any alignment.
    #[inline(always)]
    pub unsafe fn load(isa: S, from: *const R) -> Self {
        // SAFETY: the caller's promise.
        let raw = unsafe {
            // As a register's type: the compiler copies a plain struct through the stack.
            match size_of::<S::u32s>() {
                #[cfg(target_arch = "x86_64")]
                64 => cast(from.cast::<__m512i>().read_unaligned()),
                #[cfg(target_arch = "x86_64")]
                32 => cast(from.cast::<__m256i>().read_unaligned()),
                _ => from.cast::<S::u32s>().read_unaligned(),
            }
        };
        Self { isa, raw, real: PhantomData }
    }

    /// `LEN` reals of this type, or of a narrower one.
    #[inline(always)]
    pub unsafe fn load_widened<From: Real>(isa: S, from: *const From) -> Self {
        // SAFETY: the caller's promise.
        unsafe {
            if From::IS_DOUBLE == R::IS_DOUBLE {
                return Self::load(isa, from.cast());
            }
            Self::from_fn(isa, |lane| <R as NumCast>::from(*from.add(lane)).expect("floats convert"))
        }
    }

    #[inline(always)]
    pub unsafe fn store(self, to: *mut R) {
        // SAFETY: the caller's promise.
        unsafe { to.cast::<S::u32s>().write_unaligned(self.raw) };
    }

    /// To an aligned address. Where this vector is a blend with what is there, the compiler would turn
    /// a plain store into a masked one, which takes AMD's cores before Zen 4 ten times as long.
    #[inline(always)]
    pub unsafe fn store_whole(self, to: *mut R) {
        // SAFETY: the caller's promise.
        unsafe {
            #[cfg(target_arch = "x86_64")]
            if size_of::<S::u32s>() == 32 {
                return to.cast::<__m256i>().write_volatile(cast(self.raw));
            }
            self.store(to);
        }
    }

    /// Reads only these lanes' reals, and leaves the other lanes zero.
    #[inline(always)]
    pub unsafe fn load_lanes(isa: S, from: *const R, lanes: Range<usize>) -> Self {
        // SAFETY: the caller's promise.
        let raw = unsafe { isa.mask_load_ptr_u32s(Self::words_of(isa, lanes), from.cast()) };
        Self { isa, raw, real: PhantomData }
    }

    /// As `load_lanes` from lane 0, by a masked load and not a call, for inner loops.
    #[inline(always)]
    pub unsafe fn load_first(isa: S, from: *const R, count: usize) -> Self {
        let mask = pulp::MemMask::new(Self::words_of(isa, 0..count).mask());
        // SAFETY: the caller's promise.
        Self { isa, raw: unsafe { isa.mask_load_ptr_u32s(mask, from.cast()) }, real: PhantomData }
    }

    #[inline(always)]
    pub unsafe fn store_lanes(self, to: *mut R, lanes: Range<usize>) {
        // SAFETY: the caller's promise.
        unsafe { self.isa.mask_store_ptr_u32s(Self::words_of(self.isa, lanes), to.cast(), self.raw) };
    }

    #[inline(always)]
    fn words_of(isa: S, lanes: Range<usize>) -> pulp::MemMask<S::m32s> {
        let words = size_of::<R>() / size_of::<u32>();
        isa.mask_between_m32s((lanes.start * words) as u32, (lanes.end * words) as u32)
    }

    /// The first `LEN` are the vector's.
    #[inline(always)]
    pub fn lanes(self) -> [R; MAX_LEN] {
        let mut lanes = [R::zero(); MAX_LEN];
        // SAFETY: the array is at least a register long.
        unsafe { self.store(lanes.as_mut_ptr()) };
        lanes
    }

    #[inline(always)]
    pub fn isa(self) -> S {
        self.isa
    }

    /// Fused at every level.
    #[inline(always)]
    pub fn mul_add(self, factor: Self, addend: Self) -> Self {
        lanewise!(mul_add_f32s, mul_add_f64s, self, factor, addend)
    }

    /// `self - first * second`, fused at every level.
    #[inline(always)]
    pub fn minus_product(self, first: Self, second: Self) -> Self {
        lanewise!(negate_mul_add_f32s, negate_mul_add_f64s, first, second, self)
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        lanewise!(sqrt_f32s, sqrt_f64s, self)
    }

    /// Either, if one is NaN.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        lanewise!(max_f32s, max_f64s, self, other)
    }

    /// The power of two that brings a normal number between 2 and 4 in magnitude.
    #[inline(always)]
    pub fn normaliser(self) -> Self {
        let (isa, exponent_field) = (self.isa, Self::splat(self.isa, R::infinity()).raw);
        Self { raw: isa.and_u32s(isa.not_u32s(self.raw), exponent_field), ..self }
    }

    /// No lane may be NaN.
    #[inline(always)]
    pub fn greatest_lane(self) -> R {
        let greatest = if R::IS_DOUBLE {
            <R as NumCast>::from(self.isa.reduce_max_f64s(cast(self.raw)))
        } else {
            <R as NumCast>::from(self.isa.reduce_max_f32s(cast(self.raw)))
        };
        greatest.expect("floats convert")
    }

    #[inline(always)]
    pub fn sum_of_lanes(self) -> R {
        let sum = if const { R::IS_DOUBLE } {
            <R as NumCast>::from(self.isa.reduce_sum_f64s(cast(self.raw)))
        } else {
            <R as NumCast>::from(self.isa.reduce_sum_f32s(cast(self.raw)))
        };
        sum.expect("floats convert")
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        lanewise!(abs_f32s, abs_f64s, self)
    }

    /// The greater of two vectors without signs, with NaN on top.
    #[inline(always)]
    pub fn max_magnitude(self, other: Self) -> Self {
        if R::IS_DOUBLE {
            return other.exceeds_in_bits(self).select(other, self);
        }
        Self { raw: self.isa.max_u32s(self.raw, other.raw), ..self }
    }

    /// `abs`, given a vector of negative zeros.
    #[inline(always)]
    pub fn clear_signs(self, signs: Self) -> Self {
        Self { raw: self.isa.and_u32s(self.raw, self.isa.not_u32s(signs.raw)), ..self }
    }

    /// Negates the lanes in which `signs`, a vector of zeros, is negative.
    #[inline(always)]
    pub fn flip_signs(self, signs: Self) -> Self {
        Self { raw: self.isa.xor_u32s(self.raw, signs.raw), ..self }
    }

    /// Exchanges each even lane with the next.
    #[inline(always)]
    pub fn swap_pairs(self) -> Self {
        lanewise!(swap_re_im_c32s, swap_re_im_c64s, self)
    }

    /// The even lanes of `self`, and the odd lanes of `other`.
    #[inline(always)]
    pub fn with_odd_lanes_of(self, other: Self) -> Self {
        let (isa, evens) =
            (self.isa, Self::from_fn(self.isa, |lane| if lane % 2 == 0 { R::one() } else { R::zero() }));
        let raw = if R::IS_DOUBLE {
            let is_even = isa.greater_than_i64s(cast(evens.raw), isa.splat_i64s(0));
            cast(isa.select_u64s(is_even, cast(self.raw), cast(other.raw)))
        } else {
            isa.select_u32s(isa.greater_than_i32s(cast(evens.raw), isa.splat_i32s(0)), self.raw, other.raw)
        };
        Self { raw, ..self }
    }
}

impl<R: Real, S: Simd> Add for Vector<R, S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        lanewise!(add_f32s, add_f64s, self, other)
    }
}

impl<R: Real, S: Simd> Sub for Vector<R, S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        lanewise!(sub_f32s, sub_f64s, self, other)
    }
}

impl<R: Real, S: Simd> Mul for Vector<R, S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        lanewise!(mul_f32s, mul_f64s, self, other)
    }
}

impl<R: Real, S: Simd> Div for Vector<R, S> {
    type Output = Self;

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        lanewise!(div_f32s, div_f64s, self, other)
    }
}

impl<R: Real, S: Simd> Neg for Vector<R, S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        lanewise!(neg_f32s, neg_f64s, self)
    }
}
