//! Counts and lists the true bytes of a dense, aligned mask.

use super::launch::{Form, tensor_source};
use crate::backend::opencl::defines::defines;
use crate::backend::opencl::{PACK_BYTES, args};
use crate::backend::plan::Loop;
use crate::error::Result;
use crate::runtime::{Arg, DevicePtr, Kernel, Location, Stream};
use std::sync::Arc;

/// Packs that each work-item takes.
const ROUNDS: usize = 4;

pub fn tile(stream: &Stream) -> usize {
    stream.context.group_size * PACK_BYTES * ROUNDS
}

fn kernel(stream: &Stream, name: &'static str, form: Form) -> Result<Arc<Kernel>> {
    let defines = defines!(form.defines(1); ROUNDS = ROUNDS).and("-DScanned=uint");
    stream.context.kernel(tensor_source!("mask": "scan.cl", "mask.cl"), &defines, name)
}

/// Writes how many true bytes precede each tile, and then their total.
pub fn count(stream: &Stream, mask: Location, len: usize, before_tiles: Location) -> Result {
    let (tiles, counts) = (len.div_ceil(tile(stream)), before_tiles.on_device());
    if tiles > 0 {
        stream.launch_quietly(
            &*kernel(stream, "count_true", Form::NONE)?,
            tiles,
            args![mask.on_device(), len, counts],
        )?;
    }
    if tiles == 1 { Ok(()) } else { running_totals(stream, counts, 1, tiles) }
}

/// Writes the counter of `values` at each true byte, up to `capacity` of them.
pub fn list(
    stream: &Stream,
    mask: Location,
    before_tiles: Location,
    values: &Loop<1>,
    out: Location,
    capacity: usize,
) -> Result {
    let form = Form::for_any(values);
    let words = form.words(values);
    let args =
        args![Arg::Struct(&words), mask.on_device(), before_tiles.on_device(), out.on_device(), capacity];
    stream.launch_quietly(&*kernel(stream, "list_true", form)?, values.count().div_ceil(tile(stream)), args)
}

/// Scans rows of `len` counts, each with room for its total.
pub fn running_totals(stream: &Stream, counts: DevicePtr, rows: usize, len: usize) -> Result {
    let (source, defines) = (
        tensor_source!("running totals": "scan.cl", "running_totals.cl"),
        Form::NONE.defines(1).and("-DScanned=ulong"),
    );
    stream.launch_quietly(
        &*stream.context.kernel(source, &defines, "running_totals")?,
        rows,
        args![counts, len],
    )
}
