//! Walks vectors leaf by leaf, and folds the leaves' results in the fixed order. A thread takes an
//! aligned power-of-two run of leaves, which is a whole subtree, so the thread count changes nothing.

use super::vector::{MAX_LEN, Vector};
use crate::backend::{LEAF_BYTES, ROW_BYTES, ROWS_PER_LEAF};
use crate::runtime::simd::Simd;
use crate::runtime::{Location, Rows, threads};
use crate::scalar::{Real, Scalar};
use num_traits::Zero;
use pulp::WithSimd;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::Range;
use std::sync::OnceLock;
use std::{array, slice};

/// Enough for a row of the narrowest real.
pub type Lanes<L> = [L; ROW_BYTES / size_of::<f32>()];

/// Registers of lanes that go down a leaf together.
const REGISTERS: usize = 8;

const MIN_LEAVES_PER_TASK: usize = 32;
const MAX_TASKS: usize = 1024;

/// Leaves of a long vector that are read side by side: a core fetches several streams from memory
/// faster than one.
const STREAMS: usize = 4;

pub const fn lane_count<R>() -> usize {
    ROW_BYTES / size_of::<R>()
}

/// A reduction of `N` vectors of `T`. `step` and `finish` must be `#[inline(always)]`.
pub trait Reduction<T: Scalar, const N: usize>: Copy + Sync {
    /// A lane's running value, which starts at zero.
    type Lane: Real;
    type Partial: Copy + Send + Sync;

    /// Zeros pad the last register of the inputs.
    fn step<S: pulp::Simd>(
        self,
        lanes: Vector<Self::Lane, S>,
        inputs: [Vector<Self::Lane, S>; N],
    ) -> Vector<Self::Lane, S>;
    fn finish(self, lanes: &Lanes<Self::Lane>, index: usize, leaf: [&[T::Real]; N]) -> Self::Partial;
    fn combine(left: Self::Partial, right: Self::Partial) -> Self::Partial;
}

#[inline(always)]
pub fn reduce<T: Scalar, R: Reduction<T, N>, const N: usize>(
    simd: Simd,
    reduction: R,
    vectors: [Rows; N],
) -> R::Partial {
    if vectors[0].bytes() > LEAF_BYTES || !vectors.iter().all(|vector| vector.is_dense()) {
        return walk_tree(simd, reduction, { vectors }.each_ref());
    }
    // SAFETY: each vector is this many checked, aligned, contiguous elements.
    let leaf =
        vectors.map(|vector| unsafe { slice::from_raw_parts(vector.start.host(), vector.count * T::PARTS) });
    simd.run(OneLeaf { reduction, index: 0, leaf, scalar: PhantomData })
}

fn walk_tree<T: Scalar, R: Reduction<T, N>, const N: usize>(
    simd: Simd,
    reduction: R,
    vectors: [&Rows; N],
) -> R::Partial {
    let per_leaf = LEAF_BYTES / size_of::<T>();
    let (leaves, whole_leaves) = (vectors[0].count.div_ceil(per_leaf), vectors[0].count / per_leaf);
    let singly =
        |leaves| fold_neighbours(leaves, &|index| one_leaf(simd, reduction, vectors, index), R::combine);
    if leaves <= MIN_LEAVES_PER_TASK {
        return singly(0..leaves);
    }
    let is_dense = vectors.iter().all(|vector| vector.is_dense());
    let one_bundle = |bundle: usize| match bundle * STREAMS..leaves.min((bundle + 1) * STREAMS) {
        leaves if is_dense && leaves.start + STREAMS <= whole_leaves => {
            simd.run(SideBySide { reduction, first: leaves.start, vectors, scalar: PhantomData })
        }
        leaves => singly(leaves),
    };
    let per_task = leaves.div_ceil(MAX_TASKS).next_power_of_two().max(MIN_LEAVES_PER_TASK) / STREAMS;
    let bundles = leaves.div_ceil(STREAMS);
    let subtrees = vec![OnceLock::new(); bundles.div_ceil(per_task)];
    threads::for_each(subtrees.len(), vectors[0].bytes().saturating_mul(N), |task| {
        let own = task * per_task..bundles.min((task + 1) * per_task);
        subtrees[task].get_or_init(|| fold_neighbours(own, &one_bundle, R::combine));
    });
    fold_neighbours(0..subtrees.len(), &|task| *subtrees[task].wait(), R::combine)
}

