//! One pass over a large tensor, which turns bands of rows into single rows.

use super::fold::{self, BATCH, MAX_STEPS, fold_defines};
use crate::backend::opencl::PACK_BYTES;
use crate::backend::opencl::defines::defines;
use crate::backend::opencl::tensor::launch::{
    Grain, LoopKernel, TAILORED_FROM_ITEMS, has_long_offsets, tensor_source,
};
use crate::backend::plan::{Axis, Fold, Loop, Pass, Reduction, counter};
use crate::dtype::Dtype;
use crate::error::Result;
use crate::runtime::{Arg, Context, Stream};

const MAX_LANES: usize = 4;
/// Groups for each compute unit that keep the memory system busy.
const GROUPS_PER_UNIT: usize = 4;
/// A strip of a wide matrix is a warp's load of packs, unless it is flat.
const STRIP_BYTES: usize = 512;
/// Memory is fetched in pieces of about this size.
const SHORTEST_RUN_BYTES: usize = 64;

/// A line of up to this many packs goes through local memory.
const LONGEST_SHORT_LINE: usize = 16;
/// So does a dense matrix of up to these rows and columns, unless its rows are whole packs.
const SMALL_MATRIX: [usize; 2] = [32, 64];
/// There, a layer with a multiple of this many items gets a row of padding.
const PADDED_MULTIPLE: usize = 8;
/// What each work-item brings there.
const STAGED_PACKS: usize = 4;

#[derive(Clone, Copy)]
enum Kernel {
    Rows,
    Lines,
    SmallLayers,
}

/// A group reduces `steps` tiles, one below another.
pub struct Tile {
    kernel: Kernel,
    layers: usize,
    rows: usize,
    columns: usize,
    steps: usize,
    loads_packs: bool,
}

/// Items in a work-item's pack.
fn lanes_of(item: usize) -> usize {
    (PACK_BYTES / item).min(MAX_LANES)
}

fn enough_groups(context: &Context) -> usize {
    context.device.compute_units * GROUPS_PER_UNIT
}

/// Short bands spread a tensor over the device, but one more pass costs a launch.
fn steps_for(context: &Context, pass: &Pass, [layers, rows, columns]: [usize; 3]) -> usize {
    let tiles_down = pass.rows.len.div_ceil(rows).max(1);
    let tiles = tiles_down * pass.columns.len.div_ceil(columns) * pass.outer.count().div_ceil(layers);
    if tiles_down <= MAX_STEPS / 2 {
        tiles_down
    } else {
        (tiles / enough_groups(context)).clamp(BATCH, MAX_STEPS) / BATCH * BATCH
    }
}

/// Whether the tiles would take short runs from far apart, since the axis that continues them is not theirs.
pub fn would_scatter(reduction: &Reduction) -> bool {
    let Pass { outer, rows, columns } = reduction.next_pass();
    let run = if columns.len > 1 { columns } else { rows };
    outer.axes.last().is_some_and(|next| {
        run.len * reduction.fold.input_bytes() < SHORTEST_RUN_BYTES
            && (columns.len == 1 || next.spacing(1) < rows.spacing(1))
            && outer.axes.iter().any(|axis| axis.len > next.len)
    })
}

pub fn need_one_pass(context: &Context, reduction: &Reduction) -> bool {
    let mut pass = reduction.next_pass();
    let tile = Tile::plan(context, &mut pass, reduction.fold.input_bytes());
    reduction.partial_bytes(&pass, tile.bands(&pass)).is_none()
}

impl Tile {
    /// Makes the longest outer axis the last, to be cut into layers.
    pub fn plan(context: &Context, pass: &mut Pass, item: usize) -> Self {
        let longest = (0..pass.outer.axes.len()).max_by_key(|&k| pass.outer.axes[k].len);
        longest.inspect(|&k| pass.outer.axes[k..].rotate_left(1));
        Self::of_small_layers(context, pass, item).unwrap_or_else(|| match pass.columns.len {
            0 | 1 => Self::of_lines(context, pass, item),
            _ => Self::of_rows(context, pass, item),
        })
    }

    fn of_small_layers(context: &Context, Pass { outer, rows, columns }: &Pass, item: usize) -> Option<Self> {
        let (lanes, all_layers) = (lanes_of(item), *outer.axes.last()?);
        let len = rows.len * columns.len;
        let is_small = if columns.len == 1 {
            rows.len <= LONGEST_SHORT_LINE * lanes
        } else {
            let is_dense = [*columns, *rows, all_layers].map(|axis| axis.strides[1])
                == [1, columns.len, len].map(|items| (items * item) as isize);
            is_dense
                && rows.len <= SMALL_MATRIX[0]
                && columns.len <= SMALL_MATRIX[1]
                && !columns.len.is_multiple_of(lanes)
        };
        let pitch = if len.is_multiple_of(PADDED_MULTIPLE) { len + columns.len } else { len };
        let fitting = (is_small && len > 0)
            .then(|| context.group_size * STAGED_PACKS * lanes / pitch)
            .filter(|&fitting| fitting >= lanes)?;
        // A round number keeps the tiles aligned, and the work-items' shares even.
        let layers = fitting - fitting % (1 << (fitting / 8).max(lanes).ilog2());
        let tile = Loop::new(outer.starts, [Axis { len: layers, ..all_layers }, *rows, *columns]).pick([1]);
        let pack = lanes * item;
        // The kernel takes packs only from dense layers, whose own stride then does not matter.
        let is_aligned = outer.sliced(outer.axes.len() - 1, 0..1).merged().alignment(1..2, pack) == pack;
        (!has_long_offsets(&tile)).then_some(Self {
            kernel: Kernel::SmallLayers,
            layers,
            rows: rows.len,
            columns: columns.len,
            steps: 1,
            loads_packs: is_aligned,
        })
    }

