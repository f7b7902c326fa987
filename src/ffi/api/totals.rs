use crate::error::Result;
use crate::ops;
use crate::runtime::Call;
use crate::scalar::Real;

/// Sums each column of a C-contiguous matrix into `totals`, which has `n_cols` elements. No rows
/// gives zeros. The error grows with log(n_rows).
#[cfg_attr(false, export(columnwise_total_f32 = f32, columnwise_total_f64 = f64))]
pub fn columnwise_total<T: Real>(
    call: &mut Call,
    n_rows: i64,
    n_cols: i64,
    matrix: *const T,
    totals: *mut T,
) -> Result {
    ops::tensor::columnwise_total(call, n_rows, n_cols, matrix, totals)
}
