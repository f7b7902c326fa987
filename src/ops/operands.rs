//! Turns the pointers, leading dimensions and strides of one call into checked views.

use super::check::{self, Pointer};
use super::overlap::Footprint;
use crate::backend::blas::{Factor, Transpose};
use crate::backend::blas_vectors::Vectors;
use crate::error::{Result, bail};
use crate::runtime::{Call, Location, Matrices};
use crate::scalar::Scalar;
use std::marker::PhantomData;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    RowMajor,
    ColumnMajor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Triangle {
    Lower,
    Upper,
}

/// The most that any routine has.
const MAX_OPERANDS: usize = 5;

/// Checks a call's operands one by one. Holds what they have in common, and those checked so far.
pub struct Operands {
    layout: Layout,
    count: usize,
    /// Not a `SmallVec`, whose `push` is a call that costs a small gemv an eighth of its time.
    checked: [Option<Checked>; MAX_OPERANDS],
}

struct Checked {
    name: &'static str,
    is_output: bool,
    footprint: Footprint,
}

impl Operands {
    #[inline]
    pub fn new(layout: Layout, batch: i64) -> Result<Self> {
        Ok(Self { layout, count: check::size("batch", batch)?, checked: [const { None }; MAX_OPERANDS] })
    }

    #[inline(always)]
    pub fn matrices<P: Pointer>(
        &mut self,
        call: &mut Call,
        name: &'static str,
        (rows, columns): (usize, usize),
        (first, ld, stride): (P, i64, i64),
    ) -> Result<Matrices<P::Element>> {
        let is_row_major = self.layout == Layout::RowMajor;
        let (line_len, line_count) = if is_row_major { (columns, rows) } else { (rows, columns) };
        if ld < line_len as i64 {
            bail!(InvalidArgument, "ld{name} is {ld}, must be at least {line_len}");
        }
        let lines = self.lines(call, name, (line_len, line_count), (first, ld as usize, stride))?;
        Ok(if is_row_major { lines.transposed() } else { lines })
    }

    /// An input that has the given shape once it is transposed.
    #[inline(always)]
    pub fn factor<T: Scalar>(
        &mut self,
        call: &mut Call,
        name: &'static str,
        transpose: Transpose,
        (rows, columns): (usize, usize),
        stored: (*const T, i64, i64),
    ) -> Result<Factor<T>> {
        let is_turned = transpose != Transpose::None;
        let stored =
            self.matrices(call, name, if is_turned { (columns, rows) } else { (rows, columns) }, stored)?;
        let matrices = if is_turned { stored.transposed() } else { stored };
        Ok(Factor { matrices, is_conjugated: transpose == Transpose::Conjugate && T::IS_COMPLEX })
    }

    #[inline(always)]
    pub fn vectors<P: Pointer>(
        &mut self,
        call: &mut Call,
        name: &'static str,
        len: usize,
        (lowest, increment, stride): (P, i64, i64),
    ) -> Result<Vectors<P::Element>> {
        check::increment::<P>(name, len, increment)?;
        let ld = increment.unsigned_abs() as usize;
        let start = self.check_lines(call, name, (1, len), (lowest, ld, stride))?;
        let stored = self.view(start, (1, len), ld, stride);
        Ok(Vectors { stored, is_reversed: increment < 0 && len > 1 })
    }

    /// Vectors without an increment.
    #[inline(always)]
    pub fn packed<P: Pointer>(
        &mut self,
        call: &mut Call,
        name: &'static str,
        len: usize,
        (first, stride): (P, i64),
    ) -> Result<Matrices<P::Element>> {
        self.lines(call, name, (len, 1), (first, len, stride))
    }

    /// One result for each matrix.
    #[inline(always)]
    pub fn results<T: Copy>(
        &mut self,
        call: &mut Call,
        name: &'static str,
        first: *mut T,
    ) -> Result<Matrices<T>> {
        self.lines(call, name, (1, 1), (first, 1, 1))
    }

    #[inline(always)]
    pub fn info(&mut self, call: &mut Call, first: *mut i64) -> Result<Option<Matrices<i64>>> {
        Ok(if first.is_null() { None } else { Some(self.results(call, "info", first)?) })
    }

    /// As the columns of a view. The caller builds it, since reading back a fresh copy of one stalls the core.
    #[inline(always)]
    fn lines<P: Pointer>(
        &mut self,
        call: &mut Call,
        name: &'static str,
        shape: (usize, usize),
        (first, ld, stride): (P, usize, i64),
    ) -> Result<Matrices<P::Element>> {
        let start = self.check_lines_out_of_line(call, name, shape, first, ld, stride)?;
        Ok(self.view(start, shape, ld, stride))
    }

    /// One copy of `check_lines` for all the matrices. Only level 1 and 2's vectors gain from having their own.
    #[inline(never)]
    fn check_lines_out_of_line(
        &mut self,
        call: &mut Call,
        name: &'static str,
        shape: (usize, usize),
        first: impl Pointer,
        ld: usize,
        stride: i64,
    ) -> Result<Location> {
        self.check_lines(call, name, shape, (first, ld, stride))
    }

    /// Of checked lines.
    #[inline(always)]
    fn view<T>(
        &self,
        start: Location,
        (rows, columns): (usize, usize),
        ld: usize,
        stride: i64,
    ) -> Matrices<T> {
        // A step that is never taken may be too large to multiply.
        let ld = if columns > 1 { ld } else { rows };
        let matrix_len = if rows == 0 || columns == 0 { 0 } else { (columns - 1) * ld + rows };
        let stride = if self.count > 1 { stride as usize } else { matrix_len };
        Matrices {
            start,
            rows,
            columns,
            is_row_major: false,
            ld,
            stride,
            count: self.count,
            element: PhantomData,
        }
    }

    #[inline(always)]
    fn check_lines<P: Pointer>(
        &mut self,
        call: &mut Call,
        name: &'static str,
        (rows, columns): (usize, usize),
        (first, ld, stride): (P, usize, i64),
    ) -> Result<Location> {
        if stride < 0 {
            bail!(InvalidArgument, "stride_{name} is {stride}, must not be negative");
        }
        let (size, count) = (size_of::<P::Element>(), self.count);
        let matrix_bytes = check::span(name, rows.saturating_mul(size), columns, ld.saturating_mul(size))?;
        let start =
            check::rows(call, name, first, matrix_bytes as usize / size, count, stride as usize)?.start;
        let matrices = self.view::<P::Element>(start, (rows, columns), ld, stride);
        if let Some(footprint) = Footprint::of(matrices) {
            self.admit(Checked { name, is_output: P::IS_OUTPUT, footprint }, matrices.stride)?;
        }
        Ok(start)
    }

    #[inline(always)]
    fn admit(&mut self, operand: Checked, stride: usize) -> Result {
        let name = operand.name;
        if operand.is_output && operand.footprint.meets_itself() {
            bail!(InvalidArgument, "stride_{name} is {stride}, so {name} overlaps itself across the batch");
        }
        for slot in &mut self.checked {
            let Some(earlier) = slot else {
                *slot = Some(operand);
                return Ok(());
            };
            if (earlier.is_output || operand.is_output) && operand.footprint.meets(earlier.footprint) {
                bail!(InvalidArgument, "{name} overlaps {}", earlier.name);
            }
        }
        unreachable!("a routine has more than MAX_OPERANDS operands")
    }
}
