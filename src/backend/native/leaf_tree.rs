//! Walks vectors leaf by leaf, and folds the leaves' results in the fixed order. A thread takes an
//! aligned power-of-two run of leaves, which is a whole subtree, so the thread count changes nothing.

use super::leaf::{Alone, Inputs, Reduction, STREAMS, SideBySide};
use crate::backend::LEAF_BYTES;
use crate::runtime::simd::Simd;
use crate::runtime::{Rows, threads};
use crate::scalar::Scalar;
use smallvec::SmallVec;
use std::array;
use std::ops::Range;
use std::sync::OnceLock;

const MAX_TASKS: usize = 1024;
/// From here on, little of the vectors can be in a cache.
const STREAMED_BYTES: usize = 32 << 20;

#[inline(always)]
pub fn reduce<T: Scalar, R: Reduction<T, N>, const N: usize>(
    simd: Simd,
    reduction: R,
    vectors: [Rows; N],
) -> R::Partial {
    let inputs = Inputs::of(vectors);
    if inputs.len > Inputs::<T, N>::LEAF_LEN {
        let bytes = vectors.iter().map(|vector| vector.traffic()).sum();
        if threads::may_share(bytes) {
            return reduce_in_tasks(simd, reduction, &inputs, bytes);
        }
    }
    reduce_serially(simd, reduction, &inputs)
}

#[inline(always)]
pub fn reduce_serially<T: Scalar, R: Reduction<T, N>, const N: usize>(
    simd: Simd,
    reduction: R,
    inputs: &Inputs<T, N>,
) -> R::Partial {
    if inputs.len <= Inputs::<T, N>::LEAF_LEN {
        return simd.run(Alone { reduction, leaf: inputs });
    }
    one_by_one(simd, reduction, inputs, 0..inputs.len.div_ceil(Inputs::<T, N>::LEAF_LEN))
}

#[inline(never)]
fn reduce_in_tasks<T: Scalar, R: Reduction<T, N>, const N: usize>(
    simd: Simd,
    reduction: R,
    inputs: &Inputs<T, N>,
    bytes: usize,
) -> R::Partial {
    let leaf_len = Inputs::<T, N>::LEAF_LEN;
    let (leaves, whole_leaves) = (inputs.len.div_ceil(leaf_len), inputs.len / leaf_len);
    let least_leaves = (threads::task_bytes(bytes) / N / LEAF_BYTES).max(STREAMS);
    let per_task = least_leaves.max(leaves.div_ceil(MAX_TASKS)).next_power_of_two();
    let is_streamed = bytes >= STREAMED_BYTES && inputs.is_dense();
    let partials: SmallVec<[_; 32]> = (0..leaves.div_ceil(per_task)).map(|_| OnceLock::new()).collect();
    threads::for_each(partials.len(), bytes, |task| {
        let (first, end) = (task * per_task, (task + 1) * per_task);
        partials[task].get_or_init(|| match is_streamed && end <= whole_leaves {
            true => in_streams(simd, reduction, inputs, first..end),
            false => one_by_one(simd, reduction, inputs, first..end.min(leaves)),
        });
    });
    fold_neighbours(partials.len(), |task| *partials[task].wait(), R::combine)
}

#[inline(never)]
fn one_by_one<T: Scalar, R: Reduction<T, N>, const N: usize>(
    simd: Simd,
    reduction: R,
    inputs: &Inputs<T, N>,
    leaves: Range<usize>,
) -> R::Partial {
    let one = |index| simd.run(Alone { reduction, leaf: &inputs.leaf(leaves.start + index) });
    fold_neighbours(leaves.len(), one, R::combine)
}

/// Walks two vectors' subtree, or the halves of one's, side by side. Its leaves are whole and dense.
fn in_streams<T: Scalar, R: Reduction<T, N>, const N: usize>(
    simd: Simd,
    reduction: R,
    inputs: &Inputs<T, N>,
    leaves: Range<usize>,
) -> R::Partial {
    let parts = STREAMS / N;
    let part_len = leaves.len() / parts;
    let one_of_each = |index| {
        let leaves: [_; STREAMS] =
            array::from_fn(|k| inputs.leaf(leaves.start + k % parts * part_len + index));
        let mut partials = [R::Partial::default(); STREAMS];
        simd.run(SideBySide { reduction, leaves: &leaves[..parts], partials: &mut partials });
        partials
    };
    let totals = fold_neighbours(part_len, one_of_each, |left, right| {
        array::from_fn(|k| R::combine(left[k], right[k]))
    });
    fold_neighbours(parts, |part| totals[part], R::combine)
}

/// Combines `item(0..count)` pairwise by neighbours.
#[inline]
fn fold_neighbours<P: Copy>(count: usize, item: impl Fn(usize) -> P, combine: impl Fn(P, P) -> P) -> P {
    // The result of a whole subtree for each set bit of the number of items so far.
    let mut subtrees = SmallVec::<[P; 32]>::new();
    for index in 0..count {
        let mut partial = item(index);
        for _ in 0..index.trailing_ones() {
            partial = combine(subtrees.pop().expect("its bit is set"), partial);
        }
        subtrees.push(partial);
    }
    subtrees.iter().copied().rev().reduce(|right, left| combine(left, right)).expect("a vector has a leaf")
}
