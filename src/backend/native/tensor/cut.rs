//! Cuts one pass of a reduction into tiles and tasks. The cut never depends on the number of threads.

use super::folds::{MAX_LINE, STREAMS};
use super::tiles::SMALL_TILE;
use crate::backend::plan::{Axis, Fold, Pass, ReduceOp};
use crate::runtime::simd::{CACHE_LINE_BYTES, CACHED_BYTES};
use crate::runtime::threads;

const L1_BYTES: usize = 32 << 10;
/// A gathered slab and its partial results stay in the L1 cache.
const GATHERED_SLAB_BYTES: usize = L1_BYTES / 2;
/// Memory delivers longer runs faster, so packed slabs grow to this size while they leave enough tasks.
const WIDE_SLAB_BYTES: usize = 64 << 10;
const ENOUGH_TASKS: usize = 64;
const MAX_TASKS: usize = 1024;
const MIN_TASK_BYTES: usize = 256 << 10;
const LARGE_TASK_BYTES: usize = 1 << 20;
/// Each band leaves a row of partial results, so it has this many rows while they leave enough tasks.
const BAND_ROWS: usize = 256;
const MIN_BAND_ROWS: usize = 64;
/// Short rows are joined end to end until they are this long, and so fill the vector registers.
const JOINED_ROW_BYTES: usize = 2 << 10;
/// A shorter line is not worth gathering.
const MIN_GATHERED_LINE: usize = 32;

/// Chooses the pass's columns. True if it has none, and each tile is a line that is folded by itself.
pub fn arrange(pass: &mut Pass, fold: Fold) -> bool {
    let (item, rows, finds_index) = (fold.input_bytes(), pass.rows, fold.op.finds_index());
    let has_lines = if pass.columns.len > 1 {
        // Across rows, each item would be compared as a whole candidate. Lines must share cached memory.
        let is_worth_turning = finds_index && (item < size_of::<u32>() || rows.len >= SMALL_TILE);
        let is_worth_gathering = (MIN_GATHERED_LINE..=MAX_LINE).contains(&rows.len);
        is_worth_turning && is_worth_gathering && rows.spacing(1) < L1_BYTES / rows.len
    } else {
        // Else a long line is joined into rows, which are read as several streams and summed as a tree.
        let is_cached = (pass.outer.count() * rows.len).saturating_mul(item) <= CACHED_BYTES;
        let may_be_whole = rows.len <= MAX_LINE || finds_index || is_cached && !rounds(fold);
        let lines = pass.outer.axes.last().map_or(1, |axis| axis.len);
        (if has_packed_lines(pass, item) { may_be_whole } else { rows.len >= MIN_GATHERED_LINE })
            && (lines * rows.len >= SMALL_TILE || pass.outer.count() < SMALL_TILE)
    };
    if has_lines || rows.len * pass.columns.len < SMALL_TILE {
        pass.outer.axes.push(std::mem::replace(&mut pass.columns, Axis::UNIT));
        if !has_lines {
            // A small tile takes a longer axis for its columns, though they must then be gathered.
            let long = pass.outer.long_axis(SMALL_TILE.div_ceil(rows.len.max(1)));
            pass.columns = pass.outer.axes.remove(long.expect("there is an axis"));
        }
        pass.outer.axes.retain(|axis| axis.len != 1);
    }
    has_lines
}

fn has_packed_lines(pass: &Pass, item: usize) -> bool {
    pass.outer.alignment(1..2, align_of::<u64>()) >= item.min(align_of::<u64>())
        && pass.rows.strides[1] == item as isize
}

fn rounds(fold: Fold) -> bool {
    fold.accumulator().is_inexact() && !matches!(fold.op, ReduceOp::Min | ReduceOp::Max)
}

/// A tile is a band of rows over a slab of columns.
#[derive(Clone, Copy)]
pub struct Cut {
    pub band: usize,
    pub bands: usize,
    pub slab: usize,
    pub slabs: usize,
    /// Small tiles are taken together, up to this much.
    pub task_bytes: usize,
}

impl Cut {
    /// Given the sizes of an item and of a partial result.
    pub fn of(pass: &Pass, has_lines: bool, item: usize, partial: usize) -> Self {
        let Pass { outer, rows, columns } = pass;
        let slab = slab_columns(pass, item, partial);
        let (slabs, bytes) =
            (columns.len.div_ceil(slab), (outer.count() * rows.len * columns.len).saturating_mul(item));
        let share = (bytes / ENOUGH_TASKS).max(MIN_TASK_BYTES);
        let task_bytes = share.min(LARGE_TASK_BYTES);
        if has_lines && rows.len > MAX_LINE && !has_packed_lines(pass, item) {
            // Each piece is gathered into the L1 cache. One to a task, they are read in the line's order.
            let bands = rows.len.div_ceil(MAX_LINE);
            return Self { band: rows.len.div_ceil(bands), bands, slab, slabs, task_bytes: 0 };
        }
        if !threads::may_share(bytes) {
            return Self { band: rows.len, bands: 1, slab, slabs, task_bytes };
        }
        let highest = (share / (slab * item))
            .clamp(MIN_BAND_ROWS, BAND_ROWS)
            .max(task_bytes / (slab * item))
            .max(rows.len.div_ceil(MAX_TASKS.div_ceil(outer.count() * slabs)));
        // A few bands are shared well only if they are even. Many are left whole, as are their trees.
        let bands = rows.len.div_ceil(highest);
        let height = if bands < ENOUGH_TASKS { rows.len.div_ceil(bands) } else { highest };
        let band = height.next_multiple_of(STREAMS * rows_to_join(slab * item.max(partial), height));
        Self { band, bands: rows.len.div_ceil(band), slab, slabs, task_bytes }
    }
}

fn slab_columns(Pass { outer, rows, columns }: &Pass, item: usize, partial: usize) -> usize {
    let mut bytes = GATHERED_SLAB_BYTES;
    if columns.strides[1] == item as isize {
        let all_slabs = (outer.count() * rows.len.div_ceil(BAND_ROWS) * columns.len).saturating_mul(item);
        bytes = (all_slabs / ENOUGH_TASKS).clamp(L1_BYTES, WIDE_SLAB_BYTES);
    }
    // A gathered item's cache line must last until its neighbours are wanted.
    let column_bytes = columns.strides[1].unsigned_abs().min(CACHE_LINE_BYTES).max(item.max(partial));
    if columns.len * column_bytes <= bytes {
        return columns.len;
    }
    columns.len.div_ceil(columns.len.div_ceil(bytes / column_bytes))
}

/// A power of two that leaves two steps, since the joined rows must be merged afterwards.
pub fn rows_to_join(row_bytes: usize, rows: usize) -> usize {
    JOINED_ROW_BYTES.div_ceil(row_bytes).next_power_of_two().min(1 << (rows / (2 * STREAMS)).max(1).ilog2())
}
