//! Chooses the engine, and shares a batch and a workspace among the threads.

use super::job::Job;
use super::{across, blocked};
use crate::backend::native::memory::try_buffer;
use crate::backend::native::vector::MAX_LEN;
use crate::error::Result;
use crate::runtime::memory::{Allocation, Kind};
use crate::runtime::simd::Simd;
use crate::runtime::{Matrices, Rows, threads};
use crate::scalar::Scalar;
use pulp::WithSimd;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Work is counted in bytes that a core could read in the same time. A task has about this much.
const TASK_BYTES: usize = 1 << 20;
/// No two threads' workspaces share a cache line, or a pair of them.
const SLOT_ALIGNMENT: usize = 128;
/// A larger workspace is the library's memory, which is pooled, and refused if the host lacks it.
const MAX_HEAP_BYTES: usize = 16 << 20;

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

pub struct Plan {
    goes_across: bool,
    slot_bytes: usize,
    slots: usize,
    task_len: usize,
    work: usize,
}

impl Plan {
    pub fn new<T: Scalar>(simd: Simd, shape: Shape) -> Result<Self> {
        let (goes_across, reals) = simd.run(Engine::<T>(shape, PhantomData));
        let elements = shape.rows.saturating_mul(shape.columns + shape.nrhs);
        let passes = 6 + shape.rows.min(shape.columns) * T::PARTS / 16;
        let matrix_work = elements.saturating_mul(passes * size_of::<T>());
        let task_len =
            TASK_BYTES.div_ceil(matrix_work).next_multiple_of(if goes_across { MAX_LEN } else { 1 });
        Ok(Self {
            goes_across,
            slot_bytes: reals
                .saturating_mul(size_of::<T::Real>())
                .div_ceil(SLOT_ALIGNMENT)
                .saturating_mul(SLOT_ALIGNMENT),
            slots: threads::count()?.min(shape.count.div_ceil(task_len)),
            task_len,
            work: matrix_work.saturating_mul(shape.count),
        })
    }

    pub fn workspace_bytes(&self) -> usize {
        self.slot_bytes.saturating_mul(self.slots).saturating_add(SLOT_ALIGNMENT)
    }
}

/// Finds whether a shape goes across the batch, and the reals of workspace that a thread needs.
struct Engine<T>(Shape, PhantomData<T>);

impl<T: Scalar> WithSimd for Engine<T> {
    type Output = (bool, usize);

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> (bool, usize) {
        match across::workspace_len::<T, S>(self.0) {
            Some(len) => (true, len),
            None => (false, blocked::workspace_len::<T, S>(self.0)),
        }
    }
}

impl Cpu {
    pub(super) fn run<T: Scalar>(self, job: Job<T>) -> Result {
        let Matrices { rows, columns, count, .. } = job.a;
        let plan =
            Plan::new::<T>(self.simd, Shape { rows, columns, nrhs: job.b.map_or(0, |b| b.columns), count })?;
        // All at once, so that a call cannot run out of memory after its first matrix.
        let (mut heap, pages);
        let start = match self.scratchpad {
            Some(scratchpad) if scratchpad.bytes() >= plan.workspace_bytes() => scratchpad.start.address,
            _ if plan.workspace_bytes() > MAX_HEAP_BYTES => {
                pages = Allocation::new(None, Kind::Device, plan.workspace_bytes())?;
                pages.start.address
            }
            _ => {
                heap = try_buffer::<u8>(plan.workspace_bytes())?;
                heap.as_mut_ptr() as usize
            }
        };
        let next_slot = AtomicUsize::new(start.next_multiple_of(SLOT_ALIGNMENT));
        let take_slot = || next_slot.fetch_add(plan.slot_bytes, Ordering::Relaxed);
        threads::for_each_with(count.div_ceil(plan.task_len), plan.work, take_slot, |slot, task| {
            let matrices = task * plan.task_len..count.min((task + 1) * plan.task_len);
            self.simd.run(Task { job: &job, matrices, goes_across: plan.goes_across, workspace: *slot as _ });
        });
        job.outcome()
    }
}

struct Task<'a, T: Scalar> {
    job: &'a Job<T>,
    matrices: Range<usize>,
    goes_across: bool,
    workspace: *mut T::Real,
}

impl<T: Scalar> WithSimd for Task<'_, T> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, isa: S) {
        // SAFETY: the operands are checked, and this task alone has these matrices and this slot,
        // which is as long as the engine asked.
        unsafe {
            if self.goes_across {
                across::run(isa, self.job, self.matrices, self.workspace);
            } else {
                blocked::run(isa, self.job, self.matrices, self.workspace);
            }
        }
    }
}
