//! Reads the caller's tensors, flags and op codes.

use super::host;
use super::tensor_types::*;
use super::types::Unchecked;
use crate::backend::plan::{IndexMode, MapOp, ReduceOp};
use crate::dtype::{Dtype, Kind};
use crate::error::{Result, bail};
use crate::ops::tensor::{Description, IndexOptions, MAX_AXES};
use smallvec::SmallVec;

const _: () = assert!(QLIN_MAX_NDIM as usize == MAX_AXES);

/// The names of a list's entries, spelled before any call needs them.
macro_rules! entry_names {
    ($list:literal: $($number:literal)*) => { [$(concat!($list, "[", $number, "]")),*] };
}

#[inline(always)]
pub unsafe fn optional<'a>(
    name: &'static str,
    tensor: *const qlin_tensor,
) -> Result<Option<Description<'a>>> {
    use Kind::*;
    #[rustfmt::skip]
    const NUMBERS: [(Kind, usize); qlin_dtype::QLIN_BYTES as usize] = [
        (Bool, 1), (Signed, 1), (Signed, 2), (Signed, 4), (Signed, 8), (Unsigned, 1), (Unsigned, 2), (Unsigned, 4),
        (Unsigned, 8), (Float, 2), (Float, 4), (Float, 8), (Complex, 8), (Complex, 16),
    ];
    // SAFETY: the caller passes NULL or a valid tensor.
    unsafe {
        if tensor.is_null() {
            return Ok(None);
        }
        let tensor = host::value(name, tensor)?;
        let (kind, size) = match (tensor.dtype.0, NUMBERS.get(tensor.dtype.0 as usize)) {
            (_, Some(&number)) => number,
            (code, _) if code != qlin_dtype::QLIN_BYTES as i32 => {
                bail!(InvalidArgument, "{name} has the unknown dtype {code}")
            }
            _ if tensor.item_size == 0 => {
                bail!(InvalidArgument, "{name} is QLIN_BYTES, but its item_size is 0")
            }
            _ => (Record, tensor.item_size),
        };
        let shape = list(name, ("->shape", tensor.shape), ("->ndim", tensor.ndim), MAX_AXES)?;
        let strides = match tensor.strides {
            strides if strides.is_null() => None,
            strides => Some(host::list(format_args!("{name}->strides"), strides, shape.len())?),
        };
        Ok(Some(Description {
            name,
            data: tensor.data as usize,
            dtype: Dtype { kind, size },
            shape,
            strides,
        }))
    }
}

#[inline(always)]
pub unsafe fn required<'a>(name: &'static str, tensor: *const qlin_tensor) -> Result<Description<'a>> {
    // SAFETY: the caller's promise.
    match unsafe { optional(name, tensor) }? {
        Some(description) => Ok(description),
        None => bail!(InvalidArgument, "{name} is NULL"),
    }
}

/// An array in host memory, and its length. `owner` precedes their names in messages.
#[inline(always)]
pub unsafe fn list<'a, T>(
    owner: &str,
    (name, first): (&str, *const T),
    (len_name, len): (&str, i32),
    most: usize,
) -> Result<&'a [T]> {
    if len as usize > most {
        bail!(InvalidArgument, "{owner}{len_name} is {len}, must be from 0 to {most}");
    }
    // SAFETY: the caller's promise.
    unsafe { host::list(format_args!("{owner}{name}"), first, len as usize) }
}

/// Appends them to `found`.
pub unsafe fn indices<'a>(
    indices: *const *const qlin_tensor,
    n_indices: i32,
    found: &mut SmallVec<[Option<Description<'a>>; 4]>,
) -> Result {
    static NAMES: [&str; MAX_AXES] = entry_names!(
        "indices": 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
    );
    // SAFETY: the caller's promise.
    unsafe {
        for (&index, name) in
            list("", ("indices", indices), ("n_indices", n_indices), MAX_AXES)?.iter().zip(&NAMES)
        {
            found.push(optional(name, index)?);
        }
    }
    Ok(())
}

pub fn index_options(flags: u32) -> Result<IndexOptions> {
    let mode = match flags & !QLIN_INDEX_UNIQUE {
        0 => IndexMode::Check,
        QLIN_INDEX_WRAP => IndexMode::Wrap,
        QLIN_INDEX_CLIP => IndexMode::Clip,
        _ => bail!(InvalidArgument, "flags is {flags:#x}: an unknown flag, or both wrap and clip"),
    };
    Ok(IndexOptions { mode, is_unique: flags & QLIN_INDEX_UNIQUE != 0 })
}

pub fn reduce_op(Unchecked(code, _): Unchecked<qlin_reduce_op>) -> Result<ReduceOp> {
    use ReduceOp::*;
    match [Sum, Prod, Mean, Min, Max, Argmin, Argmax, Any, All].get(code as usize) {
        Some(&op) => Ok(op),
        None => bail!(InvalidArgument, "op is {code}, which is no qlin_reduce_op"),
    }
}

/// The op. Its inputs go to the empty `found`, in the order that it takes them.
pub unsafe fn map_op<'a>(
    Unchecked(code, _): Unchecked<qlin_map_op>,
    inputs: *const *const qlin_tensor,
    n_inputs: i32,
    found: &mut SmallVec<[Description<'a>; 3]>,
) -> Result<MapOp> {
    use MapOp::*;
    #[rustfmt::skip]
    const OPS: [MapOp; qlin_map_op::QLIN_MAP_WHERE as usize + 1] = [
        Add, Subtract, Multiply, Divide, Fma, Min, Max, Negate, Abs, Sqrt, Copysign, Equal, NotEqual, Less, LessEqual,
        Less, LessEqual, Where,
    ];
    let Some(&op) = OPS.get(code as usize) else {
        bail!(InvalidArgument, "op is {code}, which is no qlin_map_op")
    };
    if n_inputs as usize != op.inputs() {
        bail!(InvalidArgument, "n_inputs is {n_inputs}, but this op takes {}", op.inputs());
    }
    // SAFETY: the caller's promise.
    unsafe {
        let inputs = list("", ("inputs", inputs), ("n_inputs", n_inputs), op.inputs())?;
        for (&input, name) in inputs.iter().zip(&entry_names!("inputs": 0 1 2)) {
            found.push(required(name, input)?);
        }
    }
    // Greater is less with its inputs swapped, and where takes its condition last.
    if code >= qlin_map_op::QLIN_MAP_GREATER as i32 {
        found.rotate_left(1);
    }
    Ok(op)
}
