//! A vector that the host can reach, without its length.

use super::vector::Vector;
use crate::runtime::Rows;
use crate::scalar::{Real, Scalar};
use num_traits::NumCast;
use pulp::Simd;

#[derive(Clone, Copy)]
pub struct Strided<T> {
    pub first: *mut T,
    pub increment: isize,
}

// SAFETY: this is only an address. Whoever reads or writes there answers for the other threads.
unsafe impl<T> Sync for Strided<T> {}

impl<T> Strided<T> {
    #[inline(always)]
    pub fn of(elements: Rows) -> Self {
        Self { first: elements.start.host(), increment: elements.pitch / size_of::<T>() as isize }
    }

    #[inline(always)]
    pub fn dense(first: *mut T) -> Self {
        Self { first, increment: 1 }
    }

    #[inline(always)]
    pub fn skip(self, count: usize) -> Self {
        Self { first: self.first.wrapping_offset(count as isize * self.increment), ..self }
    }
}

impl<T: Scalar> Strided<T> {
    /// A register of the first elements' parts, which may be widened.
    #[inline(always)]
    pub unsafe fn load<R: Real, S: Simd>(self, isa: S) -> Vector<R, S> {
        // SAFETY: the caller's promise.
        unsafe {
            if self.increment == 1 {
                return Vector::load_widened(isa, self.first.cast::<T::Real>());
            }
            Vector::from_fn(isa, |lane| self.real(lane))
        }
    }

    /// As `load`, but of `count` elements and then zeros.
    #[inline(always)]
    pub unsafe fn load_first<R: Real, S: Simd>(self, isa: S, count: usize) -> Vector<R, S> {
        // SAFETY: the caller's promise.
        unsafe {
            if self.increment == 1 && R::IS_DOUBLE == T::Real::IS_DOUBLE {
                return Vector::load_first(isa, self.first.cast(), count * T::PARTS);
            }
            Vector::from_fn(isa, |lane| if lane / T::PARTS < count { self.real(lane) } else { R::zero() })
        }
    }

    #[inline(always)]
    unsafe fn real<R: Real>(self, index: usize) -> R {
        // SAFETY: the caller's promise.
        let real =
            unsafe { self.skip(index / T::PARTS).first.cast::<T::Real>().add(index % T::PARTS).read() };
        <R as NumCast>::from(real).expect("floats convert")
    }
}
