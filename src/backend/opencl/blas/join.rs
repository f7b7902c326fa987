//! Groups that share the depth of their sums can add them up without a second launch, as
//! `kernels/blas/shared_sums.cl` does on NVIDIA's GPUs.

use crate::error::Result;
use crate::runtime::{Arg, Context, Stream};

/// The first whose atomics acquire and release.
const FIRST_ARCHITECTURE: u64 = 70;

/// With more parts for each work-item to add up, a second launch is quicker.
pub const MOST_PARTS_A_MEMBER: usize = 32;

/// Whether groups of one launch can hand each other results, with this many counters.
pub fn groups_can_signal(context: &Context, counters: usize) -> bool {
    context.ptx_architecture() >= FIRST_ARCHITECTURE && counters <= Stream::COUNTERS
}

/// The arguments that `MEETING` declares.
pub type Meeting = [Arg<'static>; 2];

/// For `groups` that each leave this many sums.
pub fn meeting<T>(stream: &mut Stream, groups: usize, sums: usize) -> Result<Meeting> {
    Ok([stream.scratch(groups * sums * size_of::<T>())?, stream.counters()?].map(Arg::from))
}
