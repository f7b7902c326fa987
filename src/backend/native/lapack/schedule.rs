//! Chooses the engine, and shares a batch and a workspace among the threads.

use super::job::Job;
use super::{across, blocked, large};
use crate::backend::lapack::Routine;
use crate::backend::native::blas::product;
use crate::backend::native::memory::Workspace;
use crate::backend::native::team::{SLOT_ALIGNMENT, TASK_BYTES, Team};
use crate::backend::native::vector::MAX_LEN;
use crate::error::Result;
use crate::runtime::simd::Simd;
use crate::runtime::{Matrices, Rows, threads};
use crate::scalar::Scalar;
use pulp::WithSimd;
use std::marker::PhantomData;
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Cpu {
    pub simd: Simd,
    /// Dense memory that this call alone is using.
    pub scratchpad: Option<Rows>,
}

#[derive(Clone, Copy)]
pub struct Shape {
    pub rows: usize,
    pub columns: usize,
    pub nrhs: usize,
    pub count: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Engine {
    Across,
    Blocked,
    Large,
}

pub struct Plan {
    engine: Engine,
    slot_bytes: usize,
    slots: usize,
    /// For each task under way.
    held_bytes: usize,
    /// Matrices for each task. A lone task has every thread.
    task_len: usize,
    tasks: usize,
    work: usize,
}

impl Plan {
    /// `a_bytes` is of the whole batch. Fewer never need more workspace.
    pub fn new<T: Scalar>(simd: Simd, routine: Routine, shape: Shape, a_bytes: usize) -> Result<Self> {
        let elements = shape.rows.saturating_mul(shape.columns + shape.nrhs);
        let passes = 6 + shape.rows.min(shape.columns) * T::PARTS / 16;
        let matrix_work = elements.saturating_mul(passes * size_of::<T>());
        let work = matrix_work.saturating_mul(shape.count);
        if large::suits::<T>(shape) {
            let b_bytes =
                if routine == Routine::Getri { 0 } else { shape.rows * shape.nrhs * size_of::<T>() };
            let bytes = a_bytes.saturating_add(b_bytes.saturating_mul(shape.count));
            let held_bytes = large::held_bytes::<T>(simd, routine, shape);
            let (slots, slot_bytes) =
                product::team_size(bytes.saturating_sub(held_bytes.saturating_mul(shape.count)))?;
            let (task_len, tasks) = if shape.count < slots { (shape.count, 1) } else { (1, shape.count) };
            return Ok(Self { engine: Engine::Large, slot_bytes, slots, held_bytes, task_len, tasks, work });
        }
        let (engine, slot_bytes) = match simd.run(Reals::<T>(shape, PhantomData)) {
            (Some(across), _) => (Engine::Across, in_bytes::<T>(across)),
            (None, blocked) => (Engine::Blocked, in_bytes::<T>(blocked)),
        };
        let granule = if engine == Engine::Across { MAX_LEN } else { 1 };
        let task_len = TASK_BYTES.div_ceil(matrix_work).next_multiple_of(granule);
        let tasks = shape.count.div_ceil(task_len);
        Ok(Self {
            engine,
            slot_bytes,
            slots: threads::count()?.min(tasks),
            held_bytes: 0,
            task_len,
            tasks,
            work,
        })
    }

    pub fn workspace_bytes(&self) -> usize {
        let held = self.held_bytes.saturating_mul(self.slots.min(self.tasks));
        held.saturating_add(self.slot_bytes * self.slots + SLOT_ALIGNMENT)
    }
}

fn in_bytes<T: Scalar>(reals: usize) -> usize {
    (reals * size_of::<T::Real>()).next_multiple_of(SLOT_ALIGNMENT)
}

/// The workspace that `run_blocked` needs.
pub fn blocked_bytes<T: Scalar>(simd: Simd, shape: Shape) -> usize {
    in_bytes::<T>(simd.run(Reals::<T>(shape, PhantomData)).1)
}

/// Finds a thread's workspace for going across the batch, if the shape suits that, and for blocking.
struct Reals<T>(Shape, PhantomData<T>);

impl<T: Scalar> WithSimd for Reals<T> {
    type Output = (Option<usize>, usize);

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Self::Output {
        (across::workspace_len::<T, S>(self.0), blocked::workspace_len::<T, S>(self.0))
    }
}

impl Cpu {
    pub(super) fn run<T: Scalar>(self, job: Job<T>) -> Result {
        let Matrices { rows, columns, count, .. } = job.a;
        let shape = Shape { rows, columns, nrhs: job.b.map_or(0, |b| b.columns), count };
        let plan = Plan::new::<T>(self.simd, job.routine, shape, job.a.distinct_bytes())?;
        let mut workspace = Workspace::new();
        let slots = workspace.take(self.scratchpad, plan.workspace_bytes())?;
        let held = slots.add(plan.slots * plan.slot_bytes);
        let team = Team::new(self.simd, plan.slots, slots.address, plan.slot_bytes);
        team.for_each(plan.tasks, plan.work, &|team, task| {
            let matrices = task * plan.task_len..count.min((task + 1) * plan.task_len);
            // SAFETY: the operands are checked, and this team alone has these matrices and this workspace.
            unsafe {
                if plan.engine == Engine::Large {
                    let held = held.add(team.rank * plan.held_bytes);
                    return matrices.for_each(|matrix| large::run(team, &job, matrix, held));
                }
                if let Some(b) = job.b {
                    product::scale(team, job.alpha, b.slice(matrices.clone()));
                }
            }
            Task { job: &job, matrices, engine: plan.engine, workspace: team.slot() }.run(self.simd);
        });
        job.outcome()
    }
}

/// For one checked matrix. The workspace is aligned, and has `blocked_bytes`.
pub unsafe fn run_blocked<T: Scalar>(simd: Simd, job: &Job<T>, workspace: *mut T::Real) {
    Task { job, matrices: 0..1, engine: Engine::Blocked, workspace }.run(simd);
}

struct Task<'a, T: Scalar> {
    job: &'a Job<T>,
    matrices: Range<usize>,
    engine: Engine,
    workspace: *mut T::Real,
}

impl<T: Scalar> Task<'_, T> {
    /// Each caller would otherwise get its own copy of the engines.
    #[inline(never)]
    fn run(self, simd: Simd) {
        simd.run(self);
    }
}

impl<T: Scalar> WithSimd for Task<'_, T> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, isa: S) {
        // SAFETY: the operands are checked, and this task alone has these matrices and this slot,
        // which is as long as the engine asked.
        unsafe {
            if self.engine == Engine::Across {
                across::run(isa, self.job, self.matrices, self.workspace);
            } else {
                blocked::run(isa, self.job, self.matrices, self.workspace);
            }
        }
    }
}
