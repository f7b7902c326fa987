//! dot, asum and nrm2.

use super::kernel_file;
use super::leaf_tree::{Reduction, reduce};
use crate::error::Result;
use crate::runtime::{Rows, Source, Stream};
use crate::scalar::{Real, Scalar};

const SOURCE: Source = Source {
    name: "vector_sums",
    files: &[kernel_file!("scalar.cl"), kernel_file!("vector_sums.cl"), kernel_file!("leaf_tree.cl")],
};

pub fn dot<T: Scalar, Sum: Scalar>(
    stream: &mut Stream,
    conjugate_x: bool,
    x: Rows,
    y: Rows,
    result: Rows,
) -> Result {
    let defines = format!("-DDOT -DCONJUGATE_X={} -DSum={}", u8::from(conjugate_x), Sum::Real::OPENCL_NAME);
    let reduction = Reduction { source: &SOURCE, defines, partial_bytes: size_of::<Sum>() };
    reduce::<T, 2>(stream, reduction, [x, y], result)
}

pub fn asum<T: Scalar>(stream: &mut Stream, x: Rows, result: Rows) -> Result {
    let defines = "-DASUM -DSum=Real".into();
    let reduction = Reduction { source: &SOURCE, defines, partial_bytes: size_of::<T::Real>() };
    reduce::<T, 1>(stream, reduction, [x], result)
}

pub fn nrm2<T: Scalar>(stream: &mut Stream, x: Rows, result: Rows) -> Result {
    let [scale, tiny]: [i64; 2] =
        [T::Real::NORM_SCALE, T::Real::TINY_SQUARES].map(|value| value.bits().into());
    let defines = format!("-DNRM2 -DSum=Real -DNORM_SCALE_BITS={scale} -DTINY_SQUARES_BITS={tiny}");
    let reduction = Reduction { source: &SOURCE, defines, partial_bytes: 3 * size_of::<T::Real>() };
    reduce::<T, 1>(stream, reduction, [x], result)
}
