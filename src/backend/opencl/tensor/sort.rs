//! A stable radix sort of 64-bit entries.

use super::launch::{Form, tensor_source};
use super::mask::running_totals;
use crate::backend::opencl::args;
use crate::backend::opencl::defines::defines;
use crate::error::Result;
use crate::runtime::{DevicePtr, Location, Stream};
use std::ops::Range;

const DIGIT_BITS: usize = 8;
/// A tile then just fits the local memory that OpenCL guarantees.
const ENTRIES_PER_ITEM: usize = 12;

/// A radix sort's scratch.
pub struct Sorter {
    spare: Location,
    counts: DevicePtr,
    tile: usize,
}

impl Sorter {
    pub fn new(stream: &mut Stream, most: usize) -> Result<Self> {
        let tile = ENTRIES_PER_ITEM * stream.context.group_size;
        let counts = stream.scratch(((most.div_ceil(tile) + 1) << DIGIT_BITS) * size_of::<u64>())?;
        Ok(Self { spare: stream.scratch_location(most * size_of::<u64>())?, counts, tile })
    }

    /// Sorts by some bits of each entry, and returns where the result lies.
    pub fn sort(
        &self,
        stream: &Stream,
        entries: Location,
        len: usize,
        bits: Range<usize>,
    ) -> Result<Location> {
        let defines = defines!(Form::NONE.defines(1); RUN = ENTRIES_PER_ITEM).and("-DScanned=ulong");
        let kernel =
            |name| stream.context.kernel(tensor_source!("sort": "scan.cl", "sort.cl"), &defines, name);
        let (count_digits, place_digits) = (kernel("count_digits")?, kernel("place_digits")?);
        let (mut from, mut to, tiles) = (entries, self.spare, len.div_ceil(self.tile));
        for shift in bits.step_by(DIGIT_BITS) {
            stream.launch_quietly(&count_digits, tiles, args![from.on_device(), len, shift, self.counts])?;
            running_totals(stream, self.counts, 1 << DIGIT_BITS, tiles)?;
            stream.launch_quietly(
                &place_digits,
                tiles,
                args![from.on_device(), len, shift, self.counts, to.on_device()],
            )?;
            (from, to) = (to, from);
        }
        Ok(from)
    }
}