#[inline(always)]
fn one_leaf<T: Scalar, R: Reduction<T, N>, const N: usize>(
    simd: Simd,
    reduction: R,
    vectors: [&Rows; N],
    index: usize,
) -> R::Partial {
    with_leaf::<T, _, N>(vectors, index, |leaf| {
        simd.run(OneLeaf { reduction, index, leaf, scalar: PhantomData })
    })
}

struct OneLeaf<'a, T: Scalar, R, const N: usize> {
    reduction: R,
    index: usize,
    leaf: [&'a [T::Real]; N],
    scalar: PhantomData<T>,
}

impl<T: Scalar, R: Reduction<T, N>, const N: usize> WithSimd for OneLeaf<'_, T, R, N> {
    type Output = R::Partial;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, isa: S) -> R::Partial {
        let Self { reduction, index, leaf, .. } = self;
        let (row_len, len, width) = (lane_count::<T::Real>(), leaf[0].len(), Vector::<R::Lane, S>::LEN);
        let (starts, whole_rows) = (leaf.map(<[_]>::as_ptr), len / row_len);
        let mut lanes = [R::Lane::zero(); _];
        // SAFETY: loads stay within `len` or within `padded`, and stores within a row of lanes.
        unsafe {
            for pass in 0..row_len / (REGISTERS * width) {
                let mut registers = [Vector::splat(isa, R::Lane::zero()); REGISTERS];
                for row in 0..whole_rows {
                    for (k, register) in registers.iter_mut().enumerate() {
                        *register = reduction.step(
                            *register,
                            load(isa, starts, row * row_len + (pass * REGISTERS + k) * width),
                        );
                    }
                }
                for (k, register) in registers.into_iter().enumerate() {
                    register.store(lanes.as_mut_ptr().add((pass * REGISTERS + k) * width));
                }
            }
            let (ragged, rest) = (len % row_len, len % width);
            step_row(isa, reduction, &mut lanes[..ragged - rest], starts, len - ragged);
            if rest > 0 {
                let mut padded = [[T::Real::zero(); MAX_LEN]; N];
                for (padded, reals) in padded.iter_mut().zip(leaf) {
                    padded[..rest].copy_from_slice(&reals[len - rest..]);
                }
                let starts = padded.each_ref().map(|padded| padded.as_ptr());
                step_row(isa, reduction, &mut lanes[ragged - rest..][..width], starts, 0);
            }
        }
        reduction.finish(&lanes, index, leaf)
    }
}

/// `STREAMS` whole leaves of dense vectors.
struct SideBySide<'a, T, R, const N: usize> {
    reduction: R,
    first: usize,
    vectors: [&'a Rows; N],
    scalar: PhantomData<T>,
}

impl<T: Scalar, R: Reduction<T, N>, const N: usize> WithSimd for SideBySide<'_, T, R, N> {
    type Output = R::Partial;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, isa: S) -> R::Partial {
        let Self { reduction, first, vectors, .. } = self;
        let (row_len, leaf_len) = (lane_count::<T::Real>(), LEAF_BYTES / size_of::<T::Real>());
        let starts =
            vectors.map(|vector| vector.start.add(first * LEAF_BYTES).host::<T::Real>().cast_const());
        let mut lanes = [[R::Lane::zero(); _]; STREAMS];
        // With two vectors, half as many leaves make as many streams.
        for (turn, lanes) in lanes.chunks_exact_mut(STREAMS / N).enumerate() {
            for row in 0..ROWS_PER_LEAF {
                for (stream, lanes) in lanes.iter_mut().enumerate() {
                    let first = (turn * (STREAMS / N) + stream) * leaf_len + row * row_len;
                    // SAFETY: the leaves are whole.
                    unsafe { step_row(isa, reduction, &mut lanes[..row_len], starts, first) };
                }
            }
        }
        let mut partials = [None; STREAMS];
        for (stream, partial) in partials.iter_mut().enumerate() {
            // SAFETY: the leaves are whole.
            let leaf =
                starts.map(|start| unsafe { slice::from_raw_parts(start.add(stream * leaf_len), leaf_len) });
            *partial = Some(reduction.finish(&lanes[stream], first + stream, leaf));
        }
        fold_neighbours(
            0..STREAMS,
            &|stream| partials[stream].expect("every stream has finished"),
            R::combine,
        )
    }
}

