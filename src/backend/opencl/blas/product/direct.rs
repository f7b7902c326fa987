//! Products too small or too narrow for tiles, which teams of work-items sum straight from the caches.

use super::launch::{Job, mode};
use super::slices::{self, Cut};
use crate::backend::opencl::defines::defines;
use crate::backend::opencl::source;
use crate::backend::opencl::views::specialises;
use crate::error::Result;
use crate::runtime::{Context, Source, Stream};
use crate::scalar::Scalar;

const SOURCE: Source = source!(
    "product_direct": "exchange.cl", "ordering.cl", "team.cl", "blas/shared_sums.cl", "blas/product.cl",
    "blas/product_direct.cl"
);

/// A team's block of C has this many rows and columns, and a member loads this many terms at a step.
const BLOCK_SIZE: usize = 2;
const STEP_DEPTH: usize = 4;

/// Work-items that keep a compute unit's loads in flight.
const ITEMS_A_UNIT: usize = 512;
/// Neighbouring teams that use whole sectors of a line that runs across k.
const LEAST_NEIGHBOURS: usize = 8;
/// Up to this many steps take less time than adding up slices does, and a slice has at least that many.
const MOST_UNCUT_STEPS: usize = 8;
const LEAST_CUT_STEPS: usize = 2;
/// The kernel counts rows, columns, terms and blocks in 32 bits, with a sign, and steps past their ends.
const MOST_COUNT: usize = 1 << 30;

// On an H200, in nanoseconds: a launch, a wait for memory, and a compute unit's time for a block's term, for
// each byte of an element. An item's start and end cost as much as several terms.
const START_TIME: f32 = 4500.0;
const STEP_TIME: f32 = 400.0;
const TERM_BYTE_TIME: f32 = 0.044;
const TERMS_AN_ITEM: usize = 8;

#[derive(Clone, Copy)]
pub struct Plan {
    team: usize,
    members_adjoin: bool,
    cut: Cut,
    /// An estimate, in nanoseconds.
    pub time: f32,
}

impl Plan {
    /// `None` where the kernel cannot serve, or is not worth a program of its own.
    pub fn of<T: Scalar>(context: &Context, job: &Job<T>) -> Option<Self> {
        let (blocks, depth, group_size) = (blocks_of(job), job.depth(), context.group_size);
        if !specialises(context) || job.c.rows.max(job.c.columns).max(depth).max(blocks) > MOST_COUNT {
            return None;
        }
        let members_adjoin = reads_best_along_k(job);
        let neighbours = if members_adjoin { 1 } else { blocks.next_power_of_two().min(LEAST_NEIGHBOURS) };

        let (units, steps) = (context.device.compute_units.max(1), depth.div_ceil(STEP_DEPTH));
        let filling = (units * ITEMS_A_UNIT).div_ceil(blocks);
        let least_team = if members_adjoin && steps > MOST_UNCUT_STEPS { STEP_DEPTH } else { 1 };
        let team =
            filling.max(least_team).min(steps).next_power_of_two().min(group_size.div_ceil(neighbours));
        let room = room_for(context, blocks, team);
        let wanted_slices = match steps / team {
            ..=MOST_UNCUT_STEPS => 1,
            own_steps => (filling / team).min(own_steps / LEAST_CUT_STEPS),
        };
        let cut = Cut::new(context, depth, wanted_slices.min(slices::most(job, room)), room, team);

        let terms = blocks as f32 * (depth + TERMS_AN_ITEM * team * cut.slices) as f32;
        let time = START_TIME
            + cut.depth.div_ceil(team * STEP_DEPTH) as f32 * STEP_TIME
            + terms * size_of::<T>() as f32 * TERM_BYTE_TIME / units as f32
            + cut.time::<T>(context, room);
        Some(Self { team, members_adjoin, cut, time })
    }

    pub fn run<T: Scalar>(self, stream: &mut Stream, job: Job<T>) -> Result {
        let room = room_for(&stream.context, blocks_of(&job), self.team);
        let options = job.options | if self.members_adjoin { mode::MEMBERS_ADJOIN } else { 0 };
        let defines = defines!(
            ROWS = BLOCK_SIZE,
            COLUMNS = BLOCK_SIZE,
            SUMS = BLOCK_SIZE * BLOCK_SIZE,
            DEPTH = STEP_DEPTH
        );
        self.cut.run(stream, Job { options, team: self.team, ..job }, room, |stream, job| {
            job.launch(stream, (&SOURCE, &defines), 0, stream.context.group_size, room.groups * job.slices)
        })
    }
}

/// The input whose lines differ among neighbouring teams must run along k, and the other too unless it is narrow.
fn reads_best_along_k<T>(job: &Job<T>) -> bool {
    let (rows, columns, a_is_along_k, b_is_along_k) =
        (job.c.rows, job.c.columns, job.a.is_row_major, !job.b.is_row_major);
    if rows >= LEAST_NEIGHBOURS * BLOCK_SIZE || rows >= columns {
        a_is_along_k && (b_is_along_k || columns < LEAST_NEIGHBOURS)
    } else {
        b_is_along_k && (a_is_along_k || rows < LEAST_NEIGHBOURS)
    }
}

fn blocks_of<T>(job: &Job<T>) -> usize {
    job.c.rows.div_ceil(BLOCK_SIZE) * job.c.columns.div_ceil(BLOCK_SIZE) * job.c.count
}

fn room_for(context: &Context, blocks: usize, team: usize) -> slices::Room {
    let teams = context.group_size / team;
    slices::Room { groups: blocks.div_ceil(teams), sums: teams * BLOCK_SIZE * BLOCK_SIZE }
}
