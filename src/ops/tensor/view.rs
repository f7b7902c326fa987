//! A tensor as the caller describes it, and as a checked view.

use crate::backend::plan::{Axis, Loop};
use crate::dtype::Dtype;
use crate::error::{Result, bail};
use crate::runtime::{Call, Location};
use smallvec::SmallVec;
use std::array;
use std::ops::Range;

pub const MAX_AXES: usize = 32;

const USUAL_AXES: usize = 4;

pub type PerAxis<T> = SmallVec<[T; USUAL_AXES]>;
pub type Shape = PerAxis<usize>;
pub type Strides = PerAxis<isize>;

/// Several times as fast as `collect` or `clone`, which would be most of a small call.
#[inline(always)]
pub fn per_axis<T: Default>(ndim: usize, mut item: impl FnMut(usize) -> T) -> PerAxis<T> {
    if ndim > USUAL_AXES {
        return (0..ndim).map(item).collect();
    }
    let mut items: [T; USUAL_AXES] = Default::default();
    for (k, own) in items[..ndim].iter_mut().enumerate() {
        *own = item(k);
    }
    PerAxis::from_buf_and_len(items, ndim)
}

/// Unchecked, but for the number of axes.
pub struct Description<'a> {
    pub name: &'static str,
    pub data: usize,
    pub dtype: Dtype,
    pub shape: &'a [i64],
    /// `None` for C order.
    pub strides: Option<&'a [i64]>,
}

#[derive(Clone)]
pub struct Tensor {
    pub start: Location,
    pub dtype: Dtype,
    pub shape: Shape,
    /// 0 along an axis of length 1, and throughout an empty tensor.
    pub strides: Strides,
}

/// A tensor is read in place, over this: moving one takes as long as checking it.
impl Default for Tensor {
    #[inline(always)]
    fn default() -> Self {
        let start = Location::pageable(std::ptr::null::<u8>());
        Self { start, dtype: Dtype::BOOL, shape: Shape::new(), strides: Strides::new() }
    }
}

/// These fill a default tensor.
impl Tensor {
    /// Checks all but the memory, and gives the extent.
    #[inline(always)]
    pub fn read_layout(&mut self, description: &Description) -> Result<Range<isize>> {
        let &Description { name, data, dtype, shape, strides } = description;
        (self.start.address, self.dtype) = (data, dtype);
        let (mut is_empty, mut below, mut above) = (false, 0_usize, dtype.size);
        for (k, &len) in shape.iter().enumerate() {
            let Ok(len) = usize::try_from(len) else {
                bail!(InvalidArgument, "{name} has the shape {}, with a negative extent", show(shape));
            };
            let stride = strides.filter(|_| len > 1).map_or(0, |strides| strides[k] as isize);
            let reach = stride.unsigned_abs().saturating_mul(len.saturating_sub(1));
            if stride < 0 {
                below = below.saturating_add(reach)
            } else {
                above = above.saturating_add(reach)
            }
            is_empty |= len == 0;
            self.shape.push(len);
            self.strides.push(stride);
        }
        check_size(name, &self.shape, dtype)?;
        if is_empty {
            self.strides.fill(0);
            return Ok(0..0);
        }
        if strides.is_none() {
            above = lay_out_densely(dtype, &self.shape, &mut self.strides);
        }
        if below.saturating_add(above) > isize::MAX as usize {
            bail!(InvalidArgument, "the strides of {name} overflow");
        }
        Ok(-(below as isize)..above as isize)
    }

    pub fn read_input(&mut self, call: &mut Call, description: &Description) -> Result {
        let extent = self.read_layout(description)?;
        self.start = call.operand(description.name, description.data, extent, false)?;
        Ok(())
    }

    pub fn read_output(&mut self, call: &mut Call, description: &Description) -> Result {
        let (extent, name) = (self.read_layout(description)?, description.name);
        self.start = call.operand(name, description.data, extent.clone(), true)?;
        let (shape, strides) = (&*self.shape, &*self.strides);
        // Most outputs step past all that their later axes span.
        let nested = |span: usize, (&len, stride): (&usize, &isize)| {
            (len <= 1 || stride.unsigned_abs() >= span).then(|| span + (len - 1) * stride.unsigned_abs())
        };
        if extent.is_empty() || shape.iter().zip(strides).try_rfold(self.dtype.size, nested).is_some() {
            return Ok(());
        }
        // From the closest axis outwards, the elements so far must fit the bytes that they span.
        let mut axes: PerAxis<_> = self.axes().collect();
        axes.sort_by_key(|(_, stride)| stride.unsigned_abs());
        let (mut bytes, mut span) = (self.dtype.size, self.dtype.size);
        for (len, stride) in axes {
            (bytes, span) = (bytes * len, span + (len - 1) * stride.unsigned_abs());
            if bytes > span {
                bail!(InvalidArgument, "{name} has a stride of {stride}, so its elements overlap");
            }
        }
        Ok(())
    }
}

/// `strides` starts as zeros. Gives the bytes.
fn lay_out_densely(dtype: Dtype, shape: &[usize], strides: &mut [isize]) -> usize {
    let mut stride = if shape.iter().all(|&len| len > 0) { dtype.size } else { 0 };
    for (own, &len) in strides.iter_mut().zip(shape).rev().filter(|(_, len)| **len > 1) {
        *own = stride as isize;
        stride *= len;
    }
    stride
}

