//! The routines that solve with factors.

use super::kernels::Way;
use super::{Kernels, Scratch};
use crate::backend::blas::{Diagonal, Factor, Triangle};
use crate::backend::lapack::Routine;
use crate::backend::opencl::batches::staged;
use crate::backend::opencl::blas::solve_on_device;
use crate::backend::opencl::lapack::launch::{Job, mode};
use crate::error::Result;
use crate::runtime::{Matrices, Stream};
use crate::scalar::Scalar;

/// Works on a copy of B, so that only the last kernel need know whether the pivots were good.
pub fn with_lu<T: Scalar>(
    stream: &Stream,
    kernels: &Kernels,
    job: Job,
    ipiv: Matrices<i64>,
    scratch: &Scratch<T>,
) -> Result {
    let (a, is_transposed) = (staged::<T>(job.a), job.mode & mode::TRANSPOSED != 0);
    // The inverse's rows are the solutions of the transposed system.
    let (b, way_in) = job.b.map_or((a.transposed(), Way::FromIdentity), |b| (staged(b), Way::In));
    let x = Matrices { is_row_major: b.is_row_major, ld: b.line_len(), ..scratch.solutions };
    let (matrices, [lower, upper], [places_in, places_out]) = match is_transposed {
        false => (a, [Diagonal::Unit, Diagonal::General], [Some(scratch.places), None]),
        true => (a.transposed(), [Diagonal::General, Diagonal::Unit], [None, Some(scratch.places)]),
    };
    let a = Factor { matrices, is_conjugated: job.mode & mode::CONJUGATED != 0 };

    kernels.find_places(stream, ipiv, scratch.places)?;
    kernels.move_sides(stream, way_in, b, x, places_in, scratch.verdict)?;
    solve_on_device(stream, T::one(), Triangle::lower(a, lower), x)?;
    solve_on_device(stream, T::one(), Triangle::upper(a, upper), x)?;
    kernels.move_sides(stream, Way::Back, b, x, places_out, scratch.verdict)
}

pub fn with_cholesky<T: Scalar>(
    stream: &Stream,
    kernels: &Kernels,
    job: Job,
    scratch: &Scratch<T>,
) -> Result {
    let (b, diagonal) = (staged::<T>(job.b.expect("a solver has a `b`")), Diagonal::Real);
    let a = Factor { matrices: staged(job.a), is_conjugated: job.mode & mode::CONJUGATED != 0 };
    solve_on_device(stream, T::one(), Triangle::lower(a, diagonal), b)?;
    solve_on_device(stream, T::one(), Triangle::upper(a.adjoint(), diagonal), b)?;
    if job.routine == Routine::Posv {
        // Onto itself, for the NaNs of a failed matrix.
        kernels.move_sides(stream, Way::Back, b, b, None, scratch.verdict)?;
    }
    Ok(())
}
