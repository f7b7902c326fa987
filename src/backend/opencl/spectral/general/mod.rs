//! Eigenproblems and the SVD of any size: reflectors reduce a matrix to a real band, divide and conquer solves
//! that, and the reflectors take its vectors back. The host only enqueues, so the launches depend on the shape
//! alone. Nothing can fail to converge.

mod divide;
mod reduce;
mod square;
mod tall;
mod transfer;

use crate::backend::opencl::status::Status;
use crate::backend::spectral::{Routine, Svd};
use crate::error::Result;
use crate::runtime::{Context, Stream};
use crate::scalar::Scalar;

pub use square::eigen;

pub fn svd<T: Scalar>(stream: &mut Stream, work: Svd<T>, status: Status) -> Result {
    if work.a.rows > work.a.columns {
        tall::svd(stream, work, status)
    } else {
        square::svd(stream, work, status)
    }
}

pub fn scratch_bytes<T: Scalar>(
    context: &Context,
    routine: Routine,
    (rows, columns): (usize, usize),
    count: usize,
) -> Result<usize> {
    if rows > columns {
        tall::scratch_bytes::<T>(context, (rows, columns), count)
    } else {
        square::scratch_bytes::<T>(context, routine, rows, count)
    }
}
