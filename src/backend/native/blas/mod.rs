//! BLAS, but for the vector reductions, and for trsm, which runs on the engines of `lapack`.

pub mod gemv;
pub mod ger;
pub(super) mod product;
pub mod update;

pub use product::multiply;
