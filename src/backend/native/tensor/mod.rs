//! Tensor routines. Items may have any alignment.

pub mod copy;
mod cut;
mod deck;
mod element;
mod float_lines;
mod folds;
pub mod index;
pub mod map;
pub mod mask;
mod moves;
mod offsets;
mod pieces;
mod positions;
pub mod reduce;
mod tiles;
pub mod totals;
