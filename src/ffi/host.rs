//! Arguments that the host itself reads or writes: out-parameters, structs, lists and strings.

use crate::error::{Result, bail};
use crate::runtime::memory::{self, Kind};
use std::borrow::Cow;
use std::ffi::{CStr, c_char};
use std::fmt::Display;
use std::slice;

/// Refuses what is known to be out of the host's reach. Ordinary memory is taken on trust.
#[inline(always)]
pub fn check<T>(name: impl Display, first: *const T, len: usize) -> Result {
    let (address, bytes) = (first as usize, len.saturating_mul(size_of::<T>()));
    // Only a failure pays for spelling the name.
    check_bytes("", address, bytes, align_of::<T>())
        .or_else(|_| explain(&name, address, bytes, align_of::<T>()))
}

#[cold]
fn explain(name: &dyn Display, address: usize, bytes: usize, alignment: usize) -> Result {
    check_bytes(&name.to_string(), address, bytes, alignment)
}

#[inline(always)]
fn check_bytes(name: &str, address: usize, bytes: usize, alignment: usize) -> Result {
    if address == 0 {
        bail!(InvalidArgument, "{name} is NULL");
    }
    if address & (alignment - 1) != 0 {
        bail!(InvalidArgument, "{name} is {address:#x}, must be aligned to {alignment} bytes");
    }
    let Some(end) = address.checked_add(bytes) else {
        bail!(InvalidArgument, "the extent of {name} overflows the address space");
    };
    if memory::locate(name, address, address..end)?.is_some_and(|allocation| allocation.kind == Kind::Device)
    {
        bail!(InvalidArgument, "{name} is device memory, must be the host's");
    }
    Ok(())
}

#[inline(always)]
pub unsafe fn value<'a, T>(name: impl Display, pointer: *const T) -> Result<&'a T> {
    // SAFETY: the caller passes a `T`, and the host can reach it.
    check(name, pointer, 1).map(|()| unsafe { &*pointer })
}

/// An empty list may be NULL.
#[inline(always)]
pub unsafe fn list<'a, T>(name: impl Display, first: *const T, len: usize) -> Result<&'a [T]> {
    if len == 0 {
        return Ok(&[]);
    }
    // SAFETY: the caller passes this many, and the host can reach them.
    check(name, first, len).map(|()| unsafe { slice::from_raw_parts(first, len) })
}

/// `None` for NULL.
pub unsafe fn text<'a>(name: &str, first: *const c_char) -> Result<Option<Cow<'a, str>>> {
    if first.is_null() {
        return Ok(None);
    }
    // SAFETY: the caller passes a string, and the host can reach it.
    check(name, first, 1).map(|()| Some(unsafe { CStr::from_ptr(first) }.to_string_lossy()))
}
