//! A X = alpha B by substitution. With many right-hand sides, a triangle is halved until it is small,
//! so that matrix products do nearly all the work. With few, NVIDIA's GPUs relay it through one launch.
//! No block is ever inverted, and no scratch is taken.

use super::join::groups_can_signal;
use super::product::multiply_on_device;
use crate::backend::blas::{Diagonal, Factor, Part, Product, Solve, Triangle};
use crate::backend::opencl::batches::{given, read, update, with_batches};
use crate::backend::opencl::defines::defines;
use crate::backend::opencl::views::{ViewKernel, specialises, view};
use crate::backend::opencl::{WARP, args, coefficient, source};
use crate::error::Result;
use crate::runtime::{Arg, Context, Matrices, Source, Stream};
use crate::scalar::Scalar;
use num_traits::One;

const BY_COLUMNS: Source = source!("solve_columns": "batch.cl", "blas/solve.cl", "blas/solve_columns.cl");
const BY_ROWS: Source = source!("solve_rows": "batch.cl", "blas/solve.cl", "blas/solve_rows.cl");
const RELAY: Source =
    source!("solve_relay": "exchange.cl", "batch.cl", "blas/solve.cl", "blas/solve_relay.cl");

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

/// A relay's band has rows of this many bytes or elements, whichever is less, and this many items to a row.
const RELAY_ROW_BYTES: usize = 512;
const RELAY_ROW_ELEMENTS: usize = 64;
const RELAY_ITEMS_A_ROW: usize = 4;
/// Each side of a relay reads A for itself, which pays while B is this small for each compute unit.
const RELAY_SIDES_A_UNIT: usize = 8;
const RELAY_BYTES_A_UNIT: usize = 16 << 10;

/// Where halving ends.
const LEAF_ORDER: usize = 64;

/// The most elements, and bytes, in a run that a work-item keeps in registers.
const RUN_ELEMENTS: usize = 16;
const RUN_BYTES: usize = 128;

pub fn solve<T: Scalar>(stream: &mut Stream, Solve { alpha, triangle, b }: Solve<T>) -> Result {
    // Chosen for the whole batch, so that no matrix's bits depend on how it is staged.
    let is_relayed = suits_relay(&stream.context, b);
    with_batches(stream, [read(triangle.a.matrices), update(b)], b.count, |stream, _, operands| {
        let [matrices, b] = operands.map(given);
        let triangle = Triangle { a: Factor { matrices, ..triangle.a }, ..triangle };
        if is_relayed {
            by_relay(stream, alpha, triangle, b)
        } else {
            solve_on_device(stream, alpha, triangle, b)
        }
    })
}

/// As `solve`, with every operand on the device, but never as a relay: its bits do not depend on the count.
/// B may be empty.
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
        ViewKernel::new::<T>(context, &BY_COLUMNS, BY_COLUMNS.name, group_size, &defines!(SIZE = size))?;
    launch(stream, &kernel, (b.count * b.columns).div_ceil(group_size), alpha, triangle, b, args![b.count])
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
    let defines = defines!(BLOCK = run, COLUMNS = columns, SWEEPS = sweeps);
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
            args![corner, bands],
        )
    })
}

fn suits_relay<T>(context: &Context, b: Matrices<T>) -> bool {
    let (sides, units) = (b.count * b.columns, context.device.compute_units);
    b.rows > LEAF_ORDER
        && sides <= RELAY_SIDES_A_UNIT * units
        && sides * b.rows * size_of::<T>() <= RELAY_BYTES_A_UNIT * units
        && groups_can_signal(context, 1 + sides)
}

fn by_relay<T: Scalar>(stream: &mut Stream, alpha: T, triangle: Triangle<T>, b: Matrices<T>) -> Result {
    let (band, sides) = (RELAY_ROW_ELEMENTS.min(RELAY_ROW_BYTES / size_of::<T>()), b.count * b.columns);
    let (group_size, defines) = (band * RELAY_ITEMS_A_ROW, defines!(BAND = band));
    let kernel = ViewKernel::new::<T>(&stream.context, &RELAY, RELAY.name, group_size, &defines)?;
    let counters = stream.counters()?;
    launch(stream, &kernel, sides * b.rows.div_ceil(band), alpha, triangle, b, args![counters, sides])
}

/// Passes what `SYSTEM` declares, and then `others`.
fn launch<T: Scalar>(
    stream: &Stream,
    kernel: &ViewKernel,
    groups: usize,
    alpha: T,
    Triangle { a, is_lower, diagonal }: Triangle<T>,
    b: Matrices<T>,
    others: &[Arg],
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
    arguments.extend(others);
    kernel.launch(stream, groups, &[view(a.matrices), view(b)], &arguments)
}
