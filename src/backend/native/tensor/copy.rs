//! Copies between strided tensors, specialised by item size.

use super::tiles::for_each_tile;
use crate::backend::plan::Loop;

const TILE_BYTES: usize = 128 << 10;
/// A contiguous run up to this long is moved as one item.
const SHORT_RUN_BYTES: usize = 256;

/// The operands are the destination and the source, which do not overlap.
pub fn copy(steps: Loop<2>, mut item: usize) {
    let mut steps = steps.following(0);
    if steps.axes.last().is_some_and(|axis| axis.len * item <= SHORT_RUN_BYTES) {
        item = steps.absorb_run(2, item);
    }
    // SAFETY: the operands are checked, and tiles are disjoint.
    for_each_tile(
        steps,
        TILE_BYTES.div_ceil(item),
        2 * item,
        || (),
        |(), tile| unsafe { tile.copy(tile.block(0), tile.block(1), item) },
    );
}
