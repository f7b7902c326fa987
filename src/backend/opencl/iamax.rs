//! iamax.

use super::defines::Defines;
use super::kernel_file;
use super::leaf_tree::{Reduction, reduce};
use crate::error::Result;
use crate::runtime::{Rows, Source, Stream};
use crate::scalar::Scalar;

const SOURCE: Source = Source {
    name: "iamax",
    files: &[
        kernel_file!("scalar.cl"),
        kernel_file!("iamax.cl"),
        kernel_file!("ordering.cl"),
        kernel_file!("leaf_tree.cl"),
    ],
};

pub fn iamax<T: Scalar>(stream: &mut Stream, x: Rows, result: Rows) -> Result {
    let key_and_index = 2 * size_of::<u64>();
    let reduction = Reduction { source: &SOURCE, defines: Defines::new(), partial_bytes: key_and_index };
    reduce::<T, 1>(stream, reduction, [x], result)
}
