//! Launches kernels over loops, in the form that `kernels/tensor/loop.cl` reads.

use crate::backend::opencl::defines::{Defines, defines};
use crate::backend::plan::{Axis, Loop};
use crate::dtype::{Dtype, Kind};
use crate::error::Result;
use crate::runtime::{Arg, Source, Stream};

/// Within 32 bits, with room for the division's carry.
pub const MAX_STEPS: usize = 1 << 30;
/// Loops with more axes get a program of their own, which is slower to build and to run.
const USUAL_AXES: usize = 5;
/// From this many items, a loop is worth a program for its number of axes and its offsets' width.
pub const TAILORED_FROM_ITEMS: usize = 1 << 17;
/// A kernel's arguments may be limited to 1 KiB in all.
const MAX_LOOP_BYTES: usize = 600;

/// A program that starts with `loop.cl`.
macro_rules! tensor_source {
    ($name:literal: $($file:literal),*) => {
        &$crate::runtime::Source {
            name: concat!("tensor ", $name),
            files: &[
                $crate::backend::opencl::kernel_file!("tensor/loop.cl"),
                $($crate::backend::opencl::kernel_file!(concat!("tensor/", $file))),*
            ],
        }
    };
}
pub(super) use tensor_source;

#[derive(Clone, Copy)]
pub enum Grain {
    /// Each work-item takes up to this many steps.
    Items(usize),
    /// Each group takes one step, of about this many items.
    Group(usize),
}

pub struct LoopKernel<'a> {
    pub source: &'static Source,
    pub name: &'static str,
    pub defines: &'a str,
    pub grain: Grain,
}

impl LoopKernel<'_> {
    /// The arguments are the loop; each operand's start, as a pointer or a counter's value; and `rest`.
    pub fn launch<const N: usize>(&self, stream: &Stream, steps: &Loop<N>, rest: &[Arg]) -> Result {
        let most_axes = MAX_LOOP_BYTES / size_of::<u64>() / (N + 3);
        for_each_piece(steps, MAX_STEPS, most_axes, &mut |piece| {
            let mut form = Form::for_any(piece);
            form.room = form.room.min(most_axes);
            let items_per_step = if let Grain::Group(items) = self.grain { items } else { 1 };
            // A short loop lasts as long as one work-item does, so each takes one step.
            if piece.count().saturating_mul(items_per_step) >= TAILORED_FROM_ITEMS {
                if let (Grain::Items(items), USUAL_AXES) = (self.grain, form.room) {
                    form.items = items;
                }
                form.tailor(piece);
            }
            let per_group = match self.grain {
                Grain::Items(_) => form.items * stream.context.group_size,
                Grain::Group(_) => 1,
            };
            let kernel = stream.context.kernel(self.source, &form.defines(N).and(self.defines), self.name)?;
            let words = form.words(piece);
            let starts = piece.starts.map(|start| start.device().map_or(Arg::from(start.address), Arg::from));
            stream.launch(
                &kernel,
                piece.count().div_ceil(per_group),
                &[&[Arg::Struct(&words)], &starts[..], rest].concat(),
            )
        })
    }
}

/// Consecutive parts of a loop, each within the limits.
pub fn for_each_piece<const N: usize>(
    steps: &Loop<N>,
    most_steps: usize,
    most_axes: usize,
    visit: &mut dyn FnMut(&Loop<N>) -> Result,
) -> Result {
    let steps = steps.clone().merged();
    if steps.count() <= most_steps && steps.axes.len() <= most_axes {
        return visit(&steps);
    }
    let pieces =
        if steps.axes.len() > most_axes { steps.axes[0].len } else { steps.count().div_ceil(most_steps) };
    steps.split(0, pieces).try_for_each(|piece| for_each_piece(&piece, most_steps, most_axes, visit))
}

/// How a program takes its loop.
#[derive(Clone, Copy)]
pub struct Form {
    room: usize,
    items: usize,
    is_exact: bool,
    has_long_steps: bool,
    has_long_offsets: bool,
}

