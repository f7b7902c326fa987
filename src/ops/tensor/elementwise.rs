//! Copies and maps.

use super::engine;
use super::view::{Description, Tensor, check_dtype, loop_over};
use crate::backend::plan::MapOp;
use crate::backend::{native, opencl};
use crate::dtype::{Dtype, Kind};
use crate::error::{Result, bail};
use crate::runtime::{Call, Cost, Target};

pub fn copy(call: &mut Call, given_dst: &Description, given_src: &Description) -> Result {
    let (to, from) = (given_dst.dtype, given_src.dtype);
    if to != from {
        if to.kind == Kind::Record || from.kind == Kind::Record {
            check_dtype("src", from, to)?;
        }
        call.require_doubles(to.is_double() || from.is_double())?;
    }
    let mut dst = Tensor::default();
    dst.read_output(call, given_dst)?;
    let mut src = Tensor::default();
    src.read_input(call, given_src)?;
    src.broadcast("src", "dst", &dst.shape)?;
    call.count(|| Cost {
        elements: dst.count() as f64,
        flops: 0.0,
        bytes: dst.distinct_bytes() + src.distinct_bytes(),
    });
    engine::run(call, |engine| {
        if dst.count() == 0 || dst.coincides_with(&src) && dst.dtype == src.dtype {
            return Ok(());
        }
        engine.protect(&mut src, &dst)?;
        engine.copy(&dst, &src)
    })
}

/// The inputs are as many as `op` takes, in its order.
pub fn map(call: &mut Call, op: MapOp, given_inputs: &[Description], given_dst: &Description) -> Result {
    let dtype = given_inputs[0].dtype;
    let is_defined = match op {
        _ if dtype.kind == Kind::Record => false,
        MapOp::Negate | MapOp::Subtract | MapOp::Fma => dtype.kind != Kind::Bool,
        MapOp::Divide | MapOp::Sqrt => dtype.is_inexact(),
        MapOp::Copysign => dtype.kind == Kind::Float,
        MapOp::Min | MapOp::Max | MapOp::Less | MapOp::LessEqual => dtype.kind != Kind::Complex,
        _ => true,
    };
    if !is_defined {
        let name = given_inputs[0].name;
        bail!(InvalidArgument, "{name} is {dtype}, for which this op is not defined");
    }
    check_dtype("dst", given_dst.dtype, op.result(dtype))?;
    call.require_doubles(dtype.is_double())?;
    let mut dst = Tensor::default();
    dst.read_output(call, given_dst)?;
    let mut room = [Tensor::default(), Tensor::default(), Tensor::default()];
    let inputs = &mut room[..given_inputs.len()];
    for (k, input) in given_inputs.iter().enumerate() {
        check_dtype(input.name, input.dtype, if op == MapOp::Where && k == 2 { Dtype::BOOL } else { dtype })?;
        inputs[k].read_input(call, input)?;
        inputs[k].broadcast(input.name, "dst", &dst.shape)?;
    }
    call.count(|| {
        let (multiplications, additions) = match op {
            MapOp::Where | MapOp::Negate | MapOp::Copysign => (0, 0),
            MapOp::Multiply | MapOp::Divide | MapOp::Sqrt => (1, 0),
            MapOp::Fma => (1, 1),
            _ => (0, 1),
        };
        let (elements, bytes) =
            (dst.count() as f64, inputs.iter().chain([&dst]).map(Tensor::distinct_bytes).sum());
        Cost { elements, flops: elements * dtype.flops(multiplications, additions), bytes }
    });

    engine::run(call, |engine| {
        if dst.count() == 0 {
            return Ok(());
        }
        inputs.iter_mut().try_for_each(|input| engine.protect(input, &dst))?;
        let input = |k| inputs.get(k).unwrap_or(&dst);
        let mut steps = loop_over([&dst, input(0), input(1), input(2)]);
        match engine.target() {
            Target::Native(simd) => native::tensor::map::map(simd, op, dtype, &mut steps),
            Target::OpenCl(stream) => opencl::tensor::map::map(stream, op, dtype, steps)?,
        }
        Ok(())
    })
}
