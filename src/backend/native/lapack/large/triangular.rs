//! Triangular solves. Threads take their own right-hand sides, and solve by halves, down to leaves.

use crate::backend::blas::{Factor, Part, Triangle};
use crate::backend::native::blas::product;
use crate::backend::native::lapack::job::Job;
use crate::backend::native::lapack::schedule;
use crate::backend::native::team::Team;
use crate::runtime::Matrices;
use crate::scalar::Scalar;

/// The blocked engine's copy of a square of this order fits the smallest slot.
pub const LEAF_ORDER: usize = 64;
/// With fewer right-hand sides for each, threads share the products instead.
const MIN_TASK_COLUMNS: usize = 48;
const MAX_TASK_COLUMNS: usize = 20 * MIN_TASK_COLUMNS;

/// Of one checked matrix each. The team's slots suit products.
pub unsafe fn solve<T: Scalar>(team: Team, triangle: Triangle<T>, b: Matrices<T>) {
    if b.is_empty() {
        return;
    }
    let work = product::work::<T>(b.rows, b.columns, b.rows / 2 + LEAF_ORDER);
    let members = team.worth(work).min(b.columns.div_ceil(MIN_TASK_COLUMNS));
    let tasks = b.columns.div_ceil(MAX_TASK_COLUMNS).next_multiple_of(members);
    let width = b.columns.div_ceil(tasks).next_multiple_of(MIN_TASK_COLUMNS);
    team.for_each(b.columns.div_ceil(width), work, &|member, task| {
        let sides = b.block(0..b.rows, task * width..b.columns.min((task + 1) * width));
        // SAFETY: the caller's promise; tasks have their own columns.
        unsafe { by_halves(member, triangle, sides) };
    });
}

unsafe fn by_halves<T: Scalar>(team: Team, triangle: Triangle<T>, b: Matrices<T>) {
    let Triangle { a, is_lower, .. } = triangle;
    // SAFETY: the caller's promise; the halves are disjoint.
    unsafe {
        if b.rows <= LEAF_ORDER {
            return schedule::run_blocked(team.simd, &Job::triangular(triangle, b), team.slot());
        }
        let middle = (b.rows / 2).next_multiple_of(LEAF_ORDER);
        let (first, second) =
            if is_lower { (0..middle, middle..b.rows) } else { (middle..b.rows, 0..middle) };
        let [solved, rest] = [&first, &second].map(|rows| b.block(rows.clone(), 0..b.columns));
        by_halves(team, triangle.corner(first.clone()), solved);
        product::subtract(team, a.block(second.clone(), first), Factor::plain(solved), rest, Part::Whole);
        by_halves(team, triangle.corner(second), rest);
    }
}
