//! Gather and scatter. A scatter first checks every index, and finds each slice's last position
//! in a table: a direct one if the positions are dense among the slices, and a hashed one if not.
//! Where the table would dwarf the cache, it sorts the positions instead.

use super::launch::{Grain, LoopKernel, MAX_STEPS, TAILORED_FROM_ITEMS, for_each_piece, tensor_source};
use super::selection::{Prepared, Table, numbered};
use crate::backend::opencl::defines::defines;
use crate::backend::opencl::views::specialises;
use crate::backend::opencl::{PACK_BYTES, args};
use crate::backend::plan::{Axis, IndexMode, Loop, Selection};
use crate::error::Result;
use crate::runtime::{Arg, DevicePtr, Stream};
use std::cmp::Reverse;

const UNITS_PER_ITEM: usize = 4;
/// A compute unit checks this many indices in about the time of a launch: on a GPU, and on a CPU.
const CHECKS_PER_LAUNCH: [usize; 2] = [96 << 10, 16 << 10];
/// A direct table may have this many entries for each position.
const SPARSEST_DIRECT_TABLE: usize = 8;
/// A table this large leaves the cache, and then costs more than a sort, if slices are this small.
const CACHED_TABLE_ENTRIES: usize = 1 << 24;
const SORTED_SLICE_BYTES: usize = 64;

/// The units that move between the values and the indexed tensor.
struct Moves<'a> {
    prepared: &'a Prepared,
    /// Over the values, the slice and the position's number.
    steps: Loop<3>,
    unit: usize,
    /// Fewer than a unit's where one element is repeated along a run.
    value_bytes: usize,
}

impl<'a> Moves<'a> {
    fn of_all(prepared: &'a Prepared) -> Self {
        Self::of(prepared, &numbered(&prepared.selection.positions, 1))
    }

    /// `positions` steps the values and the position's number.
    fn of(prepared: &'a Prepared, positions: &Loop<2>) -> Self {
        let slice = &prepared.selection.slice;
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
        let indexed_spacing = |axis: &Axis<3>| {
            if axis.strides[2] == 0 { axis.spacing(1) } else { prepared.slice_spacing() - 1 }
        };
        steps.axes.sort_by_key(|axis| Reverse(axis.spacing(0).min(indexed_spacing(axis))));
        steps = steps.merged();

        let (item, value_step) = (prepared.selection.dtype.size, prepared.sorted_value_step());
        let unit_of_run =
            |steps: &Loop<3>, run| steps.alignment(1..2, run | prepared.slice_spacing() | PACK_BYTES);
        if steps.axes.last().is_some_and(|axis| axis.strides == [0, item as isize, 0])
            && steps.alignment(0..1, item | value_step) == item
        {
            let mut steps = steps.clone();
            let run = steps.pop().len * item;
            let unit = unit_of_run(&steps, run);
            if unit > item {
                steps.axes.push(Axis { len: run, strides: [0, 1, 0] }.tiled(unit));
                return Self { prepared, steps, unit, value_bytes: item };
            }
        }
        let run = steps.absorb_run(2, item);
        let unit = steps.alignment(0..1, unit_of_run(&steps, run) | value_step);
        steps.axes.push(Axis { len: run, strides: [1, 1, 0] }.tiled(unit));
        Self { prepared, steps, unit, value_bytes: unit }
    }

    fn launch(&self, stream: &Stream, name: &'static str, table: (Table, usize), rest: &[Arg]) -> Result {
        let source =
            tensor_source!("gather and scatter": "../ordering.cl", "indices.cl", "gather_scatter.cl");
        let defines = &defines!(UNIT_BYTES = self.unit);
        let kernel = LoopKernel { source, name, defines, grain: Grain::Items(UNITS_PER_ITEM) };
        let first = self.steps.starts[2].address;
        self.prepared.with_args(first, table, rest, |args| kernel.launch(stream, &self.steps, args))
    }

    /// Of indices that have been checked.
    fn scatter(&self, stream: &Stream, table: (Table, usize), entries: DevicePtr) -> Result {
        self.launch(stream, "scatter", table, args![entries, self.value_bytes, 0_usize])
    }

    /// Every position writes. If the indices are few, each group checks them all, which saves a launch.
    fn check_and_scatter(&self, stream: &Stream) -> Result {
        let (checks, units) = (self.prepared.positions_to_check(), self.steps.count());
        let per_item = if units < TAILORED_FROM_ITEMS { 1 } else { UNITS_PER_ITEM };
        let per_round = per_item * stream.context.group_size * stream.context.device.compute_units;
        let most_checks = CHECKS_PER_LAUNCH[usize::from(!specialises(&stream.context))];
        if checks.saturating_mul(units.div_ceil(per_round)) <= most_checks {
            return self.launch(
                stream,
                "scatter",
                (Table::None, 0),
                args![DevicePtr::NULL, self.value_bytes, checks],
            );
        }
        self.prepared.validate(stream)?;
        self.scatter(stream, (Table::None, 0), DevicePtr::NULL)
    }
}

pub fn get(stream: &mut Stream, selection: Selection) -> Result {
    let prepared = Prepared::new(stream, selection)?;
    Moves::of_all(&prepared).launch(stream, "gather", (Table::None, 0), &[])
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
        return Moves::of(&prepared, &positions).check_and_scatter(stream);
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
        return Moves::of_all(&prepared).scatter(stream, (Table::Sorted, 0), DevicePtr::NULL);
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
        Moves::of(&prepared, piece).scatter(stream, table, entries)
    })
}
