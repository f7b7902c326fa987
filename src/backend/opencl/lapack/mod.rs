//! Batched LU and Cholesky. No operand is empty, and all have the same count.

mod blocked;
mod grid;
mod large;
mod launch;
mod small;

use crate::backend::blas::Transpose;
use crate::backend::lapack::{self, Routine};
use crate::backend::opencl::batches::{read, update, update_lower, with_batches, write};
use crate::backend::opencl::source;
use crate::backend::opencl::status::{Status, matrix_in};
use crate::error::{Result, bail};
use crate::runtime::{Batch, Context, Matrices, Stream};
use crate::scalar::Scalar;
use grid::Grid;
use launch::{Job, Share, mode};

/// `a` may be rectangular, and `ipiv` has min(rows, columns) entries. Only a gesv with no right-hand
/// side passes no `ipiv`.
pub fn getrf<T: Scalar>(
    stream: &mut Stream,
    a: Matrices<T>,
    ipiv: Option<Matrices<i64>>,
    info: Option<Matrices<i64>>,
) -> Result {
    run::<T>(stream, Routine::Getrf, 0, [update(a), write(ipiv), None, write(info)])
}

/// A matrix with a pivot outside 1..=n keeps its `b`.
pub fn getrs<T: Scalar>(
    stream: &mut Stream,
    transpose: Transpose,
    a: Matrices<T>,
    ipiv: Matrices<i64>,
    b: Matrices<T>,
) -> Result {
    let mode = match transpose {
        Transpose::None => 0,
        Transpose::Plain => mode::TRANSPOSED,
        Transpose::Conjugate => mode::TRANSPOSED | mode::CONJUGATED,
    };
    run::<T>(stream, Routine::Getrs, mode, [read(a), read(ipiv), update(b), None])
}

/// A singular matrix gets its factors and pivots, and NaN in `b`.
pub fn gesv<T: Scalar>(
    stream: &mut Stream,
    a: Matrices<T>,
    ipiv: Option<Matrices<i64>>,
    b: Matrices<T>,
    info: Option<Matrices<i64>>,
) -> Result {
    run::<T>(stream, Routine::Gesv, 0, [update(a), write(ipiv), update(b), write(info)])
}

/// A matrix with a zero on its diagonal becomes NaN. One with bad pivots is untouched, and its
/// `info` is `INFO_OF_BAD_PIVOTS`.
pub fn getri<T: Scalar>(
    stream: &mut Stream,
    a: Matrices<T>,
    ipiv: Matrices<i64>,
    info: Option<Matrices<i64>>,
) -> Result {
    run::<T>(
        stream,
        Routine::Getri,
        mode::TRANSPOSED | mode::INVERTS,
        [update(a), read(ipiv), None, write(info)],
    )
}

/// From getrf's factors. A zero on the diagonal gives 0 and -Inf, unless there is a NaN too. Bad
/// pivots give NaN and NaN.
pub fn gedet<T: Scalar>(
    stream: &mut Stream,
    a: Matrices<T>,
    ipiv: Matrices<i64>,
    sign: Matrices<T>,
    log_abs: Matrices<T::Real>,
) -> Result {
    run::<T>(stream, Routine::Gedet, 0, [read(a), read(ipiv), write(sign), write(log_abs)])
}

/// A = L L^H in the lower triangle. After a failure, only the leading block before `info` is defined.
pub fn potrf<T: Scalar>(stream: &mut Stream, a: Matrices<T>, info: Option<Matrices<i64>>) -> Result {
    run::<T>(stream, Routine::Potrf, 0, [update_lower(a), None, None, write(info)])
}

/// Solves L L^H X = B, with conj(L) for L if `conjugate`, which is false for real types.
pub fn potrs<T: Scalar>(stream: &mut Stream, conjugate: bool, a: Matrices<T>, b: Matrices<T>) -> Result {
    let mode = if conjugate { mode::CONJUGATED } else { 0 };
    run::<T>(stream, Routine::Potrs, mode, [read(a), None, update(b), None])
}

/// potrf, then potrs. A failed matrix gets NaN in `b`.
pub fn posv<T: Scalar>(
    stream: &mut Stream,
    conjugate: bool,
    a: Matrices<T>,
    b: Matrices<T>,
    info: Option<Matrices<i64>>,
) -> Result {
    let mode = if conjugate { mode::CONJUGATED } else { 0 };
    run::<T>(stream, Routine::Posv, mode, [update_lower(a), None, update(b), write(info)])
}

/// The most that a call on device memory takes from the workspace, with or without `info` and
/// `ipiv`, each piece rounded up to `ALIGNMENT`. `a` is `rows` by `columns`; `nrhs` is 0 for a
/// routine without `b`. The operands' sizes in bytes do not overflow.
pub fn scratch_bytes<T: Scalar>(
    context: &Context,
    routine: Routine,
    (rows, columns): (usize, usize),
    nrhs: usize,
    count: usize,
) -> Result<usize> {
    if count == 0
        || rows.min(columns) == 0
        || routine == Routine::Gedet
        || small::fits::<T>(context, rows.max(columns))
    {
        return Ok(0);
    }
    if large::suits(context, (rows, columns)) {
        return Ok(large::scratch_bytes::<T>(context, routine, (rows, columns), nrhs, count));
    }
    Ok(blocked::scratch_bytes::<T>(context, routine, columns, nrhs, count))
}

/// The operands are `a`, `ipiv`, `b` and `info`.
fn run<T: Scalar>(
    stream: &mut Stream,
    routine: Routine,
    mode: usize,
    operands: [Option<Batch>; 4],
) -> Result {
    let [Some(a), ipiv, _, info] = operands else { unreachable!("every routine has an `a`") };
    let (rows, columns) = a.shape();
    if rows >= u32::MAX as usize && routine != Routine::Gedet {
        bail!(Unsupported, "a matrix of {rows} rows is too tall for an OpenCL device");
    }
    let checks_pivots = ipiv.is_some_and(Batch::is_read);
    let status = if checks_pivots || a.is_written() && info.is_none() {
        let failure = if routine.is_cholesky() { lapack::not_positive_definite } else { lapack::singular };
        Status::in_words(stream.status_words(move |[bad_pivots, failed, ..]| {
            matrix_in(bad_pivots)
                .map(|matrix| lapack::bad_pivots(matrix, rows))
                .or(matrix_in(failed).map(failure))
        })?)
    } else {
        Status::UNREPORTED
    };
    with_batches(stream, operands, a.count, |stream, first, [a, ipiv, b, info]| {
        let job =
            Job { routine, mode, a: a.expect("it was given"), ipiv, b, info, status: status.after(first) };
        match routine {
            Routine::Gedet => determinant::<T>(stream, job),
            _ if Grid::beats_teams::<T>(&stream.context, job) => blocked::run::<T>(stream, job),
            _ if small::fits::<T>(&stream.context, rows.max(columns)) => small::run::<T>(stream, job),
            _ if large::suits(&stream.context, (rows, columns)) => large::run::<T>(stream, job),
            _ => blocked::run::<T>(stream, job),
        }
    })
}

fn determinant<T: Scalar>(stream: &Stream, job: Job) -> Result {
    let group_size = stream.context.group_size;
    let program = job.program::<T>(
        &stream.context,
        &source!("determinant": "batch.cl", "lapack/determinant.cl"),
        group_size,
        "",
    )?;
    program.launch(stream, job, Share::Matrices(group_size))
}
