//! One call, in the form that every engine takes: perhaps a factorization, then perhaps a solve.

use super::schedule::Shape;
use crate::backend::blas::{Diagonal, Triangle};
use crate::backend::lapack::{self, INFO_OF_BAD_PIVOTS, Routine};
use crate::error::Result;
use crate::runtime::Matrices;
use crate::scalar::Scalar;
use num_traits::Zero;
use std::slice;
use std::sync::atomic::{AtomicUsize, Ordering};

const NO_MATRIX: usize = usize::MAX;

pub struct Job<T> {
    pub routine: Routine,
    /// Cholesky routines use the upper triangle.
    pub a: Matrices<T>,
    pub ipiv: Option<Matrices<i64>>,
    /// getri's is `a`, and starts as the identity.
    pub b: Option<Matrices<T>>,
    pub info: Option<Matrices<i64>>,
    /// What multiplies `b` first.
    pub alpha: T,
    /// The diagonal of each triangle that the solve goes through.
    pub lower: Option<Diagonal>,
    pub upper: Option<Diagonal>,
    /// Whether `a` shows LU factors transposed.
    pub is_transposed: bool,
    /// conj(A) X = B is A conj(X) = conj(B).
    pub conjugates_b: bool,
    pub first_failed: AtomicUsize,
    pub first_with_bad_pivots: AtomicUsize,
}

impl<T: Scalar> Job<T> {
    #[inline(always)]
    pub fn new(routine: Routine, a: Matrices<T>, b: Option<Matrices<T>>) -> Self {
        Self {
            routine,
            a,
            ipiv: None,
            b: b.map(Matrices::with_rows_joined),
            info: None,
            alpha: T::one(),
            lower: Some(Diagonal::Unit),
            upper: Some(Diagonal::General),
            is_transposed: false,
            conjugates_b: false,
            first_failed: NO_MATRIX.into(),
            first_with_bad_pivots: NO_MATRIX.into(),
        }
    }

    /// getrs with one triangle, and no pivots.
    #[inline(always)]
    pub fn triangular(Triangle { a, is_lower, diagonal }: Triangle<T>, b: Matrices<T>) -> Self {
        Self {
            lower: is_lower.then_some(diagonal),
            upper: (!is_lower).then_some(diagonal),
            conjugates_b: a.is_conjugated,
            ..Self::new(Routine::Getrs, a.matrices, Some(b))
        }
    }

    #[inline(always)]
    pub fn shape(&self) -> Shape {
        let Matrices { rows, columns, count, .. } = self.a;
        Shape { rows, columns, nrhs: self.b.map_or(0, |b| b.columns), count }
    }

    #[inline(always)]
    pub fn factors(&self) -> bool {
        matches!(self.routine, Routine::Getrf | Routine::Gesv | Routine::Potrf | Routine::Posv)
    }

    #[inline(always)]
    pub fn has_pivots(&self) -> bool {
        self.ipiv.is_some() || matches!(self.routine, Routine::Getrf | Routine::Gesv)
    }

    /// Of factors whose diagonal has these parts.
    #[inline(always)]
    pub fn info_of(&self, diagonal: impl Fn(usize) -> [T::Real; 2]) -> i64 {
        let has_failed = |&k: &usize| {
            let [re, im] = diagonal(k);
            let is_sound = if self.routine.is_cholesky() {
                re > T::Real::zero()
            } else {
                !re.is_zero() || !im.is_zero()
            };
            !is_sound
        };
        (0..self.a.rows.min(self.a.columns)).find(has_failed).map_or(0, |k| k as i64 + 1)
    }

    /// Empty, for a routine that is given none.
    #[inline(always)]
    pub fn given_pivots(&self, matrix: usize) -> &[i64] {
        match self.ipiv {
            // SAFETY: the pivots are checked, and no output overlaps them.
            Some(ipiv) if !self.factors() => unsafe {
                slice::from_raw_parts(ipiv.matrix(matrix).host(), ipiv.rows)
            },
            _ => &[],
        }
    }

    /// Whether the matrix may be worked on. If not, this reports it.
    #[inline(always)]
    pub fn admits(&self, matrix: usize) -> bool {
        let rows = 1..=self.a.rows as i64;
        let is_sound = self.given_pivots(matrix).iter().fold(true, |all, pivot| all & rows.contains(pivot));
        if !is_sound {
            self.first_with_bad_pivots.fetch_min(matrix, Ordering::Relaxed);
            self.report(matrix, INFO_OF_BAD_PIVOTS);
        }
        is_sound
    }

    #[inline(always)]
    pub fn report(&self, matrix: usize, info: i64) {
        match self.info {
            // SAFETY: `info` is checked, and one thread has each matrix.
            Some(all) => unsafe { all.matrix(matrix).host::<i64>().write(info) },
            None if info > 0 => drop(self.first_failed.fetch_min(matrix, Ordering::Relaxed)),
            None => {}
        }
    }

    pub fn outcome(&self) -> Result {
        let failure =
            if self.routine.is_cholesky() { lapack::not_positive_definite } else { lapack::singular };
        match (self.first_with_bad_pivots.load(Ordering::Relaxed), self.first_failed.load(Ordering::Relaxed))
        {
            (NO_MATRIX, NO_MATRIX) => Ok(()),
            (NO_MATRIX, matrix) => Err(failure(matrix)),
            (matrix, _) => Err(lapack::bad_pivots(matrix, self.a.rows)),
        }
    }
}
