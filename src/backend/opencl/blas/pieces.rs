//! Cuts the host operands of levels 1 and 2 into pieces that fit the staging ring.

use crate::error::Result;
use crate::runtime::memory::ALIGNMENT;
use crate::runtime::{CHUNK_BYTES, Rows, Stream};

/// Of one operand. Three such travel together.
const PIECE_BYTES: usize = CHUNK_BYTES / 4;

pub const fn piece_len<T>() -> usize {
    PIECE_BYTES / size_of::<T>()
}

/// The most elements of a line, and the most lines, in a piece of a matrix whose vectors may be the host's.
pub fn piece_shape<T>(lines: Rows) -> (usize, usize) {
    let most = piece_len::<T>();
    (most, if lines.is_on_host() { most / (lines.width / size_of::<T>()).clamp(1, most) } else { most })
}

/// Takes all that the pieces of these operands can need, so that none is refused after the first has
/// been written. Their kernels want `scratch_bytes`.
pub fn reserve_pieces(stream: &mut Stream, operands: &[Rows], scratch_bytes: usize) -> Result {
    let from_host = operands.iter().filter(|rows| rows.is_on_host());
    let bytes = from_host.map(|rows| rows.bytes().min(PIECE_BYTES).next_multiple_of(ALIGNMENT)).sum();
    stream.reserve_staging(bytes)?;
    // Small pieces arrive in scratch, and so does one that is only written.
    stream.reserve_scratch(bytes + scratch_bytes)
}
