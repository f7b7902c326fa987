//! getrf, by halving the columns. Each narrow panel's swaps go to the whole matrix at once.

use super::panel::Panels;
use super::{Scratch, left_columns, subtract};
use crate::backend::blas::{Diagonal, Factor, Part, Triangle};
use crate::backend::opencl::blas::solve_on_device;
use crate::backend::opencl::scratch::clear;
use crate::error::Result;
use crate::runtime::{Matrices, Stream};
use crate::scalar::Scalar;
use std::ops::Range;

struct Factorization<'a, T> {
    stream: &'a Stream,
    panels: &'a Panels,
    a: Matrices<T>,
    ipiv: Matrices<i64>,
    scratch: &'a Scratch<T>,
}

pub fn factor<T: Scalar>(
    stream: &Stream,
    a: Matrices<T>,
    ipiv: Matrices<i64>,
    scratch: &Scratch<T>,
) -> Result {
    let panels = &Panels::new::<T>(&stream.context)?;
    clear(stream, scratch.rolls)?;
    clear(stream, scratch.boards)?;
    let (factorization, steps) = (Factorization { stream, panels, a, ipiv, scratch }, a.rows.min(a.columns));
    factorization.factor(0..steps)?;
    factorization.update(0..steps, a.columns)
}

impl<T: Scalar> Factorization<'_, T> {
    fn factor(&self, columns: Range<usize>) -> Result {
        let Self { stream, panels, a, ipiv, scratch } = *self;
        if columns.len() <= panels.shape.width {
            return panels.factor(stream, a, ipiv.block(columns.clone(), 0..1), columns.start, scratch);
        }
        let middle = columns.start + left_columns(columns.len(), panels.shape.width);
        self.factor(columns.start..middle)?;
        self.update(columns.start..middle, columns.end)?;
        self.factor(middle..columns.end)
    }

    /// Applies the steps of the `factored` columns to those that follow, up to `end`.
    fn update(&self, factored: Range<usize>, end: usize) -> Result {
        let (a, right, below) = (self.a, factored.end..end, factored.end..self.a.rows);
        let (lower, upper) =
            (a.block(factored.clone(), factored.clone()), a.block(factored.clone(), right.clone()));
        let triangle = Triangle::lower(Factor::plain(lower), Diagonal::Unit);
        solve_on_device(self.stream, T::one(), triangle, upper)?;
        subtract(
            self.stream,
            a.block(below.clone(), right),
            Part::Whole,
            a.block(below, factored),
            Factor::plain(upper),
        )
    }
}
