//! Matrix products. `share` gives blocks of C to the threads, `blocks` cuts those to fit the caches,
//! `tiles` cuts those to fit the registers, and `tile` does the arithmetic. No cut changes the order
//! of an element's operations, so results have the same bits for any thread count and instruction set.

mod blocks;
mod deep;
mod packing;
mod share;
mod task;
mod tile;
mod tiles;

pub use share::{team_size, work};
pub use task::pieces;

use crate::backend::blas::{Factor, Part, Product};
use crate::backend::native::memory::HostScratch;
use crate::backend::native::team::Team;
use crate::error::Result;
use crate::runtime::simd::Simd;
use crate::runtime::{Matrices, threads};
use crate::scalar::Scalar;
use task::Task;
use tile::Update;

pub fn multiply<T: Scalar>(simd: Simd, Product { alpha, a, b, beta, c, part }: Product<T>) -> Result {
    let c = c.with_rows_joined();
    let task = match a.matrices.columns {
        0 => Task::scaling(beta, c, part),
        _ => Task::new(a, b, c, part, Update::Blend { alpha, beta }),
    };
    let (mut scratch, sums_bytes) = (HostScratch::default(), deep::scratch_bytes(&task));
    let team = if task.packs_a || task.packs_b {
        let (size, slot_bytes) = team_size(task.operand_bytes().saturating_sub(sums_bytes))?;
        let size = size.min(threads::worth(task.work()));
        Team::new(simd, size, scratch.take(size * slot_bytes)?.address, slot_bytes)
    } else {
        Team::new(simd, threads::count()?, 0, 0)
    };
    // SAFETY: the operands are checked, and the team has slots if the task packs.
    unsafe {
        match sums_bytes {
            0 => share::run(team, &task),
            bytes => deep::run(team, &task, scratch.take(bytes)?),
        }
    }
    Ok(())
}

/// C -= A B, one product after another, as a factorization needs: equal rows then cancel exactly.
/// A `part` may have more rows than columns. C shares no element with A or B, and the team's slots
/// are as `team_size` made them.
pub unsafe fn subtract<T: Scalar>(team: Team, a: Factor<T>, b: Factor<T>, c: Matrices<T>, part: Part) {
    if !c.is_empty() {
        let update = Update::Subtract { are_factors_swapped: c.is_row_major };
        // SAFETY: the caller's promise.
        unsafe { share::run(team, &Task::new(a, b, c, part, update)) };
    }
}

/// C = beta C.
pub unsafe fn scale<T: Scalar>(team: Team, beta: T, c: Matrices<T>) {
    if !beta.is_one() {
        // SAFETY: the caller's promise; nothing is packed.
        unsafe { share::run(team, &Task::scaling(beta, c, Part::Whole)) };
    }
}
