//! A vector of real or complex numbers. Complex ones keep their two parts in two registers.

use crate::backend::blas::Diagonal;
use crate::backend::native::vector::{MAX_LEN, Mask, Vector};
use crate::scalar::Scalar;
use num_traits::{Float, One, Zero};
use pulp::Simd;

pub type Reals<T, S> = Vector<<T as Scalar>::Real, S>;

#[derive(Clone, Copy)]
pub struct Pack<T: Scalar, S: Simd> {
    pub re: Reals<T, S>,
    /// Meaningless for a real type, and compiled away.
    pub im: Reals<T, S>,
}

impl<T: Scalar, S: Simd> Pack<T, S> {
    pub const LEN: usize = Reals::<T, S>::LEN;
    /// In the workspace, a pack is its real parts and then its imaginary parts.
    pub const REALS: usize = Self::LEN * T::PARTS;

    #[inline(always)]
    pub fn real(re: Reals<T, S>) -> Self {
        Self { re, im: Vector::splat(re.isa(), T::Real::zero()) }
    }

    #[inline(always)]
    pub fn zero(isa: S) -> Self {
        Self::real(Vector::splat(isa, T::Real::zero()))
    }

    #[inline(always)]
    pub fn one(isa: S) -> Self {
        Self::real(Vector::splat(isa, T::Real::one()))
    }

    #[inline(always)]
    pub fn nan(isa: S) -> Self {
        let nan = Vector::splat(isa, T::Real::nan());
        Self { re: nan, im: nan }
    }

    #[inline(always)]
    pub unsafe fn load(isa: S, from: *const T::Real) -> Self {
        // SAFETY: the caller's promise.
        unsafe {
            let re = Vector::load(isa, from);
            if T::IS_COMPLEX {
                Self { re, im: Vector::load(isa, from.add(Self::LEN)) }
            } else {
                Self::real(re)
            }
        }
    }

    #[inline(always)]
    fn splat(isa: S, [re, im]: [T::Real; 2]) -> Self {
        Self { re: Vector::splat(isa, re), im: Vector::splat(isa, im) }
    }

    /// One lane of a stored pack, in every lane.
    #[inline(always)]
    pub unsafe fn broadcast(isa: S, lane: *const T::Real) -> Self {
        // SAFETY: the caller's promise.
        Self::splat(isa, unsafe { Self::read_lane(lane) })
    }

    #[inline(always)]
    pub unsafe fn read_lane(lane: *const T::Real) -> [T::Real; 2] {
        // SAFETY: the caller's promise.
        unsafe { [*lane, if T::IS_COMPLEX { *lane.add(Self::LEN) } else { T::Real::zero() }] }
    }

    #[inline(always)]
    pub unsafe fn write_lane(lane: *mut T::Real, [re, im]: [T::Real; 2]) {
        // SAFETY: the caller's promise.
        unsafe {
            *lane = re;
            if T::IS_COMPLEX {
                *lane.add(Self::LEN) = im;
            }
        }
    }

    #[inline(always)]
    pub unsafe fn store(self, to: *mut T::Real) {
        // SAFETY: the caller's promise.
        unsafe {
            self.re.store(to);
            if T::IS_COMPLEX {
                self.im.store(to.add(Self::LEN));
            }
        }
    }

    /// `store`, for the result of a `select`.
    #[inline(always)]
    pub unsafe fn store_whole(self, to: *mut T::Real) {
        // SAFETY: the caller's promise; the workspace is aligned.
        unsafe {
            self.re.store_whole(to);
            if T::IS_COMPLEX {
                self.im.store_whole(to.add(Self::LEN));
            }
        }
    }

    #[inline(always)]
    pub fn conj(self) -> Self {
        Self { im: -self.im, ..self }
    }

