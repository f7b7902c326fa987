//! Walks vectors leaf by leaf, and folds the leaves' results in the fixed order. A thread takes an
//! aligned power-of-two run of leaves, which is a whole subtree, so the thread count changes nothing.

use crate::backend::{LEAF_BYTES, ROW_BYTES};
use crate::runtime::simd::{CACHE_LINE_BYTES, Simd, prefetch};
use crate::runtime::{Location, Rows, threads};
use crate::scalar::{Real, Scalar};
use std::mem::MaybeUninit;
use std::ops::Range;
use std::sync::OnceLock;
use std::{array, slice};

/// Of the narrowest real.
pub const MAX_LANES: usize = ROW_BYTES / size_of::<f32>();

const MIN_LEAVES_PER_TASK: usize = 32;
const MAX_TASKS: usize = 1024;

/// Smaller inputs are likely in cache, where prefetching only costs.
const PREFETCH_FROM_BYTES: usize = 2 << 20;

pub const fn lanes<R>() -> usize {
    ROW_BYTES / size_of::<R>()
}

/// The same leaf of `N` vectors, as contiguous reals.
pub struct Leaf<'a, R, const N: usize> {
    pub index: usize,
    pub reals: [&'a [R]; N],
    prefetches: bool,
}

impl<R: Real, const N: usize> Leaf<'_, R, N> {
    /// Visits rows of exactly `lanes` reals. Zeros pad the last.
    #[inline(always)]
    pub fn for_each_row(&self, mut visit: impl FnMut([&[R]; N])) {
        let (lanes, len) = (lanes::<R>(), self.reals[0].len());
        let whole = len / lanes * lanes;
        let mut padded = MaybeUninit::<[[R; MAX_LANES]; N]>::uninit();
        let mut rows = self.reals.map(<[R]>::as_ptr);
        let mut at = 0;
        while at < len {
            if at == whole {
                let padded = padded.write([[R::zero(); MAX_LANES]; N]);
                for (k, padded) in padded.iter_mut().enumerate() {
                    padded[..len - whole].copy_from_slice(&self.reals[k][whole..]);
                    rows[k] = padded.as_ptr();
                }
            }
            if self.prefetches {
                for row in rows {
                    for line in 0..ROW_BYTES / CACHE_LINE_BYTES {
                        prefetch(row.cast::<u8>().wrapping_add(LEAF_BYTES + line * CACHE_LINE_BYTES));
                    }
                }
            }
            // SAFETY: each pointer is at a whole row, of its leaf or of `padded`.
            visit(rows.map(|row| unsafe { slice::from_raw_parts(row, lanes) }));
            rows = rows.map(|row| row.wrapping_add(lanes));
            at += lanes;
        }
    }
}

#[repr(align(64))]
struct LeafBuffer(MaybeUninit<[u8; LEAF_BYTES]>);

/// `of_leaf` runs at the level `simd`, and must be `#[inline(always)]`.
#[inline]
pub fn reduce<T: Scalar, P: Copy + Send + Sync, const N: usize>(
    simd: Simd,
    vectors: [Rows; N],
    of_leaf: impl Fn(Leaf<T::Real, N>) -> P + Sync + Copy,
    combine: impl Fn(P, P) -> P + Sync,
) -> P {
    let leaves = vectors[0].count.div_ceil(LEAF_BYTES / size_of::<T>());
    let bytes = vectors[0].bytes().saturating_mul(N);
    let one_leaf = |index| with_leaf::<T, P, N>(simd, &vectors, index, bytes >= PREFETCH_FROM_BYTES, of_leaf);
    if leaves <= MIN_LEAVES_PER_TASK {
        return fold_neighbours(0..leaves, &one_leaf, &combine);
    }
    let per_task = leaves.div_ceil(MAX_TASKS).next_power_of_two().max(MIN_LEAVES_PER_TASK);
    let subtrees = vec![OnceLock::new(); leaves.div_ceil(per_task)];
    threads::for_each(subtrees.len(), bytes, |task| {
        let first = task * per_task;
        subtrees[task]
            .get_or_init(|| fold_neighbours(first..leaves.min(first + per_task), &one_leaf, &combine));
    });
    fold_neighbours(0..subtrees.len(), &|task| *subtrees[task].wait(), &combine)
}

/// Runs `of_leaf` on one leaf, gathered first if it is strided.
#[inline]
pub fn with_leaf<T: Scalar, P, const N: usize>(
    simd: Simd,
    vectors: &[Rows; N],
    index: usize,
    prefetches: bool,
    of_leaf: impl Fn(Leaf<T::Real, N>) -> P,
) -> P {
    let per_leaf = LEAF_BYTES / size_of::<T>();
    let elements = index * per_leaf..vectors[0].count.min((index + 1) * per_leaf);
    let run = |starts: [Location; N], prefetches| {
        // SAFETY: each start is that of this many checked, aligned, contiguous elements.
        let reals =
            starts.map(|start| unsafe { slice::from_raw_parts(start.host(), elements.len() * T::PARTS) });
        simd.run(
            #[inline(always)]
            || of_leaf(Leaf { index, reals, prefetches }),
        )
    };
    if vectors.iter().all(|vector| vector.is_dense()) {
        run(vectors.map(|vector| vector.row(elements.start)), prefetches)
    } else {
        gathered(vectors.map(|vector| vector.slice(elements.clone())), &|starts| run(starts, false))
    }
}

/// Not inlined, so that contiguous calls do not pay for its stack frame.
#[inline(never)]
fn gathered<P, const N: usize>(leaves: [Rows; N], run: &dyn Fn([Location; N]) -> P) -> P {
    let mut buffers = [const { LeafBuffer(MaybeUninit::uninit()) }; N];
    run(array::from_fn(|k| {
        if leaves[k].is_dense() {
            return leaves[k].start;
        }
        let buffer = Location::pageable(buffers[k].0.as_mut_ptr());
        // SAFETY: a leaf fits its buffer.
        unsafe { leaves[k].packed_at(buffer).copy_serially(leaves[k]) };
        buffer
    }))
}

#[inline]
fn fold_neighbours<P>(range: Range<usize>, item: &impl Fn(usize) -> P, combine: &impl Fn(P, P) -> P) -> P {
    if range.len() == 1 {
        return item(range.start);
    }
    let middle = range.start + range.len().next_power_of_two() / 2;
    let left = fold_neighbours(range.start..middle, item, combine);
    combine(left, fold_neighbours(middle..range.end, item, combine))
}

/// Adds the first `lanes` sums pairwise by neighbours, down to one for each of `parts`.
#[inline(always)]
pub fn add_lanes<A: Real>(mut sums: [A; MAX_LANES], lanes: usize, parts: usize) -> [A; 2] {
    #[inline(always)]
    fn halve<A: Real>(sums: &mut [A; MAX_LANES], to: usize, lanes: usize, parts: usize) {
        if parts <= to && to < lanes {
            let old = *sums;
            for (lane, sum) in sums[..to].iter_mut().enumerate() {
                let left = 2 * lane - lane % parts;
                *sum = old[left] + old[left + parts];
            }
        }
    }
    // Spelled out, so that each level's length is a constant.
    halve(&mut sums, 64, lanes, parts);
    halve(&mut sums, 32, lanes, parts);
    halve(&mut sums, 16, lanes, parts);
    halve(&mut sums, 8, lanes, parts);
    halve(&mut sums, 4, lanes, parts);
    halve(&mut sums, 2, lanes, parts);
    halve(&mut sums, 1, lanes, parts);
    [sums[0], if parts == 2 { sums[1] } else { A::zero() }]
}
