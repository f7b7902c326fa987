//! One matrix at a time, copied into strips of a few columns. The right-hand sides are strips too,
//! so one substitution kernel serves every routine.

mod factor;
mod panel;
mod strip;
mod substitute;
mod transfer;

use super::job::Job;
use super::schedule::Shape;
use crate::backend::lapack::Routine;
use crate::backend::native::pack::Pack;
use crate::backend::native::prefetch::Prefetch;
use crate::scalar::Scalar;
use num_traits::One;
use pulp::Simd;
use std::ops::Range;
use std::slice;
use strip::{Strip, Strips, TILE_ROWS};
use transfer::Window;

/// In reals: the matrix's strips, a spare one, and the pivots.
pub fn workspace_len<T: Scalar, S: Simd>(Shape { rows, columns, .. }: Shape) -> usize {
    let strips = Strip::<T, S>::reals(rows).saturating_mul(columns.div_ceil(Strip::<T, S>::WIDTH) + 1);
    strips.saturating_add(rows.min(columns) * size_of::<usize>() / size_of::<T::Real>())
}

#[inline(always)]
pub unsafe fn run<T: Scalar, S: Simd>(isa: S, job: &Job<T>, matrices: Range<usize>, workspace: *mut T::Real) {
    let a = Strips::new(Strip::<T, S> { isa, start: workspace }, job.a.rows, job.a.columns);
    let (spare, steps, is_cholesky) = (a.strip(a.count()), a.rows.min(a.columns), job.routine.is_cholesky());
    // SAFETY: the caller's promise, and `workspace_len`'s layout.
    unsafe {
        let pivots = a.strip(a.count() + 1).start.cast::<usize>();
        pivots.write_bytes(0, steps);
        let pivots = slice::from_raw_parts_mut(pivots, if job.has_pivots() { steps } else { 0 });
        for matrix in matrices.filter(|&matrix| job.admits(matrix)) {
            let window = Window::new(job.a, matrix, 0, is_cholesky);
            transfer::load(a, window);
            let tiles = a.count() * a.rows.div_ceil(TILE_ROWS) / if is_cholesky { 2 } else { 1 };
            let prefetch = &mut Prefetch::new(job.a, matrix + 1..matrix + 2, (tiles * 3 / 4).max(1));
            if is_cholesky {
                factor::cholesky(a, !job.factors(), prefetch);
            } else if job.factors() {
                factor::lu(a, spare, pivots, prefetch);
            }
            for (pivot, &given) in pivots.iter_mut().zip(job.given_pivots(matrix)) {
                *pivot = given as usize - 1;
            }
            if job.factors() {
                transfer::store(a, window);
                if let Some(ipiv) = job.ipiv {
                    for (k, &pivot) in pivots.iter().enumerate() {
                        ipiv.matrix(matrix).host::<i64>().add(k).write(pivot as i64 + 1);
                    }
                }
            }
            let mut info = 0;
            if job.factors() || job.routine == Routine::Getri {
                info = job.info_of(|k| Pack::<T, S>::read_lane(a.at(k, k)));
                job.report(matrix, info);
            }
            let Some(b) = job.b else { continue };
            for left in (0..b.columns).step_by(Strip::<T, S>::WIDTH) {
                let x = Strips::new(spare, a.rows, Strip::<T, S>::WIDTH.min(b.columns - left));
                let window = Window::new(b, matrix, left, false);
                if info > 0 {
                    spare.fill(Strip::<T, S>::padded(a.rows), Pack::nan(isa));
                } else {
                    if job.routine == Routine::Getri {
                        set_identity(spare, a.rows, left)
                    } else {
                        transfer::load(x, window)
                    }
                    solve(job, a, pivots, spare);
                }
                transfer::store(x, window);
            }
        }
    }
}

/// Makes `x` the strip of the identity that starts at column `left`.
#[inline(always)]
unsafe fn set_identity<T: Scalar, S: Simd>(x: Strip<T, S>, n: usize, left: usize) {
    // SAFETY: the caller's promise.
    unsafe {
        x.fill(Strip::<T, S>::padded(n), Pack::zero(x.isa));
        for k in left..n.min(left + Strip::<T, S>::WIDTH) {
            *x.at(k, k - left) = T::Real::one();
        }
    }
}

#[inline(always)]
unsafe fn solve<T: Scalar, S: Simd>(job: &Job<T>, a: Strips<T, S>, pivots: &[usize], x: Strip<T, S>) {
    // SAFETY: the caller's promise; the pivots are rows of the matrix.
    unsafe {
        conjugate_if(job.conjugates_b, x, a.rows);
        if !job.is_transposed {
            for (k, &pivot) in pivots.iter().enumerate() {
                x.swap_rows(k, pivot);
            }
        }
        if let Some(diagonal) = job.lower {
            substitute::forward(a, diagonal, x, 0..a.rows, a.rows, &mut Prefetch::default());
        }
        if let Some(diagonal) = job.upper {
            substitute::backward(a, diagonal, x);
        }
        if job.is_transposed {
            for (k, &pivot) in pivots.iter().enumerate().rev() {
                x.swap_rows(k, pivot);
            }
        }
        conjugate_if(job.conjugates_b, x, a.rows);
    }
}

#[inline(always)]
unsafe fn conjugate_if<T: Scalar, S: Simd>(wanted: bool, x: Strip<T, S>, rows: usize) {
    if T::IS_COMPLEX && wanted {
        for row in 0..rows {
            for pack in 0..Strip::<T, S>::PACKS {
                // SAFETY: the caller's promise.
                unsafe { x.set(row, pack, x.get(row, pack).conj()) };
            }
        }
    }
}
