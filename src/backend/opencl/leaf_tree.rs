//! Launches `kernels/leaf_tree.cl`, which reduces vectors in the fixed order.

use super::defines::{Defines, defines};
use super::views::specialises;
use super::{PACK_BYTES, args, is_in_packs};
use crate::backend::{LEAF_BYTES, ROW_BYTES, ROWS_PER_LEAF};
use crate::error::Result;
use crate::runtime::{Arg, CHUNK_BYTES, Context, DevicePtr, Rows, Source, Stream};
use crate::scalar::{Real, Scalar};

const PACKS_PER_ROW: usize = ROW_BYTES / PACK_BYTES;
/// The packs of each vector that a work-item has in flight. A CPU gains nothing but compile time from many.
const BATCH: usize = 4;
const CPU_BATCH: usize = 1;
/// Packs pay once they give every compute unit a group, or one in this many if they are loaded whole.
const UNITS_PER_PACKED_GROUP: usize = 4;

/// As `kernels/leaf_tree.cl` numbers them.
#[derive(Clone, Copy, PartialEq)]
enum Loads {
    Elements,
    GatheredPacks,
    Packs,
}

impl Loads {
    fn choose<T>(context: &Context, vectors: &[Rows], groups_in_packs: usize) -> Self {
        let is_dense =
            |vector: &Rows| vector.pitch == size_of::<T>() as isize && is_in_packs(vector.start, &[]);
        let (long, units_per_group) = if vectors.iter().all(is_dense) {
            (Self::Packs, UNITS_PER_PACKED_GROUP)
        } else {
            (Self::GatheredPacks, 1)
        };
        if groups_in_packs <= context.device.compute_units.div_ceil(units_per_group) {
            Self::Elements
        } else {
            long
        }
    }
}

pub struct Reduction {
    pub source: &'static Source,
    pub defines: Defines,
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
    let context = stream.context.clone();
    let batch = if specialises(&context) { BATCH } else { CPU_BATCH };
    let defines = defines!(defines;
        DOUBLE = T::Real::IS_DOUBLE,
        PARTS = T::PARTS,
        PACKS_PER_ROW = PACKS_PER_ROW,
        ROWS_PER_LEAF = ROWS_PER_LEAF,
        BATCH = batch,
    );
    let reduce_leaves = context.kernel(source, &defines, "reduce_leaves")?;

    let (n, group_size) = (vectors[0].count, context.group_size);
    let groups_of = |elements: usize, column_bytes: usize| {
        (elements.div_ceil(LEAF_BYTES / size_of::<T>()) * (ROW_BYTES / column_bytes)).div_ceil(group_size)
    };
    let loads = Loads::choose::<T>(&context, &vectors, groups_of(n, PACK_BYTES));
    let column_bytes = if loads == Loads::Elements { size_of::<T>() } else { PACK_BYTES };
    let groups_for = |elements| groups_of(elements, column_bytes);
    let groups = groups_for(n);
    let from_host = vectors.iter().filter(|vector| vector.is_on_host()).count();
    let chunk = CHUNK_BYTES.checked_div(from_host * size_of::<T>()).unwrap_or(n);
    // Each level of the tree has a counter for each group of the next, so twice the first suffices.
    let has_counters = context.uses_ptx && 2 * groups.div_ceil(group_size) <= Stream::COUNTERS;
    let in_one_launch = n <= chunk && (groups == 1 || has_counters);

    // The levels of the tree lie one after another.
    let partials_bytes = (groups + 2 * groups.div_ceil(group_size) + 64).saturating_mul(partial_bytes);
    let mut partials =
        if in_one_launch && groups == 1 { DevicePtr::NULL } else { stream.scratch(partials_bytes)? };
    let counters = if in_one_launch && groups > 1 { stream.counters()? } else { DevicePtr::NULL };
    stream.with_output(result, |stream, result| {
        let result = result.on_device();
        for first in (0..n).step_by(chunk) {
            let count = chunk.min(n - first);
            stream.with_inputs(
                vectors.map(|vector| vector.slice(first..first + count)),
                |stream, vectors| {
                    let [x, y] =
                        [0, 1].map(|k| vectors.get(k).map_or(DevicePtr::NULL, |rows| rows.start.on_device()));
                    let [x_pitch, y_pitch] = [0, N - 1].map(|k| vectors[k].pitch as i64);
                    let piece =
                        [x_pitch, y_pitch, first as i64, count as i64, loads as i64, in_one_launch.into()];
                    let partials = partials.add(groups_for(first) * partial_bytes);
                    let args = args![Arg::Struct(&piece), x, y, partials, counters, result];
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
