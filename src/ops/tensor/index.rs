//! NumPy's advanced indexing. The work is done where the indexed tensor lies, and the other
//! operands are brought there, so the cost follows the selection and never the indexed tensor.

use super::engine::{self, Engine};
use super::nonzero::Census;
use super::view::{Description, MAX_AXES, PerAxis, Shape, Tensor, check_dtype, check_size, loop_over, show};
use crate::backend::plan::{Axis, IndexMode, Loop, Selection, Term};
use crate::backend::{native, opencl};
use crate::dtype::{Dtype, Kind};
use crate::error::{Result, bail};
use crate::ops::check;
use crate::runtime::simd::Simd;
use crate::runtime::{Call, Cost, Target};
use num_integer::Integer;
use smallvec::SmallVec;
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct IndexOptions {
    pub mode: IndexMode,
    pub is_unique: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Update {
    Set,
    Add,
}

/// `indexed[entries]`, checked but for the shapes that depend on masks.
struct Expression<'a> {
    indexed: &'a Tensor,
    entries: SmallVec<[Entry; 2]>,
    whole_axes: PerAxis<usize>,
    /// What the entries broadcast to, and the selection's shape. With masks, once they are counted.
    positions_shape: Shape,
    shape: Shape,
    /// How many of the whole axes precede the positions' axes in the selection.
    leading_axes: usize,
}

/// An integer tensor for one axis, or a mask for several.
#[derive(Default)]
struct Entry {
    tensor: Tensor,
    axes: Range<usize>,
    /// A mask's, and its total.
    census: Option<(Census, usize)>,
}

impl Entry {
    fn is_mask(&self) -> bool {
        self.tensor.dtype == Dtype::BOOL
    }

    fn shape(&self) -> &[usize] {
        self.census.as_ref().map_or(&self.tensor.shape, |(_, count)| std::slice::from_ref(count))
    }
}

impl<'a> Expression<'a> {
    /// With no entries yet.
    #[inline(always)]
    fn of(indexed: &'a Tensor) -> Self {
        let (entries, whole_axes, positions_shape, shape) = Default::default();
        Self { indexed, entries, whole_axes, positions_shape, shape, leading_axes: 0 }
    }

    fn read_entries(&mut self, call: &mut Call, name: &str, indices: &[Option<Description>]) -> Result {
        let Self { indexed, entries, whole_axes, .. } = self;
        let (ndim, mut next) = (indexed.shape.len(), 0);
        let (mut leading_axes, mut is_separated) = (None, false);
        for index in indices {
            let is_mask = index.as_ref().is_some_and(|index| index.dtype == Dtype::BOOL);
            let axes = next..next + index.as_ref().filter(|_| is_mask).map_or(1, |mask| mask.shape.len());
            if axes.end > ndim {
                bail!(InvalidArgument, "indices covers more than the {ndim} axes of {name}");
            }
            next = axes.end;
            let Some(index) = index else {
                whole_axes.push(axes.start);
                continue;
            };
            let (own_name, covered) = (index.name, &indexed.shape[axes.clone()]);
            entries.push(Entry { axes, ..Entry::default() });
            let tensor = &mut entries.last_mut().expect("one was pushed").tensor;
            tensor.read_input(call, index)?;
            if is_mask && *tensor.shape != *covered {
                bail!(
                    InvalidArgument,
                    "{own_name} is a mask of the shape {}, but its axes of {name} have {}",
                    show(&tensor.shape),
                    show(covered)
                );
            } else if !is_mask && !tensor.dtype.is_integer() {
                bail!(InvalidArgument, "{own_name} is {}, must be an integer or QLIN_BOOL", tensor.dtype);
            }
            is_separated |= *leading_axes.get_or_insert(whole_axes.len()) != whole_axes.len();
        }
        (next..ndim).for_each(|axis| whole_axes.push(axis));
        self.leading_axes = leading_axes.filter(|_| !is_separated).unwrap_or(0);
        if self.has_masks() { Ok(()) } else { self.find_shapes() }
    }

    fn has_masks(&self) -> bool {
        self.entries.iter().any(Entry::is_mask)
    }

    /// On the given side, or else where each lies.
    fn count_masks(&mut self, engine: &mut Engine, on_device: Option<bool>) -> Result {
        if !self.has_masks() {
            return Ok(());
        }
        for entry in self.entries.iter_mut().filter(|entry| entry.is_mask()) {
            let census =
                Census::take(engine, &entry.tensor, on_device.unwrap_or(entry.tensor.is_on_device()))?;
            let count = census.count(engine)?;
            entry.census = Some((census, count));
        }
        self.find_shapes()
    }

