//! Writes memory without first fetching it into the caches, as an ordinary store does.

use crate::runtime::simd::CACHE_LINE_BYTES;

/// What it has copied may be read or written again, by any thread, only once it is dropped.
pub struct WriteStream(());

impl WriteStream {
    pub fn new() -> Self {
        Self(())
    }

    /// As `ptr::copy_nonoverlapping`.
    #[inline(always)]
    pub unsafe fn copy(&self, to: *mut u8, from: *const u8, bytes: usize) {
        let head = (to.addr().wrapping_neg() % CACHE_LINE_BYTES).min(bytes);
        let tail = bytes - (bytes - head) % CACHE_LINE_BYTES;
        // SAFETY: the caller's promise.
        unsafe {
            to.copy_from_nonoverlapping(from, head);
            for offset in (head..tail).step_by(CACHE_LINE_BYTES) {
                copy_line(to.add(offset), from.add(offset));
            }
            to.add(tail).copy_from_nonoverlapping(from.add(tail), bytes - tail);
        }
    }
}

impl Drop for WriteStream {
    fn drop(&mut self) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every such CPU has SSE.
        unsafe {
            std::arch::x86_64::_mm_sfence();
        }
    }
}

/// To an aligned address. Arm's cores notice by themselves that whole lines are written.
#[inline(always)]
unsafe fn copy_line(to: *mut u8, from: *const u8) {
    // SAFETY: the caller's promise.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        for offset in (0..CACHE_LINE_BYTES).step_by(size_of::<std::arch::x86_64::__m128i>()) {
            use std::arch::x86_64::{_mm_loadu_si128, _mm_stream_si128};
            _mm_stream_si128(to.add(offset).cast(), _mm_loadu_si128(from.add(offset).cast()));
        }
        #[cfg(not(target_arch = "x86_64"))]
        to.copy_from_nonoverlapping(from, CACHE_LINE_BYTES);
    }
}
