//! gemv. A tile's sums are made in blocks of the depth, which are added pairwise, and then update y. The
//! order depends on the shape and the SIMD level, but not on alignment or the number of threads.

mod block;
mod by_columns;
mod by_rows;
mod tile;

use super::update::Buffer;
use crate::backend::blas_vectors::VectorProduct;
use crate::backend::native::memory::HostScratch;
use crate::error::Result;
use crate::runtime::simd::{CACHED_BYTES, Simd};
use crate::runtime::{Matrices, threads};
use crate::scalar::Scalar;
use tile::{RUN_BYTES, Tile, add_to, block_depth, multiply_tile, padded_bytes, sum, update_y};

const TASK_BYTES: usize = 256 << 10;
/// With fewer tiles than this, each is cut into bands of the depth for the threads to share.
const WANTED_TASKS: usize = 64;
/// The least rows of a row-major tile: enough to pay for reading x, or else for packing it.
const LEAST_ROWS: usize = 16;
const LEAST_ROWS_FOR_STRIDED_X: usize = 256;
/// With few columns, the sums' own traffic weighs more, and they should stay in the first cache.
const SKINNY_RUN_BYTES: usize = 16 << 10;
const SKINNY_COLUMNS: usize = 16;
const LEAST_TASKS: usize = 8;

#[inline(always)]
pub fn multiply<T: Scalar>(simd: Simd, product: &VectorProduct<T>) -> Result {
    let a = &product.a.matrices;
    let bytes = (a.rows * size_of::<T>()).saturating_mul(a.columns + 1);
    if a.count == 1 && a.rows <= Buffer::len::<T>() && !threads::may_share(bytes) {
        multiply_one_tile(simd, product);
        return Ok(());
    }
    multiply_in_tasks(simd, product, bytes)
}

#[inline(never)]
fn multiply_one_tile<T: Scalar>(simd: Simd, product: &VectorProduct<T>) {
    multiply_tile(simd, product, &Tile { matrices: 0..1, rows: 0..product.a.matrices.rows });
}

#[inline(never)]
fn multiply_in_tasks<T: Scalar>(simd: Simd, product: &VectorProduct<T>, matrix_bytes: usize) -> Result {
    let (a, room) = (product.a.matrices, Buffer::len::<T>());
    let packs_x = a.is_row_major && product.x.increment() != 1;
    let least_rows = if packs_x { LEAST_ROWS_FOR_STRIDED_X } else { LEAST_ROWS };
    let task_rows = (TASK_BYTES / (matrix_bytes / a.rows)).max(1).next_multiple_of(least_rows);
    let height = a.rows.min(if a.is_row_major { task_rows.min(room) } else { column_run(a) });
    let together =
        if packs_x || height < a.rows { 1 } else { (TASK_BYTES / matrix_bytes).min(room / height).max(1) };
    let panels = a.rows.div_ceil(height);
    let tile = |number: usize| {
        let (first, top) = (number / panels * together, number % panels * height);
        Tile { matrices: first..a.count.min(first + together), rows: top..a.rows.min(top + height) }
    };
    let (tiles, bytes) = (panels * a.count.div_ceil(together), matrix_bytes.saturating_mul(a.count));
    let wanted_bands = (WANTED_TASKS.min(bytes / TASK_BYTES) / tiles).max(1);
    // Memory wants long runs, and a cache only even shares.
    let unit = if bytes < CACHED_BYTES { by_columns::BLOCK_DEPTH } else { block_depth(product) };
    let band = a.columns.div_ceil(wanted_bands.next_power_of_two()).next_multiple_of(unit);
    if band >= a.columns {
        threads::for_each(tiles, bytes, |number| multiply_tile(simd, product, &tile(number)));
        return Ok(());
    }

    let (bands, pitch, mut scratch) =
        (a.columns.div_ceil(band), padded_bytes::<T>(&tile(0)), HostScratch::default());
    let partials = scratch.take(tiles * bands * pitch)?;
    let sums = |number: usize, index: usize| partials.add((number * bands + index) * pitch).host::<T>();
    threads::for_each(tiles * bands, bytes, |task| {
        let (number, index) = (task / bands, task % bands);
        let depth = index * band..a.columns.min((index + 1) * band);
        // SAFETY: each task has its own room.
        unsafe { sum(simd, product, &tile(number), depth, sums(number, index)) }
    });
    for (number, tile) in (0..tiles).map(tile).enumerate() {
        // SAFETY: every band's sums have been written.
        unsafe {
            for index in (1..bands).rev() {
                // Clearing the lowest bit gives the neighbour in a binary tree.
                add_to(sums(number, index & (index - 1)), sums(number, index), tile.len());
            }
            update_y(simd, product, &tile, sums(number, 0));
        }
    }
    Ok(())
}

/// The height of a column-major matrix's tiles.
fn column_run<T: Scalar>(a: Matrices<T>) -> usize {
    let blocks = a.columns.div_ceil(by_columns::BLOCK_DEPTH).max(1);
    let longest = if a.columns <= SKINNY_COLUMNS { SKINNY_RUN_BYTES } else { RUN_BYTES } / size_of::<T>();
    let tiles = a.rows.div_ceil(longest).max(LEAST_TASKS.div_ceil(blocks.saturating_mul(a.count)));
    a.rows.div_ceil(tiles).next_multiple_of(Buffer::SLACK_BYTES).max(Buffer::len::<T>())
}
