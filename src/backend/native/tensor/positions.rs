//! The two forms in which a block of positions reaches the loops that move its items.

use crate::backend::plan::{IndexMode, Selection, Term};
use std::marker::PhantomData;
use std::ops::Range;
use std::slice;

/// A block of positions, each with an offset in the values and one in the indexed tensor.
pub trait Positions: Copy {
    /// Whether it serves pieces that are runs of items, and not only single items.
    const HAS_RUNS: bool;

    fn len(self) -> usize;
    /// In the indexed tensor, unchecked. `k` must be less than `len`, as in `offsets`.
    unsafe fn likely_offset(self, k: usize) -> isize;
    /// `None` for a position that must be resolved first.
    unsafe fn offsets(self, k: usize) -> Option<[isize; 2]>;
}

/// One contiguous tensor of `I` and evenly spaced values, which are used as they are read.
#[derive(Clone, Copy)]
pub struct Direct<'a, I> {
    indices: &'a [u8],
    size: usize,
    stride: isize,
    /// The first position's offset in the values, and the step to the next.
    values: [isize; 2],
    index: PhantomData<I>,
}

impl<I> Direct<'_, I> {
    /// `None` for other selections. The first term's dtype must be `I`.
    #[inline]
    pub fn of(selection: &Selection, positions: &Range<usize>) -> Option<Self> {
        let ([term], [values]) = (&*selection.terms, &*selection.positions.axes) else { return None };
        Some(Self {
            indices: packed_indices(term, positions)?,
            size: if term.mode == IndexMode::Trusted { isize::MAX as usize } else { term.size },
            stride: term.stride,
            values: [values.strides[0] * positions.start as isize, values.strides[0]],
            index: PhantomData,
        })
    }
}

impl<I: Copy + Into<i64>> Direct<'_, I> {
    #[inline(always)]
    unsafe fn index(self, k: usize) -> isize {
        // SAFETY: the caller's promise.
        unsafe { self.indices.as_ptr().cast::<I>().add(k).read_unaligned().into() as isize }
    }
}

impl<I: Copy + Into<i64>> Positions for Direct<'_, I> {
    const HAS_RUNS: bool = false;

    #[inline(always)]
    fn len(self) -> usize {
        self.indices.len() / size_of::<I>()
    }

    #[inline(always)]
    unsafe fn likely_offset(self, k: usize) -> isize {
        // SAFETY: the caller's promise.
        unsafe { self.index(k) }.wrapping_mul(self.stride)
    }

    #[inline(always)]
    unsafe fn offsets(self, k: usize) -> Option<[isize; 2]> {
        // SAFETY: the caller's promise.
        let index = unsafe { self.index(k) };
        let value = self.values[0].wrapping_add(self.values[1].wrapping_mul(k as isize));
        ((index as usize) < self.size).then_some([value, index.wrapping_mul(self.stride)])
    }
}

/// Positions whose offsets have been worked out.
#[derive(Clone, Copy)]
pub struct Listed<'a> {
    pub indexed: &'a [isize],
    pub values: &'a [isize],
}

impl Positions for Listed<'_> {
    const HAS_RUNS: bool = true;

    #[inline(always)]
    fn len(self) -> usize {
        self.indexed.len().min(self.values.len())
    }

    #[inline(always)]
    unsafe fn likely_offset(self, k: usize) -> isize {
        // SAFETY: the caller's promise.
        unsafe { *self.indexed.get_unchecked(k) }
    }

    #[inline(always)]
    unsafe fn offsets(self, k: usize) -> Option<[isize; 2]> {
        // SAFETY: the caller's promise.
        unsafe { Some([*self.values.get_unchecked(k), *self.indexed.get_unchecked(k)]) }
    }
}

/// A term's indices as bytes, if they are contiguous.
#[inline]
pub fn packed_indices<'a>(term: &Term, positions: &Range<usize>) -> Option<&'a [u8]> {
    let (item, start) = (term.dtype.size, term.indices.starts[0]);
    let is_packed = matches!(*term.indices.axes, [axis] if axis.strides[0] == item as isize);
    // SAFETY: the index tensor is checked.
    is_packed.then(|| unsafe {
        slice::from_raw_parts(start.add(positions.start * item).host(), positions.len() * item)
    })
}
