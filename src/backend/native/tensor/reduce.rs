//! Reductions over axes. A task folds a band of rows over a slab of columns; the bands' results
//! form a smaller tensor that is reduced in the same way.

use super::copy::copy;
use super::cut::{Cut, arrange, rows_to_join};
use super::element::{Element, Inexact, with_type};
use super::float_lines;
use super::folds::{Candidate, Kernels, Lines, Row, STREAMS, kernels};
use super::tiles::{Block, SMALL_TILE, Tile};
use crate::backend::native::memory::Workspace;
use crate::backend::plan::{Axis, Loop, Pass, ReduceOp, Reduction};
use crate::dtype::Dtype;
use crate::error::Result;
use crate::runtime::simd::{CACHE_LINE_BYTES, Simd};
use crate::runtime::threads;
use std::ops::Range;

const MAX_TILES_PER_TASK: usize = 16 << 10;
/// Of the lines that are gathered at once.
const GATHERED_BYTES: usize = 16 << 10;
/// Steps that are added in a row before they go pairwise.
const CHAIN: usize = 8;

pub fn reduce(simd: Simd, reduction: &mut Reduction) -> Result {
    let mut scratch = Workspace::new();
    if !is_cut_short_by_output(&mut reduction.steps) {
        return reduce_in_passes(simd, reduction, &mut scratch);
    }
    // The results are found in the input's order, and then copied to their places.
    let (item, steps) = (reduction.output_bytes(), &mut reduction.steps);
    let staging = scratch.temporary(steps.packed_bytes(0, item))?;
    let (mut results, mut stride) = (Loop::new([steps.starts[0], staging], []), item as isize);
    for axis in steps.axes.iter_mut().rev().filter(|axis| axis.strides[0] != 0) {
        results.axes.push(Axis { len: axis.len, strides: [axis.strides[0], stride] });
        (axis.strides[0], stride) = (stride, stride * axis.len as isize);
    }
    steps.starts[0] = staging;
    reduce_in_passes(simd, reduction, &mut scratch).map(|()| copy(simd, &mut results, item))
}

/// Whether the closest axis that is kept is short, and only the output keeps it from merging with the next.
fn is_cut_short_by_output(steps: &mut Loop<3>) -> bool {
    if steps.axes.len() < 3 || steps.count() < SMALL_TILE {
        return false;
    }
    steps.follow(1);
    let closest = steps.axes.iter().rposition(|axis| axis.strides[0] != 0).unwrap_or(0);
    matches!(steps.axes[..=closest], [.., outer, inner] if inner.len < SMALL_TILE
        && outer.strides[0] != 0
        && inner.strides[1].checked_mul(inner.len as isize) == Some(outer.strides[1]))
}

fn reduce_in_passes(simd: Simd, reduction: &mut Reduction, scratch: &mut Workspace) -> Result {
    loop {
        let mut pass = reduction.next_pass();
        let (item, partial) = (reduction.fold.input_bytes(), reduction.fold.partial_bytes());
        let has_lines = arrange(&mut pass, reduction.fold);
        let cut = Cut::of(&pass, has_lines, item, partial);
        let rest = match reduction.partial_bytes(&pass, cut.bands) {
            Some(bytes) => Some(reduction.divert(&mut pass, cut.bands, scratch.temporary(bytes)?)),
            None => None,
        };

        let (items, partials) = (kernels(reduction.fold), kernels(reduction.fold.of_partials()));
        let finish = reduction.finish.filter(|_| rest.is_none());
        let worker = Worker { simd, reduction, items, partials, item, partial, finish };
        worker.run(&pass, has_lines, cut);
        match rest {
            Some(rest) => *reduction = rest,
            None => return Ok(()),
        }
    }
}

struct Worker<'a> {
    simd: Simd,
    reduction: &'a Reduction,
    items: Kernels,
    partials: Kernels,
    /// The sizes of an item and of a partial result.
    item: usize,
    partial: usize,
    finish: Option<(Dtype, usize)>,
}

/// The start of `bytes` that are aligned to a cache line.
fn reserve(scratch: &mut Vec<u8>, bytes: usize) -> usize {
    scratch.reserve(bytes + CACHE_LINE_BYTES);
    (scratch.as_mut_ptr() as usize).next_multiple_of(CACHE_LINE_BYTES)
}

