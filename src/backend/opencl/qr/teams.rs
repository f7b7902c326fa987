//! Launches of the kernels in which a team keeps a matrix, or whole columns of one, in registers.

use super::layout::{Layout, Work};
use super::reflection::Reflection;
use crate::backend::opencl::defines::defines;
use crate::backend::opencl::status::Status;
use crate::backend::opencl::views::{ViewKernel, optional_view, specialises, view};
use crate::backend::opencl::{args, source};
use crate::backend::qr::{Basis, Factorization, LeastSquares};
use crate::error::Result;
use crate::runtime::{Context, Matrices, Source, Stream};
use crate::scalar::Scalar;

macro_rules! team_source {
    ($name:literal: $($file:literal),+) => {
        source!(
            $name: "exchange.cl", "batch.cl", "householder.cl", "qr/team.cl", "qr/transfer.cl", $($file),+
        )
    };
}

const FACTOR: Source = team_source!("qr_factor": "qr/reflectors.cl", "qr/factor.cl");
const LEAST_SQUARES: Source = team_source!(
    "qr_least_squares": "qr/reflectors.cl", "scaling.cl", "qr/range.cl", "qr/least_squares.cl"
);
const BASIS: Source = team_source!("qr_basis": "qr/basis.cl");
const APPLY: Source = team_source!("qr_apply": "qr/apply.cl");

/// As in `kernels/qr/transfer.cl`.
mod form {
    pub const IS_ROW_MAJOR: usize = 1;
    pub const IS_COLUMN_MAJOR: usize = 2;
    pub const IS_DENSE: usize = 4;
}

/// What a program is built for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    Exact,
    /// The next powers of two, so that the panels of a large matrix share a few programs.
    Rounded,
}

pub fn holds<T: Scalar>(context: &Context, shape: (usize, usize)) -> bool {
    Layout::exists::<T>(context, Work::Own, shape)
}

/// The columns of this length that a team takes with a rounded program: a power of two, or 0.
pub fn most_columns<T: Scalar>(context: &Context, work: Work, rows: usize) -> usize {
    Layout::most_columns::<T>(context, work, rows.next_power_of_two())
}

pub fn factor<T: Scalar>(stream: &Stream, Factorization { a, tau }: Factorization<T>, fit: Fit) -> Result {
    let (kernel, groups) = program(&stream.context, &FACTOR, Work::Own, fit, a, None)?;
    kernel.launch(stream, groups, &[view(a), view(tau)], args![a.count, a.rows, a.columns])
}

pub fn form_basis<T: Scalar>(stream: &Stream, Basis { a, tau }: Basis<T>, fit: Fit) -> Result {
    let (kernel, groups) = program(&stream.context, &BASIS, Work::Own, fit, a, None)?;
    let views = [view(a), optional_view((tau.rows > 0).then_some(tau))];
    kernel.launch(stream, groups, &views, args![a.count, a.rows, a.columns, tau.rows])
}

/// The system is not underdetermined, and a team holds `a` and `b` side by side.
pub fn solve<T: Scalar>(stream: &Stream, system: LeastSquares<T>, status: Status) -> Result {
    let LeastSquares { a, b, is_conjugated, info, .. } = system;
    let (kernel, groups) = program(&stream.context, &LEAST_SQUARES, Work::Own, Fit::Exact, a, Some(b))?;
    let sizes = args![a.count, a.rows, a.columns, b.columns, usize::from(is_conjugated)];
    let others = [&status.arguments(info)[..], sizes].concat();
    kernel.launch(stream, groups, &[view(a), view(b)], &others)
}

pub fn apply<T: Scalar>(stream: &Stream, reflection: Reflection<T>, c: Matrices<T>) -> Result {
    let Reflection { v, tau, is_adjoint, is_conjugated } = reflection;
    let width = most_columns::<T>(&stream.context, Work::Apply, c.rows).min(c.columns);
    let share = c.block(0..c.rows, 0..width);
    let (kernel, groups) = program(&stream.context, &APPLY, Work::Apply, Fit::Rounded, share, Some(v))?;
    let sizes = args![
        c.count,
        c.rows,
        c.columns,
        width,
        tau.rows,
        usize::from(is_adjoint),
        usize::from(is_conjugated)
    ];
    kernel.launch(stream, groups * c.columns.div_ceil(width), &[view(c), view(v), view(tau)], sizes)
}

/// The kernel and its groups. `other` is the right-hand sides, or the reflectors to apply.
fn program<T: Scalar>(
    context: &Context,
    source: &Source,
    work: Work,
    fit: Fit,
    a: Matrices<T>,
    other: Option<Matrices<T>>,
) -> Result<(ViewKernel, usize)> {
    let sides = other.filter(|_| work == Work::Own).map_or(0, |b| b.columns);
    let shape = match fit {
        Fit::Exact => (a.rows, a.columns + sides),
        Fit::Rounded => (a.rows.next_power_of_two(), a.columns.next_power_of_two()),
    };
    let layout = Layout::new::<T>(context, work, shape).expect("a team holds it");
    let mut defines = layout.defines::<T>(context, a.is_row_major);
    if specialises(context) {
        let [form, other_form] = [a, other.unwrap_or(a)].map(|operand| form_of(operand, fit));
        defines = defines!(defines; SIDES = sides, FORM = form, OTHER_FORM = other_form);
        if fit == Fit::Exact {
            defines = defines!(defines; M = a.rows, N = a.columns);
        }
    } else {
        defines = defines!(defines; SIDES = sides.min(1), FORM = 0, OTHER_FORM = 0);
    }
    let kernel = ViewKernel::new::<T>(context, source, source.name, layout.group_size, &defines)?;
    Ok((kernel, a.count.div_ceil(layout.teams())))
}

fn form_of<T: Copy>(operand: Matrices<T>, fit: Fit) -> usize {
    let has_gaps = operand.line_count() > 1 && operand.ld != operand.line_len()
        || operand.count > 1 && operand.stride != operand.rows * operand.columns;
    let order = if operand.is_row_major { form::IS_ROW_MAJOR } else { form::IS_COLUMN_MAJOR };
    if fit == Fit::Exact && !has_gaps { order | form::IS_DENSE } else { order }
}
