//! Reductions over axes, column totals among them.

use super::engine;
use super::view::{Description, Shape, Tensor, check_dtype, per_axis, show};
use crate::backend::plan::{Axis, Fold, Loop, ReduceOp, Reduction, counter};
use crate::backend::{native, opencl};
use crate::dtype::{Dtype, Kind};
use crate::error::{Result, bail};
use crate::ops::check;
use crate::runtime::{Call, Cost, Target};
use crate::scalar::Real;

/// `axes` is `None` for all of them.
pub fn reduce(
    call: &mut Call,
    op: ReduceOp,
    given_src: &Description,
    axes: Option<&[i32]>,
    given_dst: &Description,
) -> Result {
    let (dtype, ndim) = (given_src.dtype, given_src.shape.len());
    let needs_order = op.finds_index() || matches!(op, ReduceOp::Min | ReduceOp::Max);
    if dtype.kind == Kind::Record || dtype.kind == Kind::Complex && needs_order {
        bail!(InvalidArgument, "src is {dtype}, for which this op is not defined");
    }
    check_dtype("dst", given_dst.dtype, op.result(dtype))?;
    call.require_doubles(dtype.is_double() || given_dst.dtype.is_double())?;

    let mut is_reduced = per_axis(ndim, |_| axes.is_none());
    for &axis in axes.unwrap_or_default() {
        match is_reduced.get_mut(if axis < 0 {
            ndim.wrapping_add_signed(axis as isize)
        } else {
            axis as usize
        }) {
            None => bail!(InvalidArgument, "axes has {axis}, but src has {ndim} axes"),
            Some(true) => bail!(InvalidArgument, "axes names axis {axis} twice"),
            Some(flag) => *flag = true,
        }
    }
    let mut src = Tensor::default();
    src.read_input(call, given_src)?;
    let mut dst = Tensor::default();
    dst.read_output(call, given_dst)?;
    let extents = || src.shape.iter().copied().zip(&is_reduced);
    let dropped = || extents().filter(|(_, reduced)| !**reduced).map(|(len, _)| len);
    let kept = per_axis(ndim, |k| if is_reduced[k] { 1 } else { src.shape[k] });
    if !dropped().eq(dst.shape.iter().copied()) && dst.shape != kept {
        let dropped: Shape = dropped().collect();
        bail!(
            InvalidArgument,
            "dst has the shape {}, must have {} or {}",
            show(&dst.shape),
            show(&dropped),
            show(&kept)
        );
    }
    if needs_order && extents().any(|(len, &reduced)| reduced && len == 0) {
        bail!(
            InvalidArgument,
            "src has the shape {}, and an empty axis has no minimum or maximum",
            show(&src.shape)
        );
    }
    check::visits("src", src.count())?;
    if dst.shape.len() < ndim {
        let mut own = dst.strides.iter().copied();
        dst.strides = per_axis(ndim, |k| if is_reduced[k] { 0 } else { own.next().unwrap_or(0) });
        dst.shape = kept;
    }
    run(call, op, &mut src, &dst)
}

pub fn columnwise_total<R: Real>(
    call: &mut Call,
    n_rows: i64,
    n_cols: i64,
    matrix: *const R,
    totals: *mut R,
) -> Result {
    check::precision::<R>(call)?;
    let (n_rows, n_cols) = (check::size("n_rows", n_rows)?, check::size("n_cols", n_cols)?);
    let matrix = check::rows(call, "matrix", matrix, n_cols, n_rows, n_cols)?;
    let totals = check::array(call, "totals", totals, n_cols)?;
    check::apart("totals", totals, "matrix", matrix)?;
    if call.context().is_none() && native::tensor::totals::suits(matrix) {
        let flops = (n_rows.saturating_sub(1) * n_cols) as f64;
        let bytes = matrix.bytes() as f64 + totals.bytes() as f64;
        call.count(|| Cost { elements: (n_rows * n_cols) as f64, flops, bytes });
        return call.run(|target| {
            let Target::Native(simd) = target else { unreachable!("the queue has no context") };
            native::tensor::totals::totals::<R>(simd, matrix, totals);
            Ok(())
        });
    }
    let dtype = Dtype::float(size_of::<R>());
    run(
        call,
        ReduceOp::Sum,
        &mut Tensor::dense(matrix.start, dtype, &[n_rows, n_cols]),
        &Tensor::dense(totals.start, dtype, &[1, n_cols]),
    )
}

/// `dst` has an axis of length 1 for each that is reduced.
fn run(call: &mut Call, op: ReduceOp, src: &mut Tensor, dst: &Tensor) -> Result {
    call.count(|| {
        let each = if op == ReduceOp::Prod { src.dtype.flops(1, 0) } else { src.dtype.flops(0, 1) };
        let flops = each * src.count().saturating_sub(dst.count()) as f64;
        Cost { elements: src.count() as f64, flops, bytes: src.distinct_bytes() + dst.distinct_bytes() }
    });
    engine::run(call, |engine| {
        if dst.count() == 0 {
            return Ok(());
        }
        engine.keep_clear(src, Some(dst))?;
        if src.count() == 0 {
            // An empty input may be NULL, but a kernel wants a buffer.
            src.start = engine.scratch(true, src.dtype.size)?;
        }
        let mut steps = Loop::new([dst.start, src.start, counter()], []);
        let mut items = 1;
        for (k, &len) in src.shape.iter().enumerate().rev().filter(|(_, len)| **len != 1) {
            let is_reduced = dst.shape[k] == 1;
            let weight = if is_reduced && op.finds_index() { items as isize } else { 0 };
            steps.axes.push(Axis { len, strides: [dst.strides[k], src.strides[k], weight] });
            items *= if is_reduced { len } else { 1 };
        }
        steps.axes.reverse();
        if items == 0 {
            steps.axes.retain(|axis| axis.strides[0] != 0);
            steps.axes.push(Axis { len: 0, strides: [0; 3] });
        }
        let fold = Fold { op, input: src.dtype, has_indices: false };
        let mut reduction = Reduction { fold, steps, finish: Some((dst.dtype, items)) };
        match engine.target() {
            Target::Native(simd) => native::tensor::reduce::reduce(simd, &mut reduction),
            Target::OpenCl(stream) => opencl::tensor::reduce::reduce(stream, reduction),
        }
    })
}
