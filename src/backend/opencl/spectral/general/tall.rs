//! The SVD of a tall matrix is that of its R, whichever engine takes that, with U multiplied by Q.

use super::transfer::{Part, Transfer};
use crate::backend::opencl::scratch::{Cutter, Plan};
use crate::backend::opencl::status::Status;
use crate::backend::opencl::{qr, spectral};
use crate::backend::qr::Factorization;
use crate::backend::qr::Routine::Geqrf;
use crate::backend::spectral::{Routine, SingularVectors, Svd};
use crate::error::Result;
use crate::runtime::{Context, Matrices, Stream};
use crate::scalar::Scalar;

struct Scratch<T> {
    peaks: Matrices<i32>,
    tau: Matrices<T>,
    r: Matrices<T>,
}

pub fn svd<T: Scalar>(stream: &mut Stream, work: Svd<T>, status: Status) -> Result {
    let (m, n) = (work.a.rows, work.a.columns);
    let plan = plan::<T>(&stream.context, n, work.a.count);
    let more = stage_bytes::<T>(&stream.context, (m, n), plan.matrices_at_once)?;
    plan.run(stream, more, |stream, piece, Scratch { peaks, tau, r }| {
        let (a, s, transfer) =
            (work.a.slice(piece.clone()), work.s.slice(piece.clone()), Transfer::new(peaks));
        transfer.scale(stream, a, Part::Whole, a)?;
        qr::factor_on_device(stream, Factorization { a, tau })?;
        transfer.take_triangle(stream, a, r)?;
        let vectors = work.vectors.map(|SingularVectors { u, vt }| SingularVectors {
            u: u.block(0..n, 0..n).slice(piece.clone()),
            vt: vt.slice(piece.clone()),
        });
        let info = work.info.map(|info| info.slice(piece.clone()));
        spectral::svd_on_device(stream, Svd { a: r, s, vectors, info }, status.after(piece.start))?;
        transfer.deliver_values(stream, s, false, s, None, Status::UNREPORTED)?;
        let Some(u) = work.vectors.map(|vectors| vectors.u.slice(piece)) else { return Ok(()) };
        transfer.extend_vectors(stream, u, n)?;
        qr::apply_on_device(stream, Factorization { a, tau }, false, u)
    })
}

pub fn scratch_bytes<T: Scalar>(context: &Context, shape: (usize, usize), count: usize) -> Result<usize> {
    let plan = plan::<T>(context, shape.1, count);
    Ok(plan.bytes(stage_bytes::<T>(context, shape, plan.matrices_at_once)?))
}

fn plan<T: Scalar>(
    context: &Context,
    n: usize,
    count: usize,
) -> Plan<impl Fn(&mut Cutter) -> Scratch<T> + use<T>> {
    Plan::new(context, count, move |cutter: &mut Cutter| Scratch {
        peaks: cutter.take(1, 1),
        tau: cutter.take(n, 1),
        r: cutter.take(n, n),
    })
}

/// The most that any stage takes for itself.
fn stage_bytes<T: Scalar>(context: &Context, (m, n): (usize, usize), count: usize) -> Result<usize> {
    let square = spectral::scratch_bytes::<T>(context, Routine::Gesvd, (n, n), count)?;
    Ok(square.max(qr::scratch_bytes::<T>(context, Geqrf, (m, n), count)?))
}
