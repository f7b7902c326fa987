//! A nest of loops that steps several operands at once: the plan that every tensor routine shares.

use crate::runtime::{Location, Place};
use smallvec::SmallVec;
use std::array;
use std::cmp::Reverse;
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub struct Axis<const N: usize> {
    pub len: usize,
    /// In bytes, for each operand.
    pub strides: [isize; N],
}

impl<const N: usize> Axis<N> {
    pub const UNIT: Self = Self { len: 1, strides: [0; N] };

    /// The axis whose steps are runs of `run` steps of this one.
    pub fn tiled(self, run: usize) -> Self {
        Self {
            len: self.len.div_ceil(run),
            strides: self.strides.map(|stride| stride.wrapping_mul(run as isize)),
        }
    }

    /// How far apart an operand's items lie. A repeated item counts as the farthest.
    pub fn spacing(self, operand: usize) -> usize {
        self.strides[operand].unsigned_abs().wrapping_sub(1)
    }
}

/// An operand that is no memory: its "address" is a number that the loop computes.
pub fn counter() -> Location {
    Location { address: 0, place: Place::Pageable }
}

/// Operand 0 is the output, where there is one.
#[derive(Clone, Debug)]
pub struct Loop<const N: usize> {
    pub starts: [Location; N],
    /// Outermost first.
    pub axes: SmallVec<[Axis<N>; 4]>,
}

impl<const N: usize> Loop<N> {
    pub fn new(starts: [Location; N], axes: impl IntoIterator<Item = Axis<N>>) -> Self {
        Self { starts, axes: axes.into_iter().filter(|axis| axis.len != 1).collect() }
    }

    pub fn count(&self) -> usize {
        self.axes.iter().fold(1, |count, axis| count.saturating_mul(axis.len))
    }

    /// Some of the operands, in a new order.
    pub fn pick<const M: usize>(&self, operands: [usize; M]) -> Loop<M> {
        let pick = |axis: &Axis<N>| Axis { len: axis.len, strides: operands.map(|k| axis.strides[k]) };
        Loop { starts: operands.map(|k| self.starts[k]), axes: self.axes.iter().map(pick).collect() }
    }

    /// Joins neighbouring axes that every operand crosses evenly. The order of visits stays.
    pub fn merged(mut self) -> Self {
        self.axes.retain(|axis| axis.len != 1);
        self.axes.dedup_by(|inner, outer| {
            let joins =
                (0..N).all(|k| inner.strides[k].checked_mul(inner.len as isize) == Some(outer.strides[k]));
            if joins {
                *outer = Axis { len: outer.len * inner.len, strides: inner.strides };
            }
            joins
        });
        self
    }

    /// Visits one operand in the order of its addresses, and merges.
    pub fn following(mut self, operand: usize) -> Self {
        for axis in 0..self.axes.len() {
            if self.axes[axis].strides[operand] < 0 {
                self.reverse(axis);
            }
        }
        self.axes.sort_by_key(|axis| Reverse(axis.spacing(operand)));
        self.merged()
    }

    pub fn reverse(&mut self, axis: usize) {
        let Axis { len, strides } = &mut self.axes[axis];
        self.starts = array::from_fn(|k| self.starts[k].offset(strides[k] * len.saturating_sub(1) as isize));
        *strides = strides.map(|stride| -stride);
    }

    /// Removes the innermost axis, which is of length 1 if there is none.
    pub fn pop(&mut self) -> Axis<N> {
        self.axes.pop().unwrap_or(Axis::UNIT)
    }

    /// The axis along which an operand's items lie closest.
    pub fn closest_axis(&self, operand: usize) -> Option<usize> {
        let moving = self.axes.iter().enumerate().filter(|(_, axis)| axis.strides[operand] != 0);
        moving.min_by_key(|(_, axis)| axis.spacing(operand)).map(|(index, _)| index)
    }

    /// Absorbs the innermost axis into the item, if it is contiguous in the first `operands` and
    /// still in the rest. Returns the item's new size.
    pub fn absorb_run(&mut self, operands: usize, item: usize) -> usize {
        let run = array::from_fn(|k| if k < operands { item as isize } else { 0 });
        if self.axes.last().is_some_and(|axis| axis.strides == run) { self.pop().len * item } else { item }
    }

    /// The greatest power of two that divides each address of these operands, and `bytes`.
    pub fn alignment(&self, operands: Range<usize>, bytes: usize) -> usize {
        let of_operand = |k: usize| {
            self.axes.iter().fold(self.starts[k].address, |bits, axis| bits | axis.strides[k] as usize)
        };
        1 << operands.fold(bytes, |bits, k| bits | of_operand(k)).trailing_zeros()
    }

    pub fn sliced(&self, axis: usize, range: Range<usize>) -> Self {
        let mut part = self.clone();
        part.starts =
            array::from_fn(|k| self.starts[k].offset(self.axes[axis].strides[k] * range.start as isize));
        part.axes[axis].len = range.len();
        part
    }

    /// About `pieces` parts along an axis, all as long as the first but the last.
    pub fn split(&self, axis: usize, pieces: usize) -> impl ExactSizeIterator<Item = Self> + use<'_, N> {
        let len = self.axes[axis].len;
        let run = len.div_ceil(pieces);
        (0..len).step_by(run).map(move |first| self.sliced(axis, first..len.min(first + run)))
    }

    /// Lays an operand out afresh, without gaps, at `start`: in the order of its present strides,
    /// and repeating what it repeats.
    pub fn repacked(&self, operand: usize, item: usize, start: Location) -> Self {
        let mut packed = self.clone();
        let mut moving: SmallVec<[_; 4]> =
            packed.axes.iter_mut().filter(|axis| axis.strides[operand] != 0).collect();
        moving.sort_by_key(|axis| axis.spacing(operand));
        moving.into_iter().fold(item, |stride, axis| {
            axis.strides[operand] = stride as isize;
            stride * axis.len
        });
        packed.starts[operand] = start;
        packed
    }

    pub fn packed_bytes(&self, operand: usize, item: usize) -> usize {
        let moving = self.axes.iter().filter(|axis| axis.strides[operand] != 0);
        moving.fold(item, |bytes, axis| bytes.saturating_mul(axis.len))
    }

    /// Each operand's offset at one step. This divides, so it is for tiles, not items.
    #[inline]
    pub fn offsets_at(&self, mut step: usize) -> [isize; N] {
        let mut offsets = [0; N];
        for axis in self.axes.iter().rev() {
            let index;
            (step, index) = if step < axis.len { (0, step) } else { (step / axis.len, step % axis.len) };
            for (offset, stride) in offsets.iter_mut().zip(axis.strides) {
                *offset += stride * index as isize;
            }
        }
        offsets
    }

    #[inline]
    pub fn at(&self, step: usize) -> [Location; N] {
        let offsets = self.offsets_at(step);
        array::from_fn(|k| self.starts[k].offset(offsets[k]))
    }

    /// Visits a range of steps as runs along the innermost axis: each operand's first address, and the run.
    #[inline(always)]
    pub fn for_each_run(&self, steps: Range<usize>, mut visit: impl FnMut([usize; N], Axis<N>)) {
        let inner = self.axes.last().copied().unwrap_or(Axis::UNIT);
        let mut step = steps.start;
        while step < steps.end {
            let len =
                (inner.len - if step < inner.len { step } else { step % inner.len }).min(steps.end - step);
            visit(self.at(step).map(|start| start.address), Axis { len, ..inner });
            step += len;
        }
    }
}
