//! The types of entry points and of their enums.

use super::*;
use std::marker::PhantomData;

pub type Layout = Unchecked<qlin_layout>;
pub type Trans = Unchecked<qlin_transpose>;
pub type Uplo = Unchecked<qlin_uplo>;
pub type Side = Unchecked<qlin_side>;
pub type Diag = Unchecked<qlin_diag>;

/// An operation's type, from its parameters between the queue and deps.
macro_rules! entry {
    ($($parameter:ty),*) => {
        unsafe extern "C" fn(*mut qlin_queue, $($parameter,)* *const qlin_deps) -> qlin_status
    };
}

/// As `entry`, from those after the layout.
macro_rules! matrix_entry {
    ($($parameter:ty),*) => { $crate::support::calls::entry!(Layout, $($parameter),*) };
}
pub(crate) use {entry, matrix_entry};

pub fn pass<E>(value: i32) -> Unchecked<E> {
    Unchecked(value, PhantomData)
}
