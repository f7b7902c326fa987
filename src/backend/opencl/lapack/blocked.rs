//! Matrices of any size, a group to each. It works through them in panels, unless a `Grid` holds them.

use super::grid::Grid;
use super::launch::{Job, Program, Share, mode};
use crate::backend::lapack::Routine;
use crate::backend::opencl::batches::update;
use crate::backend::opencl::defines::defines;
use crate::backend::opencl::scratch::{Cutter, Plan};
use crate::backend::opencl::source;
use crate::backend::opencl::views::specialises;
use crate::backend::opencl::{PACK_BYTES, WARP};
use crate::error::Result;
use crate::runtime::{Access, Batch, Context, Matrices, Source, Stream};
use crate::scalar::Scalar;

const LU: Source = source!(
    "blocked_lu": "batch.cl", "lapack/pivot.cl", "lapack/group_pivot.cl", "lapack/blocks.cl",
    "lapack/blocked_lu.cl"
);
const CHOLESKY: Source = source!("blocked_cholesky": "batch.cl", "lapack/blocked_cholesky.cl");
const SOLVE: Source = source!(
    "blocked_solve": "batch.cl", "lapack/pivot.cl", "lapack/blocks.cl", "lapack/blocked_solve.cl"
);
const COPY: Source = source!("copy": "batch.cl", "lapack/copy.cl");

/// The columns that a group takes at a time, and their number where programs are not specialised.
const BLOCK: usize = 16;
const GENERAL_BLOCK: usize = 8;

/// LU pays a barrier for every earlier column of each panel, so narrow types get wider panels.
const LU_PANEL_BYTES: usize = 128;

/// Cholesky leaves much of a larger group idle.
const MOST_ROWS_AT_ONCE: usize = 128;

/// Leaves room for the rest in 16 KB of local memory.
const TILE_BYTES: usize = 10 << 10;

/// For a gesv whose caller wants no pivots.
fn pivots_plan(
    context: &Context,
    n: usize,
    count: usize,
) -> Plan<impl Fn(&mut Cutter) -> Matrices<i64> + use<>> {
    Plan::new(context, count, move |cutter: &mut Cutter| cutter.take(n, 1))
}

/// getri solves with a copy of the factors.
fn factors_plan<T: Scalar>(
    context: &Context,
    n: usize,
    count: usize,
) -> Plan<impl Fn(&mut Cutter) -> Matrices<T> + use<T>> {
    Plan::new(context, count, move |cutter: &mut Cutter| cutter.take(n, n))
}

pub fn scratch_bytes<T: Scalar>(
    context: &Context,
    routine: Routine,
    n: usize,
    nrhs: usize,
    count: usize,
) -> usize {
    match routine {
        Routine::Gesv if nrhs > 0 => pivots_plan(context, n, count).bytes(0),
        Routine::Getri => factors_plan::<T>(context, n, count).bytes(0),
        _ => 0,
    }
}

pub fn run<T: Scalar>(stream: &mut Stream, job: Job) -> Result {
    let (context, (_, n)) = (stream.context.clone(), job.a.shape());
    let program = |source| program::<T>(&context, job, source);
    let factor = || match job.routine.is_cholesky() {
        true => Grid::new::<T>(&context, job)
            .map_or_else(|| program(&CHOLESKY), |grid| grid.program::<T>(&context, job)),
        false => program(&LU),
    };
    let solve = |stream: &Stream, solver: &Program, job: Job| {
        solver.launch(stream, job, Share::Groups(job.nrhs().div_ceil(solver.group_size)))
    };
    let checking = job.mode | mode::CHECKS_DIAGONAL;

    match job.routine {
        Routine::Getrf | Routine::Potrf => factor()?.launch(stream, job, Share::Groups(1)),
        Routine::Getrs | Routine::Potrs => solve(stream, &program(&SOLVE)?, job),
        Routine::Gesv | Routine::Posv => {
            let (factorizer, solver) = (factor()?, program(&SOLVE)?);
            let factor_and_solve = |stream: &Stream, job: Job| {
                factorizer.launch(stream, job, Share::Groups(1))?;
                solve(stream, &solver, Job { mode: checking, ..job })
            };
            if job.routine == Routine::Posv || job.ipiv.is_some() {
                return factor_and_solve(stream, job);
            }
            pivots_plan(&context, n, job.a.count).run(stream, 0, |stream, piece, pivots| {
                factor_and_solve(stream, Job { ipiv: update(pivots), ..job.slice(piece) })
            })
        }
        // The inverse's rows are the solutions of the transposed system.
        Routine::Getri => {
            let (copier, solver) =
                (job.program::<T>(&context, &COPY, context.group_size, "")?, program(&SOLVE)?);
            factors_plan::<T>(&context, n, job.a.count).run(stream, 0, |stream, piece, factors| {
                let factors =
                    Batch::new(Matrices { is_row_major: job.a.is_row_major, ..factors }, Access::Update);
                let (piece, groups) = (job.slice(piece), Share::Groups(n.div_ceil(copier.group_size)));
                copier.launch(stream, Job { b: Some(factors), ..piece }, groups)?;
                solve(
                    stream,
                    &solver,
                    Job { a: factors, b: Some(piece.a.transposed()), mode: checking, ..piece },
                )
            })
        }
        Routine::Gedet => unreachable!("it has one kernel for every size"),
    }
}

/// A group has a work-item for each row, as far as it can.
fn program<T: Scalar>(context: &Context, job: Job, source: &Source) -> Result<Program> {
    let (rows, is_lu) = (job.a.shape().0, source.name == LU.name);
    let (group_size, block, panel) = match specialises(context) {
        false => (WARP, GENERAL_BLOCK, GENERAL_BLOCK),
        true if is_lu => (rows, BLOCK, (LU_PANEL_BYTES / size_of::<T>()).max(BLOCK)),
        true if source.name == CHOLESKY.name => (rows.min(MOST_ROWS_AT_ONCE), BLOCK, BLOCK),
        true => (rows, BLOCK, BLOCK),
    };
    let group_size = group_size.next_multiple_of(WARP).min(context.group_size);
    let (block, panel) = (block.min(group_size), panel.min(group_size));
    let room = TILE_BYTES / (block * size_of::<T>() + PACK_BYTES);
    let tile_columns = (1 << room.ilog2()).min(group_size.next_power_of_two().max(WARP));
    let defines = defines!(
        BLOCK = block,
        PANEL = panel,
        TILE_COLUMNS = tile_columns,
        TALL = is_lu && rows > group_size,
        PACKED_ROWS = source.name != SOLVE.name && specialises(context) && has_packed_rows(job.a),
    );
    job.program::<T>(context, source, group_size, &defines)
}

fn has_packed_rows(a: Batch) -> bool {
    a.is_row_major
        && a.lines.start.on_device().is_aligned_to(PACK_BYTES)
        && (a.lines.width | a.lines.pitch as usize | a.stride).is_multiple_of(PACK_BYTES)
}
