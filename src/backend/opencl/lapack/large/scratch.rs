//! What each routine keeps in scratch. One plan serves both the call and `qlin_scratchpad_size`.

use super::cholesky;
use super::panel::Shape;
use crate::backend::lapack::Routine::{self, *};
use crate::backend::opencl::scratch::{Cutter, Plan};
use crate::runtime::{Context, Matrices};
use crate::scalar::Scalar;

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

pub fn plan<T: Scalar>(
    context: &Context,
    routine: Routine,
    (rows, columns): (usize, usize),
    nrhs: usize,
    count: usize,
) -> Plan<impl Fn(&mut Cutter) -> Scratch<T> + use<T>> {
    let (panel, steps) = (Shape::new::<T>(context), rows.min(columns));
    let (factors, solves) = (matches!(routine, Getrf | Gesv), matches!(routine, Getrs | Gesv | Getri));
    let only_if = |is_needed: bool, columns: usize| if is_needed { columns } else { 0 };
    let square_columns = only_if(matches!(routine, Potrf | Posv), cholesky::panel_width::<T>(context));
    Plan::new(context, count, move |cutter: &mut Cutter| Scratch {
        verdict: cutter.take(1, 1),
        pivots: cutter.take(steps, only_if(factors && rows == columns, 1)),
        rolls: cutter.take(ROLL_WORDS, only_if(factors, steps.div_ceil(panel.width))),
        boards: cutter.take(panel.board_words::<T>(rows, columns), only_if(factors, 1)),
        squares: cutter.take(rows, square_columns),
        places: cutter.take(rows, only_if(solves, 1)),
        solutions: cutter.take(rows, only_if(solves, if routine == Getri { rows } else { nrhs })),
    })
}
