//! Elementwise arithmetic and conversion. Each has one loop, over packed items; a tile that is
//! strided, broadcast or misaligned passes through a buffer.

use super::element::{Bool, Element, Inexact, Ordered, with_type};
use super::tiles::for_each_tile;
use crate::backend::plan::{Loop, MapOp};
use crate::dtype::{Dtype, Kind};
use crate::runtime::simd::Simd;
use std::slice;

const BUFFER_BYTES: usize = 8 << 10;

/// The packed items of an output and up to three inputs.
#[derive(Clone, Copy)]
struct Arrays {
    simd: Simd,
    starts: [usize; 4],
    len: usize,
}

impl Arrays {
    #[inline(always)]
    fn ternary<T: Element, Third: Copy, Out>(self, op: impl Fn(T, T, Third) -> Out) {
        let [out, a, b, c] = self.starts;
        // SAFETY: `run` passes aligned arrays, and an output that is none of the inputs.
        let (out, a, b, c) = unsafe {
            let input = |start| slice::from_raw_parts(start as *const T, self.len);
            (
                slice::from_raw_parts_mut(out as *mut Out, self.len),
                input(a),
                input(b),
                slice::from_raw_parts(c as *const Third, self.len),
            )
        };
        self.simd.run_if(
            T::IS_TUNED,
            #[inline(always)]
            move || {
                for (((out, a), b), c) in out.iter_mut().zip(a).zip(b).zip(c) {
                    *out = op(*a, *b, *c);
                }
            },
        );
    }

    #[inline(always)]
    fn binary<T: Element, Out>(self, op: impl Fn(T, T) -> Out) {
        self.ternary(move |a, b, _: T| op(a, b));
    }

    #[inline(always)]
    fn unary<T: Element, Out>(self, op: impl Fn(T) -> Out) {
        self.ternary(move |a, _, _: T| op(a));
    }
}

pub fn convert(simd: Simd, steps: Loop<2>, to: Dtype, from: Dtype) {
    fn from_type<From: Element>(to: Dtype) -> fn(Arrays) {
        with_type!(any to, To => |arrays| arrays.unary(From::to::<To>))
    }
    run(
        simd,
        steps.pick([0, 1, 1, 1]),
        [to.size, from.size, 0, 0],
        with_type!(any from, From => from_type::<From>(to)),
    );
}

pub fn map(simd: Simd, op: MapOp, dtype: Dtype, steps: Loop<4>) {
    let kernel: fn(Arrays) = match op {
        MapOp::Negate => with_type!(any dtype, T => |arrays| arrays.unary(T::negated)),
        MapOp::Abs if dtype.kind == Kind::Complex => {
            with_type!([complex] dtype, T => |arrays| arrays.unary(T::norm))
        }
        MapOp::Abs => with_type!(ordered dtype, T => |arrays| arrays.unary(T::magnitude)),
        MapOp::Sqrt => with_type!(inexact dtype, T => |arrays| arrays.unary(T::root)),
        MapOp::Add => with_type!(any dtype, T => |arrays| arrays.binary(T::plus)),
        MapOp::Subtract => with_type!(any dtype, T => |arrays| arrays.binary(T::minus)),
        MapOp::Multiply => with_type!(any dtype, T => |arrays| arrays.binary(T::times)),
        MapOp::Divide => with_type!(inexact dtype, T => |arrays| arrays.binary(T::over)),
        MapOp::Min => with_type!(ordered dtype, T => |arrays| arrays.binary(T::extreme::<false>)),
        MapOp::Max => with_type!(ordered dtype, T => |arrays| arrays.binary(T::extreme::<true>)),
        MapOp::Copysign => with_type!([floats] dtype, T => |arrays| arrays.binary(T::copysign)),
        MapOp::Equal => with_type!(any dtype, T => |arrays| arrays.binary(|a: T, b| Bool::new(a.equals(b)))),
        MapOp::NotEqual => {
            with_type!(any dtype, T => |arrays| arrays.binary(|a: T, b| Bool::new(!a.equals(b))))
        }
        MapOp::Less => with_type!(ordered dtype, T => |arrays| arrays.binary(|a: T, b| Bool::new(a.less(b)))),
        MapOp::LessEqual => {
            with_type!(ordered dtype, T => |arrays| arrays.binary(|a: T, b| Bool::new(a.less(b) | a.equals(b))))
        }
        MapOp::Fma => with_type!(any dtype, T => |arrays| arrays.ternary(T::times_plus)),
        MapOp::Where => {
            with_type!(any dtype, T => |arrays| arrays.ternary(|a: T, b, pick: Bool| if pick.get() { a } else { b }))
        }
    };
    run(simd, steps, op.sizes(dtype), kernel);
}

struct Buffers {
    storage: Vec<[u64; BUFFER_BYTES / 8]>,
    /// The address and number of a repeated item that an input's buffer already holds.
    repeats: [(usize, usize); 4],
}

fn run(simd: Simd, steps: Loop<4>, sizes: [usize; 4], kernel: fn(Arrays)) {
    let widest = sizes.into_iter().fold(1, usize::max);
    let new_buffers = || Buffers { storage: Vec::with_capacity(4), repeats: [(0, 0); 4] };
    for_each_tile(
        steps.following(0),
        BUFFER_BYTES / widest,
        sizes.iter().sum(),
        new_buffers,
        |buffers, tile| {
            let storage = buffers.storage.as_mut_ptr() as usize;
            let buffer = |k: usize| tile.packed(storage + k * BUFFER_BYTES, sizes[k]);
            let mut starts = tile.starts;
            for k in 1..4 {
                if sizes[k] == 0 {
                    starts[k] = starts[1];
                } else if !tile.is_packed(k, sizes[k]) {
                    let (block, repeat) = (tile.block(k), (tile.starts[k], tile.count()));
                    if (block.row_stride, block.column_stride) != (0, 0)
                        || std::mem::replace(&mut buffers.repeats[k], repeat) != repeat
                    {
                        // SAFETY: the input is checked, and a tile fits a buffer.
                        unsafe { tile.copy(buffer(k), block, sizes[k]) };
                    }
                    starts[k] = buffer(k).start;
                }
            }
            let is_direct = tile.is_packed(0, sizes[0]) && !starts[1..].contains(&starts[0]);
            if !is_direct {
                starts[0] = buffer(0).start;
            }
            kernel(Arrays { simd, starts, len: tile.count() });
            if !is_direct {
                // SAFETY: the output is checked, and tiles are disjoint.
                unsafe { tile.copy(tile.block(0), buffer(0), sizes[0]) };
            }
        },
    );
}
