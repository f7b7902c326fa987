//! Arithmetic on one element of each dtype, with NumPy's meaning. `kernels/tensor/element.cl` agrees.

use crate::scalar::Real;
use half::f16;
use num_complex::Complex;
use num_traits::NumCast;

/// Any non-zero byte is true.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Bool(u8);

impl Bool {
    #[inline(always)]
    pub fn new(value: bool) -> Self {
        Self(value.into())
    }

    #[inline(always)]
    pub fn get(self) -> bool {
        self.0 != 0
    }
}

/// Holds any element exactly. Conversions go through it, and the compiler removes it.
#[derive(Clone, Copy)]
pub enum Wide {
    Signed(i64),
    Unsigned(u64),
    Inexact(f64, f64),
}

pub trait Element: Copy + Send + Sync + 'static {
    /// What sums and products are accumulated in.
    type Total: Element;
    /// Whether its loops are compiled for every SIMD level, which takes time to build.
    const IS_TUNED: bool = false;
    const IS_INEXACT: bool = false;

    fn widen(self) -> Wide;
    fn narrow(wide: Wide) -> Self;
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn negated(self) -> Self;
    fn equals(self, other: Self) -> bool;

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }

    #[inline(always)]
    fn times_plus(self, factor: Self, addend: Self) -> Self {
        self.times(factor).plus(addend)
    }

    #[inline(always)]
    fn to<T: Element>(self) -> T {
        T::narrow(self.widen())
    }
}

pub trait Ordered: Element {
    /// What minima and maxima are accumulated in.
    type Extreme: Ordered;
    const LOWEST: Self;
    const HIGHEST: Self;

    fn less(self, other: Self) -> bool;
    fn magnitude(self) -> Self;

    #[inline(always)]
    fn is_nan(self) -> bool {
        !self.equals(self)
    }

    /// The greater if `MAX`, or else the lesser. NaN wins.
    #[inline(always)]
    fn extreme<const MAX: bool>(self, other: Self) -> Self {
        let other_wins = if MAX { self.less(other) } else { other.less(self) };
        if other_wins | other.is_nan() { other } else { self }
    }
}

pub trait Inexact: Element {
    fn over(self, divisor: Self) -> Self;
    fn root(self) -> Self;
}

