//! What the back ends' LAPACK routines share.
//!
//! - A pivot is the element that iamax would choose: the first NaN, or else the first of the
//!   largest |re| + |im|. A zero pivot sets `info`, leaves its column unscaled, and LU goes on.
//! - Cholesky routines see only lower triangles, since an upper one is a transposed view. They
//!   ignore the diagonal's imaginary parts, and fail at the first pivot that is not above zero.
//! - Without `info`, the first matrix that fails is the call's error. Bad pivots come before that.

use crate::error::Error;

/// getri's `info` for a matrix whose pivots are out of range.
pub const INFO_OF_BAD_PIVOTS: i64 = -1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routine {
    Getrf,
    Getrs,
    Gesv,
    Getri,
    Gedet,
    Potrf,
    Potrs,
    Posv,
}

impl Routine {
    #[inline(always)]
    pub fn is_cholesky(self) -> bool {
        matches!(self, Self::Potrf | Self::Potrs | Self::Posv)
    }
}

pub fn singular(matrix: usize) -> Error {
    Error::Numerical(format!("matrix {matrix} is singular"))
}

pub fn not_positive_definite(matrix: usize) -> Error {
    Error::Numerical(format!("matrix {matrix} is not positive definite"))
}

pub fn bad_pivots(matrix: usize, n: usize) -> Error {
    Error::IndexOutOfRange(format!("ipiv of matrix {matrix} has an entry outside 1 to {n}"))
}
