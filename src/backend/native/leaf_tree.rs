//! Walks vectors leaf by leaf, and folds the leaves' results in the fixed order. A thread takes an
//! aligned power-of-two run of leaves, which is a whole subtree, so the thread count changes nothing.

use super::leaf::{Alone, Leaf, Reduction, STREAMS, SideBySide};
use crate::backend::LEAF_BYTES;
use crate::runtime::simd::{CACHED_BYTES, Simd};
use crate::runtime::{Rows, threads};
use crate::scalar::Scalar;
use smallvec::SmallVec;
use std::array;
use std::ops::Range;
use std::sync::OnceLock;

const MAX_TASKS: usize = 1024;

#[inline(always)]
pub fn reduce<T: Scalar, R: Reduction<T, N>, const N: usize>(
    simd: Simd,
    reduction: R,
    vectors: [Rows; N],
) -> R::Partial {
    if vectors[0].count > Leaf::<T, N>::MAX_LEN {
        return walk_tree(simd, reduction, &{ vectors });
    }
    simd.run(Alone(reduction, &Leaf::of(&vectors, 0)))
}

#[inline(never)]
fn walk_tree<T: Scalar, R: Reduction<T, N>, const N: usize>(
    simd: Simd,
    reduction: R,
    vectors: &[Rows; N],
) -> R::Partial {
    let per_leaf = Leaf::<T, N>::MAX_LEN;
    let (leaves, whole_leaves) = (vectors[0].count.div_ceil(per_leaf), vectors[0].count / per_leaf);
    let singly = |leaves| {
        fold_neighbours(leaves, &|index| simd.run(Alone(reduction, &Leaf::of(vectors, index))), R::combine)
    };
    let bytes = vectors.iter().map(|vector| vector.traffic()).sum();
    if !threads::may_share(bytes) {
        return singly(0..leaves);
    }
    let is_streamed = bytes > CACHED_BYTES && vectors.iter().all(|vector| vector.is_dense());
    let one_bundle = |bundle: usize| match bundle * STREAMS..leaves.min((bundle + 1) * STREAMS) {
        Range { start, .. } if start + STREAMS <= whole_leaves => {
            let partials = simd.run(SideBySide(reduction, &array::from_fn(|k| Leaf::of(vectors, start + k))));
            fold_neighbours(0..STREAMS, &|k| partials[k].expect("every stream has finished"), R::combine)
        }
        leaves => singly(leaves),
    };
    let per_task =
        (threads::task_bytes(bytes) / LEAF_BYTES).max(leaves.div_ceil(MAX_TASKS)).next_power_of_two();
    let subtrees: SmallVec<[_; 32]> = (0..leaves.div_ceil(per_task)).map(|_| OnceLock::new()).collect();
    threads::for_each(subtrees.len(), bytes, |task| {
        let own = task * per_task..leaves.min((task + 1) * per_task);
        subtrees[task].get_or_init(|| match is_streamed && per_task >= STREAMS {
            true => fold_neighbours(own.start / STREAMS..own.end.div_ceil(STREAMS), &one_bundle, R::combine),
            false => singly(own),
        });
    });
    fold_neighbours(0..subtrees.len(), &|task| *subtrees[task].wait(), R::combine)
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
