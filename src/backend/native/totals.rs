//! Column totals. A task sums a band of rows over a slab of columns; the bands' totals form a
//! smaller matrix that is summed in the same way. The split depends on the shape alone.

use super::memory::try_buffer;
use crate::error::Result;
use crate::runtime::simd::Simd;
use crate::runtime::{Location, Rows, threads};
use crate::scalar::Real;
use std::ops::Range;
use std::slice;

/// A slab's running totals stay in the L1 cache.
const SLAB_BYTES: usize = 16 << 10;
/// Short rows are joined end to end until they are this long, and so fill the vector registers.
const JOINED_ROW_BYTES: usize = 2 << 10;
const CACHE_LINE_BYTES: usize = 64;
const MIN_TASK_BYTES: usize = 1 << 20;
const MIN_BAND_ROWS: usize = 256;
const MAX_TASKS: usize = 1024;
/// Parts of a band that are read side by side: a core fetches several streams faster than one.
const STREAMS: usize = 4;
/// Additions in a row before they go pairwise.
const CHAIN: usize = 16;

pub fn column_totals<R: Real>(simd: Simd, matrix: Rows, totals: Rows) -> Result {
    let slabs = matrix.width.div_ceil(SLAB_BYTES);
    let slab_bytes = (matrix.width / size_of::<R>()).div_ceil(slabs) * size_of::<R>();
    let slabs = matrix.width.div_ceil(slab_bytes);
    let band_rows = (MIN_TASK_BYTES / slab_bytes)
        .max(MIN_BAND_ROWS)
        .max(matrix.count.div_ceil(MAX_TASKS.div_ceil(slabs)));
    let band_rows = band_rows.next_multiple_of(STREAMS * rows_to_join(matrix.width, band_rows));
    let bands = matrix.count.div_ceil(band_rows);

    let mut buffer = try_buffer::<R>(if bands > 1 { bands * matrix.width / size_of::<R>() } else { 0 })?;
    let partial = if bands > 1 {
        Rows::dense(Location::pageable(buffer.as_mut_ptr()), matrix.width, bands)
    } else {
        totals
    };
    threads::for_each_with(bands * slabs, matrix.bytes(), Vec::new, |scratch, task| {
        let (band, slab) = (task / slabs, task % slabs);
        let columns = slab * slab_bytes..matrix.width.min((slab + 1) * slab_bytes);
        let tile =
            matrix.slice(band * band_rows..matrix.count.min((band + 1) * band_rows)).columns(columns.clone());
        let sums = sum_tile::<R>(simd, tile, scratch);
        // SAFETY: this task alone writes these columns of this band.
        unsafe {
            partial
                .row(band)
                .add(columns.start)
                .host::<R>()
                .copy_from_nonoverlapping(sums.as_ptr(), sums.len())
        };
    });
    if bands > 1 { column_totals::<R>(simd, partial, totals) } else { Ok(()) }
}

/// A power of two.
fn rows_to_join(width: usize, count: usize) -> usize {
    let limit = (count / STREAMS).max(1);
    JOINED_ROW_BYTES.div_ceil(width).next_power_of_two().min(1 << limit.ilog2())
}

fn sum_tile<R: Real>(simd: Simd, tile: Rows, scratch: &mut Vec<R>) -> &[R] {
    let joined = if tile.is_dense() { rows_to_join(tile.width, tile.count) } else { 1 };
    let long = Rows {
        width: tile.width * joined,
        count: tile.count / joined,
        pitch: tile.pitch * joined as isize,
        ..tile
    };
    let (columns, lanes, steps) =
        (tile.width / size_of::<R>(), long.width / size_of::<R>(), long.count / STREAMS);
    let depth = steps.div_ceil(CHAIN).next_power_of_two().ilog2() as usize;
    scratch.resize(lanes * (depth + 1) + CACHE_LINE_BYTES, R::zero());
    let aligned = scratch.as_ptr().align_offset(CACHE_LINE_BYTES);
    let (sums, stack) = scratch[aligned..].split_at_mut(lanes);

    sum_steps(simd, long, 0..steps, sums, stack);
    for index in steps * STREAMS..long.count {
        add_to(simd, sums, row(long, index));
    }
    let unjoined = tile.slice(long.count * joined..tile.count);
    add_to(simd, sums, row(Rows::contiguous(unjoined.start, unjoined.bytes()), 0));
    let mut live = lanes;
    while live > columns {
        live /= 2;
        let (low, high) = sums.split_at_mut(live);
        add_to(simd, low, high);
    }
    &sums[..columns]
}

/// A step is `STREAMS` rows.
fn sum_steps<R: Real>(simd: Simd, rows: Rows, steps: Range<usize>, sums: &mut [R], stack: &mut [R]) {
    if steps.len() > CHAIN {
        let middle = steps.start + steps.len().div_ceil(CHAIN).div_ceil(2) * CHAIN;
        sum_steps(simd, rows, steps.start..middle, sums, stack);
        let (right, stack) = stack.split_at_mut(sums.len());
        sum_steps(simd, rows, middle..steps.end, right, stack);
        return add_to(simd, sums, right);
    }
    sums.fill(R::zero());
    // Long rows are streams already; short ones are taken in runs.
    let (stream_rows, step_rows) =
        if rows.pitch as usize >= SLAB_BYTES { (1, STREAMS) } else { (steps.len(), 1) };
    simd.run(
        #[inline(always)]
        || {
            for step in 0..steps.len() {
                let [a, b, c, d]: [&[R]; STREAMS] = std::array::from_fn(|stream| {
                    row(rows, steps.start * STREAMS + stream * stream_rows + step * step_rows)
                });
                for ((((sum, a), b), c), d) in sums.iter_mut().zip(a).zip(b).zip(c).zip(d) {
                    *sum = *sum + ((*a + *b) + (*c + *d));
                }
            }
        },
    );
}

#[inline(always)]
fn row<'a, R>(rows: Rows, index: usize) -> &'a [R] {
    // SAFETY: the rows are checked and aligned, and outlive the call.
    unsafe { slice::from_raw_parts(rows.row(index).host(), rows.width / size_of::<R>()) }
}

fn add_to<R: Real>(simd: Simd, sums: &mut [R], values: &[R]) {
    simd.run(
        #[inline(always)]
        || {
            for (sum, value) in sums.iter_mut().zip(values) {
                *sum = *sum + *value;
            }
        },
    );
}
