//! Elementwise arithmetic and conversion.

use super::launch::{Grain, LoopKernel, element_defines, tensor_source};
use super::transfer::in_chunks;
use crate::backend::opencl::{PACK_BYTES, args};
use crate::backend::plan::{Axis, Loop, MapOp};
use crate::dtype::{Dtype, Kind};
use crate::error::Result;
use crate::runtime::Stream;

const ELEMENTS_PER_ITEM: usize = 4;
const PACKS_PER_ITEM: usize = 2;
const MAX_LANES: usize = 4;
/// Below this the launch is all the cost, and packs are not worth another program.
const PACKED_FROM_ELEMENTS: usize = 16 << 10;

pub fn convert(stream: &mut Stream, steps: Loop<2>, to: Dtype, from: Dtype) -> Result {
    let defines =
        &format!("{} -DWITH_DOUBLES={}", element_defines(to), u8::from(to.is_double() || from.is_double()));
    let source = tensor_source!("convert": "element.cl", "convert.cl");
    let kernel = LoopKernel { source, name: "convert", defines, grain: Grain::Items(ELEMENTS_PER_ITEM) };
    in_chunks(stream, &steps.following(0), [to.size, from.size], &mut |stream, steps| {
        kernel.launch(stream, &steps.clone().following(0), args![from.kind as usize, from.size])
    })
}

pub fn map(stream: &mut Stream, op: MapOp, dtype: Dtype, steps: Loop<4>) -> Result {
    let sizes = op.sizes(dtype);
    let launch = |stream: &Stream, steps: &Loop<4>, lanes: usize, repeats: usize| {
        let defines =
            &format!("{} -DLANES={lanes} -DPACK_BYTES={}", element_defines(dtype), lanes * dtype.size);
        let grain = Grain::Items(if lanes > 1 || dtype.kind == Kind::Complex {
            PACKS_PER_ITEM
        } else {
            ELEMENTS_PER_ITEM
        });
        let source = tensor_source!("map": "element.cl", "map.cl");
        LoopKernel { source, name: "map", defines, grain }.launch(stream, steps, args![op as usize, repeats])
    };
    in_chunks(stream, &steps.following(0), sizes, &mut |stream, steps| {
        // An unused input follows the output.
        let steps = steps.pick([0, 1, 2, 3].map(|k| if sizes[k] == 0 { 0 } else { k })).following(0);
        let mut outer = steps.clone();
        let inner = outer.pop();
        let lanes = if dtype.kind == Kind::Complex { 1 } else { (PACK_BYTES / dtype.size).min(MAX_LANES) };
        let loads_packs = |k: usize| {
            let pack = lanes * sizes[k];
            pack == 0
                || inner.strides[k] == 0 && k > 0
                || inner.strides[k] == sizes[k] as isize && outer.alignment(k..k + 1, pack) == pack
        };
        if lanes == 1 || steps.count() < PACKED_FROM_ELEMENTS || inner.len < lanes || !(0..4).all(loads_packs)
        {
            return launch(stream, &steps, 1, 0);
        }
        let whole = inner.len / lanes * lanes;
        let repeats = (1..4).map(|k| usize::from(inner.strides[k] == 0) << (k - 1)).sum();
        outer.axes.push(Axis { len: whole, ..inner }.tiled(lanes));
        launch(stream, &outer, lanes, repeats)?;
        if whole < inner.len {
            launch(stream, &steps.sliced(steps.axes.len() - 1, whole..inner.len), 1, 0)
        } else {
            Ok(())
        }
    })
}
