//! QR and least squares, by Householder reflections of a copy in a `Sheet`. Only the columns that become
//! reflectors are held whole. All others pass through in bands: those beyond a wide matrix's square, Q's,
//! and the right-hand sides.

mod factors;
mod range;
mod reflectors;

pub(super) use reflectors::Reflectors;

use super::Cpu;
use super::memory::spoil;
use super::pack::Pack;
use super::sheet::{Group, Outcomes, Plan, Task};
use super::vector::vectorized;
use crate::backend::qr::{Basis, Factorization, LeastSquares, Routine, rank_deficient};
use crate::error::Result;
use crate::runtime::Matrices;
use crate::runtime::simd::Simd;
use crate::scalar::Scalar;
use factors::Factors;
use range::{bring_into_range, scale_rows};

pub fn factor<T: Scalar>(cpu: Cpu, work: Factorization<T>) -> Result {
    let Matrices { rows, columns, count, .. } = work.a;
    plan_factors::<T>(cpu.simd, (rows, columns), columns.saturating_sub(rows), count)?
        .run(cpu, &work, None)
        .map(drop)
}

pub fn form_basis<T: Scalar>(cpu: Cpu, work: Basis<T>) -> Result {
    let Matrices { rows, columns, count, .. } = work.a;
    plan_basis::<T>(cpu.simd, (rows, columns), work.tau.rows, count)?.run(cpu, &work, None).map(drop)
}

pub fn solve<T: Scalar>(cpu: Cpu, work: LeastSquares<T>) -> Result {
    let Matrices { rows, columns, count, .. } = work.a;
    let plan = plan_factors::<T>(cpu.simd, (rows, columns), work.b.columns, count)?;
    plan.run(cpu, &work, work.info)?.map_or(Ok(()), |matrix| Err(rank_deficient(matrix)))
}

/// The most scratch that a call on device memory takes, whatever `k`, `nrhs`, the layout and the system's form.
/// The shape is that of `a` as the routine gets it, and is not empty.
pub fn scratch_bytes<T: Scalar>(
    simd: Simd,
    routine: Routine,
    shape: (usize, usize),
    count: usize,
) -> Result<usize> {
    let plan = match routine {
        Routine::Orgqr => plan_basis::<T>(simd, shape, shape.1, count),
        Routine::Geqrf => plan_factors::<T>(simd, shape, shape.1.saturating_sub(shape.0), count),
        Routine::Gels => plan_factors::<T>(simd, shape, shape.1, count),
    };
    Ok(plan?.workspace_bytes())
}

fn plan_factors<T: Scalar>(simd: Simd, (m, n): (usize, usize), passing: usize, count: usize) -> Result<Plan> {
    Plan::new::<T>(simd, (m, n), count, 1, passing, |arrangement| {
        factors::workspace_len::<T>(arrangement, m, m.min(n))
    })
}

fn plan_basis<T: Scalar>(simd: Simd, (m, n): (usize, usize), k: usize, count: usize) -> Result<Plan> {
    Plan::new::<T>(simd, (m, n), count, 0, n, |arrangement| {
        arrangement.sheet::<T>(m, k) + arrangement.sheet::<T>(k, 1)
    })
}

impl<T: Scalar> Task for Factorization<T> {
    #[inline(always)]
    unsafe fn run<S: pulp::Simd>(&self, group: &mut Group<S>) -> Outcomes {
        let (Matrices { rows, columns, .. }, order) = (self.a, self.tau.rows);
        let leading = self.a.block(0..rows, 0..order);
        // SAFETY: the caller's promise; each band has its own columns.
        unsafe {
            let factors = Factors::of(group, &leading, false);
            if columns > order {
                group.for_each_band(rows, order..columns, order, &|band, columns| {
                    let part = self.a.block(0..rows, columns);
                    group.load(band, &part);
                    factors.q.apply(0..order, true, band, 0..band.columns);
                    group.store(band, &part);
                });
            }
            group.store(factors.q.tau, &self.tau);
            factors.store(group, &leading);
        }
        Outcomes::default()
    }
}

impl<T: Scalar> Task for Basis<T> {
    #[inline(always)]
    unsafe fn run<S: pulp::Simd>(&self, group: &mut Group<S>) -> Outcomes {
        let (rows, count) = (self.a.rows, self.tau.rows);
        let vectors = group.sheet(rows, count);
        let q = Reflectors::new(group, vectors, 0);
        // SAFETY: the caller's promise.
        unsafe {
            if count > 0 {
                group.load(vectors, &self.a.block(0..rows, 0..count));
                group.load(q.tau, &self.tau);
            }
            for j in 0..count {
                q.set_head(j, Pack::one(group.isa));
            }
            q.expand(group, None, &self.a);
        }
        Outcomes::default()
    }
}

impl<T: Scalar> Task for LeastSquares<T> {
    #[inline(always)]
    unsafe fn run<S: pulp::Simd>(&self, group: &mut Group<S>) -> Outcomes {
        let Matrices { rows, columns: order, .. } = self.a;
        let (equations, unknowns) = if self.is_underdetermined { (order, rows) } else { (rows, order) };
        // SAFETY: the caller's promise; each band has its own columns.
        unsafe {
            let factors = Factors::of(group, &self.a, true);
            group.for_each_band(rows, 0..self.b.columns, order, &|band, columns| {
                // conj(A) X = B is A conj(X) = conj(B).
                let conjugate = || {
                    if const { T::IS_COMPLEX } && self.is_conjugated {
                        band.conjugate();
                    }
                };
                group.load(band, &self.b.block(0..equations, columns.clone()));
                let scale = bring_into_range(band);
                conjugate();
                if self.is_underdetermined {
                    factors.substitute(true, band);
                    factors.q.apply(0..order, false, band, 0..band.columns);
                } else {
                    factors.q.apply(0..order, true, band, 0..band.columns);
                    factors.substitute(false, band);
                }
                conjugate();
                vectorized!(group.isa, {
                    let unscale = Pack::<T, S>::one(band.isa()).re / scale;
                    scale_rows(band, unknowns - 1, factors.scale * unscale, unscale);
                });
                group.store(band, &self.b.block(0..rows, columns));
            });
            factors.store(group, &self.a);
            factors.outcomes()
        }
    }

    unsafe fn spoil(&self, matrix: usize) {
        // SAFETY: the caller's promise.
        unsafe { spoil(self.b, matrix) };
    }
}
