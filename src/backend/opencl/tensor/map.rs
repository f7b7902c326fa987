//! Elementwise arithmetic and conversion.

use super::launch::{Grain, LoopKernel, TAILORED_FROM_ITEMS, element_defines, tensor_source};
use super::transfer::in_chunks;
use crate::backend::opencl::defines::defines;
use crate::backend::opencl::views::specialises;
use crate::backend::opencl::{PACK_BYTES, args};
use crate::backend::plan::{Axis, Loop, MapOp, counter};
use crate::dtype::{Dtype, Kind};
use crate::error::Result;
use crate::runtime::{DevicePtr, Location, Place, Stream};
use std::array;

const CONVERSIONS_PER_ITEM: usize = 4;
const MAX_LANES: usize = 4;
/// Below this the launch is all the cost, and packs are not worth another program.
const PACKED_FROM_ELEMENTS: usize = 16 << 10;

pub fn convert(stream: &mut Stream, steps: Loop<2>, to: Dtype, from: Dtype) -> Result {
    let defines = &defines!(element_defines(to); WITH_DOUBLES = to.is_double() || from.is_double());
    let source = tensor_source!("convert": "element.cl", "convert.cl");
    let kernel = LoopKernel { source, name: "convert", defines, grain: Grain::Items(CONVERSIONS_PER_ITEM) };
    in_chunks(stream, &steps.following(0), [to.size, from.size], &mut |stream, steps| {
        kernel.launch(stream, &steps.clone().following(0), args![from.kind as usize, from.size])
    })
}

/// Narrow loads need more in flight, as far as registers allow. Complex arithmetic is too long to unroll far.
fn steps_per_item(dtype: Dtype, lanes: usize, inputs: usize) -> usize {
    match lanes * dtype.size {
        bytes if bytes == PACK_BYTES || dtype.kind == Kind::Complex => 2,
        4.. if matches!(inputs, 1 | 2) => 6,
        4.. => 4,
        _ => 8,
    }
}

pub fn map(stream: &mut Stream, op: MapOp, dtype: Dtype, steps: Loop<4>) -> Result {
    let sizes = op.sizes(dtype);
    in_chunks(stream, &steps.following(0), sizes, &mut |stream, steps| {
        // An unused input follows the output.
        let mut outer = steps.pick([0, 1, 2, 3].map(|k| if sizes[k] == 0 { 0 } else { k })).following(0);
        let (count, inner) = (outer.count(), outer.pop());
        let widest = if dtype.kind == Kind::Complex { 1 } else { (PACK_BYTES / dtype.size).min(MAX_LANES) };
        let loads_packs = |k: usize| {
            let pack = widest * sizes[k];
            pack == 0
                || inner.strides[k] == 0 && k > 0
                || inner.strides[k] == sizes[k] as isize && outer.alignment(k..k + 1, pack) == pack
        };
        let in_packs = count >= PACKED_FROM_ELEMENTS && inner.len >= widest && (0..4).all(loads_packs);
        let lanes = if in_packs { widest } else { 1 };
        let repeats: usize = (1..4).map(|k| usize::from(inner.strides[k] == 0) << (k - 1)).sum();

        let counting =
            |Axis { len, strides: [dst, a, b, c] }, column| Axis { len, strides: [dst, a, b, c, column] };
        let unused = Location { address: 0, place: Place::Device(DevicePtr::NULL) };
        let [dst, a, b, c] = array::from_fn(|k| if sizes[k] == 0 { unused } else { outer.starts[k] });
        let axes = outer.axes.iter().map(|&axis| counting(axis, 0)).chain([counting(inner, 1).tiled(lanes)]);
        let is_tailored = count / lanes >= TAILORED_FROM_ITEMS && specialises(&stream.context);
        let inputs = if is_tailored { op.inputs() } else { 0 };
        let defines = &defines!(element_defines(dtype);
            INPUTS = inputs, LANES = lanes, PACK_BYTES = lanes * dtype.size);
        let grain = Grain::Items(steps_per_item(dtype, lanes, inputs));
        let source = tensor_source!("map": "../ordering.cl", "element.cl", "map.cl");
        LoopKernel { source, name: "map", defines, grain }.launch(
            stream,
            &Loop::new([dst, a, b, c, counter()], axes),
            args![inner.len, op as usize, repeats],
        )
    })
}
