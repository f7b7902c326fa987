//! Launches `kernels/leaf_tree.cl`, which reduces vectors in the fixed order.

use super::{PACK_BYTES, args, scalar_defines};
use crate::backend::{LEAF_BYTES, ROW_BYTES, ROWS_PER_LEAF};
use crate::error::Result;
use crate::runtime::{CHUNK_BYTES, Rows, Source, Stream};
use crate::scalar::Scalar;

const ITEMS_PER_LEAF: usize = ROW_BYTES / PACK_BYTES;

pub struct Reduction {
    pub source: &'static Source,
    pub defines: String,
    /// The size of the kernel's `Partial`.
    pub partial_bytes: usize,
}

pub fn reduce<T: Scalar, const N: usize>(
    stream: &mut Stream,
    reduction: Reduction,
    vectors: [Rows; N],
    result: Rows,
) -> Result {
    let Reduction { source, defines, partial_bytes } = reduction;
    let defines = format!(
        "{} -DITEMS_PER_LEAF={ITEMS_PER_LEAF} -DROWS_PER_LEAF={ROWS_PER_LEAF} {defines}",
        scalar_defines::<T>()
    );
    let context = stream.context.clone();
    let reduce_leaves = context.kernel(source, &defines, "reduce_leaves")?;

    let (n, group_size) = (vectors[0].count, context.group_size);
    let groups_for = |elements: usize| {
        (elements.div_ceil(LEAF_BYTES / size_of::<T>()) * ITEMS_PER_LEAF).div_ceil(group_size)
    };
    let groups = groups_for(n);
    let from_host = vectors.iter().filter(|vector| vector.is_on_host()).count();
    let chunk = CHUNK_BYTES.checked_div(from_host * size_of::<T>()).unwrap_or(n);
    // Each level of the tree has a counter for each group of the next, so twice the first suffices.
    let has_counters = context.uses_ptx && 2 * groups.div_ceil(group_size) <= Stream::COUNTERS;
    let in_one_launch = n <= chunk && (groups == 1 || has_counters);

    // The levels of the tree lie one after another.
    let mut partials =
        stream.scratch((groups + 2 * groups.div_ceil(group_size) + 64).saturating_mul(partial_bytes))?;
    let counters = if in_one_launch && groups > 1 { stream.counters()? } else { partials };
    stream.with_output(result, |stream, result| {
        let result = result.on_device();
        for first in (0..n).step_by(chunk) {
            let count = chunk.min(n - first);
            stream.with_inputs(
                vectors.map(|vector| vector.slice(first..first + count)),
                |stream, vectors| {
                    let [(x, x_pitch), (y, y_pitch)] =
                        [0, N - 1].map(|k| (vectors[k].start.on_device(), vectors[k].pitch));
                    let partials = partials.add(groups_for(first) * partial_bytes);
                    let finishes = usize::from(in_one_launch);
                    let args =
                        args![x, x_pitch, y, y_pitch, first, count, partials, counters, finishes, result];
                    stream.launch(&reduce_leaves, groups_for(count), args)
                },
            )?;
        }
        let mut count = groups;
        let mut finished = in_one_launch;
        while !finished {
            let next = partials.add(count * partial_bytes);
            let fold_partials = context.kernel(source, &defines, "fold_partials")?;
            stream.launch(
                &fold_partials,
                count.div_ceil(group_size),
                args![partials, count, next, result],
            )?;
            (partials, count) = (next, count.div_ceil(group_size));
            finished = count == 1;
        }
        Ok(())
    })
}
