//! Copies between strided tensors, specialised by item size.

use super::tiles::{Block, for_each_tile};
use crate::backend::plan::Loop;
use crate::runtime::simd::{CACHE_LINE_BYTES, Simd};
use crate::runtime::threads;

const TILE_BYTES: usize = 256 << 10;
/// A contiguous run up to this long is moved as one item.
const SHORT_RUN_BYTES: usize = 256;
/// A tile up to this size is transposed without a buffer.
const UNSTAGED_BYTES: usize = 16 << 10;

/// The operands are the destination and the source, which do not overlap.
pub fn copy(simd: Simd, steps: &mut Loop<2>, mut item: usize) {
    steps.follow(0);
    if steps.axes.last().is_some_and(|axis| axis.len * item <= SHORT_RUN_BYTES) {
        item = steps.absorb_run(2, item);
    }
    // A run is cut only to give each thread a memcpy: a long one bypasses the cache.
    let run = steps.axes.last().filter(|axis| axis.strides == [item as isize; 2]).map_or(1, |axis| axis.len);
    let share = steps.count().div_ceil(threads::worth((2 * item).saturating_mul(steps.count())));
    let max_items = if run >= share { share } else { run.max(TILE_BYTES.div_ceil(item)) };
    for_each_tile(steps, max_items, 2 * item, Vec::<u8>::new, |buffer, tile| {
        let mut src = tile.block(1);
        // SAFETY: the operands are checked, tiles are disjoint, and the buffer holds one.
        unsafe {
            // A tile's columns may all share a cache set, so they are read once, into a buffer.
            if src.row_stride == item as isize
                && src.column_stride.unsigned_abs() > SHORT_RUN_BYTES
                && tile.rows.len * item >= CACHE_LINE_BYTES
                && tile.rows.len > 1
                && item <= SHORT_RUN_BYTES
                && tile.count() * item > UNSTAGED_BYTES
            {
                // An odd number of cache lines spreads them over all the sets.
                let pitch = ((tile.rows.len * item).div_ceil(CACHE_LINE_BYTES) | 1) * CACHE_LINE_BYTES;
                buffer.reserve(tile.columns.len * pitch);
                let staged =
                    Block { start: buffer.as_mut_ptr() as usize, column_stride: pitch as isize, ..src };
                tile.transposed().copy(simd, staged.transposed(), src.transposed(), item);
                src = staged;
            }
            tile.copy(simd, tile.block(0), src, item);
        }
    });
}
