//! Runs checked, non-empty operations. Both back ends have the same files.

pub mod blas;
pub mod blas_vectors;
pub mod lapack;
pub mod native;
pub mod opencl;
pub mod plan;
pub mod qr;
mod ranges;
pub mod spectral;

/// The order of a vector reduction, which depends on n alone. The reals of the vector fill rows of
/// this many bytes, one to a lane.
const ROW_BYTES: usize = 512;

/// Each lane accumulates this many consecutive rows, which make a leaf. All the lanes of all the
/// leaves are then added pairwise by neighbours, real and imaginary parts apart.
const ROWS_PER_LEAF: usize = 32;

const LEAF_BYTES: usize = ROW_BYTES * ROWS_PER_LEAF;
