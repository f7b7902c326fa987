//! Copies between strided tensors, specialised by item size.

use super::tiles::{Block, for_each_tile};
use crate::backend::plan::Loop;
use crate::runtime::threads;

const TILE_BYTES: usize = 128 << 10;
/// A contiguous run up to this long is moved as one item.
const SHORT_RUN_BYTES: usize = 256;

/// The operands are the destination and the source, which do not overlap.
pub fn copy(steps: Loop<2>, mut item: usize) {
    let mut steps = steps.following(0);
    if steps.axes.last().is_some_and(|axis| axis.len * item <= SHORT_RUN_BYTES) {
        item = steps.absorb_run(2, item);
    }
    // One memcpy for each thread: a long one bypasses the cache.
    let is_one_run = matches!(*steps.axes, [axis] if axis.strides == [item as isize; 2]);
    let max_items = if is_one_run {
        steps.count().div_ceil(threads::worth(2 * item * steps.count()))
    } else {
        TILE_BYTES.div_ceil(item)
    };
    for_each_tile(steps, max_items, 2 * item, Vec::<u8>::new, |buffer, tile| {
        let mut src = tile.block(1);
        // SAFETY: the operands are checked, tiles are disjoint, and the buffer holds one.
        unsafe {
            // A tile's columns may all share a cache set, so they are read once, into a buffer.
            if src.row_stride == item as isize
                && src.column_stride.unsigned_abs() > SHORT_RUN_BYTES
                && tile.rows.len > 1
                && item <= SHORT_RUN_BYTES
            {
                buffer.reserve(tile.count() * item);
                let staged = Block {
                    start: buffer.as_mut_ptr() as usize,
                    column_stride: (tile.rows.len * item) as isize,
                    ..src
                };
                tile.transposed().copy(staged.transposed(), src.transposed(), item);
                src = staged;
            }
            tile.copy(tile.block(0), src, item);
        }
    });
}
