//! Reductions over axes. Each launch turns bands of rows into single rows.

use super::launch::{Grain, LoopKernel, TAILORED_FROM_ITEMS, element_defines, tensor_source, type_name};
use super::transfer::{as_one_chunk, outermost_axis, where_to_cut};
use crate::backend::opencl::PACK_BYTES;
use crate::backend::plan::{Axis, Fold, Loop, Pass, ReduceOp, Reduction, counter};
use crate::dtype::{Dtype, Kind};
use crate::error::Result;
use crate::runtime::{Arg, Stream};

/// Loads that a work-item has in flight, and combines pairwise.
const BATCH: usize = 8;
/// Longer chains of batches would cost accuracy.
const MAX_STEPS: usize = 8 * BATCH;
const MAX_LANES: usize = 4;
/// Groups for each compute unit that keep the memory system busy.
const GROUPS_PER_UNIT: usize = 4;
/// A strip of a wide matrix is between a cache line and a warp's load of packs, unless it is flat.
const NARROW_STRIP_BYTES: usize = 128;
const WIDE_STRIP_BYTES: usize = 512;

/// A line of up to this many packs is one load for each work-item, which then takes several lines.
const LONGEST_SHORT_LINE: usize = 32;
const SHORT_LINES: usize = 4;

/// While a host tensor streams, this many partial results of at most this size wait to be combined.
const HOST_FAN_IN: usize = 32;
const HOST_PARTIAL_BYTES: usize = 256 << 10;

pub fn reduce(stream: &mut Stream, reduction: Reduction) -> Result {
    let steps = reduction.steps.clone().following(1);
    let sizes = [reduction.output_bytes(), reduction.fold.input_bytes(), 0];
    let over = |steps| Reduction { steps, ..reduction };
    let Some((mut axis, mut pieces)) = where_to_cut(&steps, sizes) else {
        return as_one_chunk(stream, &steps, sizes, &mut |stream, steps| {
            stream.scope(|stream| reduce_on_device(stream, over(steps.clone())))
        });
    };
    let partial_bytes = steps.packed_bytes(0, reduction.fold.partial_bytes());
    if steps.axes[axis].strides[0] == 0 && partial_bytes > HOST_PARTIAL_BYTES {
        axis = outermost_axis(&steps, 1, |stride| stride != 0).expect("there are many results");
        pieces = pieces.min(partial_bytes.div_ceil(HOST_PARTIAL_BYTES));
    }
    if steps.axes[axis].strides[0] != 0 {
        return steps.split(axis, pieces).try_for_each(|piece| reduce(stream, over(piece)));
    }
    stream.scope(|stream| {
        let parts = steps.split(axis, pieces.min(HOST_FAN_IN));
        let (count, partials) = (parts.len(), stream.scratch_location(parts.len() * partial_bytes)?);
        for (number, part) in parts.enumerate() {
            let steps =
                part.repacked(0, reduction.fold.partial_bytes(), partials.add(number * partial_bytes));
            reduce(stream, Reduction { fold: reduction.fold, steps, finish: None })?;
        }
        let kept = steps.pick([0, 0]).repacked(1, reduction.fold.partial_bytes(), partials).axes;
        let kept = kept
            .into_iter()
            .filter(|axis| axis.strides[0] != 0)
            .map(|Axis { len, strides: [out, partial] }| Axis { len, strides: [out, partial, 0] });
        let parts = Axis { len: count, strides: [0, partial_bytes as isize, 0] };
        let steps = Loop::new([steps.starts[0], partials, counter()], kept.chain([parts]));
        reduce(stream, Reduction { fold: reduction.fold.of_partials(), steps, finish: reduction.finish })
    })
}

fn reduce_on_device(stream: &mut Stream, mut reduction: Reduction) -> Result {
    loop {
        let mut pass = reduction.next_pass();
        let tile = Tile::plan(stream, &mut pass, reduction.fold.input_bytes());
        let bands = pass.rows.len.div_ceil(tile.rows * tile.steps).max(1);
        let Some(bytes) = reduction.partial_bytes(&pass, bands) else {
            return launch(stream, reduction.fold, pass, &tile, reduction.finish);
        };
        let rest = reduction.divert(&mut pass, bands, stream.scratch_location(bytes)?);
        launch(stream, reduction.fold, pass, &tile, None)?;
        reduction = rest;
    }
}

/// A group reduces `steps` tiles, one below another.
struct Tile {
    layers: usize,
    rows: usize,
    columns: usize,
    steps: usize,
    /// Items in a work-item's pack.
    lanes: usize,
    loads_packs: bool,
    /// Lines for each team of `reduce_lines.cl`; 0 for `reduce_rows.cl`.
    lines: usize,
}

