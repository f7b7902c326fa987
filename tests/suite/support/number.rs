use num_complex::Complex;
use num_traits::Float;
use std::fmt::Debug;

pub type C32 = Complex<f32>;
pub type C64 = Complex<f64>;

pub trait Number: Copy + Debug + PartialEq + Send + Sync + 'static {
    type Real: Real;
    const PARTS: usize;
    const IS_DOUBLE: bool = size_of::<Self::Real>() == 8;
    const LETTER: char = [['s', 'd'], ['c', 'z']][Self::PARTS - 1][Self::IS_DOUBLE as usize];
    /// LAPACK's: the unit roundoff.
    const EPSILON: f64 = if Self::IS_DOUBLE { f64::EPSILON / 2.0 } else { f32::EPSILON as f64 / 2.0 };

    /// A real drops the imaginary part.
    fn new(re: f64, im: f64) -> Self;

    fn reals(values: &[Self]) -> &[Self::Real] {
        unsafe { std::slice::from_raw_parts(values.as_ptr().cast(), values.len() * Self::PARTS) }
    }

    fn wide(self) -> C64 {
        let values = [self];
        let parts = Self::reals(&values);
        C64::new(parts[0].into(), parts.get(1).map_or(0.0, |&im| im.into()))
    }
}

pub trait Real: Number<Real = Self> + Float + Into<f64> {}

impl Real for f32 {}
impl Real for f64 {}

impl Number for f32 {
    type Real = f32;
    const PARTS: usize = 1;

    fn new(re: f64, _: f64) -> Self {
        re as f32
    }
}

impl Number for f64 {
    type Real = f64;
    const PARTS: usize = 1;

    fn new(re: f64, _: f64) -> Self {
        re
    }
}

impl<R: Real> Number for Complex<R> {
    type Real = R;
    const PARTS: usize = 2;

    fn new(re: f64, im: f64) -> Self {
        Complex { re: R::new(re, 0.0), im: R::new(im, 0.0) }
    }
}

pub fn narrow<T: Number>(value: C64) -> T {
    T::new(value.re, value.im)
}

/// Parts are uniform between -1 and 1.
pub fn random_vec<T: Number>(rng: &mut fastrand::Rng, len: usize) -> Vec<T> {
    (0..len).map(|_| T::new(2.0 * rng.f64() - 1.0, 2.0 * rng.f64() - 1.0)).collect()
}
