//! Copies and fills that involve a device.

use super::tensor::copy::copy_on_device;
use crate::backend::native;
use crate::backend::native::memory::HostScratch;
use crate::backend::plan::{Axis, Loop};
use crate::error::Result;
use crate::runtime::{CHUNK_BYTES, Context, Location, Rows, Stream};
use std::sync::Arc;

pub fn fill(stream: &mut Stream, dst: Rows, value: u8) -> Result {
    match dst.start.device() {
        Some(pointer) => stream.commands().fill(pointer, value, dst.bytes()),
        None => stream.wait_for_earlier_calls().map(|()| native::memory::fill(dst, value)),
    }
}

/// Each side is host memory or this stream's device's.
pub fn copy(stream: &mut Stream, dst: Rows, src: Rows) -> Result {
    let tiles = (0..dst.tile_count(CHUNK_BYTES))
        .map(|index| (dst.tile(CHUNK_BYTES, index), src.tile(CHUNK_BYTES, index)));
    match (dst.start.device(), src.start.device()) {
        (None, None) => stream.wait_for_earlier_calls().and_then(|()| native::memory::copy(dst, src)),
        (Some(_), None) if dst.is_dense() && Stream::transfers_directly(src) => {
            stream.upload_directly(dst.start, src)
        }
        (Some(_), None) => tiles.into_iter().try_for_each(|(dst, src)| {
            stream.with_inputs([src], |stream, [src]| copy_disjoint(stream, dst, src))
        }),
        (None, Some(_)) if src.is_dense() && dst.is_dense_and_pinned() => stream.download(dst, src.start),
        (None, Some(_)) => tiles.into_iter().try_for_each(|(dst, src)| {
            if src.is_dense() {
                return stream.download(dst, src.start);
            }
            stream.with_output(dst, |stream, packed| copy_disjoint(stream, src.packed_at(packed), src))
        }),
        (Some(_), Some(_)) if !dst.may_overlap(src) => copy_disjoint(stream, dst, src),
        (Some(_), Some(_)) if dst.count > 1 => copy_through_scratch(stream, dst, src),
        (Some(_), Some(_)) => {
            // As memmove does: start from the end that the destination moves away from.
            let scratch = stream.scratch_location(dst.width.min(CHUNK_BYTES))?;
            let step = |(dst, src): (Rows, Rows)| copy_through(stream, dst, scratch, src);
            if dst.start.address < src.start.address {
                tiles.into_iter().try_for_each(step)
            } else {
                tiles.rev().try_for_each(step)
            }
        }
    }
}

fn copy_through_scratch(stream: &mut Stream, dst: Rows, src: Rows) -> Result {
    let scratch = stream.scratch_location(src.bytes())?;
    copy_through(stream, dst, scratch, src)
}

fn copy_through(stream: &Stream, dst: Rows, scratch: Location, src: Rows) -> Result {
    copy_disjoint(stream, src.packed_at(scratch), src)?;
    copy_disjoint(stream, dst, src.packed_at(scratch))
}

fn copy_disjoint(stream: &Stream, dst: Rows, src: Rows) -> Result {
    let rows = Axis { len: dst.count, strides: [dst.pitch, src.pitch] };
    copy_on_device(stream, Loop::new([dst.start, src.start], [rows]), dst.width)
}

/// A blocking copy on the devices that own the memory, for a queue that is on neither or only one.
pub fn copy_elsewhere(
    (dst, dst_owner): (Rows, Option<&Arc<Context>>),
    (src, src_owner): (Rows, Option<&Arc<Context>>),
) -> Result {
    match (dst_owner, src_owner) {
        (Some(to), Some(from)) if !Arc::ptr_eq(to, from) => {
            let mut scratch = HostScratch::default();
            let bounce = scratch.take(dst.bytes().min(CHUNK_BYTES))?;
            (0..dst.tile_count(CHUNK_BYTES)).try_for_each(|index| {
                let (dst, src) = (dst.tile(CHUNK_BYTES, index), src.tile(CHUNK_BYTES, index));
                Stream::run_apart(from, |stream| copy(stream, src.packed_at(bounce), src))?;
                Stream::run_apart(to, |stream| copy(stream, dst, src.packed_at(bounce)))
            })
        }
        (Some(owner), _) | (_, Some(owner)) => Stream::run_apart(owner, |stream| copy(stream, dst, src)),
        (None, None) => native::memory::copy(dst, src),
    }
}
