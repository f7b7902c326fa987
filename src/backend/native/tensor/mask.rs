//! Counts and lists the true bytes of a dense mask.

use crate::backend::plan::Loop;
use crate::runtime::{Location, threads};
use std::slice;

pub const TILE: usize = 64 << 10;
/// Bytes whose true ones are picked out together, without a branch.
const BLOCK: usize = 256;

/// Writes how many true bytes precede each tile, and then their total.
pub fn count(mask: Location, len: usize, before_tiles: Location) {
    let tiles = len.div_ceil(TILE);
    threads::for_each(tiles, len, |tile| {
        let true_bytes =
            |part: &[u8]| usize::from(part.iter().fold(0_u8, |count, &byte| count + u8::from(byte != 0)));
        // SAFETY: the mask is checked, and each tile has its own count.
        unsafe {
            before_tiles
                .host::<usize>()
                .add(tile)
                .write(bytes_of(mask, len, tile).chunks(128).map(true_bytes).sum())
        };
    });
    let mut total = 0;
    for tile in 0..=tiles {
        // SAFETY: there is a count for each tile, and room for one more.
        unsafe {
            let count = before_tiles.host::<usize>().add(tile);
            let own = if tile < tiles { count.read() } else { 0 };
            count.write(total);
            total += own;
        }
    }
}

/// Writes the counter of `values` at each true byte, up to `capacity` of them.
pub fn list(mask: Location, before_tiles: Location, values: &Loop<1>, out: Location, capacity: usize) {
    let len = values.count();
    threads::for_each(len.div_ceil(TILE), len + capacity * size_of::<isize>(), |tile| {
        // SAFETY: the mask is checked, and each tile writes only between its count and the next.
        unsafe {
            let [mut next, end] =
                [tile, tile + 1].map(|tile| before_tiles.host::<usize>().add(tile).read().min(capacity));
            let mut picked = [0; BLOCK + 1];
            for (number, block) in bytes_of(mask, len, tile).chunks(BLOCK).enumerate() {
                if block.iter().fold(0, |any, byte| any | byte) == 0 {
                    continue;
                }
                let (first, mut found, mut bytes) = (tile * TILE + number * BLOCK, 0, block);
                values.for_each_run(first..first + block.len(), |[start], run| {
                    let mut value = start as isize;
                    for &byte in &bytes[..run.len] {
                        *picked.get_unchecked_mut(found) = value;
                        found += usize::from(byte != 0);
                        value = value.wrapping_add(run.strides[0]);
                    }
                    bytes = &bytes[run.len..];
                });
                let found = found.min(end - next);
                out.host::<isize>().add(next).copy_from_nonoverlapping(picked.as_ptr(), found);
                next += found;
            }
            // Only if the caller changed the mask since it was counted: offsets must stay in bounds.
            out.host::<isize>().add(next).write_bytes(0, end - next);
        }
    });
}

unsafe fn bytes_of<'a>(mask: Location, len: usize, tile: usize) -> &'a [u8] {
    // SAFETY: the caller's promise.
    unsafe { slice::from_raw_parts(mask.add(tile * TILE).host(), TILE.min(len - tile * TILE)) }
}
