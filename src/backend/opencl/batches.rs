//! Brings host operands to the kernels, and their results back.

use crate::backend::opencl::memory;
use crate::error::{Error, Result};
use crate::runtime::memory::ALIGNMENT;
use crate::runtime::{Access, Batch, Matrices, Stream};
use std::marker::PhantomData;

/// Up to this size, there is too little to overlap.
const AT_ONCE_BYTES: usize = 2 << 20;

/// Runs `work` on consecutive parts of the batch with every operand on the device, and gives it the
/// number of each part's first matrix.
pub fn with_batches<const N: usize>(
    stream: &mut Stream,
    mut operands: [Option<Batch>; N],
    count: usize,
    work: impl FnMut(&mut Stream, usize, [Option<Batch>; N]) -> Result,
) -> Result {
    stream.scope(|stream| {
        // An input that the whole batch shares travels once.
        let is_shared = |batch: &&mut Batch| batch.is_on_host() && batch.count > 1 && batch.stride == 0;
        for batch in operands.iter_mut().flatten().filter(is_shared) {
            let lines = batch.lines.packed_at(stream.scratch_location(batch.lines.bytes())?);
            memory::copy(stream, lines, batch.lines)?;
            if !Stream::transfers_directly(batch.lines) {
                // Streaming expects the staging slots to be idle.
                stream.wait_now()?;
            }
            batch.lines = lines;
        }
        in_parts(stream, operands, count, work)
    })
}

pub fn read<T: Copy>(matrices: impl Into<Option<Matrices<T>>>) -> Option<Batch> {
    Some(Batch::new(matrices.into()?, Access::Read))
}

pub fn write<T: Copy>(matrices: impl Into<Option<Matrices<T>>>) -> Option<Batch> {
    Some(Batch::new(matrices.into()?, Access::Write))
}

pub fn update<T: Copy>(matrices: Matrices<T>) -> Option<Batch> {
    Some(Batch::new(matrices, Access::Update))
}

pub fn update_lower<T: Copy>(matrices: Matrices<T>) -> Option<Batch> {
    Some(Batch::new(matrices, Access::UpdateLower))
}

/// The typed view of an operand that `with_batches` has passed on.
pub fn staged<T>(batch: Batch) -> Matrices<T> {
    let Batch { lines, stride, count, is_row_major, .. } = batch;
    let (rows, columns) = batch.shape();
    let (ld, stride) = (lines.pitch as usize / size_of::<T>(), stride / size_of::<T>());
    Matrices { start: lines.start, rows, columns, is_row_major, ld, stride, count, element: PhantomData }
}

/// As `staged`, for an operand that is never absent.
pub fn given<T>(operand: Option<Batch>) -> Matrices<T> {
    staged(operand.expect("it was given"))
}

fn in_parts<const N: usize>(
    stream: &mut Stream,
    operands: [Option<Batch>; N],
    count: usize,
    mut work: impl FnMut(&mut Stream, usize, [Option<Batch>; N]) -> Result,
) -> Result {
    let is_plain = |batch: &Batch| batch.as_rows().is_some() && batch.access != Access::UpdateLower;
    if Stream::host_bytes_per_matrix(&operands).saturating_mul(count) <= AT_ONCE_BYTES
        && operands.iter().flatten().all(|batch| !batch.is_on_host() || is_plain(batch))
    {
        through_scratch(stream, operands, |stream, operands| work(stream, 0, operands))
    } else if Stream::can_stream(&operands) {
        stream.stream_batches(operands, count, work)
    } else {
        (0..count).try_for_each(|index| {
            let matrices = operands.map(|batch| Some(batch?.slice(index..index + 1)));
            through_scratch(stream, matrices, |stream, matrices| work(stream, index, matrices))
        })
    }
}

/// Each host operand is one matrix, or else a batch that one pitch describes and that may be
/// written whole.
fn through_scratch<const N: usize>(
    stream: &mut Stream,
    operands: [Option<Batch>; N],
    work: impl FnOnce(&mut Stream, [Option<Batch>; N]) -> Result,
) -> Result {
    stream.scope(|stream| {
        let (mut on_device, mut results) = (operands, Vec::new());
        let room = |batch: &Batch| batch.bytes().next_multiple_of(ALIGNMENT);
        let bytes = operands.iter().flatten().filter(|batch| batch.is_on_host()).map(room).sum();
        match stream.reserve_scratch(bytes) {
            // The operands may still fit one by one.
            Ok(()) | Err(Error::OutOfMemory(_)) => {}
            failure => return failure,
        }
        for batch in on_device.iter_mut().flatten().filter(|batch| batch.is_on_host()) {
            let own = batch.as_rows().expect("one pitch describes it");
            let copy = own.packed_at(stream.scratch_location(own.bytes())?);
            if batch.is_read() {
                memory::copy(stream, copy, own)?;
            }
            if batch.is_written() {
                stream.reserve_staging(own.bytes())?;
                results.push((*batch, own, copy));
            }
            *batch = batch.packed_at(copy.start);
        }
        work(stream, on_device)?;
        results.into_iter().try_for_each(|(batch, own, copy)| {
            if batch.access != Access::UpdateLower {
                return memory::copy(stream, own, copy);
            }
            (0..own.count).try_for_each(|line| {
                memory::copy(stream, batch.lower_part(own, line), batch.lower_part(copy, line))
            })
        })
    })
}
