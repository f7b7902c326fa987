//! Copies and fills of host memory.

use crate::error::{Error, Result};
use crate::runtime::{Location, Rows, threads};
use std::ptr;

const FILL_TASK_BYTES: usize = 1 << 20;

pub fn fill(dst: Rows, value: u8) {
    threads::for_each(dst.tile_count(FILL_TASK_BYTES), dst.bytes(), |index| {
        let tile = dst.tile(FILL_TASK_BYTES, index);
        // SAFETY: `dst` is checked and dense, and tiles are disjoint.
        unsafe { ptr::write_bytes(tile.start.host::<u8>(), value, tile.bytes()) };
    });
}

pub fn copy(dst: Rows, src: Rows) -> Result {
    // SAFETY: both are checked, and `copy_from` only sees rows that do not overlap.
    unsafe {
        if !dst.span_meets(src) {
            dst.copy_from(src);
        } else if dst.count == 1 {
            ptr::copy(src.start.host::<u8>(), dst.start.host(), dst.width);
        } else {
            let mut buffer = try_buffer::<u8>(src.bytes())?;
            let snapshot = src.packed_at(Location::pageable(buffer.as_mut_ptr()));
            snapshot.copy_from(src);
            dst.copy_from(snapshot);
        }
    }
    Ok(())
}

/// An empty vector with room for `len`. Where the caller's sizes decide that, failure must not abort.
pub fn try_buffer<T>(len: usize) -> Result<Vec<T>> {
    let mut buffer = Vec::new();
    let refusal = |_| {
        Error::OutOfMemory(format!("no room for {} bytes of workspace", len.saturating_mul(size_of::<T>())))
    };
    buffer.try_reserve_exact(len).map_err(refusal)?;
    Ok(buffer)
}
