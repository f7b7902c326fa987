//! Householder reflectors, as `backend::qr` defines them: making them, and applying their product.

use crate::backend::native::pack::{Pack, Reals};
use crate::backend::native::sheet::{Chunk, Group, SUM_PACKS, Sheet};
use crate::backend::native::vector::{Vector, vectorized};
use crate::backend::ranges::pieces;
use crate::runtime::Matrices;
use crate::scalar::Scalar;
use num_traits::Float;
use pulp::Simd;
use std::ops::Range;

/// Q, the product of reflectors whose vectors are written out, with their zeros and their 1.
#[derive(Clone, Copy)]
pub struct Reflectors<T: Scalar, S: Simd> {
    pub vectors: Sheet<T, S>,
    /// A column, with a row for each reflector.
    pub tau: Sheet<T, S>,
    /// The row of the first vector's 1.
    pub offset: usize,
}

/// Fills a band with these columns of a matrix. The band starts as the identity's.
pub type Seed<'a, T, S> = &'a (dyn Fn(Sheet<T, S>, Range<usize>) + Sync);

impl<T: Scalar, S: Simd> Reflectors<T, S> {
    /// The last `offset` columns of `vectors` are not used.
    #[inline(always)]
    pub fn new(group: &mut Group<S>, vectors: Sheet<T, S>, offset: usize) -> Self {
        Self { vectors, tau: group.sheet(vectors.columns - offset, 1), offset }
    }

    /// Zeroes column `j` down to its vector's 1, and puts `head` in the place of that.
    #[inline(always)]
    pub unsafe fn set_head(&self, j: usize, head: Pack<T, S>) {
        let (sheet, row) = (self.vectors, j + self.offset);
        let (column, pack) = (sheet.column(j), sheet.pack_of(row));
        // SAFETY: the caller's promise.
        unsafe {
            column.clear(0..pack);
            column.set(pack, sheet.spliced(row, Pack::zero(sheet.isa()), column.get(pack)));
            sheet.set(row, j, head);
        }
    }

    /// Turns column `j` into the vector that reflects it onto its first row, and returns what that row becomes.
    #[inline(never)]
    pub unsafe fn make(&self, j: usize) -> Reals<T, S> {
        let (sheet, row, isa) = (self.vectors, j + self.offset, self.vectors.isa());
        // SAFETY: the caller's promise.
        vectorized!(isa, unsafe {
            let (zero, one) = (Pack::<T, S>::zero(isa), Pack::<T, S>::one(isa));
            let (column, tail, head) = (sheet.column(j), sheet.packs_from(row + 1), sheet.get(row, j));
            self.set_head(j, zero);
            let imaginary = if const { T::IS_COMPLEX } { head.im.abs() } else { zero.re };
            let mut greatest = imaginary;
            for pack in tail.clone() {
                greatest = greatest.max(column.get(pack).greater_part());
            }
            greatest = sheet.greatest(greatest);

            // A power of two, which keeps the squares in range and changes no digit.
            let least_normal = Vector::splat(isa, T::Real::min_positive_value());
            let scale = greatest.max(head.re.abs()).max(least_normal).normaliser();
            let mut squares = zero;
            for part in pieces(tail.clone(), SUM_PACKS) {
                // Each part of a complex number has its own sum, so that neither waits for the other.
                let mut sums = zero;
                for pack in part {
                    let Pack { re, im } = column.get(pack).times_real(scale);
                    sums = Pack { re: re.mul_add(re, sums.re), im: im.mul_add(im, sums.im) };
                }
                squares = squares.plus(sums);
            }
            let squares =
                Pack::real(if const { T::IS_COMPLEX } { squares.re + squares.im } else { squares.re });
            let (alpha, squares) = (head.times_real(scale), sheet.total(squares));
            // `greatest` may have dropped a NaN.
            let is_kept = (greatest + imaginary + squares.re).equals(zero.re);
            let norm = squares.plus_inner_product(alpha, alpha).re.sqrt();
            let beta = zero.re.exceeds_in_bits(alpha.re).select(norm, -norm);
            let gap = Pack::<T, S> { re: alpha.re - beta, ..alpha };
            let reciprocal = match const { T::IS_COMPLEX } {
                true => gap.conj().over_real(zero.plus_inner_product(gap, gap).re),
                false => one.over_real(gap.re),
            };
            let reciprocal = Pack::select(is_kept, zero, reciprocal);
            for pack in tail {
                column.set(pack, column.get(pack).times_real(scale).times(reciprocal));
            }
            sheet.set(row, j, one);
            self.tau.set(j, 0, Pack::select(is_kept, zero, gap.over_real(-beta)));
            is_kept.select(head.re, beta / scale)
        })
    }

    /// Multiplies these columns of `target` by the product of some reflectors, or by its adjoint.
    #[inline(always)]
    pub unsafe fn apply(
        &self,
        which: Range<usize>,
        is_adjoint: bool,
        target: Sheet<T, S>,
        columns: Range<usize>,
    ) {
        if !which.is_empty() && !columns.is_empty() {
            // SAFETY: the caller's promise.
            unsafe { self.apply_some(which, is_adjoint, target, columns) };
        }
    }

    #[inline(never)]
    unsafe fn apply_some(
        &self,
        which: Range<usize>,
        is_adjoint: bool,
        target: Sheet<T, S>,
        columns: Range<usize>,
    ) {
        let (Self { vectors, tau, offset }, last) = (*self, which.len() - 1);
        let reflector = move |step: usize| which.start + if is_adjoint { step } else { last - step };
        // SAFETY: the caller's promise.
        vectorized!(vectors.isa(), unsafe {
            for columns in pieces(columns, Chunk::<T, S>::WIDTH) {
                let chunk = Chunk::new(target, columns);
                let (mut weights, mut previous) = (chunk.zeros(), reflector(0));
                // The first pass has no update to finish, and the last has no use for its products.
                for step in 0..last + 2 {
                    let j = reflector(step.min(last));
                    let packs = vectors.packs_from(previous.min(j) + offset);
                    let sums = chunk.pass(packs, vectors.column(previous), &weights, vectors.column(j));
                    weights =
                        Chunk::times(sums, if is_adjoint { tau.get(j, 0).conj() } else { tau.get(j, 0) });
                    previous = j;
                }
            }
        })
    }

    /// Stores Q times the seed's matrix, or else Q's own leading columns.
    #[inline(never)]
    pub unsafe fn expand(&self, group: &Group<S>, seed: Option<Seed<T, S>>, product: &Matrices<T>) {
        let (rows, count) = (product.rows, self.tau.rows);
        // SAFETY: the caller's promise; each band has its own columns.
        group.for_each_band(rows, 0..product.columns, count, &|band, columns| unsafe {
            band.set_to_identity(columns.start);
            if let Some(seed) = seed {
                seed(band, columns.clone());
                self.apply(0..count, false, band, 0..band.columns);
            } else {
                // A reflector leaves the identity's earlier columns alone.
                for chunk in pieces(0..band.columns, Chunk::<T, S>::WIDTH) {
                    self.apply(0..count.min(columns.start + chunk.end), false, band, chunk);
                }
            }
            group.store(band, &product.block(0..rows, columns));
        });
    }
}
