//! One thread's work: a tile's sums over the depth, and the update of its part of y.

use super::block::{Block, LINES_AT_ONCE};
use super::{by_columns, by_rows};
use crate::backend::blas_vectors::{Update, VectorProduct};
use crate::backend::native::blas::update::{Buffer, apply_serially};
use crate::backend::native::strided::Strided;
use crate::runtime::simd::{CACHED_BYTES, Simd};
use crate::scalar::Scalar;
use std::ops::Range;

/// Memory gives its full rate only to runs about this long, so lines are cut no finer without need.
pub(super) const RUN_BYTES: usize = 64 << 10;
/// Shorter rows are read four neighbours at a time, behind prefetches.
const LEAST_JOINED_ROW_BYTES: usize = 128;
/// The least distance that hides the memory's latency.
const PREFETCH_BYTES: usize = 4 << 10;

/// Rows of one matrix, or several whole matrices.
pub(super) struct Tile {
    pub matrices: Range<usize>,
    pub rows: Range<usize>,
}

impl Tile {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.matrices.len() * self.rows.len()
    }
}

/// Aligned room for `len` elements and slack: on the stack, if they are few.
#[inline(always)]
fn with_room<T>(len: usize, work: impl FnOnce(*mut T)) {
    let (mut near, mut far) = (Buffer::new(), Vec::<u8>::new());
    work(if len <= Buffer::len::<T>() {
        near.start()
    } else {
        far.reserve_exact(len * size_of::<T>() + 2 * Buffer::SLACK_BYTES);
        far.as_mut_ptr().wrapping_add(far.as_ptr().align_offset(Buffer::SLACK_BYTES)).cast()
    });
}

#[inline(always)]
pub(super) fn block_depth<T: Scalar>(product: &VectorProduct<T>) -> usize {
    if product.a.matrices.is_row_major { RUN_BYTES / size_of::<T>() } else { by_columns::BLOCK_DEPTH }
}

pub(super) fn padded_bytes<T>(tile: &Tile) -> usize {
    (tile.len() * size_of::<T>()).next_multiple_of(Buffer::SLACK_BYTES) + Buffer::SLACK_BYTES
}

#[inline(always)]
pub(super) fn multiply_tile<T: Scalar>(simd: Simd, product: &VectorProduct<T>, tile: &Tile) {
    let depth = product.a.matrices.columns;
    // SAFETY: a tile's sums fit, and with no depth they are not read.
    with_room(
        tile.len(),
        #[inline(always)]
        |sums| unsafe {
            if depth > 0 {
                sum(simd, product, tile, 0..depth, sums);
            }
            update_y(simd, product, tile, sums);
        },
    );
}

/// `sums` has room for the tile's, and slack.
#[inline(always)]
pub(super) unsafe fn sum<T: Scalar>(
    simd: Simd,
    product: &VectorProduct<T>,
    tile: &Tile,
    depth: Range<usize>,
    sums: *mut T,
) {
    // SAFETY: the caller's promise.
    unsafe {
        if depth.len() <= block_depth(product) {
            sum_block(simd, product, tile, depth, sums)
        } else {
            sum_blocks(simd, product, tile, depth, sums)
        }
    }
}

/// Out of line, since a short call should not pay for its stack.
#[inline(never)]
unsafe fn sum_blocks<T: Scalar>(
    simd: Simd,
    product: &VectorProduct<T>,
    tile: &Tile,
    depth: Range<usize>,
    sums: *mut T,
) {
    let levels = depth.len().div_ceil(block_depth(product)).next_power_of_two().ilog2() as usize;
    // SAFETY: the caller's promise, and there is a spare for each level of the tree.
    with_room(levels * padded_bytes::<T>(tile) / size_of::<T>(), |spares| unsafe {
        sum_pairwise(simd, product, tile, depth, sums, spares)
    });
}

