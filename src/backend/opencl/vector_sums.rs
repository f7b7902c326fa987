//! dot, asum and nrm2.

use super::defines::defines;
use super::kernel_file;
use super::leaf_tree::{Reduction, reduce};
use crate::error::Result;
use crate::runtime::{Rows, Source, Stream};
use crate::scalar::{Real, Scalar};

const SOURCE: Source = Source {
    name: "vector_sums",
    files: &[
        kernel_file!("scalar.cl"),
        kernel_file!("vector_sums.cl"),
        kernel_file!("ordering.cl"),
        kernel_file!("leaf_tree.cl"),
    ],
};

pub fn dot<T: Scalar, Sum: Scalar>(
    stream: &mut Stream,
    conjugate_x: bool,
    x: Rows,
    y: Rows,
    result: Rows,
) -> Result {
    let defines =
        defines!(DOT = true, CONJUGATE_X = conjugate_x).and(&["-DSum=", Sum::Real::OPENCL_NAME].concat());
    let reduction = Reduction { source: &SOURCE, defines, partial_bytes: size_of::<Sum>() };
    reduce::<T, 2>(stream, reduction, [x, y], result)
}

pub fn asum<T: Scalar>(stream: &mut Stream, x: Rows, result: Rows) -> Result {
    let defines = defines!(ASUM = true).and("-DSum=Real");
    let reduction = Reduction { source: &SOURCE, defines, partial_bytes: size_of::<T::Real>() };
    reduce::<T, 1>(stream, reduction, [x], result)
}

pub fn nrm2<T: Scalar>(stream: &mut Stream, x: Rows, result: Rows) -> Result {
    let [scale, tiny]: [i64; 2] =
        [T::Real::NORM_SCALE, T::Real::TINY_SQUARES].map(|value| value.bits().into());
    let defines = defines!(NRM2 = true, NORM_SCALE_BITS = scale, TINY_SQUARES_BITS = tiny).and("-DSum=Real");
    let reduction = Reduction { source: &SOURCE, defines, partial_bytes: 3 * size_of::<T::Real>() };
    reduce::<T, 1>(stream, reduction, [x], result)
}