    fn find_shapes(&mut self) -> Result {
        let ndim = self.entries.iter().map(|entry| entry.shape().len()).max().unwrap_or(0);
        (0..ndim).for_each(|_| self.positions_shape.push(1));
        let joint = &mut *self.positions_shape;
        for entry in &self.entries {
            for (joint_len, &len) in
                joint.iter_mut().rev().zip(entry.shape().iter().rev()).filter(|(_, len)| **len != 1)
            {
                if *joint_len != 1 && *joint_len != len {
                    let shapes: Vec<_> = self.entries.iter().map(|entry| show(entry.shape())).collect();
                    bail!(
                        InvalidArgument,
                        "indices has the shapes {}, which do not broadcast together",
                        shapes.join(" and ")
                    );
                }
                *joint_len = len;
            }
        }
        let (indexed, (leading, trailing)) = (self.indexed, self.whole_axes.split_at(self.leading_axes));
        leading.iter().for_each(|&axis| self.shape.push(indexed.shape[axis]));
        joint.iter().for_each(|&len| self.shape.push(len));
        trailing.iter().for_each(|&axis| self.shape.push(indexed.shape[axis]));
        if self.shape.len() > MAX_AXES {
            bail!(InvalidArgument, "indices selects {} axes, more than {MAX_AXES}", self.shape.len());
        }
        check_size("the selection", &self.shape, indexed.dtype)
    }

    /// Fills a new selection. `values` has its shape and is on the given side. `written` is kept clear of
    /// the indices.
    fn plan(
        &mut self,
        engine: &mut Engine,
        on_device: bool,
        [values, written]: [&Tensor; 2],
        mode: IndexMode,
        selection: &mut Selection,
    ) -> Result {
        let (indexed, positions_shape) = (self.indexed, &*self.positions_shape);
        // The indices of an empty selection are checked too.
        check::visits("the selection", values.count().max(positions_shape.iter().product()))?;
        let (mut offset_step, mut offset_span) = (0, 0);
        for Entry { tensor, axes, census } in &mut self.entries {
            let (sizes, strides) = (&indexed.shape[axes.clone()], &indexed.strides[axes.clone()]);
            let mut offsets;
            let (indices, mode, size, stride) = if let Some((census, count)) = census {
                offsets = engine.temporary(on_device, Dtype::I64, &[*count])?;
                census.list(engine, sizes, strides, &offsets)?;
                (&mut offsets, IndexMode::Trusted, 0, 1)
            } else {
                if on_device && loop_over([tensor]).alignment(0..1, tensor.dtype.size) < tensor.dtype.size {
                    engine.replace_by_copy(tensor, on_device)?;
                }
                engine.fetch(tensor, on_device, Some(written))?;
                (tensor, mode, sizes[0], strides[0])
            };
            indices.broadcast("an index", "the others", positions_shape)?;
            let (steps, dtype) = (Loop::new([indices.start], []), indices.dtype);
            selection.terms.push(Term { indices: steps, dtype, mode, axis: axes.start, size, stride });
            let steps = &mut selection.terms.last_mut().expect("one was pushed").indices;
            indices.axes().for_each(|(len, stride)| steps.push(Axis { len, strides: [stride] }));

            for (&size, &stride) in sizes.iter().zip(strides) {
                let reach = stride * size.saturating_sub(1) as isize;
                selection.lowest_offset += reach.min(0);
                (offset_step, offset_span) =
                    (stride.unsigned_abs().gcd(&offset_step), offset_span + reach.unsigned_abs());
            }
        }
        selection.offset_step = offset_step.max(1);
        selection.offset_count = offset_span / selection.offset_step + 1;

        let position_axes = self.leading_axes..self.leading_axes + positions_shape.len();
        let mut whole_axes = self.whole_axes.iter();
        for (axis, (len, stride)) in values.axes().enumerate() {
            if position_axes.contains(&axis) {
                selection.positions.push(Axis { len, strides: [stride] });
            } else if let Some(&whole) = whole_axes.next().filter(|_| len != 1) {
                // Not joined, since a back end may put the positions between two of these.
                selection.slice.axes.push(Axis { len, strides: [stride, indexed.strides[whole]] });
            }
        }
        Ok(())
    }

    /// With each selected element moved `passes` times. The masks have been counted.
    fn cost(&self, passes: usize, additions: usize) -> Cost {
        let (dtype, selected) = (self.indexed.dtype, self.shape.iter().product());
        let each = Cost {
            elements: 1.0,
            flops: dtype.flops(0, additions),
            bytes: passes as f64 * dtype.size as f64,
        };
        each.times(selected).plus_bytes(self.entries.iter().map(|entry| entry.tensor.distinct_bytes()).sum())
    }

