//! Where kernels deliver each matrix's `info`, or without one the first matrix that failed.

use crate::error::{Error, Result};
use crate::runtime::{Arg, DevicePtr, Matrices, Stream};

#[derive(Clone, Copy)]
pub struct Status {
    /// There are none where the caller wants `info`.
    words: Option<DevicePtr>,
    /// The number within the call of the first matrix in hand.
    first: usize,
}

impl Status {
    /// For a kernel whose failures go to `info`, or that another has reported.
    pub const UNREPORTED: Self = Self { words: None, first: 0 };

    /// Once a call. Without `info`, the first matrix that fails becomes the call's `error`.
    pub fn new(stream: &mut Stream, info: Option<Matrices<i64>>, error: fn(usize) -> Error) -> Result<Self> {
        match info {
            None => {
                stream.status_words(move |[_, failed, ..]| matrix_in(failed).map(error)).map(Self::in_words)
            }
            Some(_) => Ok(Self::UNREPORTED),
        }
    }

    pub fn in_words(words: DevicePtr) -> Self {
        Self { words: Some(words), first: 0 }
    }

    /// For a part of the batch that starts this many matrices later.
    pub fn after(self, matrices: usize) -> Self {
        Self { first: self.first + matrices, ..self }
    }

    /// What `REPORT` needs. Without status words, `first` is negative.
    pub fn words_and_first(self) -> (DevicePtr, isize) {
        self.words.map_or((DevicePtr::NULL, -1), |words| (words, self.first as isize))
    }

    /// `VECTORS(info), BUFFER(status), long first`, which `DELIVER_INFO` needs.
    pub fn arguments(self, info: Option<Matrices<i64>>) -> [Arg<'static>; 4] {
        let (info, stride) =
            info.map_or((DevicePtr::NULL, -1), |info| (info.start.on_device(), info.stride as isize));
        let (words, first) = self.words_and_first();
        [info.into(), stride.into(), words.into(), first.into()]
    }
}

/// The matrix that `report` in `kernels/batch.cl` has left in a status word.
pub fn matrix_in(word: u64) -> Option<usize> {
    (word != 0).then_some(!(word as u32) as usize)
}
