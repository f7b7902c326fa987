//! The arithmetic of every product. A tile of C stays in registers: up to two vectors down each of up
//! to six columns. Each step loads those rows of A, and broadcasts those columns of B. Complex numbers
//! stay interleaved.

use super::triangle::Triangle;
use crate::backend::native::vector::Vector;
use crate::runtime::simd::{CACHE_LINE_BYTES, prefetch};
use crate::scalar::Scalar;
use num_traits::{One, Zero};
use pulp::Simd;
use std::array;
use std::hint::black_box;
use std::mem::MaybeUninit;

/// The sums take 12 of the 16 registers that every level has.
pub const TILE_VECTORS: usize = 2;
pub const TILE_COLUMNS: usize = 6;
/// Of a column of a tile.
pub const MAX_TILE_BYTES: usize = TILE_VECTORS * 64;

pub const fn vector_rows<T, S: Simd>() -> usize {
    size_of::<S::u32s>() / size_of::<T>()
}

pub const fn tile_rows<T, S: Simd>() -> usize {
    TILE_VECTORS * vector_rows::<T, S>()
}

#[derive(Clone, Copy)]
pub enum Update<T> {
    /// C = alpha A B + beta C, without reading C if beta is 0.
    Blend { alpha: T, beta: T },
    /// C -= A B, one product after another, each rounded as by `Pack::minus_product`. For a row-major
    /// C, the task's A is the right factor.
    Subtract { are_factors_swapped: bool },
}

/// What all the tiles of a block share. Steps count elements.
#[derive(Clone, Copy)]
pub struct Terms<T> {
    pub depth: usize,
    /// From one term to the next.
    pub a_step: usize,
    pub b_step: usize,
    pub b_column_step: usize,
    pub conjugates_b: bool,
    /// C's.
    pub ld: usize,
    pub update: Update<T>,
    pub prefetches_c: bool,
    /// If only that part of C is ours.
    pub triangle: Option<Triangle>,
}

type Reals<T, S> = Vector<<T as Scalar>::Real, S>;
type Sums<T, S, const V: usize, const N: usize> = [[Reals<T, S>; V]; N];

/// `V` vectors by `N` columns.
pub struct Tile<'a, T, S, const V: usize, const N: usize> {
    isa: S,
    terms: &'a Terms<T>,
    /// Of a column's last vector.
    last_reals: usize,
    b_columns: [usize; N],
    /// If the diagonal crosses this tile. The elements beyond it are computed too, but not stored.
    crossing: Option<Triangle>,
}

impl<'a, T: Scalar, S: Simd, const V: usize, const N: usize> Tile<'a, T, S, V, N> {
    const LANES: usize = Reals::<T, S>::LEN;

    #[inline(always)]
    pub fn new(isa: S, terms: &'a Terms<T>, last_reals: usize) -> Self {
        // Seeing that these are multiples, the compiler would reach them by a slow chain of additions.
        let b_columns = black_box(array::from_fn(|column| column * terms.b_column_step));
        Self { isa, terms, last_reals, b_columns, crossing: None }
    }

    #[inline(always)]
    fn rows(&self) -> usize {
        ((V - 1) * Self::LANES + self.last_reals) / T::PARTS
    }

    /// Confines the next tile to a triangle, and tells whether anything of it is left.
    #[inline(always)]
    pub fn confine(&mut self, triangle: Triangle) -> bool {
        self.crossing = (!triangle.crossed_rows(self.rows(), 0..N).is_empty()).then_some(triangle);
        !triangle.own_rows(self.rows(), 0..N).is_empty()
    }

    /// The pointers are the tile's first elements in checked operands.
    #[inline(always)]
    pub unsafe fn compute(&self, a: *const T, b: *const T, c: *mut T) {
        // SAFETY: the caller's promise.
        unsafe {
            if self.last_reals < Self::LANES {
                return self.compute_if::<false>(a, b, c);
            }
            if const { V == TILE_VECTORS && N == TILE_COLUMNS } && self.terms.prefetches_c {
                self.prefetch_below(c);
            }
            self.compute_if::<true>(a, b, c);
        }
    }