unsafe fn sum_pairwise<T: Scalar>(
    simd: Simd,
    product: &VectorProduct<T>,
    tile: &Tile,
    depth: Range<usize>,
    sums: *mut T,
    spares: *mut T,
) {
    // SAFETY: the caller's promise.
    unsafe {
        if depth.len() <= block_depth(product) {
            return sum_block(simd, product, tile, depth, sums);
        }
        // A block's depth is a power of two too.
        let middle = depth.start + depth.len().next_power_of_two() / 2;
        sum_pairwise(simd, product, tile, depth.start..middle, sums, spares);
        sum_pairwise(
            simd,
            product,
            tile,
            middle..depth.end,
            spares,
            spares.byte_add(padded_bytes::<T>(tile)),
        );
        add_to(sums, spares, tile.len());
    }
}

pub(super) unsafe fn add_to<T: Scalar>(sums: *mut T, terms: *const T, len: usize) {
    // SAFETY: the caller's promise.
    let (sums, terms) =
        unsafe { (std::slice::from_raw_parts_mut(sums, len), std::slice::from_raw_parts(terms, len)) };
    sums.iter_mut().zip(terms).for_each(|(sum, &term)| *sum = *sum + term);
}

#[inline(always)]
unsafe fn sum_block<T: Scalar>(
    simd: Simd,
    product: &VectorProduct<T>,
    tile: &Tile,
    depth: Range<usize>,
    sums: *mut T,
) {
    let a = product.a.matrices.block(tile.rows.clone(), depth.clone());
    let (whole, pitch) = (&product.a.matrices, a.ld * size_of::<T>());
    let is_uncached =
        (whole.rows * whole.columns).saturating_mul(whole.count) >= CACHED_BYTES / size_of::<T>();
    let joins_lines = match a.is_row_major {
        true => tile.matrices.len() == 1 && depth.len() == whole.columns && pitch >= LEAST_JOINED_ROW_BYTES,
        false => tile.rows.len() == whole.rows,
    };
    // The hardware follows long lines by itself, but not several short ones that are read side by side.
    let prefetches = is_uncached && pitch <= PREFETCH_BYTES && !(a.is_row_major && joins_lines);
    let block = Block {
        a: a.matrix(tile.matrices.start).host(),
        is_conjugated: product.a.is_conjugated,
        ld: a.ld,
        x: Strided::of(product.x.elements(tile.matrices.start)).skip(depth.start),
        strides: [a.stride, product.x.stored.stride],
        count: tile.matrices.len(),
        rows: a.rows,
        depth: a.columns,
        joins_lines,
        ahead: if prefetches { PREFETCH_BYTES.next_multiple_of(LINES_AT_ONCE * pitch) } else { 0 },
        sums,
    };
    match (a.is_row_major, block.x.increment) {
        (false, _) => simd.run(by_columns::Kernel(&block)),
        (true, 1) => simd.run(by_rows::Kernel(&block)),
        // SAFETY: the caller's promise.
        (true, _) => unsafe { sum_with_packed_x(simd, &block) },
    }
}

/// Out of line, which keeps its buffer out of the recursion's frames.
#[inline(never)]
unsafe fn sum_with_packed_x<T: Scalar>(simd: Simd, block: &Block<T>) {
    with_room(block.depth, |packed| {
        let x = Strided::dense(packed);
        // SAFETY: such a tile has one matrix, and there is room for its block of x.
        unsafe { apply_serially(simd, &Update::Copy, block.x, x, block.depth) };
        simd.run(by_rows::Kernel(&Block { x, ..*block }));
    });
}

#[inline(always)]
pub(super) unsafe fn update_y<T: Scalar>(simd: Simd, product: &VectorProduct<T>, tile: &Tile, sums: *mut T) {
    let (y, update) = (&product.y, Update::linear(product.alpha, product.beta));
    let is_one_vector = y.stored.stride as isize == y.increment().wrapping_mul(y.len() as isize);
    let (vectors, len) = if is_one_vector { (1, tile.len()) } else { (tile.matrices.len(), tile.rows.len()) };
    for index in 0..vectors {
        let y = Strided::of(y.elements(tile.matrices.start + index)).skip(tile.rows.start);
        // SAFETY: y is checked, the tiles are disjoint, and the caller promises the sums.
        unsafe { apply_serially(simd, &update, Strided::dense(sums.add(index * len)), y, len) };
    }
}
