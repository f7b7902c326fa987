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
