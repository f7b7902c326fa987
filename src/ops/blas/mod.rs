//! BLAS. A matrix argument is a pointer, a leading dimension and a batch stride.

mod matrix_vector;
mod products;
mod updates;

pub use matrix_vector::{gemv, ger};
pub use products::{Side, Symmetry, gemm, multiply_on, rank_k_update, trsm};
pub use updates::{axpby, copy, rot, scal, scal_by_real, swap};
