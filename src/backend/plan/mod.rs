//! Tensor operations as both back ends take them: loops over strided operands.

mod loops;
mod reduce;
mod select;

pub use loops::{Axis, Loop, counter};
pub use reduce::{Fold, Pass, ReduceOp, Reduction};
pub use select::{IndexMode, Selection, Term};

use crate::dtype::Dtype;

/// `kernels/tensor/map.cl` numbers these in the same order. Greater is less, with its inputs swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapOp {
    Negate,
    Abs,
    Sqrt,
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Copysign,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Fma,
    /// The condition is the last input.
    Where,
}

impl MapOp {
    pub fn inputs(self) -> usize {
        match self {
            Self::Negate | Self::Abs | Self::Sqrt => 1,
            Self::Fma | Self::Where => 3,
            _ => 2,
        }
    }

    pub fn result(self, dtype: Dtype) -> Dtype {
        match self {
            Self::Equal | Self::NotEqual | Self::Less | Self::LessEqual => Dtype::BOOL,
            Self::Abs => dtype.real(),
            _ => dtype,
        }
    }

    /// The item sizes of the output and the three inputs; 0 for one that is unused.
    pub fn sizes(self, dtype: Dtype) -> [usize; 4] {
        let input = |k| if k < self.inputs() { dtype.size } else { 0 };
        [self.result(dtype).size, input(0), input(1), if self == Self::Where { 1 } else { input(2) }]
    }
}
