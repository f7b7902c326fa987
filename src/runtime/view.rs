//! Where a checked operand lies.

use super::simd::CACHE_LINE_BYTES;
use super::{DevicePtr, threads};
use std::ops::Range;
use std::ptr;

/// The most that one thread copies before it looks for more work.
const COPY_TASK_BYTES: usize = 256 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Host memory that a call must be done with when it returns.
    Pageable,
    /// Host memory that the library keeps alive for pending work.
    Pinned,
    Device(DevicePtr),
}

/// An address whose extent has been checked, valid for the call that checked it.
#[derive(Clone, Copy, Debug)]
pub struct Location {
    /// As the caller sees it. Addresses in different allocations never coincide.
    pub address: usize,
    pub place: Place,
}

impl Location {
    pub fn pageable<T>(pointer: *const T) -> Self {
        Self { address: pointer as usize, place: Place::Pageable }
    }

    pub fn add(self, bytes: usize) -> Self {
        let place = match self.place {
            Place::Device(pointer) => Place::Device(pointer.add(bytes)),
            host => host,
        };
        Self { address: self.address.wrapping_add(bytes), place }
    }

    pub fn offset(self, bytes: isize) -> Self {
        self.add(bytes as usize)
    }

    #[inline(always)]
    pub fn host<T>(self) -> *mut T {
        debug_assert!(self.device().is_none());
        self.address as *mut T
    }

    pub fn device(self) -> Option<DevicePtr> {
        match self.place {
            Place::Device(pointer) => Some(pointer),
            _ => None,
        }
    }

    /// For a location that is known to be the device's.
    pub fn on_device(self) -> DevicePtr {
        self.device().expect("operands are staged before a launch")
    }
}

/// `count` runs of `width` bytes, `pitch` bytes apart: a matrix, or a strided vector.
#[derive(Clone, Copy, Debug)]
pub struct Rows {
    pub start: Location,
    pub width: usize,
    pub count: usize,
    pub pitch: isize,
}

impl Rows {
    pub fn contiguous(start: Location, bytes: usize) -> Self {
        Self::dense(start, bytes, 1)
    }

    pub fn dense(start: Location, width: usize, count: usize) -> Self {
        Self { start, width, count, pitch: width as isize }
    }

    /// The same shape without gaps, elsewhere.
    pub fn packed_at(self, start: Location) -> Self {
        Self::dense(start, self.width, self.count)
    }

    /// Without the gaps. Saturates, since a pitch of 0 allows any count.
    pub fn bytes(self) -> usize {
        self.width.saturating_mul(self.count)
    }

    /// With the gaps that share the rows' cache lines.
    #[inline]
    pub fn traffic(self) -> usize {
        self.width.max(self.pitch.unsigned_abs().min(CACHE_LINE_BYTES)).saturating_mul(self.count)
    }

    #[inline]
    pub fn is_dense(self) -> bool {
        self.count <= 1 || self.pitch == self.width as isize
    }

    pub fn is_on_host(self) -> bool {
        self.start.device().is_none()
    }

    /// Whether the driver can transfer them where they lie, at full speed and after the call has returned.
    pub fn is_dense_and_pinned(self) -> bool {
        self.is_dense() && self.start.place == Place::Pinned
    }

    #[inline]
    pub fn row(self, index: usize) -> Location {
        self.start.offset(index as isize * self.pitch)
    }

    pub fn slice(self, rows: Range<usize>) -> Self {
        Self { start: self.row(rows.start), count: rows.len(), ..self }
    }

    /// From the last row to the first. There is at least one.
    #[inline]
    pub fn reversed(self) -> Self {
        Self { start: self.row(self.count - 1), pitch: -self.pitch, ..self }
    }

    pub fn columns(self, bytes: Range<usize>) -> Self {
        Self { start: self.start.add(bytes.start), width: bytes.len(), ..self }
    }

    /// The addresses from the lowest byte to the highest.
    #[inline(always)]
    pub fn span(self) -> Range<usize> {
        let (first, last) = (self.start.address, self.row(self.count.saturating_sub(1)).address);
        first.min(last)..first.max(last) + if self.count == 0 { 0 } else { self.width }
    }

    #[inline(always)]
    pub fn span_meets(self, other: Self) -> bool {
        let (ours, theirs) = (self.span(), other.span());
        ours.start.max(theirs.start) < ours.end.min(theirs.end)
    }

    /// False where the spans are apart, and for blocks in different columns of one matrix.
    pub fn may_overlap(self, other: Self) -> bool {
        let are_side_by_side = self.pitch == other.pitch && self.pitch > 0 && {
            let column = (other.start.address.wrapping_sub(self.start.address) as isize)
                .rem_euclid(self.pitch) as usize;
            self.width <= column && column + other.width <= self.pitch as usize
        };
        self.span_meets(other) && !are_side_by_side
    }

    /// How many tiles of at most `max_bytes` cover these rows.
    pub fn tile_count(self, max_bytes: usize) -> usize {
        if self.bytes() == 0 {
            return 0;
        }
        self.count.div_ceil((max_bytes / self.width).max(1)) * self.width.div_ceil(max_bytes)
    }

    /// Whole rows where they fit, else a part of one. Tiles are numbered in row-major order.
    pub fn tile(self, max_bytes: usize, index: usize) -> Self {
        let (height, across) = ((max_bytes / self.width).max(1), self.width.div_ceil(max_bytes));
        let (row, column) = (index / across * height, index % across * max_bytes);
        self.slice(row..self.count.min(row + height)).columns(column..self.width.min(column + max_bytes))
    }

    /// Copies host rows of the same shape, on several threads if they are large.
    pub unsafe fn copy_from(self, src: Self) {
        let [dst, src] = Self::merged([self, src]);
        threads::for_each(dst.tile_count(COPY_TASK_BYTES), dst.bytes(), |index| {
            // SAFETY: the caller promises valid rows that do not overlap, and tiles are disjoint.
            unsafe { dst.tile(COPY_TASK_BYTES, index).copy_serially(src.tile(COPY_TASK_BYTES, index)) };
        });
    }

    /// Makes each a single row, if none has gaps.
    pub fn merged<const N: usize>(all: [Self; N]) -> [Self; N] {
        if all.iter().all(|rows| rows.is_dense()) {
            all.map(|rows| Self::contiguous(rows.start, rows.bytes()))
        } else {
            all
        }
    }

    /// As `copy_from`, on this thread.
    pub unsafe fn copy_serially(self, src: Self) {
        #[inline(always)]
        unsafe fn copy_each(dst: Rows, src: Rows, width: usize) {
            let (mut to, mut from) = (dst.start.host::<u8>(), src.start.host::<u8>());
            for _ in 0..dst.count {
                // SAFETY: the caller's promise.
                unsafe { ptr::copy_nonoverlapping(from, to, width) };
                (to, from) = (to.wrapping_offset(dst.pitch), from.wrapping_offset(src.pitch));
            }
        }
        // SAFETY: the caller's promise.
        unsafe {
            // A constant width becomes a move, not a call to memcpy.
            match self.width {
                4 => copy_each(self, src, 4),
                8 => copy_each(self, src, 8),
                16 => copy_each(self, src, 16),
                width => copy_each(self, src, width),
            }
        }
    }
}
