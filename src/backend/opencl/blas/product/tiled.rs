//! Products in which each work-group makes one tile of C.

use super::launch::{Job, mode};
use super::slices::{self, Cut, Room};
use super::tilings::{Method, Tiling};
use crate::backend::opencl::blas::join::MOST_PARTS_A_MEMBER;
use crate::backend::opencl::defines::defines;
use crate::backend::opencl::source;
use crate::error::Result;
use crate::runtime::{Context, Source, Stream};
use crate::scalar::Scalar;

const REGISTERS: Source = source!(
    "product_registers": "exchange.cl", "ordering.cl", "team.cl", "blas/shared_sums.cl", "blas/product.cl",
    "blas/product_tile.cl", "blas/product_registers.cl"
);
const MMA: Source = source!(
    "product_mma": "exchange.cl", "ordering.cl", "team.cl", "blas/shared_sums.cl", "blas/product.cl",
    "blas/product_tile.cl", "blas/product_mma.cl"
);

/// With this many groups for each compute unit, one more or less matters little.
const MOST_CUT_GROUPS: usize = 12;

// On an H200, in nanoseconds: a launch, and a compute unit's time for a byte of a tile of C.
const START_TIME: f32 = 6200.0;
const OUTPUT_BYTE_TIME: f32 = 0.0265;

#[derive(Clone, Copy)]
pub struct Plan {
    tiling: Tiling,
    cut: Cut,
    /// An estimate, in nanoseconds.
    pub time: f32,
}

impl Plan {
    /// The tiling and the slices that end soonest. The job has some depth.
    pub fn quickest<T: Scalar>(context: &Context, job: &Job<T>, may_cut: bool) -> Self {
        let units = context.device.compute_units.max(1);
        let plans = Tiling::all::<T>(context).flat_map(|tiling| {
            let (room, tiles) = (room_for(tiling, job), tiles_in_part(tiling, job));
            let most = if may_cut { slices::most(job, room).min(MOST_CUT_GROUPS * units / tiles) } else { 1 };
            // The busiest unit decides, so slices should just fill the units evenly, or else just be joined.
            let even = (1..=MOST_CUT_GROUPS).map(move |groups| groups * units / tiles);
            let cuts =
                even.take_while(move |&slices| slices < most).chain([most, most.min(MOST_PARTS_A_MEMBER)]);
            cuts.filter(|&slices| slices > 1).chain([1]).map(move |slices| {
                let cut = Cut::new(context, job.depth(), slices, room, 1);
                let area = ((tiles * cut.slices).div_ceil(units) * room.sums) as f32;
                let time = START_TIME
                    + cut.depth as f32 * (area / tiling.speed + tiling.latency)
                    + area * size_of::<T>() as f32 * OUTPUT_BYTE_TIME
                    + cut.time::<T>(context, room);
                Self { tiling, cut, time }
            })
        });
        plans.min_by(|one, other| one.time.total_cmp(&other.time)).expect("one tiling always fits")
    }

    pub fn run<T: Scalar>(self, stream: &mut Stream, job: Job<T>) -> Result {
        self.cut.run(stream, job, room_for(self.tiling, &job), |stream, job| self.launch(stream, job))
    }

    /// With the job's own slices.
    pub fn launch<T: Scalar>(self, stream: &Stream, job: Job<T>) -> Result {
        let Tiling { method, tile: [tile_rows, tile_columns], item: [rows, columns], depth, .. } =
            self.tiling;
        let defines = defines!(
            TILE_ROWS = tile_rows,
            TILE_COLUMNS = tile_columns,
            ROWS = rows,
            COLUMNS = columns,
            SUMS = rows * columns,
            DEPTH = depth,
        );
        let (source, defines) = match method {
            Method::Mma { stages } => (&MMA, defines!(defines; STAGES = stages)),
            Method::Registers => (&REGISTERS, defines),
        };
        let known = mode::A_ALONG_K
            | mode::B_ALONG_K
            | mode::INPUTS_IN_PACKS
            | mode::A_CONJUGATED
            | mode::B_CONJUGATED;
        let groups = room_for(self.tiling, &job).groups * job.slices;
        job.launch(stream, (source, &defines), known, self.tiling.group_size(), groups)
    }
}

fn tiles_down_and_across<T>(tiling: Tiling, job: &Job<T>) -> [usize; 2] {
    [job.c.rows.div_ceil(tiling.tile[0]), job.c.columns.div_ceil(tiling.tile[1])]
}

fn room_for<T>(tiling: Tiling, job: &Job<T>) -> Room {
    let [down, across] = tiles_down_and_across(tiling, job);
    Room { groups: down * across * job.c.count, sums: tiling.area() }
}

/// Nearly: the groups beyond a triangle end at once.
fn tiles_in_part<T>(tiling: Tiling, job: &Job<T>) -> usize {
    let ([down, across], [rows, columns]) = (tiles_down_and_across(tiling, job), tiling.tile);
    let side =
        if job.options & (mode::LOWER | mode::UPPER) == 0 { 0 } else { (down * rows).min(across * columns) };
    (down * across - side * side.saturating_sub(rows.max(columns)) / (2 * tiling.area())) * job.c.count
}
