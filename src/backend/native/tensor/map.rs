//! Elementwise arithmetic and conversion. Each has one loop, over packed items; a tile that is
//! strided, broadcast or misaligned passes through a buffer.

use super::element::{Bool, Element, Inexact, Ordered, with_type};
use super::tiles::{Tile, for_each_tile};
use crate::backend::plan::{Axis, Loop, MapOp};
use crate::dtype::{Dtype, Kind};
use crate::runtime::simd::Simd;
use std::slice;

const BUFFER_BYTES: usize = 8 << 10;
/// Of a tile that needs no buffer.
const PACKED_TILE_BYTES: usize = 64 << 10;
/// Rows this long are worth a call of the loop each, which saves packing them.
const LONG_ROW_BYTES: usize = 256;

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
        self.each(T::IS_TUNED, op);
    }

    #[inline(always)]
    fn each<T: Copy, Third: Copy, Out>(self, is_tuned: bool, op: impl Fn(T, T, Third) -> Out) {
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
            is_tuned,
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

    /// The baseline level cannot compare integers of 64 bits.
    #[inline(always)]
    fn comparing<T: Element, Out>(self, op: impl Fn(T, T) -> Out) {
        self.each(T::IS_TUNED || !T::IS_INEXACT && size_of::<T>() == 8, move |a, b, _: T| op(a, b));
    }

    #[inline(always)]
    fn unary<T: Element, Out>(self, op: impl Fn(T) -> Out) {
        self.ternary(move |a, _, _: T| op(a));
    }
}

pub fn convert(simd: Simd, steps: &Loop<2>, to: Dtype, from: Dtype) {
    fn from_type<From: Element>(to: Dtype) -> fn(Arrays) {
        with_type!(any to, To => |arrays| arrays.unary(From::to::<To>))
    }
    run(
        simd,
        &mut steps.pick([0, 1, 1, 1]),
        [to.size, from.size, 0, 0],
        with_type!(any from, From => from_type::<From>(to)),
    );
}

pub fn map(simd: Simd, op: MapOp, dtype: Dtype, steps: &mut Loop<4>) {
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
        MapOp::Min => with_type!(ordered dtype, T => |arrays| arrays.comparing(T::extreme::<false>)),
        MapOp::Max => with_type!(ordered dtype, T => |arrays| arrays.comparing(T::extreme::<true>)),
        MapOp::Copysign => with_type!([floats] dtype, T => |arrays| arrays.binary(T::copysign)),
        MapOp::Equal => {
            with_type!(any dtype, T => |arrays| arrays.comparing(|a: T, b| Bool::new(a.equals(b))))
        }
        MapOp::NotEqual => {
            with_type!(any dtype, T => |arrays| arrays.comparing(|a: T, b| Bool::new(!a.equals(b))))
        }
        MapOp::Less => {
            with_type!(ordered dtype, T => |arrays| arrays.comparing(|a: T, b| Bool::new(a.less(b))))
        }
        MapOp::LessEqual => {
            with_type!(ordered dtype, T => |arrays| arrays.comparing(|a: T, b| Bool::new(a.less(b) | a.equals(b))))
        }
        MapOp::Fma => with_type!(any dtype, T => |arrays| arrays.ternary(T::times_plus)),
        MapOp::Where => {
            with_type!(any dtype, T => |arrays| arrays.ternary(|a: T, b, pick: Bool| if pick.get() { a } else { b }))
        }
    };
    run(simd, steps, op.sizes(dtype), kernel);
}

/// One for each operand.
#[derive(Default)]
struct Buffers {
    storage: Vec<[u64; BUFFER_BYTES / 8]>,
    /// The address and extents of what an input's buffer holds, which a broadcast asks for again.
    contents: [[usize; 3]; 4],
}

fn run(simd: Simd, steps: &mut Loop<4>, sizes: [usize; 4], kernel: fn(Arrays)) {
    let widest = sizes.into_iter().fold(1, usize::max);
    steps.follow(0);
    let is_packed = |k: usize| {
        let (size, start) = (sizes[k], steps.starts[k].address);
        matches!(*steps.axes, [axis] if axis.strides[k] == size as isize)
            && start & (size.min(align_of::<u64>()) - 1) == 0
            && (k == 0 || start != steps.starts[0].address)
    };
    let needs_buffers = (0..4).any(|k| sizes[k] > 0 && !is_packed(k));
    let max_items = if needs_buffers { BUFFER_BYTES } else { PACKED_TILE_BYTES } >> widest.ilog2();
    for_each_tile(steps, max_items, sizes.iter().sum(), Buffers::default, |buffers, tile| {
        // SAFETY: the operands are checked, tiles are disjoint, and each fits a buffer.
        unsafe { run_tile(simd, &tile, sizes, kernel, tile.columns.len * widest >= LONG_ROW_BYTES, buffers) }
    });
}

unsafe fn run_tile(
    simd: Simd,
    tile: &Tile<4>,
    sizes: [usize; 4],
    kernel: fn(Arrays),
    has_long_rows: bool,
    Buffers { storage, contents }: &mut Buffers,
) {
    let (mut starts, mut rows, mut is_one_array) = (tile.starts, tile.rows, true);
    let mut staged_output = None;
    for k in 0..4 {
        if sizes[k] == 0 {
            (starts[k], rows.strides[k]) = (starts[1], rows.strides[1]);
            continue;
        }
        let is_also_read = k == 0 && (1..4).any(|input| sizes[input] > 0 && starts[input] == starts[0]);
        if !is_also_read && tile.is_packed(k, sizes[k]) {
            continue;
        }
        if !is_also_read && has_long_rows && tile.has_packed_rows(k, sizes[k]) {
            is_one_array = false;
            continue;
        }
        storage.reserve_exact(4);
        let buffer = tile.packed(storage.as_mut_ptr() as usize + k * BUFFER_BYTES, sizes[k]);
        let wanted = [starts[k], rows.len, tile.columns.len];
        if k == 0 {
            staged_output = Some(buffer);
        } else if std::mem::replace(&mut contents[k], wanted) != wanted {
            // SAFETY: the caller's promise.
            unsafe { tile.copy(simd, buffer, tile.block(k), sizes[k]) };
        }
        (starts[k], rows.strides[k]) = (buffer.start, buffer.row_stride);
    }
    let (rows, len) = if is_one_array { (Axis::UNIT, tile.count()) } else { (rows, tile.columns.len) };
    (0..rows.len).for_each(|row| kernel(Arrays { simd, starts: rows.advance(starts, row), len }));
    if let Some(buffer) = staged_output {
        // SAFETY: the caller's promise.
        unsafe { tile.copy(simd, tile.block(0), buffer, sizes[0]) };
    }
}
