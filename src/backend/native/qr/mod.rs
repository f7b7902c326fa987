//! QR and least squares.

use crate::backend::native::lapack::Cpu;
use crate::backend::qr::{Basis, Factorization, LeastSquares, Routine};
use crate::error::{Result, bail};
use crate::runtime::simd::Simd;
use crate::scalar::Scalar;

pub fn factor<T: Scalar>(_cpu: Cpu, _work: Factorization<T>) -> Result {
    bail!(Unsupported, "this back end does not have the routine yet")
}

pub fn form_basis<T: Scalar>(_cpu: Cpu, _work: Basis<T>) -> Result {
    bail!(Unsupported, "this back end does not have the routine yet")
}

pub fn solve<T: Scalar>(_cpu: Cpu, _work: LeastSquares<T>) -> Result {
    bail!(Unsupported, "this back end does not have the routine yet")
}

/// The most scratch that a call on device memory takes, whatever `k`, `nrhs`, the layout and the system's form.
/// The shape is that of `a` as the routine gets it, and is not empty.
pub fn scratch_bytes<T: Scalar>(
    _simd: Simd,
    _routine: Routine,
    _shape: (usize, usize),
    _count: usize,
) -> Result<usize> {
    bail!(Unsupported, "this back end does not have the routine yet")
}
