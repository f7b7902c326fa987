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
mod triangle;

pub use share::{team_size, work};

use crate::backend::blas::{Factor, Part, Product};
use crate::backend::native::memory::{HostScratch, Workspace};
use crate::backend::native::team::Team;
use crate::error::Result;
use crate::runtime::simd::Simd;
use crate::runtime::{Matrices, threads};
use crate::scalar::Scalar;
use blocks::OneBlock;
use task::Task;
use tile::Update;

pub fn multiply<T: Scalar>(simd: Simd, &Product { alpha, a, b, beta, c, part }: &Product<T>) -> Result {
    let c = c.with_rows_joined();
    if a.matrices.columns == 0 {
        return multiply_in_parts(simd, threads::count()?, &Task::scaling(beta, c, part));
    }
    let task = Task::new(a, b, c, part, Update::Blend { alpha, beta });
    let threads = threads::count()?;
    if !deep::suits(&task) && OneBlock::suits(&task) {
        return simd.run(OneBlock(&task));
    }
    multiply_in_parts(simd, threads, &task)
}

#[inline(never)]
fn multiply_in_parts<T: Scalar>(simd: Simd, threads: usize, task: &Task<T>) -> Result {
    let (mut scratch, mut workspace) = (HostScratch::default(), Workspace::new());
    let sums = deep::suits(task).then(|| deep::Sums::new(task, &mut workspace)).transpose()?;
    let cut = sums.as_ref().map_or(task, |sums| &sums.task);
    let team = if cut.packs_a || cut.packs_b {
        let size = threads::worth(cut.work());
        let slot_bytes = share::slot_bytes(cut.operand_bytes(), size);
        Team::new(simd, size, scratch.take(size * slot_bytes)?.address, slot_bytes)
    } else {
        Team::new(simd, threads, 0, 0)
    };
    // SAFETY: the operands are checked, and the team has slots if the task packs.
    unsafe {
        match &sums {
            None => share::run(team, task),
            Some(sums) => sums.run(team, task),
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
