//! Reflects a matrix to real tridiagonal or bidiagonal form. Each step leaves its last update to the
//! next one's pass over the columns. Those are independent, so a team can share them.

use super::iteration::Diagonals;
use crate::backend::native::pack::{Pack, Reals};
use crate::backend::native::qr::Reflectors;
use crate::backend::native::sheet::{Chunk, Group, Sheet, number};
use crate::backend::native::vector::{Vector, vectorized};
use crate::backend::ranges::pieces;
use crate::scalar::Scalar;
use num_traits::Float;
use pulp::Simd;
use std::ops::Range;

/// A pass over an element takes as long as reading it this many times.
const PASS_COST: usize = 2;

/// Fills in the other triangle of a Hermitian matrix, and makes its diagonal real.
#[inline(always)]
pub unsafe fn mirror<T: Scalar, S: Simd>(a: Sheet<T, S>, is_lower: bool) {
    for j in 0..a.columns {
        // SAFETY: the caller's promise.
        unsafe {
            for i in j + 1..a.rows {
                let (row, column) = if is_lower { (i, j) } else { (j, i) };
                a.set(column, row, a.get(row, column).conj());
            }
            if const { T::IS_COMPLEX } {
                a.set(j, j, Pack::real(a.get(j, j).re));
            }
        }
    }
}

/// Multiplies a matrix by the power of two that brings its greatest element near 1, and returns that.
/// One with a NaN or an Inf becomes zero, and gets NaN.
#[inline(never)]
pub unsafe fn normalise<T: Scalar, S: Simd>(a: Sheet<T, S>) -> Reals<T, S> {
    // SAFETY: the caller's promise.
    vectorized!(a.isa(), unsafe {
        let zero = Pack::<T, S>::zero(a.isa());
        let (mut greatest, mut poison) = (Vector::splat(a.isa(), T::Real::min_positive_value()), zero);
        for j in 0..a.columns {
            for pack in a.packs_from(0) {
                let value = a.column(j).get(pack);
                greatest = greatest.max(value.greater_part());
                poison = poison.plus(value.times(zero));
            }
        }
        let poison = a.total(poison).re;
        let (is_finite, scale) = (poison.equals(zero.re), a.greatest(greatest).normaliser() + poison);
        for j in 0..a.columns {
            for pack in a.packs_from(0) {
                a.column(j).set(pack, Pack::select(is_finite, a.column(j).get(pack).times_real(scale), zero));
            }
        }
        scale
    })
}

/// A = Q T Q^H. A step subtracts v w^H + w v^H from both triangles, where w follows from the product A v.
pub struct Tridiagonal<T: Scalar, S: Simd> {
    /// Its vectors take the place of A.
    pub q: Reflectors<T, S>,
    w: Sheet<T, S>,
    product: Sheet<T, S>,
}

impl<T: Scalar, S: Simd> Tridiagonal<T, S> {
    #[inline(always)]
    pub unsafe fn of(group: &mut Group<S>, a: Sheet<T, S>, diagonals: Diagonals<T::Real, S>) -> Self {
        let (n, columns) = (a.rows, group.sheet(a.rows, 2));
        let this =
            Self { q: Reflectors::new(group, a, 1), w: columns.part(0..1), product: columns.part(1..2) };
        // SAFETY: the caller's promise; shares have their own columns.
        unsafe {
            columns.clear();
            for j in 0..n {
                if j > 0 {
                    this.pass(j, j..j + 1);
                }
                diagonals.main.set_vector(j, a.get(j, j).re);
                if j + 1 < n {
                    diagonals.next.set_vector(j, this.q.make(j));
                    let work = (n - j) * PASS_COST * size_of::<T>();
                    group.share(j + 1..n, work, &|columns| this.pass(j, columns));
                    this.find_w(j);
                }
            }
        }
        this
    }

    /// Gives these columns the update of the step before `j`, and multiplies them by column `j`.
    #[inline(never)]
    unsafe fn pass(&self, j: usize, columns: Range<usize>) {
        let (a, packs) = (self.q.vectors, self.q.vectors.packs_from(j));
        // Before the first step, w is zero.
        let terms = [self.w, if j > 0 { a.part(j - 1..j) } else { self.w }];
        // SAFETY: the caller's promise.
        vectorized!(a.isa(), unsafe {
            for columns in pieces(columns, Chunk::<T, S>::WIDTH) {
                let chunk = Chunk::new(a, columns);
                let mut sums = chunk.zeros();
                for term in 0..2 {
                    let weights = Chunk::conj(chunk.entries(terms[1 - term]));
                    sums = chunk.pass(packs.clone(), terms[term].column(0), &weights, a.column(j));
                }
                chunk.set_entries(self.product, &Chunk::conj(sums));
            }
        })
    }

