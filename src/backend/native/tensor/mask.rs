//! Counts and lists the true bytes of a dense mask.

use crate::backend::plan::Loop;
use crate::runtime::{Location, threads};
use std::slice;

pub const TILE: usize = 64 << 10;
/// Bytes whose truths make one word.
const BLOCK: usize = u64::BITS as usize;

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
            let mut bytes = bytes_of(mask, len, tile);
            values.for_each_run(tile * TILE..tile * TILE + bytes.len(), |starts, run| {
                for (number, block) in bytes[..run.len].chunks(BLOCK).enumerate() {
                    let (first, mut truths) = (run.advance(starts, number * BLOCK), truths(block));
                    while truths != 0 && next < end {
                        let [value] = run.advance(first, truths.trailing_zeros() as usize);
                        out.host::<usize>().add(next).write(value);
                        (truths, next) = (truths & (truths - 1), next + 1);
                    }
                }
                bytes = &bytes[run.len..];
            });
            // Only if the caller changed the mask since it was counted: offsets must stay in bounds.
            out.host::<isize>().add(next).write_bytes(0, end - next);
        }
    });
}

/// A bit for each byte of a block, from the lowest, that says whether it is true.
#[inline(always)]
fn truths(block: &[u8]) -> u64 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7f; 8]);
    /// Brings the top bit of each byte to the top byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let (words, rest) = block.as_chunks();
    let last = rest.iter().rfold(0, |bits, &byte| bits << 1 | u64::from(byte != 0));
    words.iter().rfold(last, |bits, &word| {
        let word = u64::from_le_bytes(word);
        let top_bits = (((word & LOW_BITS) + LOW_BITS) | word) & !LOW_BITS;
        bits << 8 | top_bits.wrapping_mul(GATHER) >> 56
    })
}

unsafe fn bytes_of<'a>(mask: Location, len: usize, tile: usize) -> &'a [u8] {
    // SAFETY: the caller's promise.
    unsafe { slice::from_raw_parts(mask.add(tile * TILE).host(), TILE.min(len - tile * TILE)) }
}