impl Worker<'_> {
    fn run(&self, Pass { outer, rows, columns }: &Pass, has_lines: bool, cut: Cut) {
        let Cut { band, bands, slab, slabs, task_bytes } = cut;
        let tile_bytes = band.min(rows.len).max(1) * slab * self.item;
        let per_task = (task_bytes / tile_bytes).clamp(1, MAX_TILES_PER_TASK);
        let bytes = outer.count().saturating_mul(bands * slabs).saturating_mul(tile_bytes);
        threads::for_each_with(
            outer.count().div_ceil(per_task) * bands * slabs,
            bytes,
            Vec::new,
            |scratch, task| {
                let (first, band_number, first_column) =
                    (task / (bands * slabs) * per_task, task / slabs % bands, task % slabs * slab);
                let first_row = band_number * band;
                // The output moves by bands, and the other operands by rows.
                let corner = [0, 1, 2].map(|k| {
                    rows.strides[k] * if k == 0 { band_number } else { first_row } as isize
                        + columns.strides[k] * first_column as isize
                });
                let rows = Axis { len: band.min(rows.len - first_row), ..*rows };
                let columns = Axis { len: slab.min(columns.len - first_column), ..*columns };
                outer.for_each_run(first..outer.count().min(first + per_task), |starts, run| {
                    let at =
                        |step| run.advance([0, 1, 2].map(|k| starts[k].wrapping_add_signed(corner[k])), step);
                    // SAFETY: the operands are checked, and this task alone writes these results.
                    unsafe {
                        if has_lines {
                            return self
                                .fold_lines(Tile { starts: at(0), rows: run, columns: rows }, scratch);
                        }
                        (0..run.len).for_each(|step| {
                            self.fold_rows(Tile { starts: at(step), rows, columns }, scratch)
                        });
                    }
                });
            },
        );
    }

    /// Each of the tile's rows becomes one result.
    unsafe fn fold_lines(&self, tile: Tile<3>, scratch: &mut Vec<u8>) {
        let (&Self { simd, item, .. }, Tile { rows, columns, .. }) = (self, tile);
        let gathered_bytes = if tile.has_packed_rows(1, item) { 0 } else { columns.len * item };
        let at_once = if gathered_bytes == 0 {
            rows.len
        } else {
            GATHERED_BYTES.div_ceil(gathered_bytes).min(rows.len)
        };
        let room = (at_once * self.partial).next_multiple_of(CACHE_LINE_BYTES);
        let partials = reserve(scratch, room + at_once * gathered_bytes);
        let mut done = 0;
        while done < rows.len {
            let count = at_once.min(rows.len - done);
            let part =
                Tile { starts: rows.advance(tile.starts, done), rows: Axis { len: count, ..rows }, columns };
            let items = if gathered_bytes == 0 { part.block(1) } else { part.packed(partials + room, item) };
            let (start, index) =
                ((items.start, items.row_stride), (part.starts[2] as i64, rows.strides[2] as i64));
            let lines = Lines { start, index, count, len: columns.len, weight: columns.strides[2] as i64 };
            // SAFETY: the caller's promise, and the scratch holds the part's items and results.
            unsafe {
                if gathered_bytes > 0 {
                    part.copy(simd, items, part.block(1), item);
                }
                float_lines::fold(simd, self.reduction.fold, partials, lines, self.items.along);
                self.store(part.starts[0], part.rows, partials);
            }
            done += count;
        }
    }

    /// Each of the tile's columns becomes one result.
    unsafe fn fold_rows(&self, tile: Tile<3>, scratch: &mut Vec<u8>) {
        let joined = rows_to_join(tile.columns.len * self.item.max(self.partial), tile.rows.len);
        let (lanes, long_rows) = (joined * tile.columns.len, tile.rows.len / joined);
        let steps = long_rows / STREAMS;
        let depth = steps.div_ceil(CHAIN).next_power_of_two().ilog2() as usize;
        let room = (lanes * self.item.max(self.partial)).next_multiple_of(CACHE_LINE_BYTES);
        let buffers = reserve(scratch, (STREAMS + depth + 1) * room);
        let (band, sums) =
            (Band { worker: self, tile, joined, lanes, buffers, room }, buffers + STREAMS * room);

        // SAFETY: the caller's promise, and each buffer has room for the lanes.
        unsafe {
            band.fold_steps(0..steps, sums);
            for long_row in steps * STREAMS..tile.rows.len.div_ceil(joined) {
                let (row, len) = band.long_row(long_row, 0);
                (self.items.across)(self.simd, sums, len, &[row]);
            }
            if self.reduction.fold.op.finds_index() {
                // The lanes knew only their long row's index.
                for row in 0..joined {
                    for column in 0..tile.columns.len {
                        let Candidate { index, .. } =
                            &mut *(sums as *mut Candidate).add(row * tile.columns.len + column);
                        let [.., offset] = tile.columns.advance(tile.rows.advance([0; 3], row), column);
                        *index += if *index == i64::MAX { 0 } else { offset as i64 };
                    }
                }
            }
            let mut live = lanes;
            while live > tile.columns.len {
                live /= 2;
                self.merge(sums, sums + live * self.partial, live);
            }
            self.store(tile.starts[0], tile.columns, sums);
        }
    }

    unsafe fn merge(&self, partials: usize, others: usize, len: usize) {
        // SAFETY: the caller's promise.
        unsafe { (self.partials.across)(self.simd, partials, len, &[Row { start: others, index: 0 }]) };
    }

    /// Finishes the packed partials in place, if this is the last pass, and writes them along `axis`.
    unsafe fn store(&self, output: usize, axis: Axis<3>, partials: usize) {
        let fold = self.reduction.fold;
        let mut results = Block { start: partials, row_stride: 0, column_stride: self.partial as isize };
        // SAFETY: the caller's promise.
        unsafe {
            if let Some((dtype, items)) = self.finish {
                let real = fold.accumulator().real();
                if fold.op.finds_index() {
                    results.start += std::mem::offset_of!(Candidate, index);
                } else if fold.op == ReduceOp::Mean {
                    with_type!([floats] real, R => for k in 0..axis.len * self.partial / real.size {
                        let sum = (partials as *mut R).add(k);
                        *sum = (*sum).over((items as u64).to());
                    });
                }
                if dtype == Dtype::F16 {
                    for sum in (0..axis.len).map(|k| (partials as *mut f32).add(k)) {
                        sum.cast::<half::f16>().write(sum.read().to());
                    }
                }
            }
            let tile = Tile { starts: [output; 3], rows: Axis::UNIT, columns: axis };
            tile.copy(
                self.simd,
                tile.block(0),
                results,
                self.finish.map_or(self.partial, |(dtype, _)| dtype.size),
            );
        }
    }
}

