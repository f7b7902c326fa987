//! A product, or a part of one, turned so that C is column-major.

use super::share::work;
use super::tile::{TILE_COLUMNS, Update};
use super::triangle::Triangle;
use crate::backend::blas::{Factor, Part};
use crate::runtime::Matrices;
use crate::runtime::simd::CACHED_BYTES;
use crate::scalar::Scalar;
use std::ops::Range;

/// Of a column of B that a tile goes through at once. The tile's columns stay in the L1 cache.
pub const DEPTH_BYTES: usize = 2 << 10;
/// A factor that spans no more than this is as fast where it lies.
const NEAR_BYTES: usize = 16 << 10;
/// With no more columns of C than this, A is not read often enough to repay packing it.
const FEW_COLUMNS: usize = 2 * TILE_COLUMNS;
/// The same for the rows of C, and a column-major B.
const FEW_ROWS: usize = 256;
/// An A that spans more than this, and is not packed, is read only so many columns at a time as
/// the hardware can prefetch.
const FAR_BYTES: usize = 256 << 10;
const STREAMS: usize = 16;

#[derive(Clone, Copy)]
pub struct Task<T> {
    pub a: Factor<T>,
    pub b: Factor<T>,
    pub c: Matrices<T>,
    pub update: Update<T>,
    /// If only that part of C is ours.
    pub triangle: Option<Triangle>,
    pub packs_a: bool,
    pub packs_b: bool,
    pub depth_step: usize,
    /// Whether the whole of C is too large to stay in the caches.
    pub is_c_far: bool,
}

impl<T: Scalar> Task<T> {
    #[inline(always)]
    pub fn new(a: Factor<T>, b: Factor<T>, c: Matrices<T>, part: Part, update: Update<T>) -> Self {
        let triangle =
            (part != Part::Whole).then_some(Triangle::new(!c.is_row_major, part == Part::Hermitian));
        let (a, b, c) =
            if c.is_row_major { (b.transposed(), a.transposed(), c.transposed()) } else { (a, b, c) };
        let (depth, longest_step) = (a.matrices.columns, DEPTH_BYTES / size_of::<T>());
        let spans = |factor: Factor<T>, bytes| {
            depth > 0
                && factor.matrices.line_count().saturating_mul(factor.matrices.ld) > bytes / size_of::<T>()
        };
        let is_unfit = a.is_conjugated || a.matrices.is_row_major && c.rows > 1;
        let packs_a = depth > 0 && is_unfit || c.columns > FEW_COLUMNS && spans(a, NEAR_BYTES);
        let is_scattered = b.matrices.is_row_major && c.columns > FEW_COLUMNS && spans(b, FAR_BYTES / 4);
        let packs_b = is_scattered || c.rows > FEW_ROWS && spans(b, NEAR_BYTES);
        let streams = !packs_a && !a.matrices.is_row_major && a.matrices.ld > FEW_ROWS && spans(a, FAR_BYTES);
        let steps = if streams { depth.div_ceil(STREAMS) } else { depth.div_ceil(longest_step) };
        let depth_step = if steps > 1 { depth.div_ceil(steps) } else { depth.max(1) };
        let is_c_far = c.rows * c.columns * c.count >= CACHED_BYTES / size_of::<T>();
        Self { a, b, c, update, triangle, packs_a, packs_b, depth_step, is_c_far }
    }

    /// C = beta C.
    pub fn scaling(beta: T, c: Matrices<T>, part: Part) -> Self {
        let [a, b] = [Matrices { columns: 0, ..c }, Matrices { rows: 0, ..c }].map(Factor::plain);
        Self::new(a, b, c, part, Update::Blend { alpha: T::zero(), beta })
    }

    pub fn depth(&self) -> usize {
        self.a.matrices.columns
    }

    pub fn work(&self) -> usize {
        let each = work::<T>(self.c.rows, self.c.columns, self.depth());
        (each >> usize::from(self.triangle.is_some())).saturating_mul(self.c.count)
    }

    #[inline(always)]
    pub fn matrix_bytes(&self) -> usize {
        let Matrices { rows, columns, .. } = self.c;
        let factors = (rows + columns).saturating_mul(self.depth());
        factors.saturating_add(rows * columns).saturating_mul(size_of::<T>())
    }

    pub fn operand_bytes(&self) -> usize {
        [self.a.matrices, self.b.matrices, self.c]
            .map(Matrices::distinct_bytes)
            .into_iter()
            .fold(0, usize::saturating_add)
    }

    #[inline(always)]
    pub fn matrices(&self, range: Range<usize>) -> Self {
        let slice = |factor: Factor<T>| Factor { matrices: factor.matrices.slice(range.clone()), ..factor };
        Self { a: slice(self.a), b: slice(self.b), c: self.c.slice(range.clone()), ..*self }
    }

    /// What computes this block of C.
    #[inline(always)]
    pub fn block(&self, rows: Range<usize>, columns: Range<usize>) -> Self {
        Self {
            a: self.a.block(rows.clone(), 0..self.depth()),
            b: self.b.block(0..self.depth(), columns.clone()),
            triangle: self.triangle.map(|whole| whole.seen_from(rows.start, columns.start)),
            c: self.c.block(rows, columns),
            ..*self
        }
    }

    /// These of each element's products. Only the first of them come with beta.
    #[inline(always)]
    pub fn terms(&self, range: Range<usize>) -> Self {
        let update = match self.update {
            Update::Blend { alpha, .. } if range.start > 0 => Update::Blend { alpha, beta: T::one() },
            same => same,
        };
        let (a, b) = (self.a.block(0..self.c.rows, range.clone()), self.b.block(range, 0..self.c.columns));
        Self { a, b, update, ..*self }
    }

    /// The rows in which any of these columns has an element of ours.
    #[inline(always)]
    pub fn own_rows(&self, columns: Range<usize>) -> Range<usize> {
        self.triangle.map_or(0..self.c.rows, |triangle| triangle.own_rows(self.c.rows, columns))
    }
}
