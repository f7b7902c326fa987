//! The four BLAS scalar types.

use num_complex::Complex;
use num_traits::{Float, One, Zero};

/// A real or complex number, stored as `PARTS` consecutive reals.
pub trait Scalar: Copy + PartialEq + Zero + One + Send + Sync + 'static {
    type Real: Real;
    const PARTS: usize;
    const IS_COMPLEX: bool = Self::PARTS == 2;

    /// A real ignores the imaginary part.
    fn from_parts(parts: [Self::Real; 2]) -> Self;

    /// A real's imaginary part is 0.
    fn parts(self) -> [Self::Real; 2];

    fn from_real(re: Self::Real) -> Self {
        Self::from_parts([re, Zero::zero()])
    }
}

pub trait Real: Scalar<Real = Self> + Float + Default {
    /// The signed integer of the same width. Non-negative floats order as their bits do.
    type Bits: Copy + Ord + Into<i64>;
    const OPENCL_NAME: &'static str;
    const IS_DOUBLE: bool;
    const MANTISSA_BITS: u32;
    /// nrm2 rescales by this power of two when the plain sum of squares overflows, or falls
    /// below `TINY_SQUARES`. It lifts the square of the least subnormal into the normal range,
    /// and keeps a rescaled sum finite whenever the norm is.
    const NORM_SCALE: Self;
    const TINY_SQUARES: Self;

    fn bits(self) -> Self::Bits;
    fn from_low_bits(bits: u64) -> Self;
}

impl Scalar for f32 {
    type Real = f32;
    const PARTS: usize = 1;

    fn from_parts([re, _]: [f32; 2]) -> Self {
        re
    }

    fn parts(self) -> [f32; 2] {
        [self, 0.0]
    }
}

impl Scalar for f64 {
    type Real = f64;
    const PARTS: usize = 1;

    fn from_parts([re, _]: [f64; 2]) -> Self {
        re
    }

    fn parts(self) -> [f64; 2] {
        [self, 0.0]
    }
}

impl<R: Real> Scalar for Complex<R> {
    type Real = R;
    const PARTS: usize = 2;

    fn from_parts([re, im]: [R; 2]) -> Self {
        Self { re, im }
    }

    fn parts(self) -> [R; 2] {
        [self.re, self.im]
    }
}

impl Real for f32 {
    type Bits = i32;
    const OPENCL_NAME: &'static str = "float";
    const IS_DOUBLE: bool = false;
    const MANTISSA_BITS: u32 = 23;
    const NORM_SCALE: f32 = f32::from_bits((127 + 90) << 23);
    const TINY_SQUARES: f32 = f32::from_bits((127 - 60) << 23);

    #[inline(always)]
    fn bits(self) -> i32 {
        self.to_bits() as i32
    }

    #[inline(always)]
    fn from_low_bits(bits: u64) -> f32 {
        f32::from_bits(bits as u32)
    }
}

impl Real for f64 {
    type Bits = i64;
    const OPENCL_NAME: &'static str = "double";
    const IS_DOUBLE: bool = true;
    const MANTISSA_BITS: u32 = 52;
    const NORM_SCALE: f64 = f64::from_bits((1023 + 600) << 52);
    const TINY_SQUARES: f64 = f64::from_bits((1023 - 600) << 52);

    #[inline(always)]
    fn bits(self) -> i64 {
        self.to_bits() as i64
    }

    #[inline(always)]
    fn from_low_bits(bits: u64) -> f64 {
        f64::from_bits(bits)
    }
}