impl Form {
    /// For a kernel that takes no loop.
    pub const NONE: Self =
        Self { room: 1, items: 1, is_exact: true, has_long_steps: false, has_long_offsets: true };

    pub fn without_loop(items: usize) -> Self {
        Self { items, ..Self::NONE }
    }

    /// One that many loops share.
    pub fn for_any<const N: usize>(steps: &Loop<N>) -> Self {
        let room =
            if steps.axes.len() <= USUAL_AXES { USUAL_AXES } else { steps.axes.len().next_multiple_of(4) };
        Self { room, is_exact: false, has_long_steps: steps.count() > MAX_STEPS, ..Self::NONE }
    }

    /// One that short loops share, if this is such a loop.
    pub fn for_short<const N: usize>(steps: &Loop<N>) -> Option<Self> {
        let form = Self { has_long_offsets: has_long_offsets(steps), ..Self::for_any(steps) };
        (form.room == USUAL_AXES && !form.has_long_steps && !form.has_long_offsets).then_some(form)
    }

    fn tailor<const N: usize>(&mut self, steps: &Loop<N>) {
        (self.room, self.is_exact) = (steps.axes.len().max(1), true);
        self.has_long_offsets = has_long_offsets(steps);
    }

    pub fn defines(self, operands: usize) -> Defines {
        defines!(OPERANDS = operands, AXES = self.room, ITEMS = self.items, IS_EXACT = self.is_exact)
            .and(if self.has_long_steps { "-DStep=ulong" } else { "-DStep=uint" })
            .and(if self.has_long_offsets { "-DOffset=long" } else { "-DOffset=int" })
    }

    pub fn words<const N: usize>(self, steps: &Loop<N>) -> Vec<i64> {
        let mut words = Vec::with_capacity(2 + self.room * (N + 3));
        words.extend([steps.count() as i64, steps.axes.len() as i64]);
        for &Axis { len, strides } in steps.axes.iter().rev() {
            let (len, power) = (len.max(1), len.next_power_of_two());
            let magic =
                (((power - len) as u128) << if self.has_long_steps { 64 } else { 32 }) / len as u128 + 1;
            words.extend(
                [len as i64, magic as i64, power.ilog2().into()]
                    .into_iter()
                    .chain(strides.map(|stride| stride as i64)),
            );
        }
        words.resize(2 + self.room * (N + 3), 0);
        words
    }
}

pub fn has_long_offsets<const N: usize>(steps: &Loop<N>) -> bool {
    let reach = |axis: &Axis<N>, k: usize| axis.strides[k].unsigned_abs() * axis.len.saturating_sub(1);
    (0..N).any(|k| steps.axes.iter().map(|axis| reach(axis, k)).sum::<usize>() > i32::MAX as usize)
}

/// The defines that `element.cl` reads.
pub fn element_defines(dtype: Dtype) -> Defines {
    let value = if dtype == Dtype::F16 { Dtype::F32 } else { dtype };
    with_types(dtype, [dtype, value, value.real()].map(type_name))
}

/// As those, for packs of floats or doubles.
pub fn pack_defines(real: Dtype) -> Defines {
    with_types(real, [if real.is_double() { "double2" } else { "float4" }; 3]).and("-DIS_PACKED")
}

fn with_types(dtype: Dtype, [stored, value, part]: [&str; 3]) -> Defines {
    defines!(KIND = dtype.kind as u8, IS_HALF = dtype == Dtype::F16)
        .and(&["-DStored=", stored, " -DValue=", value, " -DPart=", part].concat())
}

/// A half is stored as its bits.
pub fn type_name(dtype: Dtype) -> &'static str {
    let width = dtype.size.ilog2() as usize;
    match dtype.kind {
        Kind::Signed => ["char", "short", "int", "long"][width],
        Kind::Float => ["ushort", "float", "double"][width - 1],
        Kind::Complex => ["float2", "double2"][width - 3],
        Kind::Bool | Kind::Unsigned | Kind::Record => ["uchar", "ushort", "uint", "ulong"][width],
    }
}
