//! The back end of a routine that can use the queue's scratchpad.

use crate::backend::native::Cpu;
use crate::error::Result;
use crate::runtime::{Call, Stream, Target};

/// A `Target` with the scratchpad, which a stream holds itself.
pub enum Backend<'a> {
    Native(Cpu),
    OpenCl(&'a mut Stream),
}

impl Backend<'_> {
    /// As `Call::run`.
    #[inline(always)]
    pub fn run(call: &mut Call, work: impl FnOnce(Backend) -> Result) -> Result {
        let scratchpad = call.native_scratchpad();
        call.run(|target| {
            work(match target {
                Target::Native(simd) => Backend::Native(Cpu { simd, scratchpad }),
                Target::OpenCl(stream) => Backend::OpenCl(stream),
            })
        })
    }

    pub fn reborrow(&mut self) -> Backend<'_> {
        match self {
            Self::Native(cpu) => Backend::Native(*cpu),
            Self::OpenCl(stream) => Backend::OpenCl(stream),
        }
    }

    pub fn target(&mut self) -> Target<'_> {
        match self {
            Self::Native(cpu) => Target::Native(cpu.simd),
            Self::OpenCl(stream) => Target::OpenCl(stream),
        }
    }
}
