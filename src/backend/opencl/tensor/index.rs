//! Gather and scatter. A scatter first checks every index, and finds each slice's last position
//! in a table: a direct one if the positions are dense among the slices, and a hashed one if not.
//! Where the table would dwarf the cache, it sorts the positions instead.

use super::launch::{Form, Grain, LoopKernel, MAX_STEPS, for_each_piece, tensor_source};
use super::sort::Sorter;
use crate::backend::opencl::{PACK_BYTES, args};
use crate::backend::plan::{Axis, IndexMode, Loop, Selection, Term, counter};
use crate::dtype::{Dtype, Kind};
use crate::error::Result;
use crate::runtime::{Arg, DevicePtr, Source, Stream};
use smallvec::smallvec;
use std::cmp::Reverse;
use std::ops::Range;

const POSITIONS: &Source = tensor_source!("positions": "indices.cl", "positions.cl");
const POSITIONS_PER_ITEM: usize = 4;
const UNITS_PER_ITEM: usize = 4;
/// The index tensors that the moving kernels read themselves.
const FUSED_TERMS: usize = 2;
/// A direct table may have this many entries for each position.
const SPARSEST_DIRECT_TABLE: usize = 8;
/// A table this large leaves the cache, and then costs more than a sort, if slices are this small.
const CACHED_TABLE_ENTRIES: usize = 1 << 24;
const SORTED_SLICE_BYTES: usize = 64;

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
    fn sort_by_key(&mut self, stream: &mut Stream) -> Result {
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
    fn with_args(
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
            stream.launch(&kernel, groups, args)
        })
    }

    pub fn validate(&self, stream: &Stream) -> Result {
        let count = if self.selection.terms.iter().any(|term| term.mode == IndexMode::Check) {
            self.selection.positions.count()
        } else {
            0
        };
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

    /// `positions` steps the values and the position's number.
    fn move_slices(
        &self,
        stream: &Stream,
        name: &'static str,
        positions: &Loop<2>,
        table: (Table, usize),
        rest: &[Arg],
    ) -> Result {
        let slice = &self.selection.slice;
        let along_positions = positions
            .axes
            .iter()
            .map(|&Axis { len, strides: [value, number] }| Axis { len, strides: [value, 0, number] });
        let along_slice = slice
            .axes
            .iter()
            .map(|&Axis { len, strides: [value, indexed] }| Axis { len, strides: [value, indexed, 0] });
        let mut steps = Loop::new(
            [positions.starts[0], slice.starts[1], positions.starts[1]],
            along_positions.chain(along_slice),
        );
        // Innermost is the axis that is closest in either operand.
        let indexed_spacing =
            |axis: &Axis<3>| if axis.strides[2] == 0 { axis.spacing(1) } else { self.slice_spacing() - 1 };
        steps.axes.sort_by_key(|axis| Reverse(axis.spacing(0).min(indexed_spacing(axis))));
        steps = steps.merged();
        let [unit, value_bytes] = self.widen(&mut steps);

        let (source, defines) = (
            tensor_source!("gather and scatter": "indices.cl", "gather_scatter.cl"),
            &format!("-DUNIT_BYTES={unit}"),
        );
        let kernel = LoopKernel { source, name, defines, grain: Grain::Items(UNITS_PER_ITEM) };
        let rest = &[rest, &[value_bytes.into()][..usize::from(name == "scatter")]].concat();
        self.with_args(positions.starts[1].address, table, rest, |args| kernel.launch(stream, &steps, args))
    }

    /// Makes each step as wide as it can be. Returns its bytes in the indexed tensor, and in the values,
    /// which are fewer where one element is repeated along a run.
    fn widen(&self, steps: &mut Loop<3>) -> [usize; 2] {
        let (item, value_step) = (self.selection.dtype.size, self.sorted_positions[1] as usize);
        let unit_of_run =
            |steps: &Loop<3>, run| steps.alignment(1..2, run | self.slice_spacing() | PACK_BYTES);
        if steps.axes.last().is_some_and(|axis| axis.strides == [0, item as isize, 0])
            && steps.alignment(0..1, item | value_step) == item
        {
            let mut outer = steps.clone();
            let run = outer.pop().len * item;
            let unit = unit_of_run(&outer, run);
            if unit > item {
                outer.axes.push(Axis { len: run, strides: [0, 1, 0] }.tiled(unit));
                *steps = outer;
                return [unit, item];
            }
        }
        let run = steps.absorb_run(2, item);
        let unit = steps.alignment(0..1, unit_of_run(steps, run) | value_step);
        steps.axes.push(Axis { len: run, strides: [1, 1, 0] }.tiled(unit));
        [unit, unit]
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

pub fn get(stream: &mut Stream, selection: Selection) -> Result {
    let prepared = Prepared::new(stream, selection)?;
    prepared.move_slices(stream, "gather", &numbered(&prepared.selection.positions, 1), (Table::None, 0), &[])
}

pub fn set(stream: &mut Stream, selection: Selection) -> Result {
    // A mask never selects an element twice.
    let has_mask = selection.terms.iter().any(|term| {
        term.mode == IndexMode::Trusted && term.indices.axes.iter().all(|axis| axis.strides[0] != 0)
    });
    // Where every position has the same values, it does not matter which writes last.
    let has_one_value = selection.positions.axes.iter().all(|axis| axis.strides[0] == 0);
    let needs_no_winner = selection.is_unique || has_mask || has_one_value;
    let mut prepared = Prepared::new(stream, selection)?;
    let positions = numbered(&prepared.selection.positions, 1);
    if needs_no_winner || positions.count() == 1 {
        prepared.validate(stream)?;
        return prepared.move_slices(stream, "scatter", &positions, (Table::None, 0), args![DevicePtr::NULL]);
    }

    let (most, slices) = (positions.count().min(MAX_STEPS), prepared.selection.offset_count);
    let table = if slices <= SPARSEST_DIRECT_TABLE * most {
        (Table::Direct, slices)
    } else {
        (Table::Hashed, (3 * most).next_power_of_two())
    };
    let slice_bytes = prepared.selection.slice.count() * prepared.selection.dtype.size;
    let fits_entries =
        positions.count() <= MAX_STEPS && slices <= u32::MAX as usize && positions.axes.len() == 1;
    if fits_entries && table.1 >= CACHED_TABLE_ENTRIES && slice_bytes <= SORTED_SLICE_BYTES {
        prepared.sort_by_key(stream)?;
        let positions = numbered(&prepared.selection.positions, 1);
        return prepared.move_slices(
            stream,
            "scatter",
            &positions,
            (Table::Sorted, 0),
            args![DevicePtr::NULL],
        );
    }
    let entries = stream.scratch(table.1 * size_of::<u32>())?;
    if positions.count() > MAX_STEPS {
        prepared.validate(stream)?;
    }
    // In order, so that a later piece overwrites an earlier one.
    for_each_piece(&positions, MAX_STEPS, usize::MAX, &mut |piece| {
        let first = piece.starts[1].address;
        stream.commands().fill(entries, 0, table.1 * size_of::<u32>())?;
        prepared.visit(stream, "claim", first..first + piece.count(), table, args![entries])?;
        prepared.move_slices(stream, "scatter", piece, table, args![entries])
    })
}
