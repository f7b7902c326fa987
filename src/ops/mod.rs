//! Checks each operation's arguments once, turns them into views, and picks the back end.

mod backend;
pub mod blas;
pub mod check;
pub mod lapack;
pub mod memory;
pub mod operands;
mod overlap;
pub mod qr;
pub mod scratch;
pub mod spectral;
pub mod tensor;
pub mod vectors;
