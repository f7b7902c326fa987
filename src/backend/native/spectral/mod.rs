//! Eigenproblems and the SVD.

use crate::backend::native::lapack::Cpu;
use crate::backend::spectral::{Eigenproblem, Routine, Svd};
use crate::error::{Result, bail};
use crate::runtime::simd::Simd;
use crate::scalar::Scalar;

pub fn eigen<T: Scalar>(_cpu: Cpu, _work: Eigenproblem<T>) -> Result {
    bail!(Unsupported, "this back end does not have the routine yet")
}

pub fn svd<T: Scalar>(_cpu: Cpu, _work: Svd<T>) -> Result {
    bail!(Unsupported, "this back end does not have the routine yet")
}

/// The most scratch that a call on device memory takes, whatever the layout and the vectors that it asks for.
/// The shape is that of `a` as the routine gets it, and is not empty.
pub fn scratch_bytes<T: Scalar>(
    _simd: Simd,
    _routine: Routine,
    _shape: (usize, usize),
    _count: usize,
) -> Result<usize> {
    bail!(Unsupported, "this back end does not have the routine yet")
}
