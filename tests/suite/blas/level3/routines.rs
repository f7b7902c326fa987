//! The typed entry points, as one generic table.

use super::*;
use calls::{Diag, Layout, Side, Trans, Uplo, matrix_entry as entry};

/// Each routine for one matrix, and for a batch. `A` is alpha's type.
type Gemm<T, A> = (
    entry!(Trans, Trans, i64, i64, i64, A, *const T, i64, *const T, i64, A, *mut T, i64),
    entry!(Trans, Trans, i64, i64, i64, A, *const T, i64, i64, *const T, i64, i64, A, *mut T, i64, i64, i64),
);
type Syrk<T, A> = (
    entry!(Uplo, Trans, i64, i64, A, *const T, i64, A, *mut T, i64),
    entry!(Uplo, Trans, i64, i64, A, *const T, i64, i64, A, *mut T, i64, i64, i64),
);
type Trsm<T, A> = (
    entry!(Side, Uplo, Trans, Diag, i64, i64, A, *const T, i64, *mut T, i64),
    entry!(Side, Uplo, Trans, Diag, i64, i64, A, *const T, i64, i64, *mut T, i64, i64, i64),
);

pub trait Level3: Coefficient {
    const GEMM: Gemm<Self, Self::Argument>;
    const SYRK: Syrk<Self, Self::Argument>;
    /// A real type's is syrk.
    const HERK: Syrk<Self, Self::Real>;
    const TRSM: Trsm<Self, Self::Argument>;
}

impl Level3 for f32 {
    const GEMM: Gemm<Self, Self::Argument> = (qlin_sgemm, qlin_sgemm_batch);
    const SYRK: Syrk<Self, Self::Argument> = (qlin_ssyrk, qlin_ssyrk_batch);
    const HERK: Syrk<Self, Self::Real> = (qlin_ssyrk, qlin_ssyrk_batch);
    const TRSM: Trsm<Self, Self::Argument> = (qlin_strsm, qlin_strsm_batch);
}

impl Level3 for f64 {
    const GEMM: Gemm<Self, Self::Argument> = (qlin_dgemm, qlin_dgemm_batch);
    const SYRK: Syrk<Self, Self::Argument> = (qlin_dsyrk, qlin_dsyrk_batch);
    const HERK: Syrk<Self, Self::Real> = (qlin_dsyrk, qlin_dsyrk_batch);
    const TRSM: Trsm<Self, Self::Argument> = (qlin_dtrsm, qlin_dtrsm_batch);
}

impl Level3 for C32 {
    const GEMM: Gemm<Self, Self::Argument> = (qlin_cgemm, qlin_cgemm_batch);
    const SYRK: Syrk<Self, Self::Argument> = (qlin_csyrk, qlin_csyrk_batch);
    const HERK: Syrk<Self, Self::Real> = (qlin_cherk, qlin_cherk_batch);
    const TRSM: Trsm<Self, Self::Argument> = (qlin_ctrsm, qlin_ctrsm_batch);
}

impl Level3 for C64 {
    const GEMM: Gemm<Self, Self::Argument> = (qlin_zgemm, qlin_zgemm_batch);
    const SYRK: Syrk<Self, Self::Argument> = (qlin_zsyrk, qlin_zsyrk_batch);
    const HERK: Syrk<Self, Self::Real> = (qlin_zherk, qlin_zherk_batch);
    const TRSM: Trsm<Self, Self::Argument> = (qlin_ztrsm, qlin_ztrsm_batch);
}

/// Calls a routine, leaving the arguments in brackets out of its form for one matrix.
macro_rules! call {
    ($routine:expr, $queue:expr, $layout:expr, $count:expr, $($($argument:expr),+ => [$stride:expr]);+) => {{
        let (queue, layout) = ($queue.raw, pass($layout as i32));
        ok(unsafe {
            match $count {
                1 => $routine.0(queue, layout, $($($argument,)+)+ null()),
                count => $routine.1(queue, layout, $($($argument,)+ $stride,)+ count as i64, null()),
            }
        })
    }};
}
pub(super) use call;
