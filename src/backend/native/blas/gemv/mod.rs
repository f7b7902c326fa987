//! gemv. A tile's sums are made in blocks of the depth, which are added pairwise, and then update y. The
//! order depends on the shape and the SIMD level, but not on alignment or the number of threads.

mod by_columns;
mod by_rows;

use super::update::{Buffer, apply_serially};
use crate::backend::blas_vectors::{Update, VectorProduct};
use crate::backend::native::memory::HostScratch;
use crate::backend::native::strided::Strided;
use crate::backend::native::vector::Vector;
use crate::error::Result;
use crate::runtime::simd::{CACHED_BYTES, Simd};
use crate::runtime::{Matrices, threads};
use crate::scalar::Scalar;
use num_traits::One;
use std::ops::Range;

const TASK_BYTES: usize = 256 << 10;
/// With fewer tiles than this, each is cut into bands of the depth for the threads to share.
const WANTED_TASKS: usize = 64;
/// The least rows of a row-major tile: enough to pay for reading x, or else for packing it.
const LEAST_ROWS: usize = 16;
const LEAST_ROWS_FOR_STRIDED_X: usize = 256;
const LINES_AT_ONCE: usize = 4;
/// Memory gives its full rate only to runs about this long, so lines are cut no finer without need.
const RUN_BYTES: usize = 64 << 10;
/// With few columns, the sums' own traffic weighs more, and they should stay in the first cache.
const SKINNY_RUN_BYTES: usize = 16 << 10;
const SKINNY_COLUMNS: usize = 16;
const LEAST_TASKS: usize = 8;
/// Shorter rows are read four neighbours at a time, behind prefetches.
const LEAST_JOINED_ROW_BYTES: usize = 128;
/// The least distance that hides the memory's latency.
const PREFETCH_BYTES: usize = 4 << 10;

type Register<T, S> = Vector<<T as Scalar>::Real, S>;

/// Rows of one matrix, or several whole matrices.
struct Tile {
    matrices: Range<usize>,
    rows: Range<usize>,
}

impl Tile {
    fn len(&self) -> usize {
        self.matrices.len() * self.rows.len()
    }
}

/// The part of a product that one pass of a kernel sums.
#[derive(Clone, Copy)]
struct Block<T> {
    a: *const T,
    is_conjugated: bool,
    ld: usize,
    x: Strided<T>,
    /// Of A and of x.
    strides: [usize; 2],
    count: usize,
    rows: usize,
    depth: usize,
    /// Whether the lines that are read side by side are distant, so that each runs on into its neighbour.
    joins_lines: bool,
    /// Bytes from each element of a short line to the one that is prefetched with it, or 0.
    ahead: usize,
    /// Receives each matrix's sums in turn. Its slack may be overwritten.
    sums: *mut T,
}

impl<T: Scalar> Block<T> {
    /// Two registers of 1s and -1s: the even and odd lanes of each, as A is plain and as it is conjugated.
    #[inline(always)]
    fn signs<S: pulp::Simd>(
        &self,
        isa: S,
        plain: [[i8; 2]; 2],
        conjugated: [[i8; 2]; 2],
    ) -> [Register<T, S>; 2] {
        let signs = if self.is_conjugated { conjugated } else { plain };
        let one = T::Real::one();
        let register = |which: usize, lane: usize| if signs[which][lane % 2] < 0 { -one } else { one };
        [Vector::from_fn(isa, |lane| register(0, lane)), Vector::from_fn(isa, |lane| register(1, lane))]
    }

    #[inline(always)]
    fn matrix(self, index: usize) -> Self {
        let [a, x] = self.strides.map(|stride| stride * index);
        let x = Strided { first: self.x.first.wrapping_add(x), ..self.x };
        Self { a: self.a.wrapping_add(a), x, sums: self.sums.wrapping_add(index * self.rows), ..self }
    }
}

#[inline]
pub fn multiply<T: Scalar>(simd: Simd, product: &VectorProduct<T>) -> Result {
    let a = &product.a.matrices;
    let bytes = (a.rows * size_of::<T>()).saturating_mul(a.columns + 1);
    if a.count == 1 && a.rows <= Buffer::len::<T>() && !threads::may_share(bytes) {
        multiply_tile(simd, product, &Tile { matrices: 0..1, rows: 0..a.rows });
        return Ok(());
    }
    multiply_in_tasks(simd, product, bytes)
}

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

/// Aligned room for `len` elements and slack: on the stack, if they are few.
#[inline(always)]
fn with_room<T>(len: usize, work: impl FnOnce(*mut T)) {
    let (mut near, mut far) = (Buffer::new(), Vec::<u8>::new());
    work(if len <= Buffer::len::<T>() {
        near.start()
    } else {
        far.reserve_exact(len * size_of::<T>() + 2 * Buffer::SLACK_BYTES);
        far.as_mut_ptr().wrapping_add(far.as_ptr().align_offset(Buffer::SLACK_BYTES)).cast()
    });
}

#[inline(always)]
fn block_depth<T: Scalar>(product: &VectorProduct<T>) -> usize {
    if product.a.matrices.is_row_major { RUN_BYTES / size_of::<T>() } else { by_columns::BLOCK_DEPTH }
}

fn padded_bytes<T>(tile: &Tile) -> usize {
    (tile.len() * size_of::<T>()).next_multiple_of(Buffer::SLACK_BYTES) + Buffer::SLACK_BYTES
}

