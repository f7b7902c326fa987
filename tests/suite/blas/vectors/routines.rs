//! The typed entry points, as one generic table.

use super::*;
use calls::{Layout, Trans, entry};

/// `A` is alpha's type.
pub struct Table<T: Number, A> {
    pub axpy: entry!(i64, A, *const T, i64, *mut T, i64),
    pub axpby: entry!(i64, A, *const T, i64, A, *mut T, i64),
    pub scal: entry!(i64, A, *mut T, i64),
    pub scal_by_real: entry!(i64, T::Real, *mut T, i64),
    pub copy: entry!(i64, *const T, i64, *mut T, i64),
    pub swap: entry!(i64, *mut T, i64, *mut T, i64),
    pub rot: entry!(i64, *mut T, i64, *mut T, i64, T::Real, T::Real),
    pub gemv: entry!(Layout, Trans, i64, i64, A, *const T, i64, *const T, i64, A, *mut T, i64),
    pub gemv_batch:
        entry!(Layout, Trans, i64, i64, A, *const T, i64, i64, *const T, i64, i64, A, *mut T, i64, i64, i64),
    pub geru: entry!(Layout, i64, i64, A, *const T, i64, *const T, i64, *mut T, i64),
    pub gerc: entry!(Layout, i64, i64, A, *const T, i64, *const T, i64, *mut T, i64),
}

pub trait VectorRoutines: Coefficient {
    const BLAS: Table<Self, Self::Argument>;
}

impl VectorRoutines for f32 {
    const BLAS: Table<Self, Self::Argument> = Table {
        axpy: qlin_saxpy,
        axpby: qlin_saxpby,
        scal: qlin_sscal,
        scal_by_real: qlin_sscal,
        copy: qlin_scopy,
        swap: qlin_sswap,
        rot: qlin_srot,
        gemv: qlin_sgemv,
        gemv_batch: qlin_sgemv_batch,
        geru: qlin_sger,
        gerc: qlin_sger,
    };
}

impl VectorRoutines for f64 {
    const BLAS: Table<Self, Self::Argument> = Table {
        axpy: qlin_daxpy,
        axpby: qlin_daxpby,
        scal: qlin_dscal,
        scal_by_real: qlin_dscal,
        copy: qlin_dcopy,
        swap: qlin_dswap,
        rot: qlin_drot,
        gemv: qlin_dgemv,
        gemv_batch: qlin_dgemv_batch,
        geru: qlin_dger,
        gerc: qlin_dger,
    };
}

impl VectorRoutines for C32 {
    const BLAS: Table<Self, Self::Argument> = Table {
        axpy: qlin_caxpy,
        axpby: qlin_caxpby,
        scal: qlin_cscal,
        scal_by_real: qlin_csscal,
        copy: qlin_ccopy,
        swap: qlin_cswap,
        rot: qlin_csrot,
        gemv: qlin_cgemv,
        gemv_batch: qlin_cgemv_batch,
        geru: qlin_cgeru,
        gerc: qlin_cgerc,
    };
}

impl VectorRoutines for C64 {
    const BLAS: Table<Self, Self::Argument> = Table {
        axpy: qlin_zaxpy,
        axpby: qlin_zaxpby,
        scal: qlin_zscal,
        scal_by_real: qlin_zdscal,
        copy: qlin_zcopy,
        swap: qlin_zswap,
        rot: qlin_zdrot,
        gemv: qlin_zgemv,
        gemv_batch: qlin_zgemv_batch,
        geru: qlin_zgeru,
        gerc: qlin_zgerc,
    };
}
