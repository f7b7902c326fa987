//! QR and least squares: stages host operands, takes scratch, and puts the kernels together.

mod fill;
mod layout;
mod panels;
mod reflection;
mod tall;
mod teams;

use crate::backend::blas::{Diagonal, Factor, Triangle};
use crate::backend::opencl::batches::{given, read, staged, update, with_batches, write};
use crate::backend::opencl::blas::solve_on_device;
use crate::backend::opencl::scratch::{Cutter, Plan};
use crate::backend::opencl::status::Status;
use crate::backend::qr::{Basis, Factorization, LeastSquares, Routine, rank_deficient};
use crate::error::Result;
use crate::runtime::{Context, Matrices, Stream};
use crate::scalar::Scalar;
use panels::Panels;
use reflection::Reflection;
use std::ops::Range;

pub fn factor<T: Scalar>(stream: &mut Stream, Factorization { a, tau }: Factorization<T>) -> Result {
    with_batches(stream, [update(a), write(tau)], a.count, |stream, _, [a, tau]| {
        factor_on_device::<T>(stream, Factorization { a: given(a), tau: given(tau) })
    })
}

/// As `factor`, with every operand on the device.
pub(super) fn factor_on_device<T: Scalar>(
    stream: &mut Stream,
    Factorization { a, tau }: Factorization<T>,
) -> Result {
    in_pieces(stream, a, 0, |panels, piece, _| {
        panels.factor(Factorization { a: a.slice(piece.clone()), tau: tau.slice(piece) })
    })
}

pub fn form_basis<T: Scalar>(stream: &mut Stream, Basis { a, tau }: Basis<T>) -> Result {
    let operands = [update(a), read((tau.rows > 0).then_some(tau))];
    with_batches(stream, operands, a.count, |stream, _, [a, staged_tau]| {
        form_basis_on_device(stream, Basis { a: given(a), tau: staged_tau.map_or(tau, staged) })
    })
}

/// As `form_basis`, with every operand on the device.
pub(super) fn form_basis_on_device<T: Scalar>(stream: &mut Stream, Basis { a, tau }: Basis<T>) -> Result {
    in_pieces(stream, a, 0, |panels, piece, _| {
        let tau = if tau.rows > 0 { tau.slice(piece.clone()) } else { tau };
        panels.form_basis(Basis { a: a.slice(piece), tau })
    })
}

/// C = Q C, or Q^H C, where Q is the product of the first `tau.rows` reflectors in `a`. Every operand is on the
/// device, and C may be empty. It takes no more scratch than `factor` does for `a`.
pub(super) fn apply_on_device<T: Scalar>(
    stream: &mut Stream,
    Factorization { a, tau }: Factorization<T>,
    is_adjoint: bool,
    c: Matrices<T>,
) -> Result {
    in_pieces(stream, a, 0, |panels, piece, _| {
        let [v, tau, c] = [a, tau, c].map(|operand| operand.slice(piece.clone()));
        panels.apply(Reflection { v, tau, is_adjoint, is_conjugated: false }, c)
    })
}

pub fn solve<T: Scalar>(stream: &mut Stream, system: LeastSquares<T>) -> Result {
    let status = Status::new(stream, system.info, rank_deficient)?;
    let operands = [update(system.a), update(system.b), write(system.info)];
    with_batches(stream, operands, system.a.count, |stream, first, [a, b, info]| {
        let (a, b, info) = (given::<T>(a), given(b), info.map(staged));
        if !system.is_underdetermined && teams::holds::<T>(&stream.context, (a.rows, a.columns + b.columns)) {
            return teams::solve(stream, LeastSquares { a, b, info, ..system }, status.after(first));
        }
        in_pieces(stream, a, a.columns, |panels, piece, scratch| {
            let (status, info) =
                (status.after(first + piece.start), info.map(|info| info.slice(piece.clone())));
            let [a, b] = [a, b].map(|operand| operand.slice(piece.clone()));
            let system = LeastSquares { a, b, info, ..system };
            let SystemScratch { tau, exponents } = scratch.expect("it was asked for");
            fill::in_range(panels.stream, system, exponents, || solve_in_steps(panels, system, tau, status))
        })
    })
}

fn solve_in_steps<T: Scalar>(
    panels: Panels<T>,
    system: LeastSquares<T>,
    tau: Matrices<T>,
    status: Status,
) -> Result {
    let (stream, LeastSquares { a, b, is_underdetermined, is_conjugated, .. }) = (panels.stream, system);
    let (n, sides) = (a.columns, 0..b.columns);
    let reflection = Reflection { v: a, tau, is_adjoint: !is_underdetermined, is_conjugated };
    let r = Factor { matrices: a.block(0..n, 0..n), is_conjugated };
    let r = if is_underdetermined { r.adjoint() } else { r };
    let triangle = Triangle { a: r, is_lower: is_underdetermined, diagonal: Diagonal::Real };
    let substitute = || solve_on_device(stream, T::one(), triangle, b.block(0..n, sides.clone()));

    panels.factor(Factorization { a, tau })?;
    if is_underdetermined {
        substitute()?;
        fill::zero(stream, b.block(n..b.rows, sides.clone()))?;
        panels.apply(reflection, b)?;
    } else {
        panels.apply(reflection, b)?;
        substitute()?;
    }
    fill::verdict(stream, system, status)
}

/// The most scratch that a call on device memory takes, whatever `k`, `nrhs`, the layout and the system's form.
/// The shape is that of `a` as the routine gets it, and is not empty.
pub fn scratch_bytes<T: Scalar>(
    context: &Context,
    routine: Routine,
    (rows, columns): (usize, usize),
    count: usize,
) -> Result<usize> {
    let reflectors = if routine == Routine::Gels { columns } else { 0 };
    Ok(plan::<T>(context, rows, reflectors, count).map_or(0, |plan| plan.bytes(0)))
}

struct Scratch<T> {
    system: Option<SystemScratch<T>>,
    /// Of a tall matrix's bands.
    sums: Option<Matrices<T>>,
}

/// What gels does not return.
struct SystemScratch<T> {
    tau: Matrices<T>,
    exponents: Matrices<u32>,
}

/// `None` for a call that needs no scratch.
fn plan<T: Scalar>(
    context: &Context,
    rows: usize,
    reflectors: usize,
    count: usize,
) -> Option<Plan<impl Fn(&mut Cutter) -> Scratch<T> + use<T>>> {
    let sums = panels::is_tall::<T>(context, rows).then(|| tall::sums_shape(rows));
    let layout = move |cutter: &mut Cutter| Scratch {
        system: (reflectors > 0)
            .then(|| SystemScratch { tau: cutter.take(reflectors, 1), exponents: cutter.take(2, 1) }),
        sums: sums.map(|(rows, columns)| cutter.take(rows, columns)),
    };
    (reflectors > 0 || sums.is_some()).then(|| Plan::new(context, count, layout))
}

/// Runs `work` on consecutive pieces of the batch, with scratch for a system of that many `reflectors`.
fn in_pieces<T: Scalar>(
    stream: &mut Stream,
    a: Matrices<T>,
    reflectors: usize,
    mut work: impl FnMut(Panels<T>, Range<usize>, Option<SystemScratch<T>>) -> Result,
) -> Result {
    match plan(&stream.context, a.rows, reflectors, a.count) {
        Some(plan) => plan.run(stream, 0, |stream, piece, Scratch { system, sums }| {
            work(Panels { stream, sums }, piece, system)
        }),
        None => work(Panels { stream, sums: None }, 0..a.count, None),
    }
}
