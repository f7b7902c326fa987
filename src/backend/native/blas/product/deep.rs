//! Small outputs of many products each, which are summed in scratch and then blended into C.
//!
//! - With very many products, threads take runs of them, whose lengths depend on the shape and the batch
//!   count, but not on the threads. The runs' sums are added in order.
//! - If C's columns are too short to fill the registers, the sums are row-major, which turns the tiles.

use super::task::Task;
use super::tile::Update;
use super::{blocks, share};
use crate::backend::blas::Part;
use crate::backend::native::memory::Workspace;
use crate::backend::native::team::{SLOT_ALIGNMENT, Tasks, Team};
use crate::error::Result;
use crate::runtime::Matrices;
use crate::scalar::Scalar;
use num_traits::Zero;
use std::ops::Range;

const MAX_SIDE: usize = 96;
const MIN_RUN: usize = 2048;
/// Over the whole batch.
const MAX_RUNS: usize = 64;
/// Half a register with AVX2. The level must not decide, since the blend here rounds differently.
const SHORT_COLUMN_BYTES: usize = 16;
/// Turning repays the blend from these sizes on.
const TURNING_COLUMNS: usize = 16;
const TURNING_DEPTH: usize = 64;

#[inline(always)]
pub fn suits<T: Scalar>(task: &Task<T>) -> bool {
    run_count(task) > 1 || turns(task)
}

/// For each matrix.
#[inline(always)]
fn run_count<T: Scalar>(task: &Task<T>) -> usize {
    if task.depth() < 2 * MIN_RUN || task.c.rows.max(task.c.columns) > MAX_SIDE {
        return 1;
    }
    (task.depth() / MIN_RUN).min(MAX_RUNS / task.c.count).max(1)
}

/// The batch's size has no say, since it would then change the last bits of short sums.
#[inline(always)]
fn turns<T: Scalar>(task @ Task { b, c, .. }: &Task<T>) -> bool {
    // Turning also spares B the copy into narrow panels, which is worth it for somewhat longer columns.
    let short_column = if task.packs_b { 2 * SHORT_COLUMN_BYTES } else { SHORT_COLUMN_BYTES };
    let is_flat = c.rows <= short_column / size_of::<T>() && c.columns >= TURNING_COLUMNS;
    let loads_rows_of_b = b.matrices.is_row_major && !b.is_conjugated;
    is_flat && loads_rows_of_b && task.depth() >= TURNING_DEPTH && task.triangle.is_none()
}

pub struct Sums<T> {
    /// What would sum all the products in one run.
    pub task: Task<T>,
    /// Each matrix's runs in turn, in C's shape.
    sums: Matrices<T>,
    runs: usize,
}

impl<T: Scalar> Sums<T> {
    /// For a task that this module suits.
    pub fn new(whole: &Task<T>, workspace: &mut Workspace) -> Result<Self> {
        let (c, runs, is_row_major) = (whole.c, run_count(whole), turns(whole));
        let (stride, count) = (c.rows * c.columns, runs * c.count);
        let start = workspace.take(None, count * stride * size_of::<T>() + SLOT_ALIGNMENT)?;
        let ld = if is_row_major { c.columns } else { c.rows };
        let sums = Matrices { start, is_row_major, ld, stride, count, ..c };
        let update = Update::Blend { alpha: T::one(), beta: T::zero() };
        let task = Task::new(whole.a, whole.b, sums.slice(0..c.count), Part::Whole, update);
        Ok(Self { task: Task { triangle: whole.triangle, ..task }, sums, runs })
    }

    /// As `share::run`, with a team that suits `self.task`.
    pub unsafe fn run(&self, team: Team, whole: &Task<T>) {
        let Self { task, sums, runs } = self;
        let len = task.depth().div_ceil(*runs);
        // SAFETY: the caller's promise; each run has its own sums.
        unsafe {
            if *runs == 1 {
                share::run(team, task);
            } else {
                team.for_each(sums.count, task.work(), &|member, index| {
                    let (matrix, first) = (index / runs, index % runs * len);
                    let terms = task.matrices(matrix..matrix + 1).terms(first..task.depth().min(first + len));
                    let c = Matrices { start: sums.matrix(index), ..terms.c };
                    blocks::run(member, &Task { c, update: task.update, ..terms });
                });
            }
            let bytes = sums.count * sums.stride * size_of::<T>();
            let tasks = Tasks::new(whole.c.count, 1, bytes);
            team.for_each(tasks.count, bytes, &|_, index| self.blend_into(whole, tasks.items(index)));
        }
    }

    unsafe fn blend_into(&self, whole: &Task<T>, matrices: Range<usize>) {
        let Update::Blend { alpha, beta } = whole.update else {
            unreachable!("subtractions keep their order")
        };
        let (c, sums, runs) = (whole.c, self.sums, self.runs);
        for matrix in matrices {
            for column in 0..c.columns {
                let real_row = whole.triangle.and_then(|triangle| triangle.real_row(c.rows, column));
                for row in whole.own_rows(column..column + 1) {
                    // SAFETY: the caller's promise; the runs wrote the same elements of their sums.
                    unsafe {
                        let of_run = |run| *sums.host_element(matrix * runs + run, row, column);
                        let mut value = times(alpha, (1..runs).map(of_run).fold(of_run(0), T::add));
                        let element = c.host_element(matrix, row, column);
                        if !beta.is_zero() {
                            value = value + times(beta, *element);
                        }
                        *element = if real_row == Some(row) { T::from_real(value.parts()[0]) } else { value };
                    }
                }
            }
        }
    }
}

/// A real coefficient keeps the parts apart.
fn times<T: Scalar>(coefficient: T, value: T) -> T {
    let [re, im] = coefficient.parts();
    if im.is_zero() { T::from_parts(value.parts().map(|part| re * part)) } else { coefficient * value }
}
