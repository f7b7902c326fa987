//! The typed entry points, as one generic table.

use super::*;
use calls::{Layout, Trans, Uplo, matrix_entry as entry};

/// Each routine for one matrix, and for a batch.
#[allow(clippy::type_complexity, reason = "LAPACK's argument lists")]
pub struct Routines<T: Number> {
    pub getrf: (
        entry!(i64, i64, *mut T, i64, *mut i64, *mut i64),
        entry!(i64, i64, *mut T, i64, i64, *mut i64, i64, *mut i64, i64),
    ),
    pub getrs: (
        entry!(Trans, i64, i64, *const T, i64, *const i64, *mut T, i64),
        entry!(Trans, i64, i64, *const T, i64, i64, *const i64, i64, *mut T, i64, i64, i64),
    ),
    pub gesv: (
        entry!(i64, i64, *mut T, i64, *mut i64, *mut T, i64, *mut i64),
        entry!(i64, i64, *mut T, i64, i64, *mut i64, i64, *mut T, i64, i64, *mut i64, i64),
    ),
    pub getri: (
        entry!(i64, *mut T, i64, *const i64, *mut i64),
        entry!(i64, *mut T, i64, i64, *const i64, i64, *mut i64, i64),
    ),
    pub gedet: (
        entry!(i64, *const T, i64, *const i64, *mut T, *mut T::Real),
        entry!(i64, *const T, i64, i64, *const i64, i64, *mut T, *mut T::Real, i64),
    ),
    pub potrf: (entry!(Uplo, i64, *mut T, i64, *mut i64), entry!(Uplo, i64, *mut T, i64, i64, *mut i64, i64)),
    pub potrs: (
        entry!(Uplo, i64, i64, *const T, i64, *mut T, i64),
        entry!(Uplo, i64, i64, *const T, i64, i64, *mut T, i64, i64, i64),
    ),
    pub posv: (
        entry!(Uplo, i64, i64, *mut T, i64, *mut T, i64, *mut i64),
        entry!(Uplo, i64, i64, *mut T, i64, i64, *mut T, i64, i64, *mut i64, i64),
    ),
}

pub trait Element: Number {
    const ROUTINES: Routines<Self>;
}

impl Element for f32 {
    const ROUTINES: Routines<Self> = Routines {
        getrf: (qlin_sgetrf, qlin_sgetrf_batch),
        getrs: (qlin_sgetrs, qlin_sgetrs_batch),
        gesv: (qlin_sgesv, qlin_sgesv_batch),
        getri: (qlin_sgetri, qlin_sgetri_batch),
        gedet: (qlin_sgedet, qlin_sgedet_batch),
        potrf: (qlin_spotrf, qlin_spotrf_batch),
        potrs: (qlin_spotrs, qlin_spotrs_batch),
        posv: (qlin_sposv, qlin_sposv_batch),
    };
}

impl Element for f64 {
    const ROUTINES: Routines<Self> = Routines {
        getrf: (qlin_dgetrf, qlin_dgetrf_batch),
        getrs: (qlin_dgetrs, qlin_dgetrs_batch),
        gesv: (qlin_dgesv, qlin_dgesv_batch),
        getri: (qlin_dgetri, qlin_dgetri_batch),
        gedet: (qlin_dgedet, qlin_dgedet_batch),
        potrf: (qlin_dpotrf, qlin_dpotrf_batch),
        potrs: (qlin_dpotrs, qlin_dpotrs_batch),
        posv: (qlin_dposv, qlin_dposv_batch),
    };
}

impl Element for C32 {
    const ROUTINES: Routines<Self> = Routines {
        getrf: (qlin_cgetrf, qlin_cgetrf_batch),
        getrs: (qlin_cgetrs, qlin_cgetrs_batch),
        gesv: (qlin_cgesv, qlin_cgesv_batch),
        getri: (qlin_cgetri, qlin_cgetri_batch),
        gedet: (qlin_cgedet, qlin_cgedet_batch),
        potrf: (qlin_cpotrf, qlin_cpotrf_batch),
        potrs: (qlin_cpotrs, qlin_cpotrs_batch),
        posv: (qlin_cposv, qlin_cposv_batch),
    };
}

impl Element for C64 {
    const ROUTINES: Routines<Self> = Routines {
        getrf: (qlin_zgetrf, qlin_zgetrf_batch),
        getrs: (qlin_zgetrs, qlin_zgetrs_batch),
        gesv: (qlin_zgesv, qlin_zgesv_batch),
        getri: (qlin_zgetri, qlin_zgetri_batch),
        gedet: (qlin_zgedet, qlin_zgedet_batch),
        potrf: (qlin_zpotrf, qlin_zpotrf_batch),
        potrs: (qlin_zpotrs, qlin_zpotrs_batch),
        posv: (qlin_zposv, qlin_zposv_batch),
    };
}
