//! Checks the enums that arrive from C.

use super::types::{Unchecked, qlin_layout, qlin_transpose, qlin_uplo};
use crate::backend::lapack::Transpose;
use crate::error::{Result, bail};
use crate::ops::lapack::{Layout, Triangle};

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
