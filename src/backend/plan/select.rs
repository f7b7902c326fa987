//! An advanced-indexing expression: positions, each of which selects a slice of the indexed tensor.

use super::Loop;
use crate::dtype::Dtype;
use crate::error::Error;
use crate::runtime::Location;
use smallvec::SmallVec;

/// `kernels/tensor/indices.cl` numbers these in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IndexMode {
    Check,
    Wrap,
    Clip,
    /// The values are byte offsets that the library made itself, from a mask or from other terms.
    Trusted,
}

/// One index tensor. A position's slice starts at the sum of each term's index times its stride.
#[derive(Clone)]
pub struct Term {
    /// Over the positions, in C order.
    pub indices: Loop<1>,
    pub dtype: Dtype,
    pub mode: IndexMode,
    /// The indexed axis: its number, length and stride.
    pub axis: usize,
    pub size: usize,
    pub stride: isize,
}

impl Term {
    pub fn out_of_range(axis: usize, value: i128, size: usize) -> Error {
        Error::IndexOutOfRange(format!("index {value} is out of range for axis {axis} of size {size}"))
    }
}

pub struct Selection {
    pub dtype: Dtype,
    pub terms: SmallVec<[Term; 2]>,
    /// The values (a get's output, or a set's input) at each position, in C order.
    pub positions: Loop<1>,
    /// The values and the indexed tensor across one slice, from position 0 and index 0.
    pub slice: Loop<2>,
    /// The caller's promise that no two positions select the same slice.
    pub is_unique: bool,
    /// Every slice's offset is `lowest_offset` plus a multiple of `offset_step`, one of `offset_count`.
    pub lowest_offset: isize,
    pub offset_step: usize,
    pub offset_count: usize,
}

impl Selection {
    /// Of one element, with no terms yet.
    #[inline(always)]
    pub fn new(dtype: Dtype, values: Location, indexed: Location, is_unique: bool) -> Self {
        Self {
            dtype,
            terms: SmallVec::new(),
            positions: Loop::new([values], []),
            slice: Loop::new([values, indexed], []),
            is_unique,
            lowest_offset: 0,
            offset_step: 1,
            offset_count: 1,
        }
    }
}
