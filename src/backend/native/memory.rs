//! Copies and fills of host memory.

use crate::error::{Error, Result};
use crate::runtime::memory::{Allocation, Kind};
use crate::runtime::{Location, Rows, threads};
use std::ptr;
use std::sync::Arc;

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
        if !dst.may_overlap(src) {
            dst.copy_from(src);
        } else if dst.count == 1 {
            ptr::copy(src.start.host::<u8>(), dst.start.host(), dst.width);
        } else {
            let mut scratch = HostScratch::default();
            let snapshot = src.packed_at(scratch.take(src.bytes())?);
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

/// Pooled host memory that lasts as long as this does.
#[derive(Default)]
pub struct HostScratch(Vec<Arc<Allocation>>);

impl HostScratch {
    pub fn take(&mut self, bytes: usize) -> Result<Location> {
        self.0.push(Allocation::new(None, Kind::Device, bytes)?);
        Ok(self.0[self.0.len() - 1].start)
    }
}
