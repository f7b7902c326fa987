//! Address ranges that stay the library's after a free, so that a stale device pointer is always
//! recognised and never mistaken for ordinary memory.

use super::registry;
use crate::error::{Result, bail};
use std::{io, ptr};

/// On each side, so that a pointer just outside an allocation is known to be out of bounds.
const GUARD_BYTES: usize = 64 << 10;
const HUGE_PAGE_BYTES: usize = 2 << 20;

/// Released ranges of one shape are interchangeable.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    /// Guards share the protection of what they guard, so neighbouring mappings merge and the
    /// kernel's limit on their number is never met.
    accessible: bool,
    usable_bytes: usize,
}

pub struct Reservation {
    pub address: usize,
    shape: Shape,
}

impl Reservation {
    /// Addresses for a device's buffer; the host faults on them.
    pub fn inaccessible(bytes: usize) -> Result<Self> {
        Self::new(bytes, false)
    }

    /// Host memory, with every page of `bytes` present.
    pub fn committed(bytes: usize) -> Result<Self> {
        let reservation = Self::new(bytes, true)?;
        if bytes >= HUGE_PAGE_BYTES {
            reservation.advise(bytes, libc::MADV_HUGEPAGE);
        }
        const SMALLEST_PAGE: usize = 4096;
        crate::runtime::threads::for_each(bytes.div_ceil(HUGE_PAGE_BYTES), bytes, |index| {
            let first = index * HUGE_PAGE_BYTES;
            for offset in (first..bytes.min(first + HUGE_PAGE_BYTES)).step_by(SMALLEST_PAGE) {
                // SAFETY: the byte lies in our writable mapping.
                unsafe { ptr::write_volatile((reservation.address + offset) as *mut u8, 0) };
            }
        });
        Ok(reservation)
    }

    fn new(bytes: usize, accessible: bool) -> Result<Self> {
        // Few distinct sizes, so that released ranges are soon reused.
        let granule = (bytes.next_power_of_two() / 8).max(GUARD_BYTES);
        let shape = Shape { accessible, usable_bytes: bytes.next_multiple_of(granule) };
        if let Some((shape, address)) =
            registry::take_spare(shape..=Shape { usable_bytes: 2 * shape.usable_bytes, ..shape })
        {
            return Ok(Self { address, shape });
        }
        let length = shape.usable_bytes + 2 * GUARD_BYTES;
        let protection = if accessible { libc::PROT_READ | libc::PROT_WRITE } else { libc::PROT_NONE };
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: a fresh anonymous mapping disturbs nothing.
        let map = || unsafe { libc::mmap(ptr::null_mut(), length, protection, flags, -1, 0) };
        let mut start = map();
        if start == libc::MAP_FAILED {
            unmap_spares();
            start = map();
        }
        if start == libc::MAP_FAILED {
            bail!(
                OutOfMemory,
                "could not reserve addresses for {bytes} bytes: {}",
                io::Error::last_os_error()
            );
        }
        let start = start as usize;
        registry::add_region(start..start + length);
        Ok(Self { address: start + GUARD_BYTES, shape })
    }

    /// Advice is a hint: the memory works whether or not the kernel takes it.
    fn advise(&self, bytes: usize, advice: i32) {
        // SAFETY: the range lies in our mapping, and nobody needs its contents.
        unsafe { libc::madvise(self.address as _, bytes, advice) };
    }
}

/// Under a limit such as `ulimit -v`, an allocation matters more than recognising stale pointers.
fn unmap_spares() {
    let every_shape =
        Shape { accessible: false, usable_bytes: 0 }..=Shape { accessible: true, usable_bytes: usize::MAX };
    while let Some((shape, address)) = registry::take_spare(every_shape.clone()) {
        registry::remove_region(address - GUARD_BYTES);
        // SAFETY: the range is our own mapping, and nobody holds it.
        unsafe { libc::munmap((address - GUARD_BYTES) as _, shape.usable_bytes + 2 * GUARD_BYTES) };
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if self.shape.accessible {
            self.advise(self.shape.usable_bytes, libc::MADV_DONTNEED);
        }
        registry::put_spare(self.shape, self.address);
    }
}
