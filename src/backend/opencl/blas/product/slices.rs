//! A product that would leave much of the device idle is cut along k. Each slice leaves its sums in
//! scratch. The groups then join, or else a second kernel adds them; either way in a fixed order.

use super::launch::Job;
use crate::backend::opencl::blas::join::{MOST_PARTS_A_MEMBER, groups_can_signal, meeting};
use crate::backend::opencl::source;
use crate::error::Result;
use crate::runtime::{Context, Matrices, Source, Stream};
use crate::scalar::Scalar;

const FINISH: Source = source!("product_finish": "blas/product.cl", "blas/product_finish.cl");

/// Every tiling's depth divides this.
const DEPTH_MULTIPLE: usize = 16;
/// A shallower slice would not pay for its sums' trip through memory.
const LEAST_DEPTH: usize = 64;
/// An element gets one work-item for each this many of its slices, up to the largest team.
const SLICES_PER_ITEM: usize = 8;
const LARGEST_TEAM: usize = 32;

// On an H200, in nanoseconds: to add up slices either way, and a compute unit's time for each byte of them.
const JOIN_TIME: [f32; 2] = [3300.0, 0.01];
const FINISH_TIME: [f32; 2] = [7000.0, 0.057];

/// What one slice takes: its groups, and the sums of each.
#[derive(Clone, Copy)]
pub struct Room {
    pub groups: usize,
    pub sums: usize,
}

/// The most slices that are worth making, and whose sums take less room than the operands.
pub fn most<T: Scalar>(job: &Job<T>, room: Room) -> usize {
    let Job { a, b, c, .. } = *job;
    let size = |of: Matrices<T>| of.rows * of.columns * if of.stride == 0 { 1 } else { of.count };
    let inputs = if a.start.address == b.start.address { size(a).max(size(b)) } else { size(a) + size(b) };
    (job.depth() / LEAST_DEPTH).min((inputs + size(c) - 1) / (room.groups * room.sums))
}

#[derive(Clone, Copy)]
pub struct Cut {
    pub slices: usize,
    /// Of all but the last.
    pub depth: usize,
    joins: bool,
}

impl Cut {
    /// Into at most this many slices. In a join, a `team` of items would add up each sum.
    pub fn new(context: &Context, depth: usize, slices: usize, room: Room, team: usize) -> Self {
        let slice_depth = depth.div_ceil(slices.max(1)).next_multiple_of(DEPTH_MULTIPLE);
        let slices = depth.div_ceil(slice_depth);
        let joins = slices <= MOST_PARTS_A_MEMBER * team && groups_can_signal(context, room.groups);
        Self { slices, depth: slice_depth, joins }
    }

    /// The nanoseconds that adding up the slices takes.
    pub fn time<T>(self, context: &Context, room: Room) -> f32 {
        let bytes = (self.slices * room.sums * size_of::<T>()) as f32;
        match self {
            Self { slices: 1, .. } => 0.0,
            Self { joins: true, .. } => JOIN_TIME[0] + JOIN_TIME[1] * bytes,
            _ => {
                FINISH_TIME[0]
                    + FINISH_TIME[1] * bytes * room.groups as f32 / context.device.compute_units as f32
            }
        }
    }

    pub fn run<T: Scalar>(
        self,
        stream: &mut Stream,
        job: Job<T>,
        room: Room,
        launch: impl FnOnce(&Stream, Job<T>) -> Result,
    ) -> Result {
        let (c, slices) = (job.c, self.slices);
        let job = Job { slices, slice_depth: self.depth, ..job };
        if slices == 1 {
            return launch(stream, job);
        }
        stream.scope(|stream| {
            if self.joins {
                let meeting = Some(meeting::<T>(stream, room.groups * slices, room.sums)?);
                return launch(stream, Job { meeting, ..job });
            }
            let stride = c.rows * c.columns;
            let start = stream.scratch_location(c.count * slices * stride * size_of::<T>())?;
            let sums = Matrices { start, ld: c.rows, stride, ..c };
            launch(stream, Job { alpha: T::one(), beta: T::zero(), c: sums, ..job })?;
            let team = (slices / SLICES_PER_ITEM).next_power_of_two().min(LARGEST_TEAM);
            finish(stream, Job { a: sums, b: sums, team: team.min(stream.context.group_size), ..job })
        })
    }
}

/// C = beta C.
pub fn scale<T: Scalar>(stream: &Stream, job: Job<T>) -> Result {
    finish(stream, Job { alpha: T::one(), a: job.c, b: job.c, slices: 0, ..job })
}

fn finish<T: Scalar>(stream: &Stream, job: Job<T>) -> Result {
    let group_size = stream.context.group_size;
    let groups = (job.c.count * job.c.rows * job.c.columns).div_ceil(group_size / job.team);
    job.launch(stream, (&FINISH, ""), 0, group_size, groups)
}
