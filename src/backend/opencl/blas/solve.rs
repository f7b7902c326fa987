//! A X = alpha B by substitution. With many right-hand sides, a triangle is halved until it is small,
//! so that matrix products do nearly all the work. No block is ever inverted, and no scratch is taken.

use super::product::multiply_on_device;
use crate::backend::blas::{Diagonal, Factor, Part, Product, Solve, Triangle};
use crate::backend::opencl::batches::{read, staged, update, with_batches};
use crate::backend::opencl::views::{ViewKernel, specialises, view};
use crate::backend::opencl::{WARP, coefficient, source};
use crate::error::Result;
use crate::runtime::{Arg, Matrices, Source, Stream};
use crate::scalar::Scalar;
use num_traits::One;

const BY_COLUMNS: Source = source!("solve_columns": "batch.cl", "blas/solve.cl", "blas/solve_columns.cl");
const BY_ROWS: Source = source!("solve_rows": "batch.cl", "blas/solve.cl", "blas/solve_rows.cl");

/// As in `kernels/blas/solve.cl`.
mod form {
    pub const IS_UPPER: usize = 1;
    pub const IS_CONJUGATED: usize = 2;
    pub const UNIT_DIAGONAL: usize = 4;
    pub const REAL_DIAGONAL: usize = 8;
    pub const SCALES: usize = 16;
}

/// Up to this order, a work-item takes a whole right-hand side.
const TINY_ORDER: usize = 16;
const TINY_GROUP_SIZE: usize = 64;

/// Up to this many right-hand sides, a product's tiles would be mostly empty, so launches sweep down
/// the triangle a band at a time.
const FEW_SIDES: usize = 32;
const BAND_ROWS: usize = 128;
const SWEEP_COLUMNS: usize = 4;

/// Where halving ends.
const LEAF_ORDER: usize = 64;

/// The most elements, and bytes, in a run that a work-item keeps in registers.
const RUN_ELEMENTS: usize = 16;
const RUN_BYTES: usize = 128;

pub fn solve<T: Scalar>(stream: &mut Stream, Solve { alpha, triangle, b }: Solve<T>) -> Result {
    with_batches(stream, [read(triangle.a.matrices), update(b)], b.count, |stream, _, operands| {
        let [matrices, b] = operands.map(|batch| staged(batch.expect("it was given")));
        solve_on_device(stream, alpha, Triangle { a: Factor { matrices, ..triangle.a }, ..triangle }, b)
    })
}

/// As `solve`, with every operand on the device. B may be empty.
pub fn solve_on_device<T: Scalar>(
    stream: &Stream,
    alpha: T,
    triangle: Triangle<T>,
    b: Matrices<T>,
) -> Result {
    if b.is_empty() {
        Ok(())
    } else if b.rows <= TINY_ORDER {
        by_columns(stream, alpha, triangle, b)
    } else if b.rows <= LEAF_ORDER || b.columns <= FEW_SIDES {
        by_rows(stream, alpha, triangle, b)
    } else {
        let middle = (b.rows / 2).next_multiple_of(LEAF_ORDER);
        let (top, bottom) = (0..middle, middle..b.rows);
        let (first, second) = if triangle.is_lower { (top, bottom) } else { (bottom, top) };
        let [x, rest] = [&first, &second].map(|rows| b.block(rows.clone(), 0..b.columns));
        solve_on_device(stream, alpha, triangle.corner(first.clone()), x)?;
        let (a, b) = (triangle.a.block(second.clone(), first), Factor::plain(x));
        let minus_one = T::from_real(-T::Real::one());
        multiply_on_device(
            stream,
            Product { alpha: minus_one, a, b, beta: alpha, c: rest, part: Part::Whole },
        )?;
        solve_on_device(stream, T::one(), triangle.corner(second), rest)
    }
}

fn by_columns<T: Scalar>(stream: &Stream, alpha: T, triangle: Triangle<T>, b: Matrices<T>) -> Result {
    let context = &stream.context;
    let size = if specialises(context) { b.rows.next_multiple_of(4) } else { TINY_ORDER };
    let group_size = TINY_GROUP_SIZE.min(context.group_size);
    let kernel =
        ViewKernel::new::<T>(context, &BY_COLUMNS, BY_COLUMNS.name, group_size, &format!("-DSIZE={size}"))?;
    launch(stream, &kernel, (b.count * b.columns).div_ceil(group_size), alpha, triangle, b, &[b.count])
}

fn by_rows<T: Scalar>(stream: &Stream, alpha: T, triangle: Triangle<T>, b: Matrices<T>) -> Result {
    let (context, order) = (&stream.context, b.rows);
    let run = RUN_ELEMENTS.min(RUN_BYTES / size_of::<T>()).min(context.group_size);
    let (group_size, columns) = match b.columns {
        _ if !specialises(context) => (WARP, SWEEP_COLUMNS),
        1 => (order.next_power_of_two().min(BAND_ROWS), 1),
        sides if order <= LEAF_ORDER && sides > 2 * SWEEP_COLUMNS => (order.next_power_of_two(), run),
        _ => (order.next_power_of_two().min(BAND_ROWS), SWEEP_COLUMNS),
    };
    let group_size = group_size.min(context.group_size);
    let (columns, sweeps) = (columns.min(group_size), !specialises(context) || order > group_size);
    let defines = format!("-DBLOCK={run} -DCOLUMNS={columns} -DSWEEPS={}", u8::from(sweeps));
    let kernel = ViewKernel::new::<T>(context, &BY_ROWS, BY_ROWS.name, group_size, &defines)?;
    (0..order).step_by(group_size).try_for_each(|corner| {
        let alpha = if corner == 0 { alpha } else { T::one() };
        let bands = if corner == 0 && alpha.is_one() { 1 } else { (order - corner).div_ceil(group_size) };
        launch(
            stream,
            &kernel,
            b.count * b.columns.div_ceil(columns) * bands,
            alpha,
            triangle,
            b,
            &[corner, bands],
        )
    })
}

/// Passes what `SYSTEM` declares, and then `others`.
fn launch<T: Scalar>(
    stream: &Stream,
    kernel: &ViewKernel,
    groups: usize,
    alpha: T,
    Triangle { a, is_lower, diagonal }: Triangle<T>,
    b: Matrices<T>,
    others: &[usize],
) -> Result {
    let form = match diagonal {
        Diagonal::Unit => form::UNIT_DIAGONAL,
        Diagonal::Real => form::REAL_DIAGONAL,
        Diagonal::General => 0,
    } + usize::from(!is_lower) * form::IS_UPPER
        + usize::from(a.is_conjugated) * form::IS_CONJUGATED
        + usize::from(!alpha.is_one()) * form::SCALES;
    let alpha = coefficient(alpha);
    let mut arguments = vec![b.rows.into(), b.columns.into(), Arg::Struct(&alpha), form.into()];
    arguments.extend(others.iter().map(|&other| Arg::from(other)));
    kernel.launch(stream, groups, &[view(a.matrices), view(b)], &arguments)
}
