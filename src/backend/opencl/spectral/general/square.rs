//! The stages of an eigenproblem, and of a square matrix's SVD.

use super::divide::Division;
use super::reduce::Reduction;
use super::transfer::{Part, Transfer};
use crate::backend::opencl::qr;
use crate::backend::opencl::scratch::{Cutter, Plan};
use crate::backend::opencl::status::Status;
use crate::backend::qr::Routine::Geqrf;
use crate::backend::spectral::{Eigenproblem, Routine, SingularVectors, Svd};
use crate::error::Result;
use crate::runtime::{Context, Matrices, Stream};
use crate::scalar::Scalar;

/// Either problem. Each of `vectors` holds them in its columns: the right ones, then the left.
struct Problem<T: Scalar> {
    routine: Routine,
    a: Matrices<T>,
    part: Part,
    values: Matrices<T::Real>,
    vectors: Vec<Matrices<T>>,
    info: Option<Matrices<i64>>,
}

struct Scratch<T: Scalar> {
    peaks: Matrices<i32>,
    reduction: Reduction<T>,
    division: Division<T::Real>,
}

pub fn eigen<T: Scalar>(stream: &mut Stream, work: Eigenproblem<T>, status: Status) -> Result {
    let Eigenproblem { a, w, info, .. } = work;
    let part = if work.is_lower { Part::Lower } else { Part::Upper };
    let vectors = if work.has_vectors { vec![a] } else { vec![] };
    solve(stream, Problem { routine: Routine::Syevd, a, part, values: w, vectors, info }, status)
}

pub fn svd<T: Scalar>(stream: &mut Stream, Svd { a, s, vectors, info }: Svd<T>, status: Status) -> Result {
    // The right reflectors were made for the transpose, so nothing is conjugated.
    let vectors = vectors.map_or(vec![], |SingularVectors { u, vt }| vec![vt.transposed(), u]);
    solve(stream, Problem { routine: Routine::Gesvd, a, part: Part::Whole, values: s, vectors, info }, status)
}

pub fn scratch_bytes<T: Scalar>(
    context: &Context,
    routine: Routine,
    n: usize,
    count: usize,
) -> Result<usize> {
    let plan = plan::<T>(context, routine, n, count);
    Ok(plan.bytes(reflector_bytes::<T>(context, n, plan.matrices_at_once)?))
}

fn plan<T: Scalar>(
    context: &Context,
    routine: Routine,
    n: usize,
    count: usize,
) -> Plan<impl Fn(&mut Cutter) -> Scratch<T> + use<T>> {
    Plan::new(context, count, move |cutter: &mut Cutter| Scratch {
        peaks: cutter.take(1, 1),
        reduction: Reduction::new(cutter, routine, n),
        division: Division::new(cutter, routine, n),
    })
}

/// What it takes to apply either side's reflectors.
fn reflector_bytes<T: Scalar>(context: &Context, n: usize, count: usize) -> Result<usize> {
    let bytes = |n| qr::scratch_bytes::<T>(context, Geqrf, (n, n), count);
    Ok(bytes(n)?.max(bytes((n - 1).max(1))?))
}

fn solve<T: Scalar>(stream: &mut Stream, problem: Problem<T>, status: Status) -> Result {
    let Problem { routine, a, part, values, vectors, info } = problem;
    let (plan, is_reversed) =
        (plan::<T>(&stream.context, routine, a.rows, a.count), routine == Routine::Gesvd);
    let more = reflector_bytes::<T>(&stream.context, a.rows, plan.matrices_at_once)?;
    plan.run(stream, more, |stream, piece, Scratch { peaks, reduction, division }| {
        let (transfer, status) = (Transfer::<T>::new(peaks), status.after(piece.start));
        reduction.prepare(stream)?;
        transfer.scale(stream, a.slice(piece.clone()), part, reduction.matrices)?;
        reduction.run(stream)?;
        let bases = division.solve(stream, reduction.band, vectors.len())?;
        let info = info.map(|info| info.slice(piece.clone()));
        transfer.deliver_values(
            stream,
            division.values,
            is_reversed,
            values.slice(piece.clone()),
            info,
            status,
        )?;
        for (side, (vectors, basis)) in vectors.iter().zip(bases).enumerate() {
            let vectors = vectors.slice(piece.clone());
            transfer.deliver_vectors(stream, basis, is_reversed, vectors)?;
            reduction.take_back(stream, side == 1, vectors)?;
        }
        Ok(())
    })
}
