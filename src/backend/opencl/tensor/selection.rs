//! A selection as the kernels read it, and the passes over its positions: checking, claiming and sorting.

use super::launch::{Form, Grain, LoopKernel, MAX_STEPS, tensor_source};
use super::sort::Sorter;
use crate::backend::opencl::args;
use crate::backend::plan::{Axis, IndexMode, Loop, Selection, Term, counter};
use crate::dtype::{Dtype, Kind};
use crate::error::Result;
use crate::runtime::{Arg, DevicePtr, Source, Stream};
use smallvec::smallvec;
use std::ops::Range;

const POSITIONS: &Source = tensor_source!("positions": "indices.cl", "positions.cl");
const POSITIONS_PER_ITEM: usize = 4;
/// The index tensors that the moving kernels read themselves.
const FUSED_TERMS: usize = 2;

/// `kernels/tensor/indices.cl` numbers these in the same order.
#[derive(Clone, Copy)]
pub enum Table {
    None,
    Direct,
    Hashed,
    /// No table: the positions are sorted by key.
    Sorted,
}

/// A selection whose terms the kernels can read: few, of int or long, and evenly spaced.
pub struct Prepared {
    pub selection: Selection,
    pub status: DevicePtr,
    /// After `sort_by_key`: the low bits of each entry that name a position, the values' step, and the last entry.
    sorted_positions: [i64; 3],
}

impl Prepared {
    pub fn new(stream: &mut Stream, mut selection: Selection) -> Result<Self> {
        let status = stream.status_words(|[has_failed, axis_and_sign, index, size]| {
            let value = if axis_and_sign & 1 == 1 { (index as i64).into() } else { index.into() };
            (has_failed != 0).then(|| Term::out_of_range(axis_and_sign as usize / 2, value, size as usize))
        })?;
        let is_fusable =
            |term: &Term| term.indices.axes.len() <= 1 && (term.dtype == Dtype::I32 || term.dtype.size == 8);
        if !(1..=FUSED_TERMS).contains(&selection.terms.len()) || !selection.terms.iter().all(is_fusable) {
            let (count, item) = (selection.positions.count(), Dtype::I64.size);
            let offsets = stream.scratch_location(count.saturating_mul(item))?;
            if selection.terms.is_empty() {
                stream.commands().fill(offsets.on_device(), 0, item)?;
            }
            for (number, term) in selection.terms.iter().enumerate() {
                let mut steps = numbered(&term.indices, item).pick([1, 0]);
                steps.starts[0] = offsets;
                let kernel = LoopKernel {
                    source: POSITIONS,
                    name: "resolve",
                    defines: "",
                    grain: Grain::Items(POSITIONS_PER_ITEM),
                };
                kernel.launch(stream, &steps, args![Arg::Struct(&term_words(term)), number, status])?;
            }
            let indices = Loop::new([offsets], [Axis { len: count, strides: [item as isize] }]);
            selection.terms = smallvec![Term {
                indices,
                dtype: Dtype::I64,
                mode: IndexMode::Trusted,
                axis: 0,
                size: 0,
                stride: 1,
            }];
        }
        Ok(Self { selection, status, sorted_positions: [0; 3] })
    }

    /// Sorts the positions by key, stably. The values must be evenly spaced.
    pub fn sort_by_key(&mut self, stream: &mut Stream) -> Result {
        let (count, item) = (self.selection.positions.count(), size_of::<u64>());
        let [position_bits, key_bits] =
            [count, self.selection.offset_count].map(|len| len.next_power_of_two().ilog2() as usize);
        let (entries, sorter) = (stream.scratch_location(count * item)?, Sorter::new(stream, count)?);
        self.visit(
            stream,
            "make_entries",
            0..count,
            (Table::None, 0),
            args![entries.on_device(), position_bits],
        )?;
        let sorted = sorter.sort(stream, entries, count, position_bits..position_bits + key_bits)?;

        let Selection { terms, positions, slice, lowest_offset, offset_step, .. } = &mut self.selection;
        let indices = Loop::new([sorted], [Axis { len: count, strides: [item as isize] }]);
        *terms = smallvec![Term {
            indices,
            dtype: Dtype::I64,
            mode: IndexMode::Trusted,
            axis: 0,
            size: 0,
            stride: *offset_step as isize,
        }];
        slice.starts[1] = slice.starts[1].offset(std::mem::take(lowest_offset));
        self.sorted_positions = [
            position_bits as i64,
            std::mem::take(&mut positions.axes[0].strides[0]) as i64,
            count as i64 - 1,
        ];
        Ok(())
    }

