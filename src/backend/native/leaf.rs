//! Reduces one leaf of some vectors: its rows of reals pass through a row of lanes.

use super::lanes::Lanes;
use super::strided::Strided;
use super::vector::Vector;
use crate::backend::{LEAF_BYTES, ROW_BYTES, ROWS_PER_LEAF};
use crate::runtime::Rows;
use crate::runtime::simd::{CACHE_LINE_BYTES, prefetch};
use crate::scalar::{Real, Scalar};
use pulp::{Simd, WithSimd};
use std::ops::Range;

/// AVX2's registers cannot hold a row of lanes and its inputs, so this many go down a block of rows at a time.
const GROUP_REGISTERS: usize = 8;
/// Of all the inputs together. A taller block strays too far from the order in which the hardware prefetches.
const BLOCK_ROWS: usize = 4;
/// From this many rows, loads that straddle cache lines cost more than aligning them does.
const ALIGNED_FROM_ROWS: usize = 8;

/// Some cores fetch two distant runs from memory faster than one, and some are slowed by more.
pub const STREAMS: usize = 2;
/// How far ahead each run is prefetched.
const AHEAD_BYTES: usize = 2 << 10;

/// A reduction of `N` vectors of `T`. `step` and `finish` must be `#[inline(always)]`.
pub trait Reduction<T: Scalar, const N: usize>: Copy + Sync {
    /// A lane's running value, which starts at zero.
    type Lane: Real;
    type Partial: Copy + Default + Send + Sync;

    /// Zeros pad the last register of the inputs.
    fn step<S: Simd>(
        self,
        lanes: Vector<Self::Lane, S>,
        inputs: [Vector<Self::Lane, S>; N],
    ) -> Vector<Self::Lane, S>;
    fn finish<S: Simd>(self, lanes: &Lanes<T, Self::Lane, S>, leaf: Inputs<T, N>) -> Self::Partial;
    fn combine(left: Self::Partial, right: Self::Partial) -> Self::Partial;
}

/// Checked vectors of one length, or one leaf of them.
#[derive(Clone, Copy)]
pub struct Inputs<T, const N: usize> {
    /// The first element's place in the whole vectors.
    pub start: usize,
    pub len: usize,
    pub vectors: [Strided<T>; N],
}

impl<T: Scalar, const N: usize> Inputs<T, N> {
    pub const LEAF_LEN: usize = LEAF_BYTES / size_of::<T>();

    #[inline(always)]
    pub fn of(vectors: [Rows; N]) -> Self {
        Self { start: 0, len: vectors[0].count, vectors: std::array::from_fn(|k| Strided::of(vectors[k])) }
    }

    #[inline(always)]
    pub fn leaf(self, index: usize) -> Self {
        let rest = self.skip(index * Self::LEAF_LEN);
        Self { len: rest.len.min(Self::LEAF_LEN), ..rest }
    }

    #[inline(always)]
    fn skip(mut self, count: usize) -> Self {
        for vector in &mut self.vectors {
            *vector = vector.skip(count);
        }
        Self { start: self.start + count, len: self.len - count, ..self }
    }

    #[inline(always)]
    pub fn is_dense(&self) -> bool {
        self.vectors.iter().all(|vector| vector.increment == 1)
    }

    /// Tells the compiler that they are.
    #[inline(always)]
    fn dense(mut self) -> Self {
        for vector in &mut self.vectors {
            vector.increment = 1;
        }
        self
    }

    /// A register of each vector from element `first` on, or `only` so many elements and then zeros.
    #[inline(always)]
    unsafe fn load<L: Real, S: Simd>(self, isa: S, first: usize, only: Option<usize>) -> [Vector<L, S>; N] {
        let mut registers = [Vector::splat(isa, L::zero()); N];
        for (register, vector) in registers.iter_mut().zip(&self.vectors) {
            // SAFETY: the caller's promise.
            *register = unsafe {
                match only {
                    None => vector.skip(first).load(isa),
                    Some(count) => vector.skip(first).load_first(isa, count),
                }
            };
        }
        registers
    }
}

/// Passes some whole rows of a dense leaf through the lanes.
#[inline(always)]
unsafe fn add_rows<T: Scalar, R: Reduction<T, N>, S: Simd, const N: usize>(
    reduction: R,
    lanes: &mut Lanes<T, R::Lane, S>,
    leaf: Inputs<T, N>,
    rows: Range<usize>,
) {
    let (width, count) = (Lanes::<T, R::Lane, S>::WIDTH, Lanes::<T, R::Lane, S>::COUNT);
    for group in 0..count / GROUP_REGISTERS {
        let (first, mut registers) = (group * GROUP_REGISTERS, [lanes.get(0); GROUP_REGISTERS]);
        for (k, register) in registers.iter_mut().enumerate() {
            *register = lanes.get(first + k);
        }
        for row in rows.clone() {
            for (k, register) in registers.iter_mut().enumerate() {
                // SAFETY: the caller's promise.
                let inputs = unsafe { leaf.dense().load(lanes.isa, (row * count + first + k) * width, None) };
                *register = reduction.step(*register, inputs);
            }
        }
        for (k, register) in registers.iter().enumerate() {
            lanes.set(first + k, *register);
        }
    }
}