    #[inline(always)]
    unsafe fn find_w(&self, j: usize) {
        let (a, zero) = (self.q.vectors, Pack::<T, S>::zero(self.w.isa()));
        let (v, w, product) = (a.column(j), self.w.column(0), self.product.column(0));
        // SAFETY: the caller's promise.
        unsafe {
            self.product.set(j, 0, zero);
            let (tau, mut sum) = (self.q.tau.get(j, 0), zero);
            for pack in a.packs_from(j + 1) {
                w.set(pack, product.get(pack).times(tau));
                sum = sum.plus_inner_product(w.get(pack), v.get(pack));
            }
            let excess = Pack::real(a.total(sum).times(tau).re / Vector::splat(a.isa(), number(2)));
            for pack in a.packs_from(j + 1) {
                w.set(pack, w.get(pack).minus_product(v.get(pack), excess));
            }
        }
    }
}

/// A = Q B P^T, for a tall or square A. A reflector u of P subtracts y u^T, where y follows from A conj(u).
pub struct Bidiagonal<T: Scalar, S: Simd> {
    /// Its vectors take the place of A.
    pub q: Reflectors<T, S>,
    pub p: Reflectors<T, S>,
    y: Sheet<T, S>,
}

impl<T: Scalar, S: Simd> Bidiagonal<T, S> {
    #[inline(always)]
    pub unsafe fn of(group: &mut Group<S>, a: Sheet<T, S>, diagonals: Diagonals<T::Real, S>) -> Self {
        let (n, rows, y) = (a.columns, group.sheet(a.columns, a.columns), group.sheet(a.rows, 1));
        let this = Self { q: Reflectors::new(group, a, 0), p: Reflectors::new(group, rows, 1), y };
        // SAFETY: the caller's promise; shares have their own columns, or their own rows.
        unsafe {
            rows.clear();
            y.clear();
            for j in 0..n {
                if j > 0 {
                    this.pass(j, j..j + 1);
                }
                diagonals.main.set_vector(j, this.q.make(j));
                if j + 1 < n {
                    let work = (a.rows - j) * PASS_COST * size_of::<T>();
                    group.share(j + 1..n, work, &|columns| this.pass(j, columns));
                    diagonals.next.set_vector(j, this.p.make(j));
                    let work = (n - j) * size_of::<T>() * Pack::<T, S>::LEN;
                    group.share(a.packs_from(j + 1), work, &|packs| this.find_y(j, packs));
                }
            }
        }
        this
    }

    /// Gives these columns P's reflector before `j`. Those after column `j` also get Q's reflector `j`,
    /// and their row `j` is copied to become P's.
    #[inline(never)]
    unsafe fn pass(&self, j: usize, columns: Range<usize>) {
        let (a, packs, passes) =
            (self.q.vectors, self.y.packs_from(j), if columns.start > j { 2 } else { 1 });
        // Before the first step, y is zero.
        let u = if j > 0 { self.p.vectors.part(j - 1..j) } else { self.y };
        // SAFETY: the caller's promise.
        vectorized!(a.isa(), unsafe {
            for columns in pieces(columns, Chunk::<T, S>::WIDTH) {
                let chunk = Chunk::new(a, columns);
                let mut weights = chunk.entries(u);
                for pass in 0..passes {
                    let mut update = self.y.column(0);
                    if pass == 1 {
                        (update, weights) = (a.column(j), Chunk::times(weights, self.q.tau.get(j, 0).conj()));
                    }
                    weights = chunk.pass(packs.clone(), update, &weights, a.column(j));
                }
                chunk.set_entries(self.p.vectors.part(j..j + 1), &chunk.row(j));
            }
        })
    }

    #[inline(never)]
    unsafe fn find_y(&self, j: usize, packs: Range<usize>) {
        let (a, u, y) = (self.q.vectors, self.p.vectors.part(j..j + 1), self.y.column(0));
        // SAFETY: the caller's promise.
        vectorized!(a.isa(), unsafe {
            y.clear(packs.clone());
            let tau = self.p.tau.get(j, 0);
            for columns in pieces(j + 1..a.columns, Chunk::<T, S>::WIDTH) {
                let chunk = Chunk::new(a, columns.clone());
                let mut weights = Chunk::times(chunk.entries(u), tau);
                for (k, weight) in weights.iter_mut().enumerate() {
                    *weight = if k < columns.len() { *weight } else { Pack::zero(a.isa()) };
                }
                chunk.add_to(y, packs.clone(), &weights);
            }
        })
    }
}