impl Tile {
    /// Makes the longest outer axis the last, to be cut into layers.
    fn plan(stream: &Stream, pass: &mut Pass, item: usize) -> Self {
        let longest = (0..pass.outer.axes.len()).max_by_key(|&k| pass.outer.axes[k].len);
        longest.inspect(|&k| pass.outer.axes[k..].rotate_left(1));
        let Pass { outer, rows, columns } = &*pass;
        let layers = outer.axes.last().map_or(1, |axis| axis.len);
        let lanes = (PACK_BYTES / item).min(MAX_LANES);
        let (slots, enough_groups) =
            (stream.context.group_size * lanes, stream.context.device.compute_units * GROUPS_PER_UNIT);
        let fills_device = outer.count() * rows.len * columns.len >= enough_groups * slots * BATCH;
        let pack = lanes * item;
        let is_aligned = outer.alignment(1..2, pack) == pack;
        // Short bands spread a small tensor over the device, but one more pass costs a launch.
        let steps_for = |tile_layers: usize, tile_rows: usize, tile_columns: usize| {
            let tiles_down = rows.len.div_ceil(tile_rows).max(1);
            let spread =
                tiles_down * columns.len.div_ceil(tile_columns) * outer.count().div_ceil(tile_layers)
                    / enough_groups;
            if tiles_down <= MAX_STEPS / 2 {
                tiles_down
            } else {
                spread.clamp(BATCH, MAX_STEPS) / BATCH * BATCH
            }
        };
        if columns.len == 1 {
            let packs = rows.len.div_ceil(lanes).max(1);
            let is_short = fills_device && packs <= LONGEST_SHORT_LINE;
            let (lines, run) = if is_short {
                (SHORT_LINES, 1)
            } else {
                (1, if fills_device && packs >= 64 * BATCH { 2 * BATCH } else { BATCH })
            };
            let team = packs.div_ceil(run).next_power_of_two().min(stream.context.group_size);
            let (layers, tile_rows) = (stream.context.group_size / team * lines, team * lanes);
            let loads_packs = is_aligned && rows.strides[1] == item as isize;
            return Self {
                layers,
                rows: tile_rows,
                columns: 1,
                steps: steps_for(layers, tile_rows, 1),
                lanes,
                loads_packs,
                lines,
            };
        }

        // A tile is only as tall as leaves each work-item this long a run of loads.
        let is_wide_in_packs = columns.len >= enough_groups * slots && columns.len.is_multiple_of(lanes);
        let run = if is_wide_in_packs {
            MAX_STEPS
        } else if fills_device {
            2 * BATCH
        } else {
            BATCH
        };
        let wanted_rows = 1 << (rows.len / run).max(1).ilog2();

        let (strip, whole_limit) = if fills_device {
            (WIDE_STRIP_BYTES / item, slots / lanes)
        } else {
            (NARROW_STRIP_BYTES / item, NARROW_STRIP_BYTES / item)
        };
        let tile_columns = if columns.len <= whole_limit.min(slots) {
            columns.len
        } else {
            (slots / wanted_rows.min((slots / strip).max(1))).min(columns.len.next_power_of_two())
        };
        // Whole, dense rows make a contiguous tile, which is a whole number of packs if it can be.
        let are_columns_dense = columns.strides[1] == item as isize;
        let is_flat = tile_columns == columns.len
            && are_columns_dense
            && rows.strides[1] == (columns.len * item) as isize;
        let rows_per_pack =
            if is_flat { lanes >> tile_columns.trailing_zeros().min(lanes.ilog2()) } else { 1 };
        let fitting = slots / tile_columns;
        let least_rows = if rows.len.is_multiple_of(rows_per_pack) { rows_per_pack } else { 1 };
        let tile_layers = (fitting / wanted_rows.max(least_rows)).clamp(1, layers);
        let mut tile_rows = (fitting / tile_layers).min(rows.len.next_multiple_of(rows_per_pack)).max(1);
        if tile_rows >= rows_per_pack {
            tile_rows -= tile_rows % rows_per_pack;
        }

        let packs_fit = if is_flat {
            (tile_rows * tile_columns).is_multiple_of(lanes)
        } else {
            are_columns_dense
                && (columns.len | tile_columns).is_multiple_of(lanes)
                && rows.strides[1].unsigned_abs().is_multiple_of(pack)
        };
        let steps = steps_for(tile_layers, tile_rows, tile_columns);
        // Packs take a program of their own.
        let loads_packs = packs_fit
            && is_aligned
            && steps >= BATCH
            && outer.count() * rows.len * columns.len >= TAILORED_FROM_ITEMS;
        Self {
            layers: tile_layers,
            rows: tile_rows,
            columns: tile_columns,
            steps,
            lanes,
            loads_packs,
            lines: 0,
        }
    }
}

