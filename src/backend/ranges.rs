//! Cutting ranges of indices.

use std::ops::Range;

/// `range` in pieces of `len`, and then the rest.
#[inline(always)]
pub fn pieces(range: Range<usize>, len: usize) -> impl Iterator<Item = Range<usize>> {
    let mut start = range.start;
    std::iter::from_fn(move || {
        let piece = start..range.end.min(start + len);
        start = piece.end;
        (!piece.is_empty()).then_some(piece)
    })
}

/// `0..len` in the fewest pieces of at most `most`. They are nearly equal, and the first is the longest.
pub fn even_pieces(len: usize, most: usize) -> impl Iterator<Item = Range<usize>> {
    pieces(0..len, len.div_ceil(len.div_ceil(most).max(1)))
}
