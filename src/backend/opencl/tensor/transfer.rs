//! Brings a loop's operands to the device: those on the host in chunks, and misaligned ones whole.

use super::copy::copy_on_device;
use crate::backend::native::memory::HostScratch;
use crate::backend::native::tensor::copy::copy as copy_on_host;
use crate::backend::plan::{Loop, counter};
use crate::error::Result;
use crate::runtime::simd::Simd;
use crate::runtime::{CHUNK_BYTES, Location, Rows, Stream};
use std::array;

/// Leaves room to align each operand of a chunk.
const CHUNK_LIMIT: usize = CHUNK_BYTES - (4 << 10);

/// The item size of each operand; 0 for one that is no memory. Operand 0 is the output.
pub type Sizes<const N: usize> = [usize; N];

pub type Work<'a, const N: usize> = &'a mut dyn FnMut(&mut Stream, &Loop<N>) -> Result;

/// Runs elementwise `work` on pieces of the loop whose operands are all aligned device memory.
pub fn in_chunks<const N: usize>(
    stream: &mut Stream,
    steps: &Loop<N>,
    sizes: Sizes<N>,
    work: Work<N>,
) -> Result {
    match where_to_cut(steps, sizes) {
        Some((axis, pieces)) => {
            steps.split(axis, pieces).try_for_each(|piece| in_chunks(stream, &piece, sizes, work))
        }
        None => as_one_chunk(stream, steps, sizes, work),
    }
}

/// If the host operands exceed a chunk: the outermost axis of the largest, and into how many pieces.
pub fn where_to_cut<const N: usize>(steps: &Loop<N>, sizes: Sizes<N>) -> Option<(usize, usize)> {
    let bytes: [usize; N] =
        array::from_fn(
            |k| if steps.starts[k].device().is_none() { steps.packed_bytes(k, sizes[k]) } else { 0 },
        );
    let pieces = bytes.into_iter().fold(0, usize::saturating_add).div_ceil(CHUNK_LIMIT);
    let largest = (0..N).max_by_key(|&k| bytes[k]).filter(|_| pieces > 1)?;
    outermost_axis(steps, largest, |_| true).map(|axis| (axis, pieces))
}

/// Among the axes that `admits` by their output stride.
pub fn outermost_axis<const N: usize>(
    steps: &Loop<N>,
    operand: usize,
    admits: impl Fn(isize) -> bool,
) -> Option<usize> {
    let candidates =
        steps.axes.iter().enumerate().filter(|(_, axis)| axis.len > 1 && admits(axis.strides[0]));
    candidates.max_by_key(|(_, axis)| axis.strides[operand].unsigned_abs()).map(|(index, _)| index)
}

pub fn as_one_chunk<const N: usize>(
    stream: &mut Stream,
    steps: &Loop<N>,
    sizes: Sizes<N>,
    work: Work<N>,
) -> Result {
    let is_on_host = |k: usize| sizes[k] > 0 && steps.starts[k].device().is_none();
    let is_ready =
        |k: usize| sizes[k] == 0 || !is_on_host(k) && steps.alignment(k..k + 1, sizes[k]) == sizes[k];
    if (0..N).all(is_ready) {
        return work(stream, steps);
    }
    // A loop that copies an operand to its packed form at `start`.
    let packing = |k: usize, start: Location| {
        let mut both = steps.pick([k, k]).repacked(0, sizes[k], start);
        both.axes.retain(|axis| axis.strides[0] != 0);
        both.following(0)
    };
    let as_rows = |k: usize| {
        let mut both = packing(k, counter());
        let (width, axis) = (both.absorb_run(2, sizes[k]), both.pop());
        both.axes.is_empty().then_some(Rows {
            start: both.starts[1],
            width,
            count: axis.len,
            pitch: axis.strides[1],
        })
    };

    let simd = Simd::chosen()?;
    let mut host_scratch = None::<HostScratch>;
    let outcome = stream.scope(|stream| {
        let mut inputs = [Rows::contiguous(counter(), 0); N];
        for k in (1..N).filter(|&k| !is_ready(k)) {
            let bytes = steps.packed_bytes(k, sizes[k]);
            inputs[k] = if !is_on_host(k) {
                let aligned = stream.scratch_location(bytes)?;
                copy_on_device(stream, packing(k, aligned), sizes[k])?;
                Rows::contiguous(aligned, bytes)
            } else if let Some(rows) = as_rows(k) {
                rows
            } else {
                let packed = host_scratch.get_or_insert_default().take(bytes)?;
                stream.wait_for_earlier_calls()?;
                copy_on_host(simd, &mut packing(k, packed), sizes[k]);
                Rows::contiguous(packed, bytes)
            };
        }
        let bytes = steps.packed_bytes(0, sizes[0]);
        let output = if is_ready(0) { steps.starts[0] } else { stream.scratch_location(bytes)? };
        stream.with_inputs(inputs, |stream, inputs| {
            let start = |k: usize| if k == 0 { output } else { inputs[k].start };
            let staged = (0..N)
                .filter(|&k| !is_ready(k))
                .fold(steps.clone(), |staged, k| staged.repacked(k, sizes[k], start(k)));
            work(stream, &staged)
        })?;
        if is_ready(0) {
            Ok(())
        } else if !is_on_host(0) {
            copy_on_device(stream, packing(0, output).pick([1, 0]), sizes[0])
        } else if let Some(rows) = as_rows(0) {
            stream.download(rows, output)
        } else {
            let packed = host_scratch.get_or_insert_default().take(bytes)?;
            stream
                .download_now(Rows::contiguous(packed, bytes), output)
                .map(|()| copy_on_host(simd, &mut packing(0, packed).pick([1, 0]), sizes[0]))
        }
    });
    // An upload may still be reading the host's scratch.
    if host_scratch.is_some() { outcome.and(stream.wait_now()) } else { outcome }
}
