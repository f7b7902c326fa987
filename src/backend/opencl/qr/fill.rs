//! Launches of `kernels/qr/fill.cl`.

use crate::backend::opencl::scratch;
use crate::backend::opencl::status::Status;
use crate::backend::opencl::views::{View, ViewKernel, view};
use crate::backend::opencl::{args, source};
use crate::backend::qr::LeastSquares;
use crate::error::Result;
use crate::runtime::{Arg, Matrices, Source, Stream};
use crate::scalar::Scalar;

const SOURCE: Source =
    source!("qr_fill": "batch.cl", "householder.cl", "scaling.cl", "qr/range.cl", "qr/fill.cl");

const CLEARED_PER_ITEM: usize = 4;
/// Every work-item reads R's diagonal, and few matrices fail.
const SPOILED_PER_ITEM: usize = 256;
/// Every work-item of a matrix updates the same two exponents, and few matrices are rescaled.
const MEASURED_PER_ITEM: usize = 64;

/// Makes `a` the identity's columns, but for its reflectors.
pub fn identity_around<T: Scalar>(stream: &Stream, a: Matrices<T>, reflectors: usize) -> Result {
    // Lower rows are all the reflectors'.
    let rows = if reflectors == a.columns { a.columns } else { a.rows };
    clear(stream, a.block(0..rows, 0..a.columns), reflectors, 1)
}

pub fn zero<T: Scalar>(stream: &Stream, a: Matrices<T>) -> Result {
    if a.is_empty() { Ok(()) } else { clear(stream, a, 0, 0) }
}

fn clear<T: Scalar>(stream: &Stream, a: Matrices<T>, reflectors: usize, diagonal: usize) -> Result {
    let others = args![a.count, a.rows, a.columns, reflectors, diagonal];
    launch(stream, "qr_clear", a, CLEARED_PER_ITEM, &[view(a)], others)
}

/// Gives a solved system its `info`, and NaN if it does not have full rank.
pub fn verdict<T: Scalar>(stream: &Stream, system: LeastSquares<T>, status: Status) -> Result {
    let LeastSquares { a, b, info, .. } = system;
    let sizes = args![a.count, a.rows, a.columns, b.columns];
    let others = [&status.arguments(info)[..], sizes].concat();
    launch(stream, "qr_verdict", b, SPOILED_PER_ITEM, &[view(a), view(b)], &others)
}

/// Runs `solve` on a system that is scaled as `kernels/qr/range.cl` says. `exponents` is scratch, for two each.
pub fn in_range<T: Scalar>(
    stream: &Stream,
    LeastSquares { a, b, is_underdetermined, .. }: LeastSquares<T>,
    exponents: Matrices<u32>,
    solve: impl FnOnce() -> Result,
) -> Result {
    let (equations, unknowns) = if is_underdetermined { (a.columns, a.rows) } else { (a.rows, a.columns) };
    let (wider, views) = (if a.columns > b.columns { a } else { b }, [view(a), view(b), view(exponents)]);
    let run = |name, b_rows: usize, more: &[Arg]| {
        let sizes = args![a.count, a.rows, a.columns, b_rows, b.columns];
        launch(stream, name, wider, MEASURED_PER_ITEM, &views, &[sizes, more].concat())
    };
    scratch::clear(stream, exponents)?;
    run("qr_measure", equations, &[])?;
    run("qr_rescale", equations, args![0_usize])?;
    solve()?;
    run("qr_rescale", b.rows, args![unknowns])
}

fn launch<T: Scalar>(
    stream: &Stream,
    name: &'static str,
    output: Matrices<T>,
    elements_per_item: usize,
    views: &[View],
    others: &[Arg],
) -> Result {
    let (items, group_size) =
        ((output.rows * output.columns).div_ceil(elements_per_item), stream.context.group_size);
    let kernel = ViewKernel::new::<T>(&stream.context, &SOURCE, name, group_size, "")?;
    kernel.launch(
        stream,
        (output.count * items).div_ceil(group_size),
        views,
        &[others, &[items.into()]].concat(),
    )
}
