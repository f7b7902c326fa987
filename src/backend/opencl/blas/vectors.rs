//! What the kernels of levels 1 and 2 have in common: their programs and their defines.

use crate::backend::opencl::defines::defines;
use crate::backend::opencl::views::launch_in_parts;
use crate::backend::opencl::{scalar_defines, source};
use crate::error::Result;
use crate::runtime::{Arg, Source, Stream};
use crate::scalar::Scalar;

pub const UPDATES: Source =
    source!("blas_updates": "ordering.cl", "blas/runs.cl", "blas/update.cl", "blas/ger.cl");
pub const GEMV: Source = source!(
    "gemv": "exchange.cl", "ordering.cl", "blas/runs.cl", "team.cl", "blas/shared_sums.cl", "blas/gemv.cl"
);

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
    let defines = defines!(
        scalar_defines::<T>();
        ALIGNED = false,
        ROWS = rows,
        DEPTH = depth,
        SUMS = rows
    )
    .and(defines);
    let kernel = stream.context.kernel(source, &defines, name)?;
    launch_in_parts(stream, &kernel, stream.context.group_size, groups, args)
}
