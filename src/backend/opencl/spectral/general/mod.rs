//! Eigenproblems and the SVD of any size.

use crate::backend::opencl::status::Status;
use crate::backend::spectral::{Eigenproblem, Svd};
use crate::error::{Result, bail};
use crate::runtime::{Context, Stream};
use crate::scalar::Scalar;

pub fn eigen<T: Scalar>(_: &mut Stream, _: Eigenproblem<T>, _: Status) -> Result {
    bail!(Unsupported, "this back end does not have the routine yet")
}

pub fn svd<T: Scalar>(_: &mut Stream, _: Svd<T>, _: Status) -> Result {
    bail!(Unsupported, "this back end does not have the routine yet")
}

pub fn eigen_scratch_bytes<T: Scalar>(_: &Context, _: usize, _: usize) -> Result<usize> {
    bail!(Unsupported, "this back end does not have the routine yet")
}

pub fn svd_scratch_bytes<T: Scalar>(_: &Context, _: (usize, usize), _: usize) -> Result<usize> {
    bail!(Unsupported, "this back end does not have the routine yet")
}