/// A tile whose rows are read `joined` at a time.
struct Band<'a> {
    worker: &'a Worker<'a>,
    tile: Tile<3>,
    joined: usize,
    lanes: usize,
    /// One for each stream and then each level of the tree, `room` bytes apart.
    buffers: usize,
    room: usize,
}

impl Band<'_> {
    /// Gathered into the stream's buffer unless it is packed; and its number of items.
    #[inline]
    unsafe fn long_row(&self, number: usize, stream: usize) -> (Row, usize) {
        let (Tile { starts, rows, columns }, item, first) =
            (self.tile, self.worker.item, number * self.joined);
        let starts = rows.advance(starts, first);
        let part = Tile { starts, rows: Axis { len: self.joined.min(rows.len - first), ..rows }, columns };
        let mut row = Row { start: starts[1], index: starts[2] as i64 };
        if !part.is_packed(1, item) {
            row.start = self.buffers + stream * self.room;
            // SAFETY: the caller's promise.
            unsafe { part.copy(self.worker.simd, part.packed(row.start, item), part.block(1), item) };
        }
        (row, part.count())
    }

    /// A step is `STREAMS` long rows.
    unsafe fn fold_steps(&self, steps: Range<usize>, sums: usize) {
        let Worker { simd, items, .. } = *self.worker;
        // SAFETY: the caller's promise.
        unsafe {
            if steps.len() > CHAIN {
                let middle = steps.start + steps.len().div_ceil(CHAIN).div_ceil(2) * CHAIN;
                self.fold_steps(steps.start..middle, sums);
                self.fold_steps(middle..steps.end, sums + self.room);
                return self.worker.merge(sums, sums + self.room, self.lanes);
            }
            (items.clear)(sums, self.lanes);
            for step in 0..steps.len() {
                // Each stream takes consecutive rows, which make one long run if they have no gaps.
                let number = |stream| steps.start * STREAMS + stream * steps.len() + step;
                let rows: [Row; STREAMS] =
                    std::array::from_fn(|stream| self.long_row(number(stream), stream).0);
                (items.across)(simd, sums, self.lanes, &rows);
            }
        }
    }
}
