//! Copies between strided tensors, in the widest unit that every address allows.

use super::launch::{Grain, LoopKernel, tensor_source};
use super::transfer::in_chunks;
use crate::backend::opencl::defines::defines;
use crate::backend::opencl::views::specialises;
use crate::backend::opencl::{BANK_BYTES, PACK_BYTES, args};
use crate::backend::plan::{Axis, Loop, counter};
use crate::error::Result;
use crate::runtime::Stream;

const UNITS_PER_ITEM: usize = 4;
/// Tiles pay from this many units for each work-item of a group on every compute unit.
const TILED_FROM_UNITS_PER_ITEM: usize = 8;
/// The driver's own copy starts later than a kernel, but is faster from about here.
const DRIVER_COPIES_FROM_BYTES: usize = 128 << 20;
/// Or from here, if the kernel would move less than words.
const DRIVER_COPIES_FROM_NARROW_UNITS: usize = 4 << 20;
/// Where the units cannot be tiled, a source's side below this is short.
const SHORT_SIDE: usize = 16;
/// The cache serves a plain copy of matrices that would fill less of a tile than this.
const LEAST_TILE_UNITS_PER_ITEM: usize = 4;
const MAX_TILE_UNITS_PER_ITEM: usize = 16;
/// Without its padding, a tile takes at most this, and half of the local memory.
const MAX_TILE_BYTES: usize = 16 << 10;

/// The operands are the destination and the source, which do not overlap.
pub fn copy(stream: &mut Stream, mut steps: Loop<2>, item: usize) -> Result {
    // As bytes, a record of any size can be cut into chunks.
    steps.axes.push(Axis { len: item, strides: [1, 1] });
    in_chunks(stream, &steps.following(0), [1, 1], &mut |stream, steps| {
        copy_on_device(stream, steps.clone(), 1)
    })
}

pub fn copy_on_device(stream: &Stream, steps: Loop<2>, item: usize) -> Result {
    let mut steps = steps.following(0);
    let run = steps.absorb_run(2, item);
    let (unit, context) = (steps.alignment(0..2, run | PACK_BYTES), &stream.context);
    let is_long = run >= DRIVER_COPIES_FROM_BYTES
        || unit < size_of::<u32>() && run / unit >= DRIVER_COPIES_FROM_NARROW_UNITS;
    if steps.axes.is_empty() && (is_long || !specialises(context)) {
        return stream.commands().copy(steps.starts[0].on_device(), steps.starts[1].on_device(), run);
    }
    let innermost = steps.axes.len().saturating_sub(1);
    if let Some(crossing) =
        steps.closest_axis(1).filter(|&axis| axis != innermost && steps.axes[innermost].strides[1] != 0)
    {
        let (columns, rows) = (steps.axes[innermost].len, steps.axes[crossing].len);
        let enough = TILED_FROM_UNITS_PER_ITEM * context.device.compute_units * context.group_size;
        if run == unit
            && columns * rows >= LEAST_TILE_UNITS_PER_ITEM * context.group_size
            && steps.count() >= enough
        {
            return transpose(stream, steps, crossing, unit);
        } else if rows < columns.min(SHORT_SIDE) {
            // A warp then reads whole lines, and writes a few streams.
            steps.axes[crossing..].rotate_left(1);
        }
    }
    steps.axes.push(Axis { len: run, strides: [1, 1] }.tiled(unit));
    let defines = &defines!(UNIT_BYTES = unit);
    LoopKernel {
        source: tensor_source!("copy": "copy.cl"),
        name: "copy",
        defines,
        grain: Grain::Items(UNITS_PER_ITEM),
    }
    .launch(stream, &steps, &[])
}

fn transpose(stream: &Stream, mut steps: Loop<2>, crossing: usize, unit: usize) -> Result {
    let (columns, rows) = (steps.pop(), steps.axes.remove(crossing));
    let [widest, tallest] = [columns, rows].map(|side| side.len.next_power_of_two());
    let (context, tile_bytes) = (&stream.context, MAX_TILE_BYTES.min(stream.context.local_memory_bytes / 2));
    let largest: usize = 1 << (tile_bytes / unit).min(MAX_TILE_UNITS_PER_ITEM * context.group_size).ilog2();
    let tile = if specialises(context) { largest.min(widest * tallest) } else { largest };
    // Square, unless a side is shorter.
    let tile_rows = (1 << (tile.ilog2() / 2)).max(tile / widest).min(tallest);
    let row_bits = tile_rows.ilog2() as usize;
    let counting = |Axis { len, strides: [dst, src] }, [column, row]: [isize; 2]| Axis {
        len,
        strides: [dst, src, column, row],
    };
    let outer = steps.axes.iter().map(|&axis| counting(axis, [0, 0]));
    let tiles = [counting(rows, [0, 1]).tiled(tile_rows), counting(columns, [1, 0]).tiled(tile / tile_rows)];
    let tiles = Loop::new([steps.starts[0], steps.starts[1], counter(), counter()], outer.chain(tiles));
    let bank_bits = (BANK_BYTES / unit.max(size_of::<u32>())).ilog2();
    let defines = defines!(UNIT_BYTES = unit, TILE_BITS = tile.ilog2(), BANK_BITS = bank_bits);
    let defines = &if specialises(context) {
        defines!(defines; ROW_BITS = row_bits)
    } else {
        defines.and("-DROW_BITS=tile_row_bits")
    };
    let sides = args![
        columns.len,
        columns.strides[0],
        columns.strides[1],
        rows.len,
        rows.strides[0],
        rows.strides[1],
        row_bits
    ];
    LoopKernel {
        source: tensor_source!("transpose": "transpose.cl"),
        name: "transpose",
        defines,
        grain: Grain::Group(tile),
    }
    .launch(stream, &tiles, sides)
}
