//! Cuts a loop into two-dimensional tiles that fit the cache, and moves their items.

use crate::backend::plan::{Axis, Loop};
use crate::runtime::threads;
use std::ptr;

const TASK_BYTES: usize = 256 << 10;

#[derive(Clone, Copy)]
pub struct Tile<const N: usize> {
    pub starts: [usize; N],
    pub rows: Axis<N>,
    pub columns: Axis<N>,
}

/// One operand's part of a tile.
#[derive(Clone, Copy)]
pub struct Block {
    pub start: usize,
    pub row_stride: isize,
    pub column_stride: isize,
}

impl Block {
    pub fn transposed(self) -> Self {
        Self { row_stride: self.column_stride, column_stride: self.row_stride, ..self }
    }
}

impl<const N: usize> Tile<N> {
    pub fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows, ..self }
    }

    pub fn count(&self) -> usize {
        self.rows.len * self.columns.len
    }

    pub fn block(&self, operand: usize) -> Block {
        Block {
            start: self.starts[operand],
            row_stride: self.rows.strides[operand],
            column_stride: self.columns.strides[operand],
        }
    }

    pub fn packed(&self, start: usize, item: usize) -> Block {
        Block { start, row_stride: (self.columns.len * item) as isize, column_stride: item as isize }
    }

    /// Whether an operand is an array of aligned items.
    pub fn is_packed(&self, operand: usize, item: usize) -> bool {
        let (own, packed) = (self.block(operand), self.packed(0, item));
        own.start.is_multiple_of(item.min(align_of::<u64>()))
            && (self.rows.len == 1 || own.row_stride == packed.row_stride)
            && (self.columns.len == 1 || own.column_stride == packed.column_stride)
    }

    /// The blocks must be valid, and must not overlap.
    pub unsafe fn copy(&self, dst: Block, src: Block, item: usize) {
        let axis = |len, dst, src| Axis { len, strides: [dst, src] };
        let (mut outer, mut inner) = (
            axis(self.rows.len, dst.row_stride, src.row_stride),
            axis(self.columns.len, dst.column_stride, src.column_stride),
        );
        let mut item = item;
        if inner.strides == [item as isize; 2] {
            (item, inner, outer) = (item * inner.len, outer, Axis::UNIT);
        } else if inner.len < outer.len.min(8) {
            (inner, outer) = (outer, inner);
        }
        with_item_size(
            item,
            #[inline(always)]
            |item| {
                for row in 0..outer.len as isize {
                    let mut to = (dst.start as *mut u8).wrapping_offset(row * outer.strides[0]);
                    let mut from = (src.start as *const u8).wrapping_offset(row * outer.strides[1]);
                    for _ in 0..inner.len {
                        // SAFETY: the caller's promise.
                        unsafe { ptr::copy_nonoverlapping(from, to, item) };
                        (to, from) =
                            (to.wrapping_offset(inner.strides[0]), from.wrapping_offset(inner.strides[1]));
                    }
                }
            },
        );
    }
}

/// Makes the common sizes constants, so that copying an item is a move and not a call.
#[inline(always)]
pub fn with_item_size(item: usize, body: impl Fn(usize)) {
    match item {
        1 => body(1),
        2 => body(2),
        4 => body(4),
        8 => body(8),
        12 => body(12),
        16 => body(16),
        24 => body(24),
        32 => body(32),
        64 => body(64),
        _ => body(item),
    }
}

/// `steps` follows its output. A tile has at most `max_items`, and moves `bytes_per_item` for each.
pub fn for_each_tile<const N: usize, S>(
    mut steps: Loop<N>,
    max_items: usize,
    bytes_per_item: usize,
    new_state: impl Fn() -> S + Sync,
    visit: impl Fn(&mut S, Tile<N>) + Sync,
) {
    let bytes = steps.count().saturating_mul(bytes_per_item);
    let columns = steps.pop();
    // An input that runs across the output gets square tiles, which use each cache line whole.
    let crossing = (1..N)
        .filter(|&k| columns.strides[k] != 0)
        .find_map(|k| steps.closest_axis(k).filter(|&axis| steps.axes[axis].spacing(k) < columns.spacing(k)));
    let rows = match crossing {
        Some(axis) => steps.axes.remove(axis),
        None => steps.pop(),
    };
    let least_height = if crossing.is_some() { rows.len.min(max_items.min(4096).isqrt()) } else { 1 };
    let width =
        columns.len.min(if crossing.is_some() { max_items.min(4096) } else { max_items } / least_height);
    let height = rows.len.min(max_items / width);
    let (down, across) = (rows.len.div_ceil(height), columns.len.div_ceil(width));
    steps.axes.extend([rows.tiled(height), columns.tiled(width)]);

    let (tiles, per_task) = (steps.count(), TASK_BYTES.div_ceil(width * height * bytes_per_item));
    threads::for_each_with(tiles.div_ceil(per_task), bytes, new_state, |state, task| {
        for index in task * per_task..tiles.min((task + 1) * per_task) {
            let rows = Axis { len: height.min(rows.len - index / across % down * height), ..rows };
            let columns = Axis { len: width.min(columns.len - index % across * width), ..columns };
            visit(state, Tile { starts: steps.at(index).map(|start| start.address), rows, columns });
        }
    });
}
