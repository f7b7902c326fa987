//! Tensor routines. Programs are specialised by item size where they only move data, and by dtype
//! where they compute; ops, modes and shapes are arguments, so that there are few to build.

pub mod accumulate;
pub mod copy;
pub mod index;
mod launch;
pub mod map;
pub mod mask;
pub mod reduce;
mod selection;
mod sort;
pub mod transfer;
