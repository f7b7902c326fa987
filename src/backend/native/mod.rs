//! The CPU back end: loops over fixed-size blocks, which the compiler vectorises for each level.

pub mod iamax;
mod leaf_tree;
pub mod memory;
pub mod totals;
pub mod vector_sums;
