//! Sizes and allocations of pivots and scratchpads.

use super::check;
use crate::backend::lapack::Routine;
use crate::backend::{native, opencl};
use crate::error::{Result, bail};
use crate::runtime::memory::{ALIGNMENT, Kind};
use crate::runtime::simd::Simd;
use crate::runtime::{Call, Queue};
use crate::scalar::Scalar;
use num_complex::Complex;

const ROUTINES: [(&str, Routine); 8] = [
    ("getrf", Routine::Getrf),
    ("getrs", Routine::Getrs),
    ("gesv", Routine::Gesv),
    ("getri", Routine::Getri),
    ("gedet", Routine::Gedet),
    ("potrf", Routine::Potrf),
    ("potrs", Routine::Potrs),
    ("posv", Routine::Posv),
];

/// The first slice's address, and the elements from one to the next.
pub fn allocate_pivots(queue: &Queue, n: i64, streams: i64) -> Result<(usize, i64)> {
    let Some(bytes) = check::size("n", n)?.checked_mul(size_of::<i64>()) else {
        bail!(InvalidArgument, "n is {n}, so the size in bytes overflows");
    };
    let (start, stride) = allocate_slices(queue, bytes, streams)?;
    Ok((start, (stride / size_of::<i64>()) as i64))
}

/// The first slice's address, and the bytes from one to the next.
pub fn allocate_slices(queue: &Queue, bytes: usize, streams: i64) -> Result<(usize, usize)> {
    let streams = check::size("n_linear_streams", streams)?;
    let stride = bytes.checked_next_multiple_of(ALIGNMENT);
    let Some((stride, total)) = stride.and_then(|stride| Some((stride, stride.checked_mul(streams)?))) else {
        bail!(InvalidArgument, "the size of {streams} slices of {bytes} bytes overflows");
    };
    Ok((queue.allocate(Kind::Device, total)?, stride))
}

pub fn set_scratchpad(call: &mut Call, scratchpad: *mut u8, bytes: usize) -> Result {
    let memory = check::array(call, "scratchpad", scratchpad, bytes)?;
    call.set_scratchpad(memory)
}

pub fn scratchpad_size(call: &Call, name: &str, m: i64, n: i64, batch: i64) -> Result<usize> {
    let short_name = name.strip_prefix("qlin_").unwrap_or(name);
    let (letter, stem) = short_name.split_at_checked(1).unwrap_or_default();
    let stem = stem.strip_suffix("_batch").unwrap_or(stem);
    let size_for = match letter {
        "s" => Some(typed_size::<f32> as fn(&Call, _, _, _) -> _),
        "d" => Some(typed_size::<f64> as _),
        "c" => Some(typed_size::<Complex<f32>> as _),
        "z" => Some(typed_size::<Complex<f64>> as _),
        _ => None,
    };
    let Some((size_for, &(_, routine))) = size_for.zip(ROUTINES.iter().find(|(known, _)| *known == stem))
    else {
        bail!(InvalidArgument, "routine is {name:?}, must be a LAPACK routine such as \"dgesv_batch\"");
    };
    size_for(call, routine, (check::size("m", m)?, check::size("n", n)?), check::size("batch", batch)?)
}

fn typed_size<T: Scalar>(
    call: &Call,
    routine: Routine,
    (m, n): (usize, usize),
    count: usize,
) -> Result<usize> {
    check::precision::<T>(call)?;
    let (routine, shape, nrhs) = match routine {
        Routine::Getrf => (routine, (m, n), 0),
        Routine::Gesv if n == 0 => (Routine::Getrf, (m, m), 0),
        Routine::Posv if n == 0 => (Routine::Potrf, (m, m), 0),
        Routine::Getrs | Routine::Potrs if n == 0 => return Ok(0),
        Routine::Getrs | Routine::Gesv | Routine::Potrs | Routine::Posv => (routine, (m, m), n),
        _ => (routine, (m.max(n), m.max(n)), 0),
    };
    let matrix_bytes = shape.0.saturating_mul(shape.1.max(nrhs)).saturating_mul(size_of::<T>());
    if check::span("the batch", matrix_bytes, count, matrix_bytes)? == 0 {
        return Ok(0);
    }
    match call.context() {
        None => native::lapack::scratch_bytes::<T>(Simd::chosen()?, routine, shape, nrhs, count),
        Some(context) => opencl::lapack::scratch_bytes::<T>(context, routine, shape, nrhs, count),
    }
}

pub fn round_up(value: i64, mult: i64) -> Result<i64> {
    check::positive("mult", mult)?;
    match value.checked_add((mult - value.rem_euclid(mult)) % mult) {
        Some(rounded) => Ok(rounded),
        None => bail!(InvalidArgument, "value is {value}, and its next multiple of {mult} overflows"),
    }
}

pub fn is_empty(shape: &[i64]) -> Result<bool> {
    if let Some((axis, &extent)) = shape.iter().enumerate().find(|(_, extent)| **extent < 0) {
        bail!(InvalidArgument, "shape[{axis}] is {extent}, must not be negative");
    }
    Ok(shape.contains(&0))
}
