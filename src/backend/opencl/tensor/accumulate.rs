//! index_add: sorts the positions by slice, stably, and adds each slice's values in that order.

use super::copy::copy_on_device;
use super::launch::{Grain, LoopKernel, MAX_STEPS, element_defines, pack_defines, tensor_source};
use super::selection::{Prepared, Table, numbered};
use super::sort::Sorter;
use crate::backend::opencl::defines::{Defines, defines};
use crate::backend::opencl::{PACK_BYTES, args};
use crate::backend::plan::{Axis, Loop, Selection, counter};
use crate::dtype::{Dtype, Kind};
use crate::error::Result;
use crate::runtime::{Arg, Stream};
use std::cmp::Reverse;

const FAN_BITS: u32 = 5;

pub fn add(stream: &mut Stream, mut selection: Selection) -> Result {
    if selection.positions.axes.len() > 1 {
        space_values_evenly(stream, &mut selection)?;
    }
    let prepared = Prepared::new(stream, selection)?;
    let Selection { positions, is_unique, lowest_offset, offset_step, offset_count, .. } =
        &prepared.selection;
    let (count, value_step) = (positions.count(), positions.axes.last().map_or(0, |axis| axis.strides[0]));
    let elements = Elements::new(&prepared, value_step);

    // An entry holds a key and a position, which limits the positions that are sorted together.
    let key_bits = offset_count.next_power_of_two().ilog2();
    let most = count.min(MAX_STEPS).min(1 << (63 - key_bits));
    let position_bits = most.next_power_of_two().ilog2() as usize;
    let blocks = |count: usize| {
        (1..).map(move |level| count.div_ceil(1 << (FAN_BITS * level))).take_while(|&blocks| blocks > 1)
    };
    let entries = stream.scratch_location(most * size_of::<u64>())?;
    let sorter = if *is_unique { None } else { Some(Sorter::new(stream, most)?) };
    let carries = if *is_unique {
        entries.on_device()
    } else {
        stream.scratch(blocks(most).sum::<usize>() * elements.count * elements.sum_bytes)?
    };
    if count > most {
        prepared.validate(stream)?;
    }

    let source = tensor_source!("accumulate": "element.cl", "accumulate.cl");
    let kernel = |name| LoopKernel { source, name, defines: &elements.defines, grain: Grain::Items(1) };
    (0..count).step_by(most).try_for_each(|first| {
        let len = most.min(count - first);
        prepared.visit(
            stream,
            "make_entries",
            first..first + len,
            (Table::None, 0),
            args![entries.on_device(), position_bits],
        )?;
        let key = position_bits..position_bits + key_bits as usize;
        let sorted = sorter.as_ref().map_or(Ok(entries), |sorter| sorter.sort(stream, entries, len, key))?;
        let words = [
            len as isize,
            position_bits as isize,
            value_step,
            elements.count as isize,
            *lowest_offset,
            *offset_step as isize,
        ]
        .map(|word| word as i64);
        let shared = args![Arg::Struct(&words), sorted.on_device(), carries];
        let mut level_start = 0;
        for (level, blocks) in (1_usize..).zip(blocks(len).filter(|_| !is_unique)) {
            let steps = elements.over(blocks, first as isize * value_step);
            kernel("sum_carries").launch(
                stream,
                &steps,
                &[&shared[..], args![level, level_start]].concat(),
            )?;
            level_start += blocks;
        }
        let steps = elements.over(len, first as isize * value_step);
        kernel("add_sums").launch(
            stream,
            &steps,
            &[&shared[..], args![usize::from(*is_unique), prepared.status]].concat(),
        )
    })
}

/// Copies the values so that one stride leads from each position to the next.
fn space_values_evenly(
    stream: &mut Stream,
    Selection { positions, slice, dtype, .. }: &mut Selection,
) -> Result {
    let slice_bytes = slice.packed_bytes(0, dtype.size);
    let packed = stream.scratch_location(positions.count() * slice_bytes)?;
    let mut steps = slice.pick([0, 0]).repacked(0, dtype.size, packed);
    steps.axes.retain(|axis| axis.strides[0] != 0);
    steps.axes.extend(numbered(positions, slice_bytes).pick([1, 0]).axes);
    *slice = slice.repacked(0, dtype.size, packed);
    *positions = Loop::new([packed], [Axis { len: positions.count(), strides: [slice_bytes as isize] }]);
    copy_on_device(stream, steps, dtype.size)
}

/// A slice, as the elements that the kernels add: reals, or packs of floats.
struct Elements {
    /// The indexed tensor, the values, an element's number and an entry's.
    slice: Loop<4>,
    count: usize,
    sum_bytes: usize,
    slice_spacing: usize,
    defines: Defines,
}

impl Elements {
    fn new(prepared: &Prepared, value_step: isize) -> Self {
        let Selection { slice, dtype, .. } = &prepared.selection;
        let mut slice = slice.pick([1, 0]).following(0);
        let run = slice.absorb_run(2, dtype.size);
        let alignment =
            slice.alignment(0..2, run | value_step as usize | prepared.slice_spacing() | PACK_BYTES);
        // Signed overflow is undefined, and unsigned sums have the same bits.
        let real = if dtype.is_integer() { Dtype { kind: Kind::Unsigned, ..*dtype } } else { dtype.real() };
        let (defines, element_bytes) = match real {
            Dtype::F32 | Dtype::F64 if alignment == PACK_BYTES => (pack_defines(real), PACK_BYTES),
            _ => (element_defines(real), real.size),
        };
        let defines = defines!(defines; FAN_BITS = FAN_BITS, IS_ALIGNED = alignment >= real.size);
        slice.axes.push(Axis { len: run, strides: [1, 1] }.tiled(element_bytes));
        let numbers = numbered(&slice.pick([0]), 1).axes;
        let axes =
            slice.axes.iter().zip(numbers).map(|(&Axis { len, strides: [indexed, value] }, number)| Axis {
                len,
                strides: [indexed, value, number.strides[1], 0],
            });
        Self {
            count: slice.count(),
            slice: Loop::new([slice.starts[0], slice.starts[1], counter(), counter()], axes),
            sum_bytes: if real == Dtype::F16 { Dtype::F32.size } else { element_bytes },
            slice_spacing: prepared.slice_spacing(),
            defines,
        }
    }

    /// Every element of this many entries, in the order of the indexed tensor's addresses.
    fn over(&self, entries: usize, value_offset: isize) -> Loop<4> {
        let mut steps = self.slice.clone();
        steps.starts[1] = steps.starts[1].offset(value_offset);
        steps.axes.insert(0, Axis { len: entries, strides: [0, 0, 0, 1] });
        steps.axes.sort_by_key(|axis| {
            Reverse(if axis.strides[3] == 0 { axis.spacing(0) } else { self.slice_spacing - 1 })
        });
        steps
    }
}
