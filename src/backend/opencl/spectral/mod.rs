//! Eigenproblems and the SVD.

use crate::backend::spectral::{Eigenproblem, Routine, Svd};
use crate::error::{Result, bail};
use crate::runtime::{Context, Stream};
use crate::scalar::Scalar;

pub fn eigen<T: Scalar>(_stream: &mut Stream, _work: Eigenproblem<T>) -> Result {
    bail!(Unsupported, "this back end does not have the routine yet")
}

pub fn svd<T: Scalar>(_stream: &mut Stream, _work: Svd<T>) -> Result {
    bail!(Unsupported, "this back end does not have the routine yet")
}

/// The most scratch that a call on device memory takes, whatever the layout and the vectors that it asks for.
/// The shape is that of `a` as the routine gets it, and is not empty.
pub fn scratch_bytes<T: Scalar>(
    _context: &Context,
    _routine: Routine,
    _shape: (usize, usize),
    _count: usize,
) -> Result<usize> {
    bail!(Unsupported, "this back end does not have the routine yet")
}
