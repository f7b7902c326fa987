//! What the two kernels are given.

use crate::backend::native::strided::Strided;
use crate::backend::native::vector::Vector;
use crate::scalar::Scalar;
use num_traits::One;

pub(super) const LINES_AT_ONCE: usize = 4;

pub(super) type Register<T, S> = Vector<<T as Scalar>::Real, S>;

/// The part of a product that one pass of a kernel sums.
#[derive(Clone, Copy)]
pub(super) struct Block<T> {
    pub a: *const T,
    pub is_conjugated: bool,
    pub ld: usize,
    pub x: Strided<T>,
    /// Of A and of x.
    pub strides: [usize; 2],
    pub count: usize,
    pub rows: usize,
    pub depth: usize,
    /// Whether the lines that are read side by side are distant, so that each runs on into its neighbour.
    pub joins_lines: bool,
    /// Bytes from each element of a short line to the one that is prefetched with it, or 0.
    pub ahead: usize,
    /// Receives each matrix's sums in turn. Its slack may be overwritten.
    pub sums: *mut T,
}

impl<T: Scalar> Block<T> {
    /// Two registers of 1s and -1s: the even and odd lanes of each, as A is plain and as it is conjugated.
    #[inline(always)]
    pub fn signs<S: pulp::Simd>(
        &self,
        isa: S,
        plain: [[i8; 2]; 2],
        conjugated: [[i8; 2]; 2],
    ) -> [Register<T, S>; 2] {
        let signs = if self.is_conjugated { conjugated } else { plain };
        let one = T::Real::one();
        let register = |which: usize, lane: usize| if signs[which][lane % 2] < 0 { -one } else { one };
        [Vector::from_fn(isa, |lane| register(0, lane)), Vector::from_fn(isa, |lane| register(1, lane))]
    }

    #[inline(always)]
    pub fn matrix(self, index: usize) -> Self {
        let [a, x] = self.strides.map(|stride| stride * index);
        let x = Strided { first: self.x.first.wrapping_add(x), ..self.x };
        Self { a: self.a.wrapping_add(a), x, sums: self.sums.wrapping_add(index * self.rows), ..self }
    }
}
