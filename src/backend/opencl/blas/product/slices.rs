//! A product with too few tiles to fill the device is cut along k. Each slice leaves its sums in
//! scratch, and a second kernel adds them in a fixed order.

use super::launch::Job;
use super::tiled;
use crate::backend::opencl::source;
use crate::error::Result;
use crate::runtime::{Context, Matrices, Source, Stream};
use crate::scalar::Scalar;

const FINISH: Source = source!("product_finish": "blas/product.cl", "blas/product_finish.cl");

/// Every tiling's depth divides this.
const DEPTH_MULTIPLE: usize = 32;
/// A shallower slice would not pay for its sums' trip through memory.
const LEAST_DEPTH: usize = 256;
/// Fewer would not pay for the second launch.
const LEAST_SLICES: usize = 3;
/// An element gets one work-item for each this many of its slices, up to the largest team.
const SLICES_PER_ITEM: usize = 8;
const LARGEST_TEAM: usize = 32;

/// The depth of a slice, or `None` for a product that is best left whole.
pub fn depth_for<T: Scalar>(context: &Context, job: &Job<T>) -> Option<usize> {
    let (rows, columns, depth) = (job.c.rows, job.c.columns, job.depth());
    if depth < LEAST_SLICES * LEAST_DEPTH {
        return None;
    }
    // The sums take less room than the inputs.
    let distinct = |input: Matrices<T>| if input.stride == 0 { 1 } else { input.count };
    let inputs = (distinct(job.a) * rows + distinct(job.b) * columns).saturating_mul(depth);
    let slices = tiled::copies_to_fill(context, job)
        .min(depth / LEAST_DEPTH)
        .min(inputs / 2 / (job.c.count * rows * columns));
    (slices >= LEAST_SLICES).then(|| depth.div_ceil(slices).next_multiple_of(DEPTH_MULTIPLE))
}

pub fn run<T: Scalar>(stream: &mut Stream, job: Job<T>, slice_depth: usize) -> Result {
    let (c, slices) = (job.c, job.depth().div_ceil(slice_depth));
    let (stride, count) = (c.rows * c.columns, c.count * slices);
    let start = stream.scratch_location(count * stride * size_of::<T>())?;
    let sums = Matrices { start, ld: c.rows, stride, count, ..c };
    tiled::run(stream, Job { alpha: T::one(), beta: T::zero(), c: sums, slices, slice_depth, ..job })?;
    let team =
        (slices / SLICES_PER_ITEM).next_power_of_two().min(LARGEST_TEAM).min(stream.context.group_size);
    finish(stream, Job { a: sums, b: sums, slices, team, ..job })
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
