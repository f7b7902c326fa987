//! Eigenproblems and the SVD. A scaled copy in a `Sheet` is reflected to a real tridiagonal or bidiagonal
//! matrix, which QR sweeps make diagonal. The vectors are the reflectors' product times the rotations'.

mod iteration;
mod order;
mod reduction;
mod rotations;

use super::Cpu;
use super::memory::spoil;
use super::sheet::{Group, Outcomes, Plan, Task};
use super::vector::Vector;
use crate::backend::spectral::{Eigenproblem, Routine, SingularVectors, Svd, not_converged};
use crate::error::Result;
use crate::runtime::Matrices;
use crate::runtime::simd::Simd;
use crate::scalar::{Real, Scalar};
use iteration::Diagonals;
use order::Order;
use reduction::{Bidiagonal, Tridiagonal};
use rotations::Rotations;

/// In QR factorizations of the same shape, for each of a matrix's one or two sides.
const COST: usize = 4;

pub fn eigen<T: Scalar>(cpu: Cpu, work: Eigenproblem<T>) -> Result {
    let Matrices { rows, count, .. } = work.a;
    let plan = plan::<T>(cpu.simd, Routine::Syevd, (rows, rows), count, work.has_vectors.then_some(rows))?;
    plan.run(cpu, &work, work.info)?.map_or(Ok(()), |matrix| Err(not_converged(matrix)))
}

pub fn svd<T: Scalar>(cpu: Cpu, work: Svd<T>) -> Result {
    let Matrices { rows, columns, count, .. } = work.a;
    let plan = plan::<T>(
        cpu.simd,
        Routine::Gesvd,
        (rows, columns),
        count,
        work.vectors.map(|vectors| vectors.u.columns),
    )?;
    plan.run(cpu, &work, work.info)?.map_or(Ok(()), |matrix| Err(not_converged(matrix)))
}

/// The most scratch that a call on device memory takes, whatever the layout and the vectors that it asks for.
/// The shape is that of `a` as the routine gets it, and is not empty.
pub fn scratch_bytes<T: Scalar>(
    simd: Simd,
    routine: Routine,
    shape: (usize, usize),
    count: usize,
) -> Result<usize> {
    Ok(plan::<T>(simd, routine, shape, count, Some(shape.1))?.workspace_bytes())
}

/// `vectors` is how many are wanted, of the longer kind.
fn plan<T: Scalar>(
    simd: Simd,
    routine: Routine,
    (m, n): (usize, usize),
    count: usize,
    vectors: Option<usize>,
) -> Result<Plan> {
    let sides = if routine == Routine::Gesvd { 2 } else { 1 };
    Plan::new::<T>(simd, (m, n), count, sides * COST, vectors.unwrap_or(0), |arrangement| {
        let reduction = match routine {
            Routine::Syevd => arrangement.sheet::<T>(n, n + 2) + arrangement.sheet::<T>(n - 1, 1),
            Routine::Gesvd => arrangement.sheet::<T>(m, n + 1) + arrangement.sheet::<T>(n, n + 2),
        };
        reduction + 2 * n + vectors.map_or(0, |_| sides * rotations::workspace_len(arrangement, n))
    })
}

/// A lane fails if its scale is NaN, or if it has a block left.
#[inline(always)]
fn outcomes<R: Real, S: pulp::Simd>(scale: Vector<R, S>, unconverged: Vector<R, S>) -> Outcomes {
    let zero = Vector::splat(scale.isa(), R::zero());
    scale.mul_add(zero, unconverged).lanes().map(|flaw| usize::from(!flaw.is_zero()))
}

impl<T: Scalar> Task for Eigenproblem<T> {
    #[inline(always)]
    unsafe fn run<S: pulp::Simd>(&self, group: &mut Group<S>) -> Outcomes {
        let n = self.a.rows;
        let (a, diagonals) = (group.sheet(n, n), Diagonals::new(group, n));
        // SAFETY: the caller's promise.
        unsafe {
            group.load(a, &self.a);
            reduction::mirror(a, self.is_lower);
            let scale = reduction::normalise(a);
            let Tridiagonal { q, .. } = Tridiagonal::of(group, a, diagonals);
            let rotations = self.has_vectors.then(|| Rotations::new(group, n));
            let unconverged = diagonals.converge::<false>(group, rotations.as_slice());
            let order = Order::store_values(group, diagonals, &scale, false, &self.w);
            if let Some(rotations) = &rotations {
                q.expand(
                    group,
                    Some(&|band, ranks| order.copy_vectors(rotations, false, band, ranks)),
                    &self.a,
                );
            }
            outcomes(scale, unconverged)
        }
    }

    unsafe fn spoil(&self, matrix: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            spoil(self.w, matrix);
            if self.has_vectors {
                spoil(self.a, matrix);
            }
        }
    }
}

impl<T: Scalar> Task for Svd<T> {
    #[inline(always)]
    unsafe fn run<S: pulp::Simd>(&self, group: &mut Group<S>) -> Outcomes {
        let n = self.a.columns;
        let (a, diagonals) = (group.sheet(self.a.rows, n), Diagonals::new(group, n));
        // SAFETY: the caller's promise.
        unsafe {
            group.load(a, &self.a);
            let scale = reduction::normalise(a);
            let Bidiagonal { q, p, .. } = Bidiagonal::of(group, a, diagonals);
            let sides = self.vectors.map(|_| [Rotations::new(group, n), Rotations::new(group, n)]);
            let unconverged = diagonals.converge::<true>(group, sides.as_slice().as_flattened());
            let order = Order::store_values(group, diagonals, &scale, true, &self.s);
            if let (Some(SingularVectors { u, vt }), Some([right, left])) = (&self.vectors, &sides) {
                q.expand(group, Some(&|band, ranks| order.copy_vectors(left, false, band, ranks)), u);
                let v = vt.transposed();
                p.expand(group, Some(&|band, ranks| order.copy_vectors(right, true, band, ranks)), &v);
            }
            outcomes(scale, unconverged)
        }
    }

    unsafe fn spoil(&self, matrix: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            spoil(self.s, matrix);
            if let Some(SingularVectors { u, vt }) = self.vectors {
                spoil(u, matrix);
                spoil(vt, matrix);
            }
        }
    }
}
