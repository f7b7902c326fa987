//! potrf, by halving the columns.

use super::panel::widest_in_registers;
use super::{left_columns, subtract};
use crate::backend::blas::{Factor, Part};
use crate::backend::opencl::args;
use crate::backend::opencl::defines::defines;
use crate::backend::opencl::source;
use crate::backend::opencl::views::{ViewKernel, specialises, view};
use crate::error::Result;
use crate::runtime::{Context, Matrices, Source, Stream};
use crate::scalar::Scalar;

const SOURCE: Source = source!("large_cholesky": "batch.cl", "lapack/large_cholesky.cl");

/// Small, so that a panel's rows spread over the whole device.
const GROUP_SIZE: usize = 128;

/// Where programs are not specialised.
const GENERAL_WIDTH: usize = 16;

/// The columns at which halving ends.
pub fn panel_width<T>(context: &Context) -> usize {
    let widest = if specialises(context) { widest_in_registers::<T>() } else { GENERAL_WIDTH };
    widest.min(context.group_size / 2)
}

/// `squares` has a row for each of `a`'s, as wide as a panel.
pub fn factor<T: Scalar>(stream: &Stream, a: Matrices<T>, squares: Matrices<T>) -> Result {
    let (context, width) = (&stream.context, squares.columns);
    let (group_size, defines) = (GROUP_SIZE.min(context.group_size), defines!(WIDTH = width));
    let kernel = |name| ViewKernel::new::<T>(context, &SOURCE, name, group_size, &defines);
    let (factor_panel, place_squares) = (kernel("factor_panel")?, kernel("place_squares")?);
    factor_columns(stream, &factor_panel, a, squares)?;
    let groups = a.count * (a.rows * width).div_ceil(group_size);
    place_squares.launch(stream, groups, &[view(a), view(squares)], args![a.rows])
}

/// `a` is some columns of the lower triangle, from the diagonal down, and `squares` has the same rows.
fn factor_columns<T: Scalar>(
    stream: &Stream,
    kernel: &ViewKernel,
    a: Matrices<T>,
    squares: Matrices<T>,
) -> Result {
    let (Matrices { rows, columns, .. }, width) = (a, squares.columns);
    if columns <= width {
        let groups = (rows - columns).div_ceil(kernel.group_size - width).max(1);
        return kernel.launch(
            stream,
            a.count * groups,
            &[view(a), view(squares)],
            args![rows, columns, groups],
        );
    }
    let left = left_columns(columns, width);
    factor_columns(stream, kernel, a.block(0..rows, 0..left), squares)?;
    let (below, right) = (a.block(left..rows, 0..left), a.block(left..rows, left..columns));
    let adjoint = Factor::plain(a.block(left..columns, 0..left)).adjoint();
    subtract(stream, right, Part::Hermitian, below, adjoint)?;
    factor_columns(stream, kernel, right, squares.block(left..rows, 0..width))
}
