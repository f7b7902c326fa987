//! Cuts a loop into two-dimensional tiles that fit the cache.

use super::moves::move_block;
use crate::backend::plan::{Axis, Loop};
use crate::runtime::simd::Simd;
use crate::runtime::threads;

const TASK_BYTES: usize = 256 << 10;
/// A tile of fewer items takes longer to set up than to work on.
pub const SMALL_TILE: usize = 128;
/// The most items of a tile whose cache lines must last until the next tiles have used their rest.
const SHARING_TILE: usize = 1024;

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

    /// Whether an operand is an array of aligned items, whose size is a power of two.
    pub fn is_packed(&self, operand: usize, item: usize) -> bool {
        let (own, packed) = (self.block(operand), self.packed(0, item));
        own.start & (item.min(align_of::<u64>()) - 1) == 0
            && (self.rows.len == 1 || own.row_stride == packed.row_stride)
            && (self.columns.len == 1 || own.column_stride == packed.column_stride)
    }

    /// Whether each of an operand's rows is such an array.
    pub fn has_packed_rows(&self, operand: usize, item: usize) -> bool {
        let own = self.block(operand);
        (own.start | own.row_stride as usize) & (item.min(align_of::<u64>()) - 1) == 0
            && own.column_stride == item as isize
    }

    /// The blocks must be valid, and must not overlap.
    #[inline]
    pub unsafe fn copy(&self, simd: Simd, dst: Block, src: Block, item: usize) {
        let rows = Axis { len: self.rows.len, strides: [dst.row_stride, src.row_stride] };
        let columns = Axis { len: self.columns.len, strides: [dst.column_stride, src.column_stride] };
        // SAFETY: the caller's promise.
        unsafe { move_block(simd, [dst.start, src.start], rows, columns, item) };
    }
}

/// `steps` follows its output, and is used up. A tile has at most `max_items`, and moves `bytes_per_item`
/// for each.
pub fn for_each_tile<const N: usize, S>(
    steps: &mut Loop<N>,
    mut max_items: usize,
    bytes_per_item: usize,
    new_state: impl Fn() -> S + Sync,
    visit: impl Fn(&mut S, Tile<N>) + Sync,
) {
    let (count, columns) = (steps.count(), steps.pop());
    if count <= max_items && steps.axes.len() <= 1 {
        let rows = steps.pop();
        return visit(&mut new_state(), Tile { starts: steps.at(0), rows, columns });
    }
    // An input that runs across the output gets square tiles, which use each cache line whole.
    let crossing = (1..N)
        .filter(|&k| columns.strides[k] != 0)
        .find_map(|k| steps.closest_axis(k).filter(|&axis| steps.axes[axis].spacing(k) < columns.spacing(k)));
    if let Some(axis) = crossing {
        steps.axes[axis..].rotate_left(1);
    }
    // Axes that are too short for rows are passed over, and stay innermost in the loop over tiles.
    let place = steps.long_axis(SMALL_TILE.div_ceil(columns.len));
    let (rows, place) = place.map_or((Axis::UNIT, 0), |axis| (steps.axes.remove(axis), axis));
    let passed_over: usize = steps.axes[place..].iter().map(|axis| axis.len).product();
    if passed_over > 1 {
        max_items = max_items.min(SHARING_TILE);
    }
    let least_height = if crossing.is_some() { rows.len.min(1 << (max_items.ilog2() / 2)) } else { 1 };
    let width = columns.len.min(max_items / least_height);
    let height = rows.len.min(max_items / width);
    let (down, across) = (rows.tiled(height), columns.tiled(width));
    steps.axes.insert_from_slice(place, &[down, across]);

    let (tiles, per_task) = (steps.count(), TASK_BYTES.div_ceil(width * height * bytes_per_item));
    threads::for_each_with(
        tiles.div_ceil(per_task),
        count.saturating_mul(bytes_per_item),
        new_state,
        |state, task| {
            for index in task * per_task..tiles.min((task + 1) * per_task) {
                let number = index / passed_over;
                let rows =
                    Axis { len: height.min(rows.len - number / across.len % down.len * height), ..rows };
                let columns = Axis { len: width.min(columns.len - number % across.len * width), ..columns };
                visit(state, Tile { starts: steps.at(index), rows, columns });
            }
        },
    );
}