    #[inline(always)]
    fn prefetch_below(&self, c: *mut T) {
        let bytes = V * size_of::<S::u32s>();
        for column in 0..N {
            for offset in (bytes..2 * bytes).step_by(CACHE_LINE_BYTES) {
                prefetch(c.wrapping_add(column * self.terms.ld).addr() + offset + CACHE_LINE_BYTES - 1);
            }
        }
    }

    #[inline(always)]
    unsafe fn compute_if<const IS_FULL: bool>(&self, a: *const T, b: *const T, c: *mut T) {
        let mut sums = [[self.splat(T::Real::zero()); V]; N];
        // SAFETY: the caller's promise.
        unsafe {
            if let Update::Subtract { .. } = self.terms.update {
                for (column, sums) in sums.iter_mut().enumerate() {
                    *sums = self.load::<IS_FULL>(c.add(column * self.terms.ld));
                }
            }
            if const { T::IS_COMPLEX }
                && matches!(self.terms.update, Update::Subtract { are_factors_swapped: false })
            {
                self.subtract_by_parts_of_a::<IS_FULL>(&mut sums, a, b);
            } else {
                self.subtract_products::<IS_FULL>(&mut sums, a, b);
            }
            if let Update::Blend { alpha, beta } = self.terms.update {
                self.blend::<IS_FULL>(&mut sums, alpha, beta, c);
            }
            if let Some(triangle) = self.crossing {
                let mut copy = MaybeUninit::<[[S::u32s; V]; N]>::uninit();
                for (index, sum) in sums.as_flattened().iter().enumerate() {
                    sum.store(copy.as_mut_ptr().cast::<T::Real>().add(index * Self::LANES));
                }
                let tile = (copy.as_ptr().cast(), V * vector_rows::<T, S>());
                return triangle.store(tile, (self.rows(), N), (c, self.terms.ld));
            }
            for (column, sums) in sums.iter().enumerate() {
                let to = c.add(column * self.terms.ld).cast::<T::Real>();
                if const { V > 1 } {
                    sums[0].store(to);
                }
                let (last, to) = (sums[V - 1], to.add((V - 1) * Self::LANES));
                if IS_FULL { last.store(to) } else { last.store_lanes(to, 0..self.last_reals) }
            }
        }
    }

    #[inline(always)]
    fn splat(&self, value: T::Real) -> Reals<T, S> {
        Vector::splat(self.isa, value)
    }

    #[inline(always)]
    unsafe fn load<const IS_FULL: bool>(&self, column: *const T) -> [Reals<T, S>; V] {
        // SAFETY: the caller's promise.
        unsafe {
            let last = column.cast::<T::Real>().add((V - 1) * Self::LANES);
            let last = if IS_FULL {
                Vector::load(self.isa, last)
            } else {
                Vector::load_first(self.isa, last, self.last_reals)
            };
            let mut vectors = [last; V];
            if const { V > 1 } {
                vectors[0] = Vector::load(self.isa, column.cast());
            }
            vectors
        }
    }

    /// A complex product goes by the parts of B: first the real, and then the imaginary.
    #[inline(always)]
    unsafe fn subtract_products<const IS_FULL: bool>(
        &self,
        sums: &mut Sums<T, S, V, N>,
        mut a: *const T,
        mut b: *const T,
    ) {
        for _ in 0..self.terms.depth {
            // SAFETY: the caller's promise.
            unsafe {
                let mut rows = self.load::<IS_FULL>(a);
                self.subtract_term(
                    sums,
                    &rows,
                    b,
                    #[inline(always)]
                    |[re, _]| self.splat(re),
                );
                if T::IS_COMPLEX {
                    for row in &mut rows {
                        *row = self.times_i(*row, self.terms.conjugates_b);
                    }
                    self.subtract_term(
                        sums,
                        &rows,
                        b,
                        #[inline(always)]
                        |[_, im]| self.splat(im),
                    );
                }
            }
            (a, b) = (a.wrapping_add(self.terms.a_step), b.wrapping_add(self.terms.b_step));
        }
    }

