//! Copies and fills of raw bytes, and the barrier.

use super::check::{self, Pointer};
use crate::backend::{native, opencl};
use crate::error::{Result, bail};
use crate::runtime::{Call, Context, Cost, Matrices, Rows, Target};
use std::sync::Arc;

pub fn barrier(call: &mut Call) -> Result {
    call.run(|_| Ok(()))
}

pub fn memset(call: &mut Call, dst: *mut u8, value: u8, bytes: usize) -> Result {
    let dst = check::array(call, "dst", dst, bytes)?;
    call.count(|| Cost { elements: 1.0, flops: 0.0, bytes: 1.0 }.times(bytes));
    call.run(|target| fill(target, dst, value))
}

/// Fills a dense, checked operand.
pub(super) fn fill(target: Target, dst: Rows, value: u8) -> Result {
    match target {
        _ if dst.bytes() == 0 => Ok(()),
        Target::Native(_) => {
            native::memory::fill(dst, value);
            Ok(())
        }
        Target::OpenCl(stream) => opencl::memory::fill(stream, dst, value),
    }
}

pub fn memcpy_2d(
    call: &mut Call,
    (dst, dst_pitch): (*mut u8, usize),
    (src, src_pitch): (*const u8, usize),
    width: usize,
    height: usize,
) -> Result {
    if height > 1 && dst_pitch < width {
        bail!(InvalidArgument, "dst_pitch is {dst_pitch}, must be at least the width, {width}");
    }
    let (dst, dst_owner) = on_any_device(call, "dst", dst, width, height, dst_pitch)?;
    let (src, src_owner) = on_any_device(call, "src", src, width, height, src_pitch)?;
    let [dst, src] = Rows::merged([dst, src]);
    call.count(|| Cost { elements: 1.0, flops: 0.0, bytes: 2.0 }.times(dst.bytes()));
    let own_context = call.context();
    let is_reachable = |owner: &Option<Arc<Context>>| {
        owner.as_ref().is_none_or(|owner| own_context.is_some_and(|own| Arc::ptr_eq(own, owner)))
    };
    call.run(|target| match target {
        _ if dst.bytes() == 0 => Ok(()),
        target if !is_reachable(&dst_owner) || !is_reachable(&src_owner) => {
            if let Target::OpenCl(stream) = target {
                stream.wait_for_earlier_calls()?;
            }
            opencl::memory::copy_elsewhere((dst, dst_owner.as_ref()), (src, src_owner.as_ref()))
        }
        target => copy(target, dst, src),
    })
}

/// Between checked operands that the queue's device or the host can reach.
pub(super) fn copy(target: Target, dst: Rows, src: Rows) -> Result {
    match target {
        Target::Native(_) => native::memory::copy(dst, src),
        Target::OpenCl(stream) => opencl::memory::copy(stream, dst, src),
    }
}

/// The rows, and the context of their buffer unless the host can reach them.
fn on_any_device<P: Pointer>(
    call: &mut Call,
    name: &str,
    first: P,
    width: usize,
    count: usize,
    pitch: usize,
) -> Result<(Rows, Option<Arc<Context>>)> {
    let span = check::span(name, width, count, pitch)?;
    let (start, allocation) =
        call.operand_on_any_device(name, first.get() as usize, 0..span, P::IS_OUTPUT)?;
    let owner =
        allocation.filter(|_| start.device().is_some()).and_then(|allocation| allocation.context.clone());
    let pitch = if count > 1 && span > 0 { pitch } else { width };
    Ok((Rows { start, width, count, pitch: pitch as isize }, owner))
}

/// Zeroes one result for each matrix.
pub fn clear<T: Copy>(target: Target, results: Option<Matrices<T>>) -> Result {
    let bytes = |results: Matrices<T>| Rows::contiguous(results.start, results.count * size_of::<T>());
    results.map_or(Ok(()), |results| fill(target, bytes(results), 0))
}
