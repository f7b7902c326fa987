//! Runs of reflectors within a factored matrix.

use crate::runtime::Matrices;
use std::ops::Range;

/// Q, the product of the first `tau.rows` reflectors in `v`, as a factor on the left.
#[derive(Clone, Copy)]
pub struct Reflection<T> {
    pub v: Matrices<T>,
    pub tau: Matrices<T>,
    pub is_adjoint: bool,
    /// Whether Q's elements count as their conjugates.
    pub is_conjugated: bool,
}

impl<T: Copy> Reflection<T> {
    /// Its factors in the order of their use, each with the rows of `c` that it changes.
    pub fn in_runs_of(self, length: usize, c: Matrices<T>) -> impl Iterator<Item = (Self, Matrices<T>)> {
        let runs = self.tau.rows.div_ceil(length);
        (0..runs).map(move |turn| {
            let first = if self.is_adjoint { turn } else { runs - 1 - turn } * length;
            let (rows, run) = (first..c.rows, first..self.tau.rows.min(first + length));
            let (v, tau) = (self.v.block(rows.clone(), run.clone()), self.tau.block(run, 0..1));
            (Self { v, tau, ..self }, c.block(rows, 0..c.columns))
        })
    }
}

/// A panel from the diagonal down, its part of `tau`, and what is to its right.
pub fn split<T: Copy>(
    a: Matrices<T>,
    tau: Matrices<T>,
    columns: Range<usize>,
) -> (Matrices<T>, Matrices<T>, Matrices<T>) {
    let (rows, reflectors) = (columns.start..a.rows, columns.start..columns.end.min(tau.rows));
    (
        a.block(rows.clone(), columns.clone()),
        tau.block(reflectors, 0..1),
        a.block(rows, columns.end..a.columns),
    )
}