    /// Complex products in the other order, which rounds differently and takes more shuffles.
    #[inline(always)]
    unsafe fn subtract_by_parts_of_a<const IS_FULL: bool>(
        &self,
        sums: &mut Sums<T, S, V, N>,
        mut a: *const T,
        mut b: *const T,
    ) {
        let zero = T::Real::zero();
        let conjugation = if self.terms.conjugates_b { -zero } else { zero };
        let (re_signs, im_signs) = (self.pairs([zero, conjugation]), self.pairs([-conjugation, zero]));
        for _ in 0..self.terms.depth {
            // SAFETY: the caller's promise.
            unsafe {
                let rows = self.load_part::<IS_FULL>(a, 0, re_signs);
                self.subtract_term(
                    sums,
                    &rows,
                    b,
                    #[inline(always)]
                    |parts| self.pairs(parts),
                );
                // Seeing the same loads twice, the compiler would keep them, and spill the sums.
                let (a, b) = black_box((a, b));
                let rows = self.load_part::<IS_FULL>(a, 1, im_signs);
                self.subtract_term(
                    sums,
                    &rows,
                    b,
                    #[inline(always)]
                    |parts| self.pairs(parts).swap_pairs(),
                );
            }
            (a, b) = (a.wrapping_add(self.terms.a_step), b.wrapping_add(self.terms.b_step));
        }
    }

    #[inline(always)]
    fn pairs(&self, parts: [T::Real; 2]) -> Reals<T, S> {
        Vector::from_fn(self.isa, |lane| parts[lane % 2])
    }

    /// One part of each element, in both of its lanes.
    #[inline(always)]
    unsafe fn load_part<const IS_FULL: bool>(
        &self,
        column: *const T,
        part: usize,
        signs: Reals<T, S>,
    ) -> [Reals<T, S>; V] {
        // SAFETY: the caller's promise.
        let mut rows = unsafe { self.load::<IS_FULL>(column) };
        for row in &mut rows {
            let lanes = row.lanes();
            *row = Vector::from_fn(self.isa, |lane| lanes[lane - lane % 2 + part]).flip_signs(signs);
        }
        rows
    }

    /// `spread` makes a vector of the parts of one of B's elements.
    #[inline(always)]
    unsafe fn subtract_term(
        &self,
        sums: &mut Sums<T, S, V, N>,
        rows: &[Reals<T, S>; V],
        b: *const T,
        spread: impl Fn([T::Real; 2]) -> Reals<T, S>,
    ) {
        for (column, sums) in sums.iter_mut().enumerate() {
            // SAFETY: the caller's promise.
            let entry = spread(unsafe { *b.add(self.b_columns[column]) }.parts());
            for index in 0..V {
                sums[index] = sums[index].minus_product(rows[index], entry);
            }
        }
    }

    #[inline(always)]
    fn times_i(&self, values: Reals<T, S>, is_negated: bool) -> Reals<T, S> {
        let zero = T::Real::zero();
        let signs = Vector::from_fn(self.isa, |lane| if lane % 2 == 0 { -zero } else { zero });
        values.swap_pairs().flip_signs(if is_negated { signs.swap_pairs() } else { signs })
    }

    /// A real coefficient keeps the parts apart, so that an Inf in one makes no NaN of the other.
    #[inline(always)]
    fn times(&self, [re, im]: [T::Real; 2], values: Reals<T, S>) -> Reals<T, S> {
        let scaled = values * self.splat(re);
        if T::IS_COMPLEX && !im.is_zero() {
            self.times_i(values, false).mul_add(self.splat(im), scaled)
        } else {
            scaled
        }
    }

    /// The sums are those of -A B.
    #[inline(always)]
    unsafe fn blend<const IS_FULL: bool>(&self, sums: &mut Sums<T, S, V, N>, alpha: T, beta: T, c: *const T) {
        let [mut scale, im] = alpha.parts();
        if T::IS_COMPLEX && !im.is_zero() {
            for sum in sums.as_flattened_mut() {
                *sum = self.times(alpha.parts(), *sum);
            }
            scale = T::Real::one();
        }
        let (scale, zero) = (self.splat(scale), self.splat(T::Real::zero()));
        if beta.is_zero() {
            for sum in sums.as_flattened_mut() {
                *sum = zero.minus_product(scale, *sum);
            }
            return;
        }
        for (column, sums) in sums.iter_mut().enumerate() {
            // SAFETY: the caller's promise.
            let old = unsafe { self.load::<IS_FULL>(c.add(column * self.terms.ld)) };
            for index in 0..V {
                sums[index] = self.times(beta.parts(), old[index]).minus_product(scale, sums[index]);
            }
        }
    }
}
