//! What the launches of levels 1 and 2 share: their programs, and cutting host operands into pieces.

use crate::backend::opencl::views::launch_in_parts;
use crate::backend::opencl::{PACK_BYTES, kernel_file, scalar_defines};
use crate::error::Result;
use crate::runtime::memory::ALIGNMENT;
use crate::runtime::{Arg, CHUNK_BYTES, Location, Rows, Source, Stream};
use crate::scalar::{Real, Scalar};
use std::ops::Range;

/// Of one operand. Three such travel together.
const PIECE_BYTES: usize = CHUNK_BYTES / 4;

const ARITHMETIC: &str =
    concat!(kernel_file!("scalar.cl"), kernel_file!("lapack/arithmetic.cl"), kernel_file!("blas/runs.cl"));
pub const UPDATES: Source = Source {
    name: "blas_updates",
    files: &[ARITHMETIC, kernel_file!("blas/update.cl"), kernel_file!("blas/ger.cl")],
};
pub const GEMV: Source = Source { name: "gemv", files: &[ARITHMETIC, kernel_file!("blas/gemv.cl")] };

/// The rows and the depth that a work-item of level 2 loads at a time: 64 bytes.
pub fn item_shape<T>() -> (usize, usize) {
    match size_of::<T>() {
        4 => (4, 4),
        8 => (2, 4),
        _ => (2, 2),
    }
}

pub fn launch_kernel<T: Scalar>(
    stream: &Stream,
    (source, defines): (&Source, &str),
    name: &'static str,
    groups: usize,
    args: &[Arg],
) -> Result {
    let (rows, depth) = item_shape::<T>();
    let defines = format!("{} -DALIGNED=0 -DROWS={rows} -DDEPTH={depth} {defines}", scalar_defines::<T>());
    let kernel = stream.context.kernel(source, &defines, name)?;
    launch_in_parts(stream, &kernel, stream.context.group_size, groups, args)
}

/// As the kernels' `Coefficient`.
pub fn coefficient<T: Scalar>(value: T) -> [i64; 2] {
    value.parts().map(|part| part.bits().into())
}

/// Whether packs can be loaded from here, and at any multiples of these bytes from it.
pub fn is_in_packs(start: Location, bytes: &[usize]) -> bool {
    bytes.iter().chain([&start.address]).all(|bytes| bytes % PACK_BYTES == 0)
}

pub fn is_on_host(rows: Rows) -> bool {
    rows.start.device().is_none()
}

/// Nearly equal ranges of at most `most`, the first of which is the longest.
pub fn pieces(len: usize, most: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let step = len.div_ceil(len.div_ceil(most).max(1)).max(1);
    (0..len).step_by(step).map(move |first| first..len.min(first + step))
}

pub const fn piece_len<T>() -> usize {
    PIECE_BYTES / size_of::<T>()
}

/// The most elements of a line, and the most lines, in a piece of a matrix whose vectors may be the host's.
pub fn piece_shape<T>(lines: Rows) -> (usize, usize) {
    let most = piece_len::<T>();
    (most, if is_on_host(lines) { most / (lines.width / size_of::<T>()).clamp(1, most) } else { most })
}

/// Takes all that the pieces of these operands can need, so that none is refused after the first has
/// been written. Their kernels want `scratch_bytes`.
pub fn reserve_pieces(stream: &mut Stream, operands: &[Rows], scratch_bytes: usize) -> Result {
    let from_host = operands.iter().filter(|rows| is_on_host(**rows));
    let bytes = from_host.map(|rows| rows.bytes().min(PIECE_BYTES).next_multiple_of(ALIGNMENT)).sum();
    stream.reserve_staging(bytes)?;
    // Small pieces arrive in scratch, and so does one that is only written.
    stream.reserve_scratch(bytes + scratch_bytes)
}
