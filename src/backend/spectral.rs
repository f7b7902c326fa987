//! Eigenproblems and the SVD. Any operand may be row-major or column-major. All have the same count,
//! and no matrix is empty.
//!
//! A matrix fails if an element that counts is NaN or Inf, or if its iteration reaches the cap. Its
//! `info` is then 1, and its values and vectors are NaN. Without `info`, the first matrix that fails
//! is the call's error.

use crate::error::Error;
use crate::runtime::Matrices;
use crate::scalar::Scalar;

/// A = V diag(w) V^H, with `w` an ascending column. Only one triangle of `a` counts, and of its
/// diagonal only the real parts.
#[derive(Clone, Copy)]
pub struct Eigenproblem<T: Scalar> {
    pub a: Matrices<T>,
    pub is_lower: bool,
    /// Whether V replaces `a`. If not, `a` is only read.
    pub has_vectors: bool,
    pub w: Matrices<T::Real>,
    pub info: Option<Matrices<i64>>,
}

/// A = U diag(s) VT, with `s` a descending column. `a` is tall or square, and may be destroyed.
#[derive(Clone, Copy)]
pub struct Svd<T: Scalar> {
    pub a: Matrices<T>,
    pub s: Matrices<T::Real>,
    pub vectors: Option<SingularVectors<T>>,
    pub info: Option<Matrices<i64>>,
}

#[derive(Clone, Copy)]
pub struct SingularVectors<T> {
    /// Of the shape of `a`, or else square.
    pub u: Matrices<T>,
    /// Square.
    pub vt: Matrices<T>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routine {
    Syevd,
    Gesvd,
}

pub fn not_converged(matrix: usize) -> Error {
    Error::Numerical(format!("matrix {matrix} has a NaN or an Inf, or did not converge"))
}
