//! Checks the enums that arrive from C.

use super::types::{Unchecked, qlin_diag, qlin_layout, qlin_side, qlin_svd_job, qlin_transpose, qlin_uplo};
use crate::backend::blas::Transpose;
use crate::error::{Error, Result};
use crate::ops::blas::Side;
use crate::ops::operands::{Layout, Triangle};
use crate::ops::spectral::SvdJob;
use {qlin_diag::*, qlin_layout::*, qlin_side::*, qlin_svd_job::*, qlin_transpose::*, qlin_uplo::*};

/// What the named argument means, or an error that lists its valid values.
macro_rules! meaning {
    ($argument:expr, $name:expr, $($code:ident => $meaning:expr),+) => {
        match $argument.0 {
            $(value if value == $code as i32 => Ok($meaning),)+
            value => Err(refusal($name, value, &[$(stringify!($code)),+])),
        }
    };
}

#[cold]
fn refusal(name: &str, value: i32, codes: &[&str]) -> Error {
    let (last, others) = codes.split_last().expect("an enum has values");
    Error::InvalidArgument(format!("{name} is {value}, must be {} or {last}", others.join(", ")))
}

impl Unchecked<qlin_layout> {
    pub(super) fn layout(self) -> Result<Layout> {
        meaning!(self, "layout", QLIN_ROW_MAJOR => Layout::RowMajor, QLIN_COL_MAJOR => Layout::ColumnMajor)
    }
}

impl Unchecked<qlin_transpose> {
    pub(super) fn transpose(self, name: &str) -> Result<Transpose> {
        use Transpose::*;
        meaning!(self, name, QLIN_NO_TRANS => None, QLIN_TRANS => Plain, QLIN_CONJ_TRANS => Conjugate)
    }
}

impl Unchecked<qlin_uplo> {
    pub(super) fn uplo(self) -> Result<Triangle> {
        meaning!(self, "uplo", QLIN_UPPER => Triangle::Upper, QLIN_LOWER => Triangle::Lower)
    }
}

impl Unchecked<qlin_side> {
    pub(super) fn side(self) -> Result<Side> {
        meaning!(self, "side", QLIN_LEFT => Side::Left, QLIN_RIGHT => Side::Right)
    }
}

impl Unchecked<qlin_diag> {
    pub(super) fn is_unit(&self) -> Result<bool> {
        meaning!(self, "diag", QLIN_UNIT => true, QLIN_NON_UNIT => false)
    }
}

impl Unchecked<qlin_svd_job> {
    pub(super) fn svd_job(self) -> Result<SvdJob> {
        use SvdJob::*;
        meaning!(self, "job", QLIN_SVD_VALUES => Values, QLIN_SVD_THIN => Thin, QLIN_SVD_FULL => Full)
    }
}

impl Unchecked<bool> {
    /// A caller sets only the low byte of the register, and some Fortran compilers' truth is not 1.
    pub(super) fn is_true(&self) -> bool {
        self.0 as u8 != 0
    }
}
