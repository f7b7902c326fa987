//! What each routine keeps in scratch. One plan serves both the call and `qlin_scratchpad_size`.

use super::cholesky;
use super::panel::Shape;
use crate::backend::lapack::Routine::{self, *};
use crate::backend::opencl::PACK_BYTES;
use crate::backend::opencl::scratch::matrices_at_once;
use crate::runtime::memory::ALIGNMENT;
use crate::runtime::{Context, Location, Matrices};
use crate::scalar::Scalar;
use std::marker::PhantomData;

/// As in `team.cl`.
const ROLL_WORDS: usize = 2;

/// The parts that a routine does not need are empty.
pub struct Scratch<T> {
    /// A matrix's `info`, for the kernels that follow.
    pub verdict: Matrices<i64>,
    /// For a caller who wants none.
    pub pivots: Matrices<i64>,
    /// A column for each of LU's panels.
    pub rolls: Matrices<u32>,
    pub boards: Matrices<i64>,
    /// The blocks on a Cholesky factor's diagonal.
    pub squares: Matrices<T>,
    /// Where the swaps take each row.
    pub places: Matrices<u32>,
    pub solutions: Matrices<T>,
}

#[derive(Clone, Copy)]
struct Part {
    rows: usize,
    columns: usize,
    /// For one matrix.
    bytes: usize,
}

impl Part {
    fn of<E>(is_needed: bool, rows: usize, columns: usize) -> Self {
        let columns = if is_needed { columns } else { 0 };
        Self { rows, columns, bytes: (rows * columns * size_of::<E>()).next_multiple_of(PACK_BYTES) }
    }

    /// Moves `next` past it.
    fn take<E: Copy>(self, next: &mut Location, count: usize) -> Matrices<E> {
        let (Self { rows, columns, bytes }, start) = (self, *next);
        *next = start.add(count * bytes);
        let stride = bytes / size_of::<E>();
        Matrices { start, rows, columns, is_row_major: false, ld: rows, stride, count, element: PhantomData }
    }
}

pub struct Plan {
    /// In the order of `Scratch`'s fields.
    parts: [Part; 7],
    pub matrices_at_once: usize,
}

impl Plan {
    pub fn new<T: Scalar>(
        context: &Context,
        routine: Routine,
        (rows, columns): (usize, usize),
        nrhs: usize,
        count: usize,
    ) -> Self {
        let (panel, steps) = (Shape::new::<T>(context), rows.min(columns));
        let (factors, solves) = (matches!(routine, Getrf | Gesv), matches!(routine, Getrs | Gesv | Getri));
        let parts = [
            Part::of::<i64>(true, 1, 1),
            Part::of::<i64>(factors && rows == columns, steps, 1),
            Part::of::<u32>(factors, ROLL_WORDS, steps.div_ceil(panel.width)),
            Part::of::<i64>(factors, panel.board_words::<T>(rows, columns), 1),
            Part::of::<T>(matches!(routine, Potrf | Posv), rows, cholesky::panel_width::<T>(context)),
            Part::of::<u32>(solves, rows, 1),
            Part::of::<T>(solves, rows, if routine == Getri { rows } else { nrhs }),
        ];
        Self { parts, matrices_at_once: matrices_at_once(parts.iter().map(|part| part.bytes).sum(), count) }
    }

    pub fn bytes(&self) -> usize {
        let per_matrix: usize = self.parts.iter().map(|part| part.bytes).sum();
        (self.matrices_at_once * per_matrix).next_multiple_of(ALIGNMENT)
    }

    pub fn at<T: Scalar>(&self, mut start: Location, count: usize) -> Scratch<T> {
        let ([verdict, pivots, rolls, boards, squares, places, solutions], next) = (self.parts, &mut start);
        Scratch {
            verdict: verdict.take(next, count),
            pivots: pivots.take(next, count),
            rolls: rolls.take(next, count),
            boards: boards.take(next, count),
            squares: squares.take(next, count),
            places: places.take(next, count),
            solutions: solutions.take(next, count),
        }
    }
}