    /// Whether nothing can be moved. The indices are then still checked, as NumPy does.
    fn is_settled_without_moving(&self, engine: &mut Engine, selection: &Selection) -> Result<bool> {
        if selection.positions.count() == 0 {
            return Ok(true);
        }
        if self.indexed.count() > 0 {
            return Ok(false);
        }
        // An empty tensor lies on no device, so its indices were brought to the host.
        engine.target_for(false)?;
        engine.report(native::tensor::index::validate(Simd::chosen()?, selection)).map(|()| true)
    }
}

pub fn index_shape(
    call: &mut Call,
    given_src: &Description,
    indices: &[Option<Description>],
) -> Result<Shape> {
    let mut src = Tensor::default();
    src.read_layout(given_src)?;
    let mut expression = Expression::of(&src);
    expression.read_entries(call, "src", indices)?;
    call.always_blocks();
    engine::run(call, |engine| expression.count_masks(engine, None))?;
    Ok(expression.shape)
}

pub fn index_get(
    call: &mut Call,
    given_src: &Description,
    indices: &[Option<Description>],
    given_dst: &Description,
    options: IndexOptions,
) -> Result {
    check_dtype("dst", given_dst.dtype, given_src.dtype)?;
    let mut src = Tensor::default();
    src.read_input(call, given_src)?;
    let mut dst = Tensor::default();
    dst.read_output(call, given_dst)?;
    let mut expression = Expression::of(&src);
    expression.read_entries(call, "src", indices)?;
    let check_shape = |shape: &[usize]| {
        let wanted = &*dst.shape;
        if !shape.iter().eq(wanted) {
            bail!(
                InvalidArgument,
                "dst has the shape {}, but the selection has {}",
                show(wanted),
                show(shape)
            );
        }
        Ok(())
    };
    if !expression.has_masks() {
        check_shape(&expression.shape)?;
    }
    engine::run(call, |engine| {
        let on_device = src.is_on_device();
        expression.count_masks(engine, Some(on_device))?;
        check_shape(&expression.shape)?;
        let is_direct = dst.is_on_device() == on_device && !dst.may_overlap(&src);
        let values = if is_direct { &dst } else { &engine.temporary(on_device, dst.dtype, &dst.shape)? };
        let mut selection = Selection::new(src.dtype, values.start, src.start, options.is_unique);
        expression.plan(engine, on_device, [values, values], options.mode, &mut selection)?;
        if expression.is_settled_without_moving(engine, &selection)? {
            return Ok(());
        }
        let mut outcome = match engine.target_for(on_device)? {
            Target::Native(simd) => native::tensor::index::get(simd, &selection),
            Target::OpenCl(stream) => opencl::tensor::index::get(stream, selection),
        };
        if outcome.is_ok() && !is_direct {
            outcome = engine.copy(&dst, values);
        }
        engine.report(outcome)
    })?;
    call.count(|| expression.cost(2, 0));
    Ok(())
}

pub fn index_update(
    call: &mut Call,
    update: Update,
    given_dst: &Description,
    indices: &[Option<Description>],
    given_values: &Description,
    options: IndexOptions,
) -> Result {
    let dtype = given_dst.dtype;
    check_dtype("values", given_values.dtype, dtype)?;
    if update == Update::Add && dtype.kind == Kind::Record {
        bail!(InvalidArgument, "dst is {dtype}, which cannot be added");
    }
    call.require_doubles(update == Update::Add && dtype.is_double())?;
    let mut dst = Tensor::default();
    dst.read_output(call, given_dst)?;
    let mut values = Tensor::default();
    values.read_input(call, given_values)?;
    let mut expression = Expression::of(&dst);
    expression.read_entries(call, "dst", indices)?;
    if !expression.has_masks() {
        values.broadcast("values", "the selection", &expression.shape)?;
    }
    engine::run(call, |engine| {
        let on_device = dst.is_on_device();
        expression.count_masks(engine, Some(on_device))?;
        values.broadcast("values", "the selection", &expression.shape)?;
        engine.fetch(&mut values, on_device, Some(&dst))?;
        let mut selection = Selection::new(dtype, values.start, dst.start, options.is_unique);
        expression.plan(engine, on_device, [&values, &dst], options.mode, &mut selection)?;
        if expression.is_settled_without_moving(engine, &selection)? {
            return Ok(());
        }
        let outcome = match (engine.target_for(on_device)?, update) {
            (Target::Native(simd), Update::Set) => native::tensor::index::set(simd, &selection),
            (Target::Native(simd), Update::Add) => native::tensor::index::add(simd, &selection),
            (Target::OpenCl(stream), Update::Set) => opencl::tensor::index::set(stream, selection),
            (Target::OpenCl(stream), Update::Add) => opencl::tensor::accumulate::add(stream, selection),
        };
        engine.report(outcome)
    })?;
    call.count(|| if update == Update::Add { expression.cost(3, 1) } else { expression.cost(2, 0) });
    Ok(())
}
