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

    /// Each operand's address, so many steps on.
    #[inline(always)]
    pub fn advance(self, addresses: [usize; N], steps: usize) -> [usize; N] {
        array::from_fn(|k| addresses[k].wrapping_add_signed(self.strides[k].wrapping_mul(steps as isize)))
    }

    /// Whether it could be made part of the axis outside it.
    #[inline(always)]
    fn joins(self, outer: Option<&mut Self>) -> bool {
        let is_even = |outer: &Self| {
            (0..N).all(|k| self.strides[k].checked_mul(self.len as isize) == Some(outer.strides[k]))
        };
        match outer {
            _ if self.len == 1 => {}
            Some(outer) if is_even(outer) => *outer = Self { len: outer.len * self.len, ..self },
            _ => return false,
        }
        true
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
#[derive(Debug)]
pub struct Loop<const N: usize> {
    pub starts: [Location; N],
    /// Outermost first.
    pub axes: SmallVec<[Axis<N>; 4]>,
}

impl<const N: usize> Clone for Loop<N> {
    /// A derived one would collect the axes one by one.
    #[inline]
    fn clone(&self) -> Self {
        Self { starts: self.starts, axes: SmallVec::from_slice(&self.axes) }
    }
}

impl<const N: usize> Loop<N> {
    #[inline(always)]
    pub fn new(starts: [Location; N], axes: impl IntoIterator<Item = Axis<N>>) -> Self {
        let mut steps = Self { starts, axes: SmallVec::new() };
        axes.into_iter().filter(|axis| axis.len != 1).for_each(|axis| steps.axes.push(axis));
        steps
    }

    pub fn count(&self) -> usize {
        self.axes.iter().fold(1, |count, axis| count.saturating_mul(axis.len))
    }

    /// Some of the operands, in a new order.
    pub fn pick<const M: usize>(&self, operands: [usize; M]) -> Loop<M> {
        let pick = |axis: &Axis<N>| Axis { len: axis.len, strides: operands.map(|k| axis.strides[k]) };
        Loop { starts: operands.map(|k| self.starts[k]), axes: self.axes.iter().map(pick).collect() }
    }

    /// Adds an innermost axis, joined to the one before if every operand crosses the two evenly.
    #[inline(always)]
    pub fn push(&mut self, inner: Axis<N>) {
        if !inner.joins(self.axes.last_mut()) {
            self.axes.push(inner);
        }
    }

    /// Joins all the axes that `push` would. The order of visits stays.
    pub fn merged(mut self) -> Self {
        self.merge();
        self
    }

    fn merge(&mut self) {
        let (axes, mut kept) = (&mut *self.axes, 0);
        for next in 0..axes.len() {
            let inner = axes[next];
            if !inner.joins(axes[..kept].last_mut()) {
                (axes[kept], kept) = (inner, kept + 1);
            }
        }
        self.axes.truncate(kept);
    }

    /// Visits one operand in the order of its addresses, and merges.
    pub fn following(mut self, operand: usize) -> Self {
        self.follow(operand);
        self
    }

    /// As `following`, without moving the loop.
    pub fn follow(&mut self, operand: usize) {
        for axis in 0..self.axes.len() {
            if self.axes[axis].strides[operand] < 0 {
                self.reverse(axis);
            }
        }
        self.axes.sort_by_key(|axis| Reverse(axis.spacing(operand)));
        self.merge();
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

    /// The innermost axis that has at least this length, or else the longest.
    pub fn long_axis(&self, enough: usize) -> Option<usize> {
        (0..self.axes.len()).max_by_key(|&k| self.axes[k].len.min(enough))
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

    /// Each operand's address at one step. This divides, so it is for tiles, not items.
    #[inline]
    pub fn at(&self, mut step: usize) -> [usize; N] {
        let mut addresses = array::from_fn(|k| self.starts[k].address);
        for axis in self.axes.iter().rev() {
            let index;
            (step, index) = quotient_and_remainder(step, axis.len);
            addresses = axis.advance(addresses, index);
        }
        addresses
    }

    /// Visits a range of steps as runs along the innermost axis: each operand's first address, and the run.
    #[inline(always)]
    pub fn for_each_run(&self, steps: Range<usize>, mut visit: impl FnMut([usize; N], Axis<N>)) {
        let mut axes = self.axes.iter().rev().copied();
        let (inner, outer) = (axes.next().unwrap_or(Axis::UNIT), axes.next().unwrap_or(Axis::UNIT));
        let (mut step, mut starts, mut even_runs) = (steps.start, [0; N], 0);
        while step < steps.end {
            let mut skipped = 0;
            if even_runs == 0 {
                let runs;
                ((runs, skipped), starts) = (quotient_and_remainder(step, inner.len), self.at(step));
                even_runs =
                    if skipped > 0 { 1 } else { outer.len - quotient_and_remainder(runs, outer.len).1 };
            }
            let len = (inner.len - skipped).min(steps.end - step);
            visit(starts, Axis { len, ..inner });
            (step, starts, even_runs) = (step + len, outer.advance(starts, 1), even_runs - 1);
        }
    }
}

/// Without a division where the quotient is 0.
#[inline(always)]
fn quotient_and_remainder(step: usize, len: usize) -> (usize, usize) {
    if step < len { (0, step) } else { (step / len, step % len) }
}