    /// `self - left * right`. The order of a complex product's factors decides its last bit.
    #[inline(always)]
    pub fn minus_product(self, left: Self, right: Self) -> Self {
        let re = self.re.minus_product(left.re, right.re);
        if !T::IS_COMPLEX {
            return Self { re, ..self };
        }
        let im = self.im.minus_product(left.re, right.im);
        Self { re: left.im.mul_add(right.im, re), im: im.minus_product(left.im, right.re) }
    }

    /// `self + conj(left) * right`.
    #[inline(always)]
    pub fn plus_inner_product(self, left: Self, right: Self) -> Self {
        let re = left.re.mul_add(right.re, self.re);
        if const { !T::IS_COMPLEX } {
            return Self { re, ..self };
        }
        let im = left.re.mul_add(right.im, self.im);
        Self { re: left.im.mul_add(right.im, re), im: im.minus_product(left.im, right.re) }
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        let Self { re, im } = self.times_real(other.re);
        if const { !T::IS_COMPLEX } {
            return Self { re, im };
        }
        Self { re: re.minus_product(self.im, other.im), im: self.re.mul_add(other.im, im) }
    }

    #[inline(always)]
    pub fn times_real(self, factor: Reals<T, S>) -> Self {
        Self { re: self.re * factor, im: if const { T::IS_COMPLEX } { self.im * factor } else { self.im } }
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self {
            re: self.re + other.re,
            im: if const { T::IS_COMPLEX } { self.im + other.im } else { self.im },
        }
    }

    /// The greater of |re| and |im|.
    #[inline(always)]
    pub fn greater_part(self) -> Reals<T, S> {
        if const { T::IS_COMPLEX } { self.re.abs().max(self.im.abs()) } else { self.re.abs() }
    }

    #[inline(always)]
    pub fn over_real(self, divisor: Reals<T, S>) -> Self {
        Self { re: self.re / divisor, im: if T::IS_COMPLEX { self.im / divisor } else { self.im } }
    }

    /// |re| + |im|, with no sign even if it is NaN.
    #[inline(always)]
    pub fn magnitude(self) -> Reals<T, S> {
        if T::IS_COMPLEX { (self.re.abs() + self.im.abs()).abs() } else { self.re.abs() }
    }

    #[inline(always)]
    pub fn is_zero(self) -> Mask<T::Real, S> {
        self.magnitude().equals(Self::zero(self.re.isa()).re)
    }

    #[inline(always)]
    pub fn select(mask: Mask<T::Real, S>, chosen: Self, otherwise: Self) -> Self {
        Self { re: mask.select(chosen.re, otherwise.re), im: mask.select(chosen.im, otherwise.im) }
    }

    /// Between `len` packs, `step` reals apart, and `len` adjacent numbers for each lane, which start
    /// `offset` reals after its pointer. If the first two lanes have one pointer, they all do.
    #[inline(always)]
    pub unsafe fn transfer_run<const STORES: bool>(
        isa: S,
        (packs, step): (*mut T::Real, usize),
        firsts: &[*mut T::Real; MAX_LEN],
        offset: usize,
        len: usize,
    ) {
        let (lanes, reals) = (Self::LEN, len * T::PARTS);
        let vector = |at: usize| packs.wrapping_add(at / T::PARTS * step + at % T::PARTS * lanes);
        // SAFETY: the caller's promise.
        unsafe {
            if firsts[0] == firsts[1] {
                for index in 0..len {
                    let (ours, theirs) =
                        (packs.add(index * step), firsts[0].add(offset).cast::<T>().add(index));
                    if STORES {
                        *theirs = T::from_parts(Self::read_lane(ours));
                    } else {
                        Self::splat(isa, (*theirs).parts()).store(ours);
                    }
                }
                return;
            }
            if reals < lanes {
                for at in 0..reals {
                    for (lane, first) in firsts[..lanes].iter().enumerate() {
                        let (ours, theirs) = (vector(at).add(lane), first.add(offset + at));
                        if STORES { *theirs = *ours } else { *ours = *theirs }
                    }
                }
                return;
            }
            for square in 0..reals.div_ceil(lanes) {
                // The last square overlaps the one before.
                let at = (square * lanes).min(reals - lanes);
                let (ours, mut square) = (vector(at), [Self::zero(isa).re; MAX_LEN]);
                let ours = |lane: usize| ours.add(lane / T::PARTS * step + lane % T::PARTS * lanes);
                for lane in 0..lanes {
                    let from = if STORES { ours(lane) } else { firsts[lane].add(offset + at) };
                    square[lane] = Vector::load(isa, from);
                }
                Vector::transpose(&mut square);
                for lane in 0..lanes {
                    square[lane].store(if STORES { firsts[lane].add(offset + at) } else { ours(lane) });
                }
            }
        }
    }

