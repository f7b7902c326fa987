//! The OpenCL back end: chooses launch shapes, and streams host operands through the device.

mod batches;
pub mod blas;
mod defines;
pub mod iamax;
pub mod lapack;
mod leaf_tree;
pub mod memory;
pub mod qr;
mod scratch;
pub mod spectral;
mod status;
pub mod tensor;
pub mod vector_sums;
mod views;

use crate::runtime::Location;
use crate::scalar::{Real, Scalar};
use defines::{Defines, defines};

/// What a work-item loads at once.
pub const PACK_BYTES: usize = 16;

/// The lanes that run in step on NVIDIA's GPUs, and a good share of a group on any.
const WARP: usize = 32;

/// Local memory's banks repeat after this many bytes.
const BANK_BYTES: usize = 128;

/// Local memory for the compiler's own use.
const SPARE_LOCAL_BYTES: usize = 256;

/// A file under `kernels/`.
macro_rules! kernel_file {
    ($name:expr) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/kernels/", $name))
    };
}
use kernel_file;

/// A program that does arithmetic on a `Scalar`: its name, and its own files under `kernels/`.
macro_rules! source {
    ($name:literal: $($file:literal),+) => {
        $crate::runtime::Source {
            name: $name,
            files: &[
                $crate::backend::opencl::kernel_file!("scalar.cl"),
                $crate::backend::opencl::kernel_file!("arithmetic.cl"),
                $($crate::backend::opencl::kernel_file!($file)),+
            ],
        }
    };
}
use source;

/// Kernel arguments, from device pointers and integers.
macro_rules! args {
    ($($value:expr),* $(,)?) => {
        &[$($crate::runtime::Arg::from($value)),*]
    };
}
use args;

/// The defines that `kernels/scalar.cl` reads.
fn scalar_defines<T: Scalar>() -> Defines {
    defines!(DOUBLE = T::Real::IS_DOUBLE, PARTS = T::PARTS)
}

/// As the kernels' `Coefficient`.
fn coefficient<T: Scalar>(value: T) -> [i64; 2] {
    value.parts().map(|part| part.bits().into())
}

/// Whether packs can be loaded from `start`, and at any multiples of these bytes from it. What is still
/// on the host will be staged at an aligned address.
fn is_in_packs(start: Location, steps: &[usize]) -> bool {
    start.device().is_none_or(|start| start.is_aligned_to(PACK_BYTES))
        && steps.iter().all(|bytes| bytes.is_multiple_of(PACK_BYTES))
}
