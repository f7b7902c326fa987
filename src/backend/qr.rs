//! The three forms of the QR routines. Any operand may be row-major or column-major. All have the
//! same count, and no matrix is empty.
//!
//! Reflectors are LAPACK's: H = I - tau v v^H, where v's first element is an implied 1. H^H takes a
//! column to (beta, 0, ...), with beta real and of the sign opposite to the real part of the column's
//! first element. If the column already has the form (real, 0, ...), tau is 0 and the column is kept.

use crate::error::Error;
use crate::runtime::Matrices;

/// A = Q R, for any shape: R on and above the diagonal, and the reflectors below it. `tau` is a column
/// of min(rows, columns).
#[derive(Clone, Copy)]
pub struct Factorization<T> {
    pub a: Matrices<T>,
    pub tau: Matrices<T>,
}

/// Replaces `a`, which is tall or square, with the leading columns of the product of its first
/// `tau.rows` reflectors. With none, `tau` may be NULL and `a` becomes the identity's columns.
#[derive(Clone, Copy)]
pub struct Basis<T> {
    pub a: Matrices<T>,
    pub tau: Matrices<T>,
}

/// Factors `a`, which is tall or square, and solves with it. `b` has as many rows as `a`.
///
/// A zero on R's diagonal sets `info` to its position, and fills `b` with NaN. Without `info`, the
/// first such matrix is the call's error.
#[derive(Clone, Copy)]
pub struct LeastSquares<T> {
    pub a: Matrices<T>,
    pub b: Matrices<T>,
    /// If so, the least X with A^H X = B, where B is the leading rows of `b`. If not, the X that makes
    /// A X - B least; it takes the leading rows, and the others keep their part of Q^H B.
    pub is_underdetermined: bool,
    /// Whether the system's matrix is the conjugate of that one. Never so for a real type.
    pub is_conjugated: bool,
    pub info: Option<Matrices<i64>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routine {
    Geqrf,
    Orgqr,
    Gels,
}

pub fn rank_deficient(matrix: usize) -> Error {
    Error::Numerical(format!("matrix {matrix} does not have full rank"))
}
