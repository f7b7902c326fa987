//! Argument checks that routines share. Each message names the argument.

use super::overlap::Footprint;
use crate::error::{Result, bail};
use crate::runtime::{Call, Rows};
use crate::scalar::{Real, Scalar};

/// No memory holds this many elements, but a stride of 0 repeats one without limit. A call that
/// would visit more is taken for a mistake: it would hold its thread or its device for hours.
const MAX_VISITS: usize = 1 << 44;

/// An operand's constness in C tells whether the routine writes it.
pub trait Pointer: Copy {
    type Element: Copy;
    const IS_OUTPUT: bool;

    fn get(self) -> *const Self::Element;
}

impl<T: Copy> Pointer for *const T {
    type Element = T;
    const IS_OUTPUT: bool = false;

    fn get(self) -> *const T {
        self
    }
}

impl<T: Copy> Pointer for *mut T {
    type Element = T;
    const IS_OUTPUT: bool = true;

    fn get(self) -> *const T {
        self
    }
}

#[inline(always)]
pub fn size(name: &str, value: i64) -> Result<usize> {
    match usize::try_from(value) {
        Ok(size) => Ok(size),
        Err(_) => bail!(InvalidArgument, "{name} is {value}, must not be negative"),
    }
}

#[inline(always)]
pub fn positive(name: &str, value: i64) -> Result {
    if value <= 0 {
        bail!(InvalidArgument, "{name} is {value}, must be positive");
    }
    Ok(())
}

#[inline(always)]
pub fn increment<P: Pointer>(name: &str, len: usize, increment: i64) -> Result {
    if P::IS_OUTPUT && increment == 0 && len > 1 {
        bail!(InvalidArgument, "inc{name} is 0, but {name} is written");
    }
    Ok(())
}

/// For an input whose every element is visited, however small the output.
#[inline(always)]
pub fn visits(name: &str, count: usize) -> Result {
    if count > MAX_VISITS {
        bail!(InvalidArgument, "{name} has {count} elements, more than one call may visit, {MAX_VISITS}");
    }
    Ok(())
}

#[inline(always)]
pub fn precision<T: Scalar>(call: &Call) -> Result {
    call.require_doubles(T::Real::IS_DOUBLE)
}

/// The bytes from the first of `count` rows to the end of the last.
#[inline(always)]
pub fn span(name: &str, width: usize, count: usize, pitch: usize) -> Result<isize> {
    if width == 0 || count == 0 {
        return Ok(0);
    }
    let bytes = (count - 1).checked_mul(pitch).and_then(|last| last.checked_add(width));
    match bytes.and_then(|bytes| isize::try_from(bytes).ok()) {
        Some(bytes) => Ok(bytes),
        None => bail!(InvalidArgument, "the size of {name} in bytes overflows"),
    }
}

/// `count` rows of `width` elements, `stride` elements apart.
#[inline(always)]
pub fn rows<T, P: Pointer<Element = T>>(
    call: &mut Call,
    name: &str,
    first: P,
    width: usize,
    count: usize,
    stride: usize,
) -> Result<Rows> {
    let (first, width) = (first.get(), width.saturating_mul(size_of::<T>()));
    let pitch = if count > 1 { stride.saturating_mul(size_of::<T>()) } else { width };
    let span = span(name, width, count, pitch)?;
    if span > 0 && !first.is_aligned() {
        bail!(InvalidArgument, "{name} is {first:p}, must be aligned to {} bytes", align_of::<T>());
    }
    Ok(Rows {
        start: call.operand(name, first as usize, 0..span, P::IS_OUTPUT)?,
        width,
        count,
        pitch: pitch as isize,
    })
}

#[inline(always)]
pub fn array(call: &mut Call, name: &str, first: impl Pointer, len: usize) -> Result<Rows> {
    rows(call, name, first, len, 1, len)
}

/// A BLAS vector, one element a row. With a negative increment, it starts at its highest address.
#[inline(always)]
pub fn vector<T>(
    call: &mut Call,
    name: &str,
    lowest: impl Pointer<Element = T>,
    n: usize,
    increment: i64,
) -> Result<Rows> {
    let ascending = rows(call, name, lowest, 1, n, increment.unsigned_abs() as usize)?;
    visits(name, n)?;
    Ok(if increment < 0 && n > 1 { ascending.reversed() } else { ascending })
}

/// Refuses an output that shares a byte with an input. One that lies in its gaps is accepted.
#[inline(always)]
pub fn apart(output_name: &str, output: Rows, input_name: &str, input: Rows) -> Result {
    if input.span_meets(output) && Footprint::of_rows(input).meets(Footprint::of_rows(output)) {
        bail!(InvalidArgument, "{output_name} overlaps {input_name}");
    }
    Ok(())
}