    /// Calls `launch` with the kernels' `SELECTION` arguments, and then `rest`.
    pub fn with_args(
        &self,
        first: usize,
        (table, entries): (Table, usize),
        rest: &[Arg],
        launch: impl FnOnce(&[Arg]) -> Result,
    ) -> Result {
        let Selection { terms, lowest_offset, offset_step, .. } = &self.selection;
        let [one, other] = [&terms[0], &terms[terms.len() - 1]];
        let odd = (offset_step >> offset_step.trailing_zeros()) as i64;
        // Each of Newton's steps doubles the right bits, from 3.
        let inverse =
            (0..5).fold(odd, |guess, _| guess.wrapping_mul(2_i64.wrapping_sub(odd.wrapping_mul(guess))));
        let keys = [
            *lowest_offset as i64,
            offset_step.trailing_zeros().into(),
            inverse,
            first as i64,
            table as i64,
            entries.max(2).ilog2().into(),
        ];
        let words =
            [&[terms.len() as i64], &term_words(one)[..], &term_words(other), &keys, &self.sorted_positions]
                .concat();
        let [one, other] =
            [0, 1].map(|k| terms.get(k).map_or(DevicePtr::NULL, |term| term.indices.starts[0].on_device()));
        launch(&[args![Arg::Struct(&words), one, other, self.status], rest].concat())
    }

    /// Launches a kernel of `positions.cl`.
    pub fn visit(
        &self,
        stream: &Stream,
        name: &'static str,
        positions: Range<usize>,
        table: (Table, usize),
        rest: &[Arg],
    ) -> Result {
        let kernel =
            stream.context.kernel(POSITIONS, &Form::without_loop(POSITIONS_PER_ITEM).defines(2), name)?;
        let groups = positions.len().div_ceil(POSITIONS_PER_ITEM * stream.context.group_size);
        self.with_args(positions.start, table, &[args![positions.len()], rest].concat(), |args| {
            stream.launch_quietly(&kernel, groups, args)
        })
    }

    pub fn positions_to_check(&self) -> usize {
        let can_fail = self.selection.terms.iter().any(|term| term.mode == IndexMode::Check);
        if can_fail { self.selection.positions.count() } else { 0 }
    }

    /// Between the values of sorted positions; 0 if they are not sorted.
    pub fn sorted_value_step(&self) -> usize {
        self.sorted_positions[1] as usize
    }

    pub fn validate(&self, stream: &Stream) -> Result {
        let count = self.positions_to_check();
        (0..count).step_by(MAX_STEPS).try_for_each(|first| {
            self.visit(
                stream,
                "claim",
                first..count.min(first + MAX_STEPS),
                (Table::None, 0),
                args![DevicePtr::NULL],
            )
        })
    }

    /// The least step between two slices; where there is only one, any alignment holds.
    pub fn slice_spacing(&self) -> usize {
        if self.selection.offset_count > 1 { self.selection.offset_step } else { 1 << 62 }
    }
}

fn term_words(Term { indices, dtype, mode, axis, size, stride }: &Term) -> [i64; 7] {
    let step = indices.axes.last().map_or(0, |axis| axis.strides[0]);
    [
        step as i64,
        dtype.size as i64,
        (dtype.kind == Kind::Signed).into(),
        *mode as i64,
        *axis as i64,
        *size as i64,
        *stride as i64,
    ]
}

/// With a second operand that counts the steps in C order, `weight` for each.
pub fn numbered(steps: &Loop<1>, weight: usize) -> Loop<2> {
    let mut both = steps.pick([0, 0]);
    both.starts[1] = counter();
    both.axes.iter_mut().rev().fold(weight, |stride, axis| {
        axis.strides[1] = stride as isize;
        stride * axis.len
    });
    both
}