    fn of_lines(context: &Context, pass: &Pass, item: usize) -> Self {
        let lanes = lanes_of(item);
        let (pack, packs) = (lanes * item, pass.rows.len.div_ceil(lanes).max(1));
        let run = if packs >= 64 * BATCH { 2 * BATCH } else { BATCH };
        let team = packs.div_ceil(run).next_power_of_two().min(context.group_size);
        let (layers, rows) = (context.group_size / team, team * lanes);
        Self {
            kernel: Kernel::Lines,
            layers,
            rows,
            columns: 1,
            steps: steps_for(context, pass, [layers, rows, 1]),
            loads_packs: pass.outer.alignment(1..2, pack) == pack && pass.rows.strides[1] == item as isize,
        }
    }

    fn of_rows(context: &Context, pass: &Pass, item: usize) -> Self {
        let Pass { outer, rows, columns } = pass;
        let (layers, lanes) = (outer.axes.last().map_or(1, |axis| axis.len), lanes_of(item));
        let (pack, slots) = (lanes * item, context.group_size * lanes);
        // A tile is only as tall as leaves each work-item this long a run of loads.
        let is_wide_in_packs =
            columns.len >= enough_groups(context) * slots && columns.len.is_multiple_of(lanes);
        let run = if is_wide_in_packs { MAX_STEPS } else { 2 * BATCH };
        let wanted_rows = 1 << (rows.len / run).max(1).ilog2();
        let tile_columns = if columns.len <= context.group_size {
            columns.len
        } else {
            (slots / wanted_rows.min((slots * item / STRIP_BYTES).max(1)))
                .min(columns.len.next_power_of_two())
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
        let steps = steps_for(context, pass, [tile_layers, tile_rows, tile_columns]);
        // Packs take a program of their own.
        let loads_packs = packs_fit
            && outer.alignment(1..2, pack) == pack
            && outer.count() * rows.len * columns.len >= TAILORED_FROM_ITEMS;
        Self {
            kernel: Kernel::Rows,
            layers: tile_layers,
            rows: tile_rows,
            columns: tile_columns,
            steps,
            loads_packs,
        }
    }

    pub fn bands(&self, pass: &Pass) -> usize {
        pass.rows.len.div_ceil(self.rows * self.steps).max(1)
    }

    pub fn launch(&self, stream: &Stream, fold: Fold, pass: Pass, finish: Option<(Dtype, usize)>) -> Result {
        let Pass { mut outer, rows, columns } = pass;
        let (layers, item) = (outer.pop(), fold.input_bytes());
        let batch_for = |run: usize| if run <= BATCH / 2 { BATCH / 2 } else { BATCH };
        let (source, defines) = match self.kernel {
            Kernel::Rows => (
                tensor_source!("rows": "element.cl", "fold.cl", "tiles.cl", "reduce_rows.cl"),
                defines!(fold_defines(fold, batch_for(self.steps)); LOADS_PACKS = self.loads_packs),
            ),
            Kernel::Lines => (
                tensor_source!("lines": "element.cl", "fold.cl", "tiles.cl", "reduce_lines.cl"),
                fold_defines(fold, BATCH),
            ),
            Kernel::SmallLayers => (
                tensor_source!("small layers":
                    "../ordering.cl", "element.cl", "fold.cl", "tiles.cl", "reduce_small_layers.cl"),
                defines!(fold_defines(fold, batch_for(rows.len));
                    PACKS = STAGED_PACKS, PADDED_MULTIPLE = PADDED_MULTIPLE, HAS_COLUMNS = columns.len > 1),
            ),
        };
        let is_tailored = outer.count() * layers.len * rows.len * columns.len >= TAILORED_FROM_ITEMS;
        let defines = defines!(defines; LANES = lanes_of(item), PACK_BYTES = lanes_of(item) * item);
        let defines = &if is_tailored {
            defines!(defines; SEEKS_MAX = fold::seeks_max(fold))
        } else {
            defines.and("-DSEEKS_MAX=seeks_max")
        };

        let counting = |Axis { len, strides: [out, input, index] }, [layer, row, column]: [isize; 3]| Axis {
            len,
            strides: [out, input, index, layer, row, column],
        };
        let mut bands =
            counting(Axis { len: rows.len.max(1), ..rows }, [0, 1, 0]).tiled(self.rows * self.steps);
        bands.strides[0] = rows.strides[0];
        let tiles = [
            counting(layers, [1, 0, 0]).tiled(self.layers),
            bands,
            counting(columns, [0, 0, 1]).tiled(self.columns),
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
        let sides = [side(layers, self.layers), side(rows, self.rows), side(columns, self.columns)];
        let numbers = [self.steps, self.loads_packs.into()].into_iter().chain(fold::numbers(fold, finish));
        let rest: Vec<_> = sides.iter().map(|side| Arg::Struct(side)).chain(numbers.map(Arg::from)).collect();
        let grain = Grain::Group(self.layers * self.rows * self.columns * self.steps);
        LoopKernel { source, name: "reduce", defines, grain }.launch(stream, &groups, &rest)
    }
}
