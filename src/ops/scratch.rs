//! Sizes and allocations of pivots and scratchpads.

use super::check;
use crate::backend::lapack::Routine;
use crate::backend::{native, opencl, qr, spectral};
use crate::error::{Result, bail};
use crate::runtime::memory::{ALIGNMENT, Kind};
use crate::runtime::simd::Simd;
use crate::runtime::{Call, Queue};
use crate::scalar::Scalar;
use num_complex::Complex;

#[derive(Clone, Copy)]
enum Family {
    Square(Routine),
    Qr(qr::Routine),
    Spectral(spectral::Routine),
}

impl Family {
    fn of(stem: &str, is_complex: bool) -> Option<Self> {
        Some(match (stem, is_complex) {
            ("getrf", _) => Self::Square(Routine::Getrf),
            ("getrs", _) => Self::Square(Routine::Getrs),
            ("gesv", _) => Self::Square(Routine::Gesv),
            ("getri", _) => Self::Square(Routine::Getri),
            ("gedet", _) => Self::Square(Routine::Gedet),
            ("potrf", _) => Self::Square(Routine::Potrf),
            ("potrs", _) => Self::Square(Routine::Potrs),
            ("posv", _) => Self::Square(Routine::Posv),
            ("geqrf", _) => Self::Qr(qr::Routine::Geqrf),
            ("orgqr", false) | ("ungqr", true) => Self::Qr(qr::Routine::Orgqr),
            ("gels", _) => Self::Qr(qr::Routine::Gels),
            ("syevd", false) | ("heevd", true) => Self::Spectral(spectral::Routine::Syevd),
            ("gesvd", _) => Self::Spectral(spectral::Routine::Gesvd),
            _ => return None,
        })
    }
}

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
    let Some((size_for, family)) = size_for.zip(Family::of(stem, matches!(letter, "c" | "z"))) else {
        bail!(InvalidArgument, "routine is {name:?}, must be a LAPACK routine such as \"dgesv_batch\"");
    };
    size_for(call, family, (check::size("m", m)?, check::size("n", n)?), check::size("batch", batch)?)
}

fn typed_size<T: Scalar>(call: &Call, family: Family, (m, n): (usize, usize), count: usize) -> Result<usize> {
    check::precision::<T>(call)?;
    let (longer, shorter) = (m.max(n), m.min(n));
    let (family, shape, nrhs) = match family {
        Family::Square(Routine::Getrf) | Family::Qr(qr::Routine::Geqrf) => (family, (m, n), 0),
        Family::Square(Routine::Gesv) if n == 0 => (Family::Square(Routine::Getrf), (m, m), 0),
        Family::Square(Routine::Posv) if n == 0 => (Family::Square(Routine::Potrf), (m, m), 0),
        Family::Square(Routine::Getrs | Routine::Potrs) if n == 0 => return Ok(0),
        Family::Square(Routine::Getrs | Routine::Gesv | Routine::Potrs | Routine::Posv) => {
            (family, (m, m), n)
        }
        Family::Square(_) | Family::Spectral(spectral::Routine::Syevd) => (family, (longer, longer), 0),
        Family::Qr(_) | Family::Spectral(spectral::Routine::Gesvd) => (family, (longer, shorter), 0),
    };
    let matrix_bytes = shape.0.saturating_mul(shape.1.max(nrhs)).saturating_mul(size_of::<T>());
    if check::span("the batch", matrix_bytes, count, matrix_bytes)? == 0 {
        return Ok(0);
    }
    let Some(context) = call.context() else {
        let simd = Simd::chosen()?;
        return match family {
            Family::Square(routine) => native::lapack::scratch_bytes::<T>(simd, routine, shape, nrhs, count),
            Family::Qr(routine) => native::qr::scratch_bytes::<T>(simd, routine, shape, count),
            Family::Spectral(routine) => native::spectral::scratch_bytes::<T>(simd, routine, shape, count),
        };
    };
    match family {
        Family::Square(routine) => opencl::lapack::scratch_bytes::<T>(context, routine, shape, nrhs, count),
        Family::Qr(routine) => opencl::qr::scratch_bytes::<T>(context, routine, shape, count),
        Family::Spectral(routine) => opencl::spectral::scratch_bytes::<T>(context, routine, shape, count),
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