    /// Transposes the square of `LEN` packs at `from`, `from_step` reals apart, into the one at `to`.
    #[inline(always)]
    pub unsafe fn transpose(
        isa: S,
        (to, to_step): (*mut T::Real, usize),
        (from, from_step): (*const T::Real, usize),
        conjugate: bool,
    ) {
        for part in 0..T::PARTS {
            let mut square = [Self::zero(isa).re; MAX_LEN];
            for (index, vector) in square[..Self::LEN].iter_mut().enumerate() {
                // SAFETY: the caller's promise.
                *vector = unsafe { Vector::load(isa, from.add(index * from_step + part * Self::LEN)) };
            }
            Vector::transpose(&mut square);
            for (index, &vector) in square[..Self::LEN].iter().enumerate() {
                let vector = if conjugate && part == 1 { -vector } else { vector };
                // SAFETY: the caller's promise.
                unsafe { vector.store(to.add(index * to_step + part * Self::LEN)) };
            }
        }
    }
}

/// Divides many packs by one. A reciprocal alone would overflow for a subnormal divisor.
#[derive(Clone, Copy)]
pub struct Divisor<T: Scalar, S: Simd> {
    /// A real divisor itself, or the reciprocal of a complex one times `scale`.
    value: Pack<T, S>,
    scale: Reals<T, S>,
}

impl<T: Scalar, S: Simd> Divisor<T, S> {
    #[inline(always)]
    pub fn new(value: Pack<T, S>) -> Self {
        if !T::IS_COMPLEX {
            return Self { value, scale: value.re };
        }
        let least_normal = Vector::splat(value.re.isa(), T::Real::min_positive_value());
        let scale = value.re.abs().max(value.im.abs()).max(least_normal).normaliser();
        let scaled = Pack::<T, S> { re: value.re * scale, im: value.im * scale };
        let square = scaled.re.mul_add(scaled.re, scaled.im * scaled.im);
        let (reciprocal, zero) = (scaled.conj().over_real(square), Pack::<T, S>::zero(value.re.isa()));
        // An infinite divisor has a scale of 0, and its reciprocal is 0, not Inf times that.
        let is_huge = value.magnitude().equals(Vector::splat(value.re.isa(), T::Real::infinity()));
        let if_huge = Pack::select(scale.equals(zero.re), zero, reciprocal);
        Self { value: Pack::select(is_huge, if_huge, reciprocal), scale }
    }

    #[inline(always)]
    pub fn divide(self, dividend: Pack<T, S>) -> Pack<T, S> {
        if !T::IS_COMPLEX {
            return dividend.over_real(self.value.re);
        }
        let Pack { re, im } = self.value;
        Pack {
            re: (dividend.re * re).minus_product(dividend.im, im) * self.scale,
            im: dividend.re.mul_add(im, dividend.im * re) * self.scale,
        }
    }
}

impl Diagonal {
    #[inline(always)]
    pub fn divide<T: Scalar, S: Simd>(self, dividend: Pack<T, S>, entry: Pack<T, S>) -> Pack<T, S> {
        match self {
            Self::Unit => dividend,
            Self::General if T::IS_COMPLEX => Divisor::new(entry).divide(dividend),
            _ => dividend.over_real(entry.re),
        }
    }
}
