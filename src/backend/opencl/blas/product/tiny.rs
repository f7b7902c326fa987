//! Batches of tiny matrices, of which each work-group takes several.

use super::launch::{Job, mode};
use crate::backend::opencl::views::specialises;
use crate::backend::opencl::{SPARE_LOCAL_BYTES, source};
use crate::error::Result;
use crate::runtime::{Context, Source, Stream};
use crate::scalar::Scalar;

const SOURCE: Source = source!("product_tiny": "blas/product.cl", "blas/product_tiny.cl");

/// A shorter batch is one wave of tiles, which need no program built for its shape.
const LEAST_COUNT: usize = 256;

/// Of C. A and B may be deeper than this, so long as they have no more elements than two such squares.
const LARGEST_SIZE: usize = 24;
const LARGEST_DEPTH: usize = 64;

/// The m, n and k that serve all smaller ones, where programs are not specialised.
const GENERAL_SIZE: usize = 16;

/// An item sums 2 by 2 elements, which keeps more loads in flight, while local memory can keep up: to this
/// size, or half of it for floats. Beyond, it sums 4 by 4.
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
    /// `None` for a product that tiles serve better.
    pub fn of<T: Scalar>(context: &Context, job: &Job<T>) -> Option<Self> {
        let sizes = [job.c.rows, job.c.columns, job.depth()];
        let most @ [m, n, k] =
            if specialises(context) { sizes } else { sizes.map(|size| size.max(GENERAL_SIZE)) };
        let is_tiny = if specialises(context) {
            m.max(n) <= LARGEST_SIZE && k <= LARGEST_DEPTH && (m + n) * k <= 2 * LARGEST_SIZE * LARGEST_SIZE
        } else {
            most == [GENERAL_SIZE; 3]
        };
        if !is_tiny || job.depth() == 0 || job.c.count < LEAST_COUNT {
            return None;
        }
        let fine_size =
            if size_of::<T>() == size_of::<f32>() { LARGEST_FINE_SIZE / 2 } else { LARGEST_FINE_SIZE };
        let item_size = if m.max(n) <= fine_size { 2 } else { 4 };
        let lanes = [m, n].map(|size| size.div_ceil(item_size));
        let padded = |rows: usize, columns: usize| (rows * (columns | 1)).max(columns * (rows | 1));
        let room = (padded(m, k) + padded(k, n)).max(padded(m, n));
        let local_bytes = context.local_memory_bytes.saturating_sub(SPARE_LOCAL_BYTES).min(MOST_LOCAL_BYTES);
        let group_size = GROUP_SIZE.min(context.group_size);
        let count = (group_size / (lanes[0] * lanes[1])).min(local_bytes / (room * size_of::<T>()));
        (count > 0).then_some(Self { most, lanes, room, count, group_size })
    }

    pub fn run<T: Scalar>(self, stream: &Stream, job: Job<T>) -> Result {
        let Self { most: [m, n, k], lanes: [down, across], room, count, group_size } = self;
        let defines = format!(
            "-DMOST_M={m} -DMOST_N={n} -DMOST_K={k} -DLANES_DOWN={down} -DLANES_ACROSS={across} -DROWS={} \
             -DCOLUMNS={} -DTEAMS={count} -DTEAM_ROOM={room}",
            m.div_ceil(down),
            n.div_ceil(across),
        );
        let known = !(mode::INPUTS_IN_PACKS | mode::C_IN_PACKS) & mode::ALL;
        job.launch(stream, (&SOURCE, &defines), known, group_size, job.c.count.div_ceil(count))
    }
}
