//! Eigenproblems and the SVD: stages host operands, and chooses among the engines.

mod general;
mod small_eigen;
mod small_svd;

use crate::backend::opencl::batches::{given, read, staged, update, with_batches, write};
use crate::backend::opencl::status::Status;
use crate::backend::spectral::{Eigenproblem, Routine, SingularVectors, Svd, not_converged};
use crate::error::Result;
use crate::runtime::{Context, Stream};
use crate::scalar::Scalar;

pub fn eigen<T: Scalar>(stream: &mut Stream, work: Eigenproblem<T>) -> Result {
    let status = Status::new(stream, work.info, not_converged)?;
    let a = if work.has_vectors { update(work.a) } else { read(work.a) };
    let operands = [a, write(work.w), write(work.info)];
    with_batches(stream, operands, work.a.count, |stream, first, [a, w, info]| {
        let work = Eigenproblem { a: given(a), w: given(w), info: info.map(staged), ..work };
        eigen_on_device(stream, work, status.after(first))
    })
}

fn eigen_on_device<T: Scalar>(stream: &mut Stream, work: Eigenproblem<T>, status: Status) -> Result {
    match small_eigen::Engine::new::<T>(&stream.context, work.a.rows) {
        Some(engine) => engine.run(stream, work, status),
        None => general::eigen(stream, work, status),
    }
}

pub fn svd<T: Scalar>(stream: &mut Stream, work: Svd<T>) -> Result {
    let status = Status::new(stream, work.info, not_converged)?;
    let (u, vt) = work.vectors.map(|vectors| (vectors.u, vectors.vt)).unzip();
    // What is left of `a` need not come back to the host.
    let operands = [read(work.a), write(work.s), write(u), write(vt), write(work.info)];
    with_batches(stream, operands, work.a.count, |stream, first, [a, s, u, vt, info]| {
        let vectors = u.zip(vt).map(|(u, vt)| SingularVectors { u: staged(u), vt: staged(vt) });
        let work = Svd::<T> { a: given(a), s: given(s), vectors, info: info.map(staged) };
        svd_on_device(stream, work, status.after(first))
    })
}

fn svd_on_device<T: Scalar>(stream: &mut Stream, work: Svd<T>, status: Status) -> Result {
    let u_columns = work.vectors.map_or(0, |vectors| vectors.u.columns);
    if small_svd::fits::<T>(&stream.context, (work.a.rows, work.a.columns), u_columns) {
        return small_svd::run(stream, work, status);
    }
    general::svd(stream, work, status)
}

/// The most scratch that a call on device memory takes, whatever the layout and the vectors that it asks for.
/// The shape is that of `a` as the routine gets it, and is not empty.
pub fn scratch_bytes<T: Scalar>(
    context: &Context,
    routine: Routine,
    shape: (usize, usize),
    count: usize,
) -> Result<usize> {
    match routine {
        Routine::Syevd if small_eigen::Engine::new::<T>(context, shape.0).is_some() => Ok(0),
        Routine::Gesvd if small_svd::fits::<T>(context, shape, shape.0) => Ok(0),
        _ => general::scratch_bytes::<T>(context, routine, shape, count),
    }
}