/// Passes all the rest of a leaf through the lanes, from this row on and a register at a time.
#[inline(always)]
fn add_rest<T: Scalar, R: Reduction<T, N>, S: Simd, const N: usize>(
    reduction: R,
    lanes: &mut Lanes<T, R::Lane, S>,
    leaf: Inputs<T, N>,
    row: usize,
) {
    let (width, count) = (Lanes::<T, R::Lane, S>::WIDTH, Lanes::<T, R::Lane, S>::COUNT);
    let (whole, rest) = (leaf.len / width, leaf.len % width);
    // SAFETY: loads stay within the leaf, which is checked.
    unsafe {
        for k in row * count..whole {
            lanes.set(k, reduction.step(lanes.get(k), leaf.load(lanes.isa, k * width, None)));
        }
        if rest > 0 {
            let inputs = leaf.load(lanes.isa, whole * width, Some(rest));
            lanes.set(whole, reduction.step(lanes.get(whole), inputs));
        }
    }
}

/// Passes a dense leaf through fresh lanes. Its first elements may go to the last lanes, so that the others
/// come in aligned registers. Each lane takes the same elements in the same order, and then moves to its place.
#[inline(always)]
fn add_dense<T: Scalar, R: Reduction<T, N>, S: Simd, const N: usize>(
    reduction: R,
    lanes: &mut Lanes<T, R::Lane, S>,
    leaf: Inputs<T, N>,
) {
    let (width, count) = (Lanes::<T, R::Lane, S>::WIDTH, Lanes::<T, R::Lane, S>::COUNT);
    let row_len = Lanes::<T, R::Lane, S>::ROW_LEN;
    let is_long = leaf.len >= ALIGNED_FROM_ROWS * row_len;
    let head =
        if is_long { (leaf.vectors[0].first.addr() / size_of::<T>()).wrapping_neg() % width } else { 0 };
    if head > 0 {
        let zeros = lanes.get(0);
        // SAFETY: the leaf is checked, and longer than this.
        let inputs = unsafe { leaf.load(lanes.isa, 0, Some(head)) };
        lanes.set(count - 1, zeros.window(reduction.step(zeros, inputs), head * T::PARTS));
    }
    let (body, mut top) = (leaf.skip(head), 0);
    let (rows, block) =
        (body.len / row_len, if count > GROUP_REGISTERS { BLOCK_ROWS / N } else { ROWS_PER_LEAF });
    while top < rows {
        // SAFETY: the leaf has these rows.
        unsafe { add_rows(reduction, lanes, body, top..rows.min(top + block)) };
        top += block;
    }
    add_rest(reduction, lanes, body, rows);
    if head > 0 {
        lanes.rotate(head);
    }
}

/// Any leaf.
pub struct Alone<'a, T, R, const N: usize> {
    pub reduction: R,
    pub leaf: &'a Inputs<T, N>,
}

impl<T: Scalar, R: Reduction<T, N>, const N: usize> WithSimd for Alone<'_, T, R, N> {
    type Output = R::Partial;

    #[inline(always)]
    fn with_simd<S: Simd>(self, isa: S) -> R::Partial {
        let (reduction, leaf, mut lanes) = (self.reduction, *self.leaf, Lanes::<T, R::Lane, S>::zeros(isa));
        if leaf.is_dense() {
            add_dense(reduction, &mut lanes, leaf.dense());
        } else {
            add_rest(reduction, &mut lanes, leaf, 0);
        }
        reduction.finish(&lanes, leaf)
    }
}

/// Up to `STREAMS` whole, dense leaves, a row of each in turn. That is slower unless they come from memory.
pub struct SideBySide<'a, T: Scalar, R: Reduction<T, N>, const N: usize> {
    pub reduction: R,
    pub leaves: &'a [Inputs<T, N>],
    pub partials: &'a mut [R::Partial],
}

impl<T: Scalar, R: Reduction<T, N>, const N: usize> WithSimd for SideBySide<'_, T, R, N> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, isa: S) {
        let mut all = [Lanes::<T, R::Lane, S>::zeros(isa); STREAMS];
        for row in 0..ROWS_PER_LEAF {
            for (lanes, &leaf) in all.iter_mut().zip(self.leaves) {
                for vector in leaf.vectors {
                    let ahead = vector.first.addr() + row * ROW_BYTES + AHEAD_BYTES;
                    (0..ROW_BYTES).step_by(CACHE_LINE_BYTES).for_each(|line| prefetch(ahead + line));
                }
                // SAFETY: the leaves are checked, whole and dense.
                unsafe { add_rows(self.reduction, lanes, leaf, row..row + 1) };
            }
        }
        for ((lanes, &leaf), partial) in all.iter().zip(self.leaves).zip(self.partials) {
            *partial = self.reduction.finish(lanes, leaf);
        }
    }
}