/// Methods of two elements, or of one, that are always inlined.
macro_rules! methods {
    ($(fn $name:ident($($parameter:tt)*) -> $result:ty $body:block)*) => {
        $(#[inline(always)] fn $name($($parameter)*) -> $result $body)*
    };
}

impl Element for Bool {
    type Total = i64;
    methods! {
        fn widen(self) -> Wide { Wide::Signed(self.get().into()) }
        fn narrow(wide: Wide) -> Self {
            Self::new(match wide {
                Wide::Signed(value) => value != 0,
                Wide::Unsigned(value) => value != 0,
                Wide::Inexact(re, im) => (re != 0.0) | (im != 0.0),
            })
        }
        fn plus(self, other: Self) -> Self { Self::new(self.get() | other.get()) }
        fn times(self, other: Self) -> Self { Self::new(self.get() & other.get()) }
        fn negated(self) -> Self { self }
        fn equals(self, other: Self) -> bool { self.get() == other.get() }
    }
}

impl Ordered for Bool {
    type Extreme = Self;
    const LOWEST: Self = Self(0);
    const HIGHEST: Self = Self(1);
    methods! {
        fn less(self, other: Self) -> bool { !self.get() & other.get() }
        fn magnitude(self) -> Self { Self::new(self.get()) }
    }

    #[inline(always)]
    fn extreme<const MAX: bool>(self, other: Self) -> Self {
        if MAX { self.plus(other) } else { self.times(other) }
    }
}

macro_rules! cast_from {
    ($wide:expr) => {
        match $wide {
            Wide::Signed(value) => value as _,
            Wide::Unsigned(value) => value as _,
            Wide::Inexact(re, _) => re as _,
        }
    };
}

macro_rules! integers {
    ($variant:ident: $($type:ty)*) => {$(
        impl Element for $type {
            type Total = i64;
            methods! {
                fn widen(self) -> Wide { Wide::$variant(self.into()) }
                fn narrow(wide: Wide) -> Self { cast_from!(wide) }
                fn plus(self, other: Self) -> Self { self.wrapping_add(other) }
                fn times(self, other: Self) -> Self { self.wrapping_mul(other) }
                fn negated(self) -> Self { self.wrapping_neg() }
                fn equals(self, other: Self) -> bool { self == other }
            }
        }

        impl Ordered for $type {
            type Extreme = Self;
            const LOWEST: Self = Self::MIN;
            const HIGHEST: Self = Self::MAX;
            methods! {
                fn less(self, other: Self) -> bool { self < other }
                fn magnitude(self) -> Self { self.abs_diff(0) as Self }
            }

            #[inline(always)]
            fn extreme<const MAX: bool>(self, other: Self) -> Self {
                if MAX { self.max(other) } else { self.min(other) }
            }
        }
    )*};
}

integers!(Signed: i8 i16 i32 i64);
integers!(Unsigned: u8 u16 u32 u64);

macro_rules! floats {
    ($($type:ty)*) => {$(
        impl Element for $type {
            type Total = Self;
            const IS_TUNED: bool = true;
            const IS_INEXACT: bool = true;
            methods! {
                fn widen(self) -> Wide { Wide::Inexact(self.into(), 0.0) }
                fn narrow(wide: Wide) -> Self { cast_from!(wide) }
                fn plus(self, other: Self) -> Self { self + other }
                fn times(self, other: Self) -> Self { self * other }
                fn negated(self) -> Self { -self }
                fn equals(self, other: Self) -> bool { self == other }
                fn times_plus(self, factor: Self, addend: Self) -> Self { self.mul_add(factor, addend) }
            }
        }

        impl Ordered for $type {
            type Extreme = Self;
            const LOWEST: Self = Self::NEG_INFINITY;
            const HIGHEST: Self = Self::INFINITY;
            methods! {
                fn less(self, other: Self) -> bool { self < other }
                fn magnitude(self) -> Self { self.abs() }
            }

            /// A plain choice would make a running extreme a masked store, which is slow on AMD's cores.
            #[inline(always)]
            fn extreme<const MAX: bool>(self, other: Self) -> Self {
                let other_wins = if MAX { self < other } else { other < self };
                let of_numbers = if other_wins { other } else { self };
                if other.is_nan() { other + other } else { of_numbers }
            }
        }

        impl Inexact for $type {
            methods! {
                fn over(self, divisor: Self) -> Self { self / divisor }
                fn root(self) -> Self { self.sqrt() }
            }
        }
    )*};
}

floats!(f32 f64);

impl Element for f16 {
    type Total = f32;
    const IS_INEXACT: bool = true;
    methods! {
        fn widen(self) -> Wide { self.to_f32().widen() }
        fn narrow(wide: Wide) -> Self { Self::from_f32(rounded_to_odd(f64::narrow(wide))) }
        fn plus(self, other: Self) -> Self { self + other }
        fn times(self, other: Self) -> Self { self * other }
        fn negated(self) -> Self { -self }
        fn equals(self, other: Self) -> bool { self == other }
        fn times_plus(self, factor: Self, addend: Self) -> Self {
            Self::from_f32(self.to_f32() * factor.to_f32() + addend.to_f32())
        }
    }
}

/// A float that rounds to the same half as the double does.
#[inline(always)]
fn rounded_to_odd(value: f64) -> f32 {
    let nearest = value as f32;
    let (kept, wanted) = (f64::abs(nearest.into()), value.abs());
    f32::from_bits((nearest.to_bits() - (kept > wanted) as u32) | (kept != wanted) as u32)
}

impl Ordered for f16 {
    type Extreme = f32;
    const LOWEST: Self = Self::NEG_INFINITY;
    const HIGHEST: Self = Self::INFINITY;
    methods! {
        fn less(self, other: Self) -> bool { self < other }
        fn magnitude(self) -> Self { self.copysign(Self::ONE) }
    }
}

impl Inexact for f16 {
    methods! {
        fn over(self, divisor: Self) -> Self { self / divisor }
        fn root(self) -> Self { Self::from_f32(self.to_f32().sqrt()) }
    }
}

impl<R: Real + Element> Element for Complex<R> {
    type Total = Self;
    const IS_INEXACT: bool = true;
    methods! {
        fn widen(self) -> Wide { Wide::Inexact(self.re.to(), self.im.to()) }
        fn narrow(wide: Wide) -> Self {
            Self::new(R::narrow(wide), if let Wide::Inexact(_, im) = wide { im.to() } else { R::zero() })
        }
        fn plus(self, other: Self) -> Self { self + other }
        fn times(self, other: Self) -> Self { self * other }
        fn negated(self) -> Self { -self }
        fn equals(self, other: Self) -> bool { self == other }
    }
}

impl<R: Real + Element> Inexact for Complex<R> {
    /// Smith's method, which does not square the divisor.
    fn over(self, Self { re, im }: Self) -> Self {
        if re.is_zero() && im.is_zero() {
            Self::new(self.re / re.abs(), self.im / re.abs())
        } else if re.abs() >= im.abs() {
            let ratio = im / re;
            Self::new(self.re + self.im * ratio, self.im - self.re * ratio).unscale(re + im * ratio)
        } else {
            let ratio = re / im;
            Self::new(self.re * ratio + self.im, self.im * ratio - self.re).unscale(im + re * ratio)
        }
    }

    fn root(self) -> Self {
        let Self { re, im } = self;
        let number = |value: f64| <R as NumCast>::from(value).expect("floats convert");
        if im.is_infinite() || re.is_zero() && im.is_zero() {
            return Self::new(im.abs(), im);
        }
        // The scale's square keeps the modulus clear of overflow and of the subnormals.
        let scale = number(if re.abs().max(im.abs()) > R::one() { 0.5 } else { (1 << 30) as f64 });
        let (x, y) = (re * scale * scale, im * scale * scale);
        let larger = ((x.abs() + x.hypot(y)) * number(0.5)).sqrt() / scale;
        let smaller = im.abs() / larger * number(0.5);
        if re < R::zero() {
            Self::new(smaller, larger.copysign(im))
        } else {
            Self::new(larger, smaller.copysign(im))
        }
    }
}

/// Evaluates the body with `$T` as the dtype's Rust type, which must be in the named set.
macro_rules! with_type {
    (any $($rest:tt)*) => { with_type!([bool integers floats complex] $($rest)*) };
    (ordered $($rest:tt)*) => { with_type!([bool integers floats] $($rest)*) };
    (inexact $($rest:tt)*) => { with_type!([floats complex] $($rest)*) };
    ([$($set:ident)*] $dtype:expr, $T:ident => $body:expr) => {'found: {
        $(with_type!(@$set 'found $dtype, $T, $body);)*
        unreachable!("{} was not refused", $dtype)
    }};
    (@bool $($rest:tt)*) => { with_type!(@each Bool [$crate::backend::native::tensor::element::Bool] $($rest)*) };
    (@integers $($rest:tt)*) => {
        with_type!(@each Signed [i8, i16, i32, i64] $($rest)*);
        with_type!(@unsigned $($rest)*)
    };
    (@unsigned $($rest:tt)*) => { with_type!(@each Unsigned [u8, u16, u32, u64] $($rest)*) };
    (@floats $($rest:tt)*) => { with_type!(@each Float [half::f16, f32, f64] $($rest)*) };
    (@complex $($rest:tt)*) => { with_type!(@each Complex [num_complex::Complex32, num_complex::Complex64] $($rest)*) };
    (@each $kind:ident [$($type:ty),*] $found:lifetime $dtype:expr, $T:ident, $body:expr) => {$(
        if $dtype == ($crate::dtype::Dtype { kind: $crate::dtype::Kind::$kind, size: size_of::<$type>() }) {
            type $T = $type;
            break $found ($body);
        }
    )*};
}
pub(super) use with_type;
