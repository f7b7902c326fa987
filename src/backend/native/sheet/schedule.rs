//! Chooses how matrices lie in the lanes, and shares a batch and a workspace among the threads.

use super::Group;
use crate::backend::native::Cpu;
use crate::backend::native::memory::Workspace;
use crate::backend::native::team::{SLOT_ALIGNMENT, Tasks, Team};
use crate::backend::native::vector::MAX_LEN;
use crate::backend::ranges::pieces;
use crate::error::{Error, Result};
use crate::process::float_env::DefaultFloatEnv;
use crate::runtime::simd::Simd;
use crate::runtime::{Matrices, threads};
use crate::scalar::Scalar;
use pulp::WithSimd;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Up to this order the shape alone decides, so that a result does not depend on the batch's size.
const MAX_FIXED_ORDER: usize = 32;
/// Larger matrices leave the cache if they go across the batch, and longer ones fill the lanes alone.
const MAX_ACROSS_ORDER: usize = 64;
const MAX_ACROSS_SIDE: usize = 256;
/// Right-hand sides and vectors pass through a thread's slot this many at a time.
const BAND_COLUMNS: usize = 16;
/// The slots of one matrix's team take no more than this, or than the matrix.
const BANDS_BYTES: usize = 4 << 20;
/// Matrices of this size take turns with the whole team, if most threads would otherwise have none.
const MIN_SHARED_ELEMENTS: usize = 512 * 512;
/// What the copies and the reflectors' making cost, in readings of the matrix.
const FIXED_PASSES: usize = 12;
/// Columns this long are padded, so that neighbours do not meet in the same sets of the cache.
const MIN_PADDED_PACKS: usize = 32;
const PADDING_PACKS: usize = 8;

#[derive(Clone, Copy)]
pub struct Arrangement {
    pub is_across: bool,
    pub lanes: usize,
}

impl Arrangement {
    fn group_len(self) -> usize {
        if self.is_across { self.lanes } else { 1 }
    }

    #[inline(always)]
    pub fn packs(self, rows: usize) -> usize {
        if self.is_across { rows } else { (rows + self.lanes - 1) >> self.lanes.trailing_zeros() }
    }

    #[inline(always)]
    pub(super) fn column_step(self, rows: usize) -> usize {
        match self.packs(rows) {
            packs @ ..MIN_PADDED_PACKS => packs,
            packs => (packs + PADDING_PACKS).next_multiple_of(2 * PADDING_PACKS) - PADDING_PACKS,
        }
    }

    /// The SIMD vectors that a sheet takes.
    pub fn sheet<T: Scalar>(self, rows: usize, columns: usize) -> usize {
        self.column_step(rows) * columns * T::PARTS
    }
}

pub struct Plan {
    arrangement: Arrangement,
    count: usize,
    band_columns: usize,
    slot_bytes: usize,
    slots: usize,
    /// For each task under way.
    held_bytes: usize,
    holders: usize,
    /// A lone one has every thread.
    tasks: Tasks,
    work: usize,
}

/// Each matrix's `info`.
pub type Outcomes = [usize; MAX_LEN];

/// A routine's work on a group.
pub trait Task: Sync {
    unsafe fn run<S: pulp::Simd>(&self, group: &mut Group<S>) -> Outcomes;

    /// Fills a failed matrix's results with NaN.
    unsafe fn spoil(&self, _matrix: usize) {}
}