/// Steps whole registers of lanes over as many reals from `first`.
#[inline(always)]
unsafe fn step_row<T: Scalar, R: Reduction<T, N>, S: pulp::Simd, const N: usize>(
    isa: S,
    reduction: R,
    lanes: &mut [R::Lane],
    starts: [*const T::Real; N],
    first: usize,
) {
    let width = Vector::<R::Lane, S>::LEN;
    for (k, lanes) in lanes.chunks_exact_mut(width).enumerate() {
        // SAFETY: the caller's promise.
        unsafe {
            reduction
                .step(Vector::load(isa, lanes.as_ptr()), load(isa, starts, first + k * width))
                .store(lanes.as_mut_ptr())
        };
    }
}

#[inline(always)]
unsafe fn load<From: Real, Lane: Real, S: pulp::Simd, const N: usize>(
    isa: S,
    starts: [*const From; N],
    at: usize,
) -> [Vector<Lane, S>; N] {
    let mut inputs = [Vector::splat(isa, Lane::zero()); N];
    for (input, start) in inputs.iter_mut().zip(starts) {
        // SAFETY: the caller's promise.
        *input = unsafe { Vector::load_widened(isa, start.add(at)) };
    }
    inputs
}

/// Shows `visit` one leaf of each vector as contiguous reals, gathered first if it is strided.
#[inline(always)]
pub fn with_leaf<T: Scalar, P, const N: usize>(
    vectors: [&Rows; N],
    index: usize,
    visit: impl Fn([&[T::Real]; N]) -> P,
) -> P {
    let per_leaf = LEAF_BYTES / size_of::<T>();
    let (first, count) = (index * per_leaf, per_leaf.min(vectors[0].count - index * per_leaf));
    let visit = |starts: [*mut T::Real; N]| {
        // SAFETY: each start is that of this many checked, aligned, contiguous elements.
        visit(starts.map(|start| unsafe { slice::from_raw_parts(start, count * T::PARTS) }))
    };
    if vectors.iter().all(|vector| vector.is_dense()) {
        visit(vectors.map(|vector| vector.start.host::<T>().wrapping_add(first).cast()))
    } else {
        gathered(vectors.map(|vector| vector.slice(first..first + count)), &|starts| {
            visit(starts.map(Location::host))
        })
    }
}

/// Not inlined, so that contiguous calls do not pay for its stack frame.
#[inline(never)]
fn gathered<P, const N: usize>(leaves: [Rows; N], visit: &dyn Fn([Location; N]) -> P) -> P {
    #[repr(align(64))]
    struct Buffer(MaybeUninit<[u8; LEAF_BYTES]>);
    let mut buffers = [const { Buffer(MaybeUninit::uninit()) }; N];
    visit(array::from_fn(|k| {
        if leaves[k].is_dense() {
            return leaves[k].start;
        }
        let buffer = Location::pageable(buffers[k].0.as_mut_ptr());
        // SAFETY: a leaf fits its buffer.
        unsafe { leaves[k].packed_at(buffer).copy_serially(leaves[k]) };
        buffer
    }))
}

fn fold_neighbours<P>(
    range: Range<usize>,
    item: &impl Fn(usize) -> P,
    combine: impl Fn(P, P) -> P + Copy,
) -> P {
    if range.len() == 1 {
        return item(range.start);
    }
    let middle = range.start + range.len().next_power_of_two() / 2;
    let left = fold_neighbours(range.start..middle, item, combine);
    combine(left, fold_neighbours(middle..range.end, item, combine))
}

/// Adds the first `count` lanes pairwise by neighbours, down to one for each of `parts`.
#[inline(always)]
pub fn add_lanes<A: Real>(lanes: &Lanes<A>, count: usize, parts: usize) -> [A; 2] {
    #[inline(always)]
    fn halve<A: Real, const TO: usize>(from: &[A], count: usize, parts: usize) -> [A; TO] {
        let mut sums = [A::zero(); TO];
        for (lane, sum) in sums.iter_mut().enumerate() {
            let left = 2 * lane - lane % parts;
            *sum = if TO < count && TO >= parts { from[left] + from[left + parts] } else { from[lane] };
        }
        sums
    }
    let sums: [A; 64] = halve(lanes, count, parts);
    let sums: [A; 32] = halve(&sums, count, parts);
    let sums: [A; 16] = halve(&sums, count, parts);
    let sums: [A; 8] = halve(&sums, count, parts);
    let sums: [A; 4] = halve(&sums, count, parts);
    let [first, second] = halve(&sums, count, parts);
    if parts == 2 { [first, second] } else { [first + second, A::zero()] }
}
