//! Tensor routines. Items may have any alignment.

pub mod copy;
mod element;
mod folds;
pub mod index;
pub mod map;
pub mod mask;
pub mod reduce;
mod tiles;
