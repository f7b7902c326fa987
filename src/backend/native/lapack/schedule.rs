//! Chooses the engine, and shares a batch and a workspace among the threads.

use super::job::Job;
use super::{across, blocked, large};
use crate::backend::lapack::Routine;
use crate::backend::native::Cpu;
use crate::backend::native::blas::product;
use crate::backend::native::memory::Workspace;
use crate::backend::native::team::{SLOT_ALIGNMENT, Tasks, Team};
use crate::backend::native::vector::MAX_LEN;
use crate::error::Result;
use crate::runtime::simd::Simd;
use crate::runtime::threads;
use crate::scalar::Scalar;
use pulp::WithSimd;
use std::marker::PhantomData;
use std::ops::Range;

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
    /// A lone one has every thread.
    tasks: Tasks,
    work: usize,
}

impl Plan {
    /// `a_bytes` is of the whole batch. Fewer never need more workspace.
    #[inline(always)]
    pub fn new<T: Scalar>(
        simd: Simd,
        routine: Routine,
        shape: Shape,
        a_bytes: impl FnOnce() -> usize,
    ) -> Result<Self> {
        let elements = shape.rows.saturating_mul(shape.columns + shape.nrhs);
        let passes = 6 + shape.rows.min(shape.columns) * T::PARTS / 16;
        let work = elements.saturating_mul(passes * size_of::<T>()).saturating_mul(shape.count);
        if large::suits::<T>(shape) {
            let b_bytes =
                if routine == Routine::Getri { 0 } else { shape.rows * shape.nrhs * size_of::<T>() };
            let bytes = a_bytes().saturating_add(b_bytes.saturating_mul(shape.count));
            let held_bytes = large::held_bytes::<T>(simd, routine, shape);
            let (slots, slot_bytes) =
                product::team_size(bytes.saturating_sub(held_bytes.saturating_mul(shape.count)))?;
            let tasks =
                if shape.count < slots { Tasks::one(shape.count) } else { Tasks::one_each(shape.count) };
            return Ok(Self { engine: Engine::Large, slot_bytes, slots, held_bytes, tasks, work });
        }
        let (engine, slot_bytes) = match simd.run(Reals::<T>(routine, shape, PhantomData)) {
            (Some(across), _) => (Engine::Across, in_bytes::<T>(across)),
            (None, blocked) => (Engine::Blocked, in_bytes::<T>(blocked)),
        };
        let granule = if engine == Engine::Across { MAX_LEN } else { 1 };
        Ok(Self {
            engine,
            slot_bytes,
            slots: threads::count()?.min(threads::worth(work)).min(shape.count.div_ceil(granule)),
            held_bytes: 0,
            tasks: Tasks::new(shape.count, granule, work),
            work,
        })
    }

    #[inline(always)]
    pub fn workspace_bytes(&self) -> usize {
        let held = self.held_bytes.saturating_mul(self.slots.min(self.tasks.count));
        held.saturating_add(self.slot_bytes * self.slots + SLOT_ALIGNMENT)
    }
}

fn in_bytes<T: Scalar>(reals: usize) -> usize {
    (reals * size_of::<T::Real>()).next_multiple_of(SLOT_ALIGNMENT)
}

/// The workspace that `run_blocked` needs.
pub fn blocked_bytes<T: Scalar>(simd: Simd, shape: Shape) -> usize {
    in_bytes::<T>(simd.run(Reals::<T>(Routine::Getrf, shape, PhantomData)).1)
}

/// Finds a thread's workspace for going across the batch, if the shape suits that, and for blocking.
struct Reals<T>(Routine, Shape, PhantomData<T>);

impl<T: Scalar> WithSimd for Reals<T> {
    type Output = (Option<usize>, usize);

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Self::Output {
        (across::workspace_len::<T, S>(self.0, self.1), blocked::workspace_len::<T, S>(self.1))
    }
}

pub fn run<T: Scalar>(cpu: Cpu, job: &Job<T>) -> Result {
    let (shape, mut workspace) = (job.shape(), Workspace::new());
    let plan = Plan::new::<T>(cpu.simd, job.routine, shape, || job.a.distinct_bytes())?;
    let slots = workspace.take(cpu.scratchpad, plan.workspace_bytes())?;
    let team = Team::new(cpu.simd, plan.slots, slots.address, plan.slot_bytes);
    let run_task = |team: Team, task: usize| {
        let matrices = plan.tasks.items(task);
        // SAFETY: the operands are checked, and this team alone has these matrices and this workspace.
        unsafe {
            if plan.engine == Engine::Large {
                let held = slots.add(plan.slots * plan.slot_bytes + team.rank * plan.held_bytes);
                return matrices.for_each(|matrix| large::run(team, job, matrix, held));
            }
            if let Some(b) = job.b.as_ref().filter(|_| !job.alpha.is_one()) {
                product::scale(team, job.alpha, b.slice(matrices.clone()));
            }
            run_copies(team.simd, job, matrices, plan.engine, team.slot());
        }
    };
    team.for_each(plan.tasks.count, plan.work, &run_task);
    job.outcome()
}

/// For one checked matrix. The workspace is aligned, and has `blocked_bytes`.
pub unsafe fn run_blocked<T: Scalar>(simd: Simd, job: &Job<T>, workspace: *mut T::Real) {
    // SAFETY: the caller's promise.
    unsafe { run_copies(simd, job, 0..1, Engine::Blocked, workspace) };
}

/// Each caller would otherwise get its own copy of the engines.
#[inline(never)]
unsafe fn run_copies<T: Scalar>(
    simd: Simd,
    job: &Job<T>,
    matrices: Range<usize>,
    engine: Engine,
    workspace: *mut T::Real,
) {
    simd.run(Task { job, matrices, engine, workspace });
}

struct Task<'a, T: Scalar> {
    job: &'a Job<T>,
    matrices: Range<usize>,
    engine: Engine,
    workspace: *mut T::Real,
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
