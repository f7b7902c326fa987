//! Right-looking LU and Cholesky. While one thread updates and factors the next panel, the others
//! update the columns beyond it. A panel is factored by halves, down to leaves.

use super::leaf::Leaf;
use super::rows::Swaps;
use super::triangular::{self, LEAF_ORDER};
use crate::backend::blas::{Diagonal, Factor, Part, Triangle};
use crate::backend::lapack::Routine;
use crate::backend::native::blas::product;
use crate::backend::native::lapack::job::Job;
use crate::backend::native::lapack::schedule;
use crate::backend::native::team::Team;
use crate::runtime::{Location, Matrices};
use crate::scalar::Scalar;
use std::ops::Range;
use std::slice;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Wider panels make faster products, but one thread factors each.
const NARROW_PANEL: usize = 128;
const WIDE_PANEL: usize = 256;
const MIN_STEPS_FOR_WIDE_PANELS: usize = 4096;
/// The columns that a thread takes at a time are a multiple of this, and so whole tiles.
const COLUMN_GRANULE: usize = 48;

/// Every unsafe method needs one checked matrix, and a team whose slots suit products.
#[derive(Clone, Copy)]
pub enum Factorization<T> {
    Lu {
        a: Matrices<T>,
        pivots: Location,
        leaf: Leaf,
    },
    /// A pivot that fails leaves 0 or NaN, and the work goes on.
    Cholesky {
        lower: Matrices<T>,
    },
}

impl<T: Scalar> Factorization<T> {
    fn matrix(self) -> Matrices<T> {
        let (Self::Lu { a, .. } | Self::Cholesky { lower: a }) = self;
        a
    }

    pub unsafe fn run(self, team: Team) {
        let Matrices { rows, columns, .. } = self.matrix();
        let steps = rows.min(columns);
        let width = if steps < MIN_STEPS_FOR_WIDE_PANELS { NARROW_PANEL } else { WIDE_PANEL };
        let panel = |index: usize| steps.min(index * width)..steps.min((index + 1) * width);
        let panels = steps.div_ceil(width);
        // SAFETY: the caller's promise. Tasks have their own columns.
        unsafe {
            self.factor(team, panel(0));
            for index in 0..panels {
                self.advance(team, panel(index), panel(index + 1));
            }
            if let Self::Lu { .. } = self {
                team.for_each(panels - 1, steps * steps * size_of::<T>(), &|member, index| {
                    self.swap_rows(member, panel(index).end..steps, panel(index));
                });
            }
        }
    }

    /// Applies the `done` panel to every later column, and factors the `next`.
    unsafe fn advance(self, team: Team, done: Range<usize>, next: Range<usize>) {
        let Matrices { rows, columns, .. } = self.matrix();
        let work = product::work::<T>(rows - done.start, columns - done.end, done.len());
        let members = team.worth(work);
        // With this many threads, the others would wait for the one that has the next panel.
        let is_crowded = columns - next.end < (members - 1) * next.len();
        // Most of Cholesky's panel is a solve, which all can share. LU's is a chain of pivots.
        let shares_panel = is_crowded && matches!(self, Self::Cholesky { .. });
        // SAFETY: the caller's promise. Each column is claimed once, and only `done` is shared.
        unsafe {
            if members == 1 || shares_panel || columns - next.end < COLUMN_GRANULE {
                self.update(team, done.clone(), done.end..columns);
                return self.factor(team, next);
            }
            if is_crowded {
                self.update(team, done.clone(), next.clone());
            }
            // Claims shrink, so that all finish together. A triangle's short columns go first.
            let unclaimed = AtomicUsize::new(columns - next.end);
            let left_after = |left: usize| (left - left.div_ceil(members)) / COLUMN_GRANULE * COLUMN_GRANULE;
            let claim = |left| (left > 0).then(|| left_after(left));
            team.for_each(members, work, &|member, task| {
                if task == 0 {
                    if !is_crowded {
                        self.update(member, done.clone(), next.clone());
                    }
                    self.factor(member, next.clone());
                }
                while let Ok(left) = unclaimed.fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim) {
                    self.update(member, done.clone(), next.end + left_after(left)..next.end + left);
                }
            });
        }
    }

    /// Of columns to which all the earlier ones have been applied.
    pub unsafe fn factor(self, team: Team, columns: Range<usize>) {
        let leaf = match self {
            Self::Lu { leaf, .. } => leaf.columns(),
            Self::Cholesky { .. } => LEAF_ORDER,
        };
        // SAFETY: the caller's promise.
        unsafe {
            if columns.len() > leaf {
                let middle = columns.start + (columns.len() / 2).next_multiple_of(leaf);
                let (left, right) = (columns.start..middle, middle..columns.end);
                self.factor(team, left.clone());
                self.update(team, left.clone(), right.clone());
                self.factor(team, right.clone());
                self.swap_rows(team, right, left);
            } else if !columns.is_empty() {
                self.factor_leaf(team, columns);
            }
        }
    }

    unsafe fn factor_leaf(self, team: Team, columns: Range<usize>) {
        let (first, len, rows) = (columns.start, columns.len(), self.matrix().rows);
        // SAFETY: the caller's promise. A slot holds a square of `LEAF_ORDER`.
        unsafe {
            match self {
                Self::Lu { a, pivots, leaf } => {
                    let start = pivots.add(first * size_of::<i64>());
                    leaf.factor(team, a.block(first..rows, columns), start);
                    (0..len).for_each(|k| *start.host::<i64>().add(k) += first as i64);
                }
                Self::Cholesky { lower } => {
                    let corner = lower.block(columns.clone(), columns.clone());
                    let job = Job::new(Routine::Potrf, corner.transposed(), None);
                    schedule::run_blocked(team.simd, &job, team.slot());
                    // X L^H = B is conj(L) X^T = B^T.
                    let corner = Factor { matrices: corner, is_conjugated: T::IS_COMPLEX };
                    let below = lower.block(columns.end..rows, columns).transposed();
                    triangular::solve(team, Triangle::lower(corner, Diagonal::Real), below);
                }
            }
        }
    }

    /// Applies factored columns to later ones.
    unsafe fn update(self, team: Team, done: Range<usize>, columns: Range<usize>) {
        let (a, factors) = (self.matrix(), Factor::plain(self.matrix()));
        // SAFETY: the caller's promise; the blocks are disjoint.
        unsafe {
            if let Self::Lu { .. } = self {
                self.swap_rows(team, done.clone(), columns.clone());
                let (top, below) = (a.block(done.clone(), columns.clone()), done.end..a.rows);
                let corner = Triangle::lower(factors.block(done.clone(), done.clone()), Diagonal::Unit);
                triangular::solve(team, corner, top);
                let left = factors.block(below.clone(), done);
                product::subtract(team, left, Factor::plain(top), a.block(below, columns), Part::Whole);
            } else {
                let below = columns.start..a.rows;
                let (left, top) =
                    (factors.block(below.clone(), done.clone()), factors.block(columns.clone(), done));
                product::subtract(team, left, top.adjoint(), a.block(below, columns), Part::Hermitian);
            }
        }
    }

    unsafe fn swap_rows(self, team: Team, steps: Range<usize>, columns: Range<usize>) {
        if let Self::Lu { a, pivots, .. } = self {
            // SAFETY: the caller's promise; these steps are done.
            unsafe {
                let pivots = slice::from_raw_parts(pivots.host::<i64>().add(steps.start), steps.len());
                Swaps { pivots, first_row: steps.start, is_undone: false }
                    .apply(team, a.block(0..a.rows, columns));
            }
        }
    }
}
