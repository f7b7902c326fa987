//! Checks each operation's arguments once, turns them into views, and picks the back end.

mod check;
pub mod lapack;
pub mod memory;
pub mod scratch;
pub mod tensor;
pub mod vectors;