fn multiply_tile<T: Scalar>(simd: Simd, product: &VectorProduct<T>, tile: &Tile) {
    let depth = product.a.matrices.columns;
    // SAFETY: a tile's sums fit, and with no depth they are not read.
    with_room(tile.len(), |sums| unsafe {
        if depth > 0 {
            sum(simd, product, tile, 0..depth, sums);
        }
        update_y(simd, product, tile, sums);
    });
}

/// `sums` has room for the tile's, and slack.
#[inline(always)]
unsafe fn sum<T: Scalar>(
    simd: Simd,
    product: &VectorProduct<T>,
    tile: &Tile,
    depth: Range<usize>,
    sums: *mut T,
) {
    // SAFETY: the caller's promise, and there is a spare for each level of the tree.
    unsafe {
        if depth.len() <= block_depth(product) {
            return sum_block(simd, product, tile, depth, sums);
        }
        let levels = depth.len().div_ceil(block_depth(product)).next_power_of_two().ilog2() as usize;
        with_room(levels * padded_bytes::<T>(tile) / size_of::<T>(), |spares| {
            sum_pairwise(simd, product, tile, depth, sums, spares)
        });
    }
}

unsafe fn sum_pairwise<T: Scalar>(
    simd: Simd,
    product: &VectorProduct<T>,
    tile: &Tile,
    depth: Range<usize>,
    sums: *mut T,
    spares: *mut T,
) {
    // SAFETY: the caller's promise.
    unsafe {
        if depth.len() <= block_depth(product) {
            return sum_block(simd, product, tile, depth, sums);
        }
        // A block's depth is a power of two too.
        let middle = depth.start + depth.len().next_power_of_two() / 2;
        sum_pairwise(simd, product, tile, depth.start..middle, sums, spares);
        sum_pairwise(
            simd,
            product,
            tile,
            middle..depth.end,
            spares,
            spares.byte_add(padded_bytes::<T>(tile)),
        );
        add_to(sums, spares, tile.len());
    }
}

unsafe fn add_to<T: Scalar>(sums: *mut T, terms: *const T, len: usize) {
    // SAFETY: the caller's promise.
    let (sums, terms) =
        unsafe { (std::slice::from_raw_parts_mut(sums, len), std::slice::from_raw_parts(terms, len)) };
    sums.iter_mut().zip(terms).for_each(|(sum, &term)| *sum = *sum + term);
}

/// Out of line, which keeps its buffer out of the recursion's frames.
#[inline(never)]
unsafe fn sum_block<T: Scalar>(
    simd: Simd,
    product: &VectorProduct<T>,
    tile: &Tile,
    depth: Range<usize>,
    sums: *mut T,
) {
    let a = product.a.matrices.block(tile.rows.clone(), depth.clone());
    let (whole, pitch) = (&product.a.matrices, a.ld * size_of::<T>());
    let is_uncached =
        (whole.rows * whole.columns).saturating_mul(whole.count) >= CACHED_BYTES / size_of::<T>();
    let joins_lines = match a.is_row_major {
        true => tile.matrices.len() == 1 && depth.len() == whole.columns && pitch >= LEAST_JOINED_ROW_BYTES,
        false => tile.rows.len() == whole.rows,
    };
    // The hardware follows long lines by itself, but not several short ones that are read side by side.
    let prefetches = is_uncached && pitch <= PREFETCH_BYTES && !(a.is_row_major && joins_lines);
    let mut block = Block {
        a: a.matrix(tile.matrices.start).host(),
        is_conjugated: product.a.is_conjugated,
        ld: a.ld,
        x: Strided::of(product.x.elements(tile.matrices.start)).skip(depth.start),
        strides: [a.stride, product.x.stored.stride],
        count: tile.matrices.len(),
        rows: a.rows,
        depth: a.columns,
        joins_lines,
        ahead: if prefetches { PREFETCH_BYTES.next_multiple_of(LINES_AT_ONCE * pitch) } else { 0 },
        sums,
    };
    if !a.is_row_major {
        return simd.run(by_columns::Kernel(&block));
    }
    if block.x.increment == 1 {
        return simd.run(by_rows::Kernel(&block));
    }
    with_room(block.depth, |packed| {
        // SAFETY: such a tile has one matrix, and there is room for its block of x.
        unsafe { apply_serially(simd, &Update::Copy, block.x, Strided::dense(packed), block.depth) };
        block.x = Strided::dense(packed);
        simd.run(by_rows::Kernel(&block));
    });
}

#[inline(always)]
unsafe fn update_y<T: Scalar>(simd: Simd, product: &VectorProduct<T>, tile: &Tile, sums: *mut T) {
    let (y, update) = (&product.y, Update::linear(product.alpha, product.beta));
    let is_one_vector = y.stored.stride as isize == y.increment().wrapping_mul(y.len() as isize);
    let (vectors, len) = if is_one_vector { (1, tile.len()) } else { (tile.matrices.len(), tile.rows.len()) };
    for index in 0..vectors {
        let y = Strided::of(y.elements(tile.matrices.start + index)).skip(tile.rows.start);
        // SAFETY: y is checked, the tiles are disjoint, and the caller promises the sums.
        unsafe { apply_serially(simd, &update, Strided::dense(sums.add(index * len)), y, len) };
    }
}
