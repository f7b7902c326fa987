//! Batches of tiny matrices, of which each work-group takes several.

use super::launch::{Job, mode};
use crate::backend::opencl::defines::defines;
use crate::backend::opencl::views::specialises;
use crate::backend::opencl::{SPARE_LOCAL_BYTES, source};
use crate::error::Result;
use crate::runtime::{Context, Source, Stream};
use crate::scalar::Scalar;

const SOURCE: Source = source!("product_tiny": "blas/product.cl", "blas/product_tiny.cl");

/// A shorter batch is one wave of tiles, which need no program built for its shape.
const LEAST_COUNT: usize = 256;

/// The smallest tile's m, n and k. Tiles are quicker for a product that fills more than this share of them.
const TILE: [usize; 3] = [32, 32, 16];
const FULLEST_TILES: f32 = 9.0 / 16.0;
/// The loop over k is unrolled.
const LARGEST_DEPTH: usize = 64;

/// The m, n and k that serve all smaller ones, where programs are not specialised.
const GENERAL_SIZE: usize = 16;

/// An item sums 2 by 2 elements, which keeps more loads in flight, while local memory can keep up: to this
/// size, or half of it for floats. Beyond, it sums 4 by 4, but 2 along a side that short.
const LARGEST_FINE_SIZE: usize = 16;

const GROUP_SIZE: usize = 128;
/// Several groups share a compute unit, so that one loads while another computes.
const MOST_LOCAL_BYTES: usize = 32 << 10;

/// The kernel's constants.
#[derive(Clone, Copy)]
pub struct Teams {
    /// m, n and k.
    most: [usize; 3],
    /// Down, and across.
    lanes: [usize; 2],
    /// The elements of local memory that a team needs.
    room: usize,
    count: usize,
    group_size: usize,
}

impl Teams {
    /// `None` for a product that the other kernels serve better. The job has some depth.
    pub fn of<T: Scalar>(context: &Context, job: &Job<T>) -> Option<Self> {
        let sizes = [job.c.rows, job.c.columns, job.depth()];
        let most @ [m, n, k] =
            if specialises(context) { sizes } else { sizes.map(|size| size.max(GENERAL_SIZE)) };
        let is_tiny = if specialises(context) {
            let shares =
                sizes.iter().zip(TILE).map(|(&size, tile)| size as f32 / size.next_multiple_of(tile) as f32);
            k <= LARGEST_DEPTH && shares.product::<f32>() <= FULLEST_TILES
        } else {
            most == [GENERAL_SIZE; 3]
        };
        if !is_tiny || job.c.count < LEAST_COUNT {
            return None;
        }
        let fine_size =
            if size_of::<T>() == size_of::<f32>() { LARGEST_FINE_SIZE / 2 } else { LARGEST_FINE_SIZE };
        let item_size = if m.max(n) <= fine_size { 2 } else { 4 };
        let lanes = [m, n].map(|size| size.div_ceil(if size <= item_size { 2 } else { item_size }));
        let padded = |rows: usize, columns: usize| (rows * (columns | 1)).max(columns * (rows | 1));
        let room = (padded(m, k) + padded(k, n)).max(padded(m, n));
        let local_bytes = context.local_memory_bytes.saturating_sub(SPARE_LOCAL_BYTES).min(MOST_LOCAL_BYTES);
        let group_size = GROUP_SIZE.min(context.group_size);
        let count = (group_size / (lanes[0] * lanes[1])).min(local_bytes / (room * size_of::<T>()));
        (count > 0).then_some(Self { most, lanes, room, count, group_size })
    }

    pub fn run<T: Scalar>(self, stream: &Stream, job: Job<T>) -> Result {
        let Self { most: [m, n, k], lanes: [down, across], room, count, group_size } = self;
        let defines = defines!(
            MOST_M = m,
            MOST_N = n,
            MOST_K = k,
            LANES_DOWN = down,
            LANES_ACROSS = across,
            ROWS = m.div_ceil(down),
            COLUMNS = n.div_ceil(across),
            TEAMS = count,
            TEAM_ROOM = room,
        );
        let known = !(mode::INPUTS_IN_PACKS | mode::C_IN_PACKS) & mode::ALL;
        job.launch(stream, (&SOURCE, &defines), known, group_size, job.c.count.div_ceil(count))
    }
}
