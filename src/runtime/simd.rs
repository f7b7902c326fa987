//! Run-time choice of the CPU's instruction set, and hints for its caches.

use crate::error::{Result, bail};
use crate::process::setting;
use once_cell::race::OnceBox;
use pulp::WithSimd;

pub const CACHE_LINE_BYTES: usize = 64;
/// Operands smaller than this are likely to be in a cache already.
pub const CACHED_BYTES: usize = 8 << 20;

/// Asks for a line in the L1 cache. Any address will do.
#[inline(always)]
pub fn prefetch(address: usize) {
    prefetch_into::<true>(address);
}

/// As `prefetch`, but into the L2 cache, for a line that is not needed soon.
#[inline(always)]
pub fn prefetch_far(address: usize) {
    prefetch_into::<false>(address);
}

#[inline(always)]
fn prefetch_into<const IS_L1: bool>(address: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};
        if IS_L1 {
            _mm_prefetch::<_MM_HINT_T0>(address as _)
        } else {
            _mm_prefetch::<_MM_HINT_T1>(address as _)
        }
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults.
    unsafe {
        use std::arch::asm;
        if IS_L1 {
            asm!("prfm pldl1keep, [{}]", in(reg) address, options(nomem, nostack, preserves_flags));
        } else {
            asm!("prfm pldl2keep, [{}]", in(reg) address, options(nomem, nostack, preserves_flags));
        }
    }
}

/// An instruction set that this CPU has.
#[derive(Clone, Copy)]
pub enum Simd {
    #[cfg(target_arch = "x86_64")]
    Avx512(pulp::x86::V4),
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "aarch64")]
    Neon(pulp::aarch64::Neon),
    Portable,
}

impl Simd {
    /// The level that `QLIN_SIMD` names, or else the best.
    #[inline]
    pub fn chosen() -> Result<Self> {
        static CHOSEN: OnceBox<Simd> = OnceBox::new();
        CHOSEN.get_or_try_init(|| Self::choose().map(Box::new)).copied()
    }

    fn choose() -> Result<Self> {
        let levels = [
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V4::try_new().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V3::try_new().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            pulp::aarch64::Neon::try_new().map(Self::Neon),
            Some(Self::Portable),
        ];
        let levels: Vec<_> = levels.into_iter().flatten().collect();
        let Some(wanted) = setting("QLIN_SIMD") else { return Ok(levels[0]) };
        match levels.iter().find(|level| level.name().eq_ignore_ascii_case(&wanted)) {
            Some(level) => Ok(*level),
            None => {
                let names: Vec<_> = levels.iter().map(|level| level.name()).collect();
                bail!(InvalidArgument, "QLIN_SIMD is {wanted:?}, but this CPU offers {}", names.join(", "))
            }
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
            Self::Portable => "portable",
        }
    }

    /// As `run`. Without the `FnOnce` bound, a large closure would be left at the baseline level.
    #[inline(always)]
    pub fn run_closure<R>(self, work: impl FnOnce() -> R) -> R {
        self.run(work)
    }

    /// As `run` where a constant says that the extra builds are worth it; else at the baseline level.
    #[inline(always)]
    pub fn run_if(self, is_tuned: bool, work: impl FnOnce()) {
        if is_tuned { self.run(work) } else { work() }
    }

    /// Runs `work`, a closure or a body generic over the level, compiled for this level. Only
    /// inlined code is, so mark it and all that it calls `#[inline(always)]`.
    #[inline(always)]
    pub fn run<W: WithSimd>(self, work: W) -> W::Output {
        #[inline(never)]
        fn portable<W: WithSimd>(work: W) -> W::Output {
            work.with_simd(pulp::Scalar128b)
        }
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(level) => pulp::Simd::vectorize(level, work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(level) => pulp::Simd::vectorize(level, work),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(level) => pulp::Simd::vectorize(level, work),
            Self::Portable => portable(work),
        }
    }
}
