//! Copies and fills of host memory.

use super::team::SLOT_ALIGNMENT;
use crate::error::Result;
use crate::runtime::memory::{Allocation, Kind};
use crate::runtime::{Location, Matrices, Rows, threads};
use crate::scalar::Scalar;
use num_traits::Float;
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::Arc;

const FILL_TASK_BYTES: usize = 1 << 20;
/// Pooled memory would take half as long as a whole call on a tiny matrix.
const STACK_BYTES: usize = 12 << 10;

pub fn fill(dst: Rows, value: u8) {
    threads::for_each(dst.tile_count(FILL_TASK_BYTES), dst.bytes(), |index| {
        let tile = dst.tile(FILL_TASK_BYTES, index);
        // SAFETY: `dst` is checked and dense, and tiles are disjoint.
        unsafe { ptr::write_bytes(tile.start.host::<u8>(), value, tile.bytes()) };
    });
}

/// Of one checked matrix.
pub unsafe fn fill_matrix<T: Copy>(matrix: Matrices<T>, value: T) {
    for line in 0..matrix.line_count() {
        // SAFETY: the caller's promise.
        unsafe {
            let first = matrix.start.host::<T>().add(line * matrix.ld);
            (0..matrix.line_len()).for_each(|place| first.add(place).write(value));
        }
    }
}

/// Fills one matrix of a checked batch with NaN.
pub unsafe fn spoil<T: Scalar>(batch: Matrices<T>, matrix: usize) {
    // SAFETY: the caller's promise.
    unsafe { fill_matrix(batch.slice(matrix..matrix + 1), T::from_parts([T::Real::nan(); 2])) };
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

/// Pooled host memory that lasts as long as this does.
#[derive(Default)]
pub struct HostScratch(Vec<Arc<Allocation>>);

impl HostScratch {
    pub fn take(&mut self, bytes: usize) -> Result<Location> {
        self.0.push(Allocation::new(None, Kind::Device, bytes)?);
        Ok(self.0[self.0.len() - 1].start)
    }
}

/// A call's scratch. A batch takes all of its own at once, so that it cannot run out after its first matrix.
pub struct Workspace {
    pooled: HostScratch,
    stack: MaybeUninit<[u8; STACK_BYTES]>,
    stack_taken: usize,
}

impl Workspace {
    #[inline(always)]
    pub fn new() -> Self {
        Self { pooled: HostScratch::default(), stack: MaybeUninit::uninit(), stack_taken: 0 }
    }

    /// Aligned for slots, which may use up `SLOT_ALIGNMENT` of the bytes. This must not move afterwards.
    #[inline(always)]
    pub fn take(&mut self, scratchpad: Option<Rows>, bytes: usize) -> Result<Location> {
        let start = match scratchpad {
            Some(scratchpad) if scratchpad.bytes() >= bytes => scratchpad.start,
            _ if bytes <= STACK_BYTES - self.stack_taken => {
                self.stack_taken += bytes;
                Location::pageable(self.stack.as_mut_ptr()).add(self.stack_taken - bytes)
            }
            _ => self.pooled.take(bytes)?,
        };
        Ok(start.add(start.address.next_multiple_of(SLOT_ALIGNMENT) - start.address))
    }

    /// As `take`, but all of the bytes can be used.
    #[inline(always)]
    pub fn temporary(&mut self, bytes: usize) -> Result<Location> {
        if bytes > STACK_BYTES { self.pooled.take(bytes) } else { self.take(None, bytes + SLOT_ALIGNMENT) }
    }
}
