//! Checks the enums that arrive from C.

use super::types::{Unchecked, qlin_diag, qlin_layout, qlin_side, qlin_svd_job, qlin_transpose, qlin_uplo};
use crate::backend::lapack::Transpose;
use crate::error::{Result, bail};
use crate::ops::blas::Side;
use crate::ops::operands::{Layout, Triangle};
use crate::ops::spectral::SvdJob;

impl Unchecked<qlin_layout> {
    pub(super) fn layout(self) -> Result<Layout> {
        match self.0 {
            value if value == qlin_layout::QLIN_ROW_MAJOR as i32 => Ok(Layout::RowMajor),
            value if value == qlin_layout::QLIN_COL_MAJOR as i32 => Ok(Layout::ColumnMajor),
            value => bail!(InvalidArgument, "layout is {value}, must be QLIN_ROW_MAJOR or QLIN_COL_MAJOR"),
        }
    }
}

impl Unchecked<qlin_transpose> {
    pub(super) fn transpose(self, name: &str) -> Result<Transpose> {
        match self.0 {
            value if value == qlin_transpose::QLIN_NO_TRANS as i32 => Ok(Transpose::None),
            value if value == qlin_transpose::QLIN_TRANS as i32 => Ok(Transpose::Plain),
            value if value == qlin_transpose::QLIN_CONJ_TRANS as i32 => Ok(Transpose::Conjugate),
            value => bail!(
                InvalidArgument,
                "{name} is {value}, must be QLIN_NO_TRANS, QLIN_TRANS or QLIN_CONJ_TRANS"
            ),
        }
    }
}

impl Unchecked<qlin_uplo> {
    pub(super) fn uplo(self) -> Result<Triangle> {
        match self.0 {
            value if value == qlin_uplo::QLIN_UPPER as i32 => Ok(Triangle::Upper),
            value if value == qlin_uplo::QLIN_LOWER as i32 => Ok(Triangle::Lower),
            value => bail!(InvalidArgument, "uplo is {value}, must be QLIN_UPPER or QLIN_LOWER"),
        }
    }
}

impl Unchecked<qlin_side> {
    pub(super) fn side(self) -> Result<Side> {
        match self.0 {
            value if value == qlin_side::QLIN_LEFT as i32 => Ok(Side::Left),
            value if value == qlin_side::QLIN_RIGHT as i32 => Ok(Side::Right),
            value => bail!(InvalidArgument, "side is {value}, must be QLIN_LEFT or QLIN_RIGHT"),
        }
    }
}

impl Unchecked<qlin_diag> {
    pub(super) fn is_unit(&self) -> Result<bool> {
        match self.0 {
            value if value == qlin_diag::QLIN_UNIT as i32 => Ok(true),
            value if value == qlin_diag::QLIN_NON_UNIT as i32 => Ok(false),
            value => bail!(InvalidArgument, "diag is {value}, must be QLIN_UNIT or QLIN_NON_UNIT"),
        }
    }
}

impl Unchecked<qlin_svd_job> {
    pub(super) fn svd_job(self) -> Result<SvdJob> {
        match self.0 {
            value if value == qlin_svd_job::QLIN_SVD_VALUES as i32 => Ok(SvdJob::Values),
            value if value == qlin_svd_job::QLIN_SVD_THIN as i32 => Ok(SvdJob::Thin),
            value if value == qlin_svd_job::QLIN_SVD_FULL as i32 => Ok(SvdJob::Full),
            value => bail!(
                InvalidArgument,
                "job is {value}, must be QLIN_SVD_VALUES, QLIN_SVD_THIN or QLIN_SVD_FULL"
            ),
        }
    }
}

impl Unchecked<bool> {
    /// A caller sets only the low byte of the register, and some Fortran compilers' truth is not 1.
    pub(super) fn is_true(&self) -> bool {
        self.0 as u8 != 0
    }
}