fn launch(
    stream: &Stream,
    fold: Fold,
    Pass { mut outer, rows, columns }: Pass,
    tile: &Tile,
    finish: Option<(Dtype, usize)>,
) -> Result {
    let (layers, item) = (outer.pop(), fold.input_bytes());
    let family = match fold.op {
        ReduceOp::Sum | ReduceOp::Mean => "SUM",
        ReduceOp::Prod => "PRODUCT",
        ReduceOp::Min | ReduceOp::Max => "EXTREME",
        ReduceOp::Argmin | ReduceOp::Argmax => "WINNER",
        ReduceOp::Any | ReduceOp::All => "TRUTH",
    };
    // Signed overflow is undefined, and unsigned totals have the same bits.
    let total = type_name(if fold.accumulator().is_integer() { Dtype::U64 } else { fold.accumulator() });
    let seeks_max = matches!(fold.op, ReduceOp::Max | ReduceOp::Argmax | ReduceOp::Any);
    let is_tailored = outer.count() * layers.len * rows.len * columns.len >= TAILORED_FROM_ITEMS;
    let (source, shape) = match tile.lines {
        0 => (
            tensor_source!("rows": "element.cl", "fold.cl", "reduce_rows.cl"),
            format!("-DBATCH={BATCH} -DLOADS_PACKS={}", u8::from(tile.loads_packs)),
        ),
        lines => (
            tensor_source!("lines": "element.cl", "fold.cl", "reduce_lines.cl"),
            format!("-DBATCH={} -DLINES={lines}", if lines == 1 { BATCH } else { 1 }),
        ),
    };
    let defines = &format!(
        "{} {shape} -D{family} -DTotal={total} -DHAS_INDICES={} -DITEM_BYTES={item} -DLANES={} -DPACK_BYTES={} -DSEEKS_MAX={}",
        element_defines(fold.input),
        u8::from(fold.has_indices),
        tile.lanes,
        tile.lanes * item,
        if is_tailored { seeks_max.to_string() } else { "seeks_max".into() },
    );

    let counting = |Axis { len, strides: [out, input, index] }, [layer, row, column]: [isize; 3]| Axis {
        len,
        strides: [out, input, index, layer, row, column],
    };
    let mut bands = counting(Axis { len: rows.len.max(1), ..rows }, [0, 1, 0]).tiled(tile.rows * tile.steps);
    bands.strides[0] = rows.strides[0];
    let tiles = [
        counting(layers, [1, 0, 0]).tiled(tile.layers),
        bands,
        counting(columns, [0, 0, 1]).tiled(tile.columns),
    ];
    let [out, input, index] = outer.starts;
    let groups = Loop::new(
        [out, input, index, counter(), counter(), counter()],
        outer.axes.iter().map(|&axis| counting(axis, [0; 3])).chain(tiles),
    );

    let side = |Axis { len, strides: [out, input, index] }, tile: usize| {
        [len as isize, tile as isize, (1_usize << 20).div_ceil(tile) as isize, out, input, index]
            .map(|word| word as i64)
    };
    let sides = [side(layers, tile.layers), side(rows, tile.rows), side(columns, tile.columns)];
    let finish_bits = finish.map_or(0, |(dtype, _)| {
        1 | usize::from(fold.op == ReduceOp::Mean) << 1 | usize::from(dtype == Dtype::F16) << 2
    });
    let numbers = [
        tile.steps,
        tile.loads_packs.into(),
        neutral_bits(fold),
        seeks_max.into(),
        finish_bits,
        finish.map_or(0, |(_, items)| items),
    ];
    let rest: Vec<_> = sides.iter().map(|side| Arg::Struct(side)).chain(numbers.map(Arg::from)).collect();
    let grain = Grain::Group(tile.layers * tile.rows * tile.columns * tile.steps);
    LoopKernel { source, name: "reduce", defines, grain }.launch(stream, &groups, &rest)
}

/// An input that changes no result, or its real part.
fn neutral_bits(Fold { op, input, .. }: Fold) -> usize {
    let real = input.real();
    let sign = 1 << (8 * real.size - 1);
    let (one, lowest, highest) = match real.kind {
        Kind::Float => {
            let mantissa_bits = [10, 23, 52][real.size.ilog2() as usize - 1];
            let infinity = (sign - 1) >> mantissa_bits << mantissa_bits;
            (infinity >> 1 & infinity, sign | infinity, infinity)
        }
        Kind::Signed => (1, sign, sign - 1),
        _ => (1, 0, usize::MAX),
    };
    match op {
        ReduceOp::Sum | ReduceOp::Mean | ReduceOp::Any => 0,
        ReduceOp::Prod | ReduceOp::All => one,
        ReduceOp::Max | ReduceOp::Argmax => lowest,
        ReduceOp::Min | ReduceOp::Argmin => highest,
    }
}