/// As in NumPy, extents of 0 do not excuse the others.
#[inline]
pub fn check_size(name: &str, shape: &[usize], dtype: Dtype) -> Result {
    let bytes = shape.iter().try_fold(dtype.size, |bytes, &len| bytes.checked_mul(len.max(1)));
    if bytes.is_none_or(|bytes| bytes > isize::MAX as usize) {
        bail!(InvalidArgument, "{name} has the shape {}, whose size in bytes overflows", show(shape));
    }
    Ok(())
}

impl Tensor {
    #[inline(always)]
    pub fn dense(start: Location, dtype: Dtype, shape: &[usize]) -> Self {
        let (own_shape, strides) = (per_axis(shape.len(), |k| shape[k]), per_axis(shape.len(), |_| 0));
        let mut tensor = Self { start, dtype, shape: own_shape, strides };
        lay_out_densely(dtype, shape, &mut tensor.strides);
        tensor
    }

    pub fn count(&self) -> usize {
        self.shape.iter().product()
    }

    /// Of its elements, with one that a stride of 0 repeats counted once.
    pub fn distinct_bytes(&self) -> f64 {
        (self.without_repeats().count() * self.dtype.size) as f64
    }

    pub fn axes(&self) -> impl Iterator<Item = (usize, isize)> {
        self.shape.iter().copied().zip(self.strides.iter().copied())
    }

    pub fn is_on_device(&self) -> bool {
        self.start.device().is_some()
    }

    pub fn is_dense(&self) -> bool {
        let nested = |bytes: usize, (&len, &stride): (&usize, &isize)| {
            (len <= 1 || stride == bytes as isize).then(|| bytes * len)
        };
        self.count() == 0 || self.shape.iter().zip(&self.strides).try_rfold(self.dtype.size, nested).is_some()
    }

    /// From its lowest byte to its highest.
    #[inline(always)]
    fn addresses(&self) -> Range<usize> {
        let mut addresses = self.start.address..self.start.address.wrapping_add(self.dtype.size);
        for (len, stride) in self.axes() {
            let Some(steps) = len.checked_sub(1) else { return 0..0 };
            let end = if stride < 0 { &mut addresses.start } else { &mut addresses.end };
            *end = end.wrapping_add_signed(stride * steps as isize);
        }
        addresses
    }

    /// Whether the ranges of their addresses meet, even if they share no element.
    pub fn may_overlap(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.addresses(), other.addresses());
        ours.start.max(theirs.start) < ours.end.min(theirs.end)
    }

    /// Whether each element lies exactly on its counterpart.
    pub fn coincides_with(&self, other: &Self) -> bool {
        (self.start.address, self.dtype.size, &self.strides)
            == (other.start.address, other.dtype.size, &other.strides)
    }

    /// Each repeated element once.
    pub fn without_repeats(&self) -> Self {
        let shape = self.axes().map(|(len, stride)| if stride == 0 { len.min(1) } else { len }).collect();
        Self { shape, ..self.clone() }
    }

    /// As NumPy assigns it to an array of this shape: extra leading axes of length 1 are dropped.
    #[inline]
    pub fn broadcast(&mut self, name: &str, target: &str, shape: &[usize]) -> Result {
        if self.shape.iter().eq(shape) { Ok(()) } else { self.stretch(name, target, shape) }
    }

    fn stretch(&mut self, name: &str, target: &str, shape: &[usize]) -> Result {
        let (own, strides) = (&*self.shape, &*self.strides);
        let (extra, missing) = (own.len().saturating_sub(shape.len()), shape.len().saturating_sub(own.len()));
        let fits = own[..extra].iter().all(|&len| len == 1)
            && own[extra..].iter().zip(&shape[missing..]).all(|(&len, &target)| len == target || len == 1);
        if !fits {
            bail!(
                InvalidArgument,
                "{name} has the shape {}, which does not broadcast to {target}'s, {}",
                show(own),
                show(shape)
            );
        }
        self.strides = per_axis(shape.len(), |k| if k < missing { 0 } else { strides[k + extra - missing] });
        self.shape = per_axis(shape.len(), |k| shape[k]);
        Ok(())
    }
}

/// Over tensors of one shape, in C order.
#[inline(always)]
pub fn loop_over<const N: usize>(tensors: [&Tensor; N]) -> Loop<N> {
    let strides: [&[isize]; N] = array::from_fn(|operand| &*tensors[operand].strides);
    let axis =
        |(k, &len): (usize, &usize)| Axis { len, strides: array::from_fn(|operand| strides[operand][k]) };
    Loop::new(array::from_fn(|operand| tensors[operand].start), tensors[0].shape.iter().enumerate().map(axis))
}

/// As Python prints a tuple.
pub fn show<T: ToString>(shape: &[T]) -> String {
    let extents: Vec<_> = shape.iter().map(T::to_string).collect();
    format!("({}{})", extents.join(", "), if shape.len() == 1 { "," } else { "" })
}

#[inline]
pub fn check_dtype(name: &str, found: Dtype, expected: Dtype) -> Result {
    if found != expected {
        bail!(InvalidArgument, "{name} is {found}, must be {expected}");
    }
    Ok(())
}
