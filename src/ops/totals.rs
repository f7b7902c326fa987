//! Column totals of a C-contiguous matrix.

use super::{check, memory};
use crate::backend::{native, opencl};
use crate::error::Result;
use crate::runtime::{Call, Target};
use crate::scalar::Real;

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
    call.run(|target| match target {
        _ if matrix.bytes() == 0 => memory::fill(target, totals, 0),
        Target::Native(simd) => native::totals::column_totals::<R>(simd, matrix, totals),
        Target::OpenCl(stream) => opencl::totals::column_totals::<R>(stream, matrix, totals),
    })
}
