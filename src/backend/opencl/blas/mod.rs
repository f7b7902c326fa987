//! BLAS: updates of vectors, products with vectors and matrices, and triangular solves.

pub mod gemv;
pub mod ger;
mod join;
mod pieces;
mod product;
mod solve;
pub mod update;
mod vectors;

pub use product::multiply;
pub(super) use product::multiply_on_device;
pub use solve::solve;
pub(super) use solve::solve_on_device;
