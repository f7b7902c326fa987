//! What `kernels/tensor/fold.cl` is told of a reduction.

use crate::backend::opencl::defines::{Defines, defines};
use crate::backend::opencl::tensor::launch::{element_defines, type_name};
use crate::backend::plan::{Fold, ReduceOp};
use crate::dtype::{Dtype, Kind};

/// Loads that a work-item has in flight, and combines pairwise.
pub const BATCH: usize = 8;
/// Longer chains of batches would cost accuracy.
pub const MAX_STEPS: usize = 8 * BATCH;

pub fn fold_defines(fold: Fold, batch: usize) -> Defines {
    let family = match fold.op {
        ReduceOp::Sum | ReduceOp::Mean => "SUM",
        ReduceOp::Prod => "PRODUCT",
        ReduceOp::Min | ReduceOp::Max => "EXTREME",
        ReduceOp::Argmin | ReduceOp::Argmax => "WINNER",
        ReduceOp::Any | ReduceOp::All => "TRUTH",
    };
    // Signed overflow is undefined, and unsigned totals have the same bits.
    let total = type_name(if fold.accumulator().is_integer() { Dtype::U64 } else { fold.accumulator() });
    let element = element_defines(fold.input);
    defines!(element; HAS_INDICES = fold.has_indices, ITEM_BYTES = fold.input_bytes(), BATCH = batch)
        .and(&["-D", family, " -DTotal=", total].concat())
}

pub fn seeks_max(fold: Fold) -> bool {
    matches!(fold.op, ReduceOp::Max | ReduceOp::Argmax | ReduceOp::Any)
}

/// The kernels' `neutral_bits`, `seeks_max`, `finish` and `items`.
pub fn numbers(fold: Fold, finish: Option<(Dtype, usize)>) -> [usize; 4] {
    let (finish_bits, items) = finish.map_or((0, 0), |(dtype, items)| {
        (1 | usize::from(fold.op == ReduceOp::Mean) << 1 | usize::from(dtype == Dtype::F16) << 2, items)
    });
    [neutral_bits(fold), seeks_max(fold).into(), finish_bits, items]
}

/// An input that changes no result, or its real part.
fn neutral_bits(Fold { op, input, .. }: Fold) -> usize {
    let real = input.real();
    let sign = 1 << (8 * real.size - 1);
    let (one, lowest, highest) = match real.kind {
        Kind::Float => {
            let mantissa_bits = [10, 23, 52][real.size.ilog2() as usize - 1];
            let infinity = (sign - 1) >> mantissa_bits << mantissa_bits;
            (infinity >> 1 & infinity, sign | infinity, infinity)
        }
        Kind::Signed => (1, sign, sign - 1),
        _ => (1, 0, usize::MAX),
    };
    match op {
        ReduceOp::Sum | ReduceOp::Mean | ReduceOp::Any => 0,
        ReduceOp::Prod | ReduceOp::All => one,
        ReduceOp::Max | ReduceOp::Argmax => lowest,
        ReduceOp::Min | ReduceOp::Argmin => highest,
    }
}
