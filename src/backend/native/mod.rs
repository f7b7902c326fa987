//! The CPU back end: one generic body for every SIMD level, on the calling thread and the pool.

pub mod blas;
pub mod iamax;
mod lanes;
pub mod lapack;
mod leaf;
mod leaf_tree;
pub mod memory;
mod pack;
mod prefetch;
pub mod qr;
mod sheet;
pub mod spectral;
mod strided;
mod team;
pub mod tensor;
mod vector;
pub mod vector_sums;
mod write_stream;

use crate::runtime::Rows;
use crate::runtime::simd::Simd;

/// What a routine that takes a scratchpad runs on.
#[derive(Clone, Copy)]
pub struct Cpu {
    pub simd: Simd,
    /// Dense memory that this call alone is using.
    pub scratchpad: Option<Rows>,
}
