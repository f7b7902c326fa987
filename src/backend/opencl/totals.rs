//! Column totals. Each pass of `kernels/totals.cl` turns bands of rows into single rows.

use super::{PACK_BYTES, args, kernel_file, on_device, scalar_defines};
use crate::error::Result;
use crate::runtime::{CHUNK_BYTES, Location, Rows, Source, Stream};
use crate::scalar::Real;

const SOURCE: Source =
    Source { name: "totals", files: &[kernel_file!("scalar.cl"), kernel_file!("totals.cl")] };

/// Loads that a work-item has in flight, and adds pairwise.
const BATCH: usize = 8;
/// Longer chains of batches would cost accuracy.
const MAX_STEPS: usize = 8 * BATCH;
/// Groups for each compute unit that keep the memory system busy.
const GROUPS_PER_UNIT: usize = 4;
/// A tile's row is between a cache line and a warp's load of packs, unless the matrix is flat.
const NARROW_TILE_BYTES: usize = 128;
const WIDE_TILE_BYTES: usize = 512;

/// A host matrix is streamed in slabs this wide, so that a chunk has many rows.
const HOST_SLAB_BYTES: usize = 256 << 10;
/// Chunks, or groups of chunks, whose totals are kept until they are summed.
const HOST_FAN_IN: usize = 32;

pub fn column_totals<R: Real>(stream: &mut Stream, matrix: Rows, totals: Rows) -> Result {
    let slab_bytes = match (matrix.start.device(), totals.start.device()) {
        (Some(_), Some(_)) => matrix.width,
        (Some(_), None) => CHUNK_BYTES,
        (None, _) => (CHUNK_BYTES / matrix.count / size_of::<R>() * size_of::<R>()).max(HOST_SLAB_BYTES),
    };
    (0..matrix.width).step_by(slab_bytes).try_for_each(|first| {
        let columns = first..matrix.width.min(first + slab_bytes);
        stream.with_output(totals.columns(columns.clone()), |stream, sums| {
            sum_anywhere::<R>(stream, matrix.columns(columns), sums)
        })
    })
}

fn sum_anywhere<R: Real>(stream: &mut Stream, matrix: Rows, sums: Location) -> Result {
    if matrix.start.device().is_some() || matrix.bytes() <= CHUNK_BYTES {
        return stream.with_inputs([matrix], |stream, [matrix]| sum_on_device::<R>(stream, matrix, sums));
    }
    let chunk_rows = CHUNK_BYTES / matrix.width;
    let mut part_rows = chunk_rows;
    while matrix.count > part_rows * HOST_FAN_IN {
        part_rows *= HOST_FAN_IN;
    }
    let parts = matrix.count.div_ceil(part_rows);
    stream.scope(|stream| {
        let partial = Rows::dense(stream.scratch_location(parts * matrix.width)?, matrix.width, parts);
        for part in 0..parts {
            let rows = part * part_rows..matrix.count.min((part + 1) * part_rows);
            sum_anywhere::<R>(stream, matrix.slice(rows), partial.row(part))?;
        }
        sum_on_device::<R>(stream, partial, sums)
    })
}

fn sum_on_device<R: Real>(stream: &mut Stream, mut matrix: Rows, sums: Location) -> Result {
    let kernel =
        stream.context.kernel(&SOURCE, &format!("{} -DBATCH={BATCH}", scalar_defines::<R>()), "sum_bands")?;
    let (group_size, enough_groups) =
        (stream.context.group_size, stream.context.device.compute_units * GROUPS_PER_UNIT);
    loop {
        let pass = Pass::plan(matrix, size_of::<R>(), group_size, enough_groups);
        let partial =
            if pass.bands == 1 { sums } else { stream.scratch_location(pass.bands * matrix.width)? };
        let [columns, pitch, tile_columns] =
            [matrix.width, matrix.pitch as usize, pass.tile_bytes].map(|bytes| bytes / size_of::<R>());
        let (from, to, packs) = (on_device(matrix.start), on_device(partial), usize::from(pass.loads_packs));
        let args =
            args![from, matrix.count, columns, pitch, pass.tile_rows, tile_columns, pass.steps, packs, to];
        stream.launch(&kernel, pass.bands * matrix.width.div_ceil(pass.tile_bytes), args)?;
        if pass.bands == 1 {
            return Ok(());
        }
        matrix = Rows::dense(partial, matrix.width, pass.bands);
    }
}

/// A group sums `steps` tiles, one below another.
struct Pass {
    tile_bytes: usize,
    tile_rows: usize,
    steps: usize,
    bands: usize,
    loads_packs: bool,
}

impl Pass {
    fn plan(matrix: Rows, real_bytes: usize, group_size: usize, enough_groups: usize) -> Self {
        let group_bytes = group_size * PACK_BYTES;
        let fills_device = matrix.bytes() >= enough_groups * group_bytes * BATCH;
        let whole_row_limit = if fills_device {
            group_bytes / (PACK_BYTES / real_bytes)
        } else {
            NARROW_TILE_BYTES.min(group_bytes)
        };
        let (tile_bytes, tile_rows, packs_align);
        if matrix.is_dense() && matrix.width <= whole_row_limit {
            // Whole rows: the tile is contiguous, and a whole number of packs if that can be.
            let rows_per_pack = PACK_BYTES >> matrix.width.trailing_zeros().min(PACK_BYTES.ilog2());
            let fitting = group_bytes / matrix.width;
            tile_bytes = matrix.width;
            tile_rows = if fitting >= rows_per_pack { fitting - fitting % rows_per_pack } else { fitting };
            packs_align = (tile_rows * tile_bytes).is_multiple_of(PACK_BYTES);
        } else {
            // A flat matrix gets a flat tile, so that a work-item still has a long run of loads.
            let (narrowest, run) =
                if fills_device { (WIDE_TILE_BYTES, 2 * BATCH) } else { (NARROW_TILE_BYTES, BATCH) };
            tile_rows = 1 << (matrix.count / run).min(group_bytes / narrowest).max(1).ilog2();
            tile_bytes = group_bytes / tile_rows;
            packs_align = (matrix.width | matrix.pitch as usize).is_multiple_of(PACK_BYTES);
        }

        // Short bands spread a small matrix over the device, but one more pass costs a launch.
        let tiles_down = matrix.count.div_ceil(tile_rows);
        let spread = tiles_down * matrix.width.div_ceil(tile_bytes) / enough_groups;
        let steps = if tiles_down <= MAX_STEPS / 2 {
            tiles_down
        } else {
            spread.clamp(BATCH, MAX_STEPS) / BATCH * BATCH
        };
        let loads_packs = packs_align && on_device(matrix.start).is_aligned_to(PACK_BYTES) && steps >= BATCH;
        Self { tile_bytes, tile_rows, steps, bands: tiles_down.div_ceil(steps), loads_packs }
    }
}
