//! Cholesky factors of matrices that a square of work-items keeps in registers.

use super::launch::{Job, Program};
use crate::backend::lapack::Routine;
use crate::backend::opencl::defines::defines;
use crate::backend::opencl::views::specialises;
use crate::backend::opencl::{WARP, source};
use crate::error::Result;
use crate::runtime::{Context, Source};
use crate::scalar::Scalar;
use std::ops::Range;

const SOURCE: Source = source!("grid_cholesky": "batch.cl", "lapack/grid_cholesky.cl");

/// The smaller square is the faster, since fewer wait while a column is finished.
const SIDES: [usize; 2] = [8, 16];

/// The code grows with the cube of this.
const MOST_SLOTS: usize = 16;

/// The registers, of 32 bits, for a work-item's triangle and its two lines. Other vendors' GPUs promise no more
/// than `probe.cl` takes.
const NVIDIA_WORDS: usize = 252;
const PORTABLE_WORDS: usize = 100;

/// A team of `small.rs` is the faster below these orders, and at the one that fills its lanes.
const ORDERS_TO_TAKE_FROM_TEAMS: Range<usize> = 22..WARP;

#[derive(Clone, Copy)]
pub struct Grid {
    side: usize,
    slots: usize,
}

impl Grid {
    /// `None` where another kernel should factor the job's matrices. All give the same bits.
    pub fn new<T: Scalar>(context: &Context, job: Job) -> Option<Self> {
        let words = if context.uses_ptx { NVIDIA_WORDS } else { PORTABLE_WORDS };
        let fits = |&Self { side, slots }: &Self| {
            side * side <= context.group_size
                && slots <= MOST_SLOTS
                && (slots * (slots + 1) / 2 + 2 * slots) * size_of::<T>() <= words * size_of::<u32>()
        };
        // On a full device, complex panels have enough arithmetic to beat the larger square.
        let sides =
            if T::IS_COMPLEX && job.a.count > context.device.compute_units { &SIDES[..1] } else { &SIDES };
        let mut grids = sides.iter().map(|&side| Self { side, slots: job.a.shape().0.div_ceil(side) });
        grids.find(fits).filter(|_| specialises(context))
    }

    /// posv gains more by a team's single launch.
    pub fn beats_teams<T: Scalar>(context: &Context, job: Job) -> bool {
        job.routine == Routine::Potrf
            && ORDERS_TO_TAKE_FROM_TEAMS.contains(&job.a.shape().0)
            && Self::new::<T>(context, job).is_some()
    }

    /// For a group to a matrix.
    pub fn program<T: Scalar>(self, context: &Context, job: Job) -> Result<Program> {
        let defines = defines!(SIDE = self.side, SLOTS = self.slots, IS_ROW_MAJOR = job.a.is_row_major);
        job.program::<T>(context, &SOURCE, self.side * self.side, &defines)
    }
}