impl Plan {
    /// `cost` is about how many QR factorizations a matrix is worth, and does not change the workspace.
    /// Beside that work, `passing` columns go through bands. `held_len` counts the SIMD vectors that a group takes.
    pub fn new<T: Scalar>(
        simd: Simd,
        (rows, columns): (usize, usize),
        count: usize,
        cost: usize,
        passing: usize,
        held_len: impl FnOnce(Arrangement) -> usize,
    ) -> Result<Self> {
        let (vector_bytes, order, elements) = (simd.run(VectorBytes), rows.min(columns), rows * columns);
        // No count of bytes below can then overflow.
        if elements > usize::MAX >> 10 {
            return Err(Error::OutOfMemory(format!("no workspace holds a {rows} by {columns} matrix")));
        }
        let lanes = vector_bytes / size_of::<T::Real>();
        let is_across = match order {
            ..=MAX_FIXED_ORDER => elements <= MAX_FIXED_ORDER.pow(2) && rows.max(columns) <= MAX_ACROSS_SIDE,
            _ => elements <= MAX_ACROSS_ORDER.pow(2) && count > lanes / 2,
        };
        let arrangement = Arrangement { is_across, lanes };
        let in_bytes = |vectors: usize| (vectors * vector_bytes).next_multiple_of(SLOT_ALIGNMENT);
        let widest_band = columns.min(BAND_COLUMNS);
        let band_columns = widest_band.min(passing);
        let [slot_bytes, widest_bytes] =
            [band_columns, widest_band].map(|columns| in_bytes(arrangement.sheet::<T>(rows, columns)));
        let cost = cost + passing / columns;
        let passes = FIXED_PASSES + order * T::PARTS / 3;
        let work = [passes, cost, count].into_iter().fold(elements * size_of::<T>(), usize::saturating_mul);

        let threads = threads::count()?;
        let (tasks, holders, slots);
        if !is_across && (count == 1 || elements >= MIN_SHARED_ELEMENTS && count <= threads / 4) {
            (tasks, holders) = (Tasks::one(count), 1);
            slots = threads.min(BANDS_BYTES.max(elements * size_of::<T>()).div_ceil(widest_bytes));
        } else {
            tasks = Tasks::new(count, arrangement.group_len(), work);
            slots = threads.min(count.div_ceil(arrangement.group_len()));
            holders = slots;
        }
        let held_bytes = in_bytes(held_len(arrangement));
        Ok(Self { arrangement, count, band_columns, slot_bytes, slots, held_bytes, holders, tasks, work })
    }

    pub fn workspace_bytes(&self) -> usize {
        let held = self.held_bytes.saturating_mul(self.holders);
        held.saturating_add(self.slot_bytes.saturating_mul(self.slots)).saturating_add(SLOT_ALIGNMENT)
    }

    /// The task's operands are checked. Without `info`, returns the first matrix that failed.
    pub fn run<W: Task>(&self, cpu: Cpu, task: &W, info: Option<Matrices<i64>>) -> Result<Option<usize>> {
        let first_failed = AtomicUsize::new(usize::MAX);
        self.for_each_group(cpu, &|team, matrices, free| {
            let outcomes = cpu.simd.run(Start { plan: self, task, team, matrices: matrices.clone(), free });
            for (matrix, outcome) in matrices.zip(outcomes) {
                // SAFETY: the operands are checked, and one thread has each matrix.
                unsafe {
                    if outcome > 0 {
                        first_failed.fetch_min(matrix, Ordering::Relaxed);
                        task.spoil(matrix);
                    }
                    if let Some(info) = info {
                        info.matrix(matrix).host::<i64>().write(outcome as i64);
                    }
                }
            }
        })?;
        Ok(Some(first_failed.into_inner()).filter(|&matrix| matrix < self.count && info.is_none()))
    }

    fn for_each_group(&self, cpu: Cpu, run: &(dyn Fn(Team, Range<usize>, Range<usize>) + Sync)) -> Result {
        let mut workspace = Workspace::new();
        let slots = workspace.take(cpu.scratchpad, self.workspace_bytes())?.address;
        // Lanes divide by zero where their results are not wanted.
        let _modes = DefaultFloatEnv::hiding_exceptions();
        let team = Team::new(cpu.simd, self.slots, slots, self.slot_bytes);
        team.for_each(self.tasks.count, self.work, &|team, task| {
            let held = slots + self.slots * self.slot_bytes + team.rank * self.held_bytes;
            for matrices in pieces(self.tasks.items(task), self.arrangement.group_len()) {
                run(team, matrices, held..held + self.held_bytes);
            }
        });
        Ok(())
    }
}

struct VectorBytes;

impl WithSimd for VectorBytes {
    type Output = usize;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> usize {
        size_of::<S::u32s>()
    }
}

struct Start<'a, W> {
    plan: &'a Plan,
    task: &'a W,
    team: Team,
    matrices: Range<usize>,
    free: Range<usize>,
}

impl<W: Task> WithSimd for Start<'_, W> {
    type Output = Outcomes;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, isa: S) -> Outcomes {
        let Self { plan: &Plan { arrangement, band_columns, .. }, task, team, matrices, free } = self;
        // SAFETY: the operands are checked, and this team alone has these matrices and this workspace.
        unsafe { task.run(&mut Group { isa, matrices, arrangement, team, band_columns, free }) }
    }
}
