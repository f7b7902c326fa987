//! The QR factors of a tall or square matrix, and substitution with R.

use super::range::bring_into_range;
use super::reflectors::Reflectors;
use crate::backend::native::pack::{Pack, Reals};
use crate::backend::native::sheet::{Arrangement, Chunk, Group, Outcomes, Sheet};
use crate::backend::native::vector::vectorized;
use crate::backend::ranges::pieces;
use crate::runtime::Matrices;
use crate::scalar::Scalar;
use num_traits::Zero;
use pulp::Simd;

/// A panel's reflectors stay in the L2 cache while the columns after it go past.
const PANEL_COLUMNS: usize = 32;

#[derive(Clone, Copy)]
pub struct Factors<T: Scalar, S: Simd> {
    pub q: Reflectors<T, S>,
    /// Each column ends with the pack that has its diagonal element, and is zero below that element.
    r: Sheet<T, S>,
    /// They are the factors of the matrix times this.
    pub scale: Reals<T, S>,
}

/// The SIMD vectors that `Factors::of` takes.
pub fn workspace_len<T: Scalar>(arrangement: Arrangement, rows: usize, columns: usize) -> usize {
    arrangement.sheet::<T>(rows, columns) + arrangement.sheet::<T>(columns, columns + 1)
}

impl<T: Scalar, S: Simd> Factors<T, S> {
    #[inline(never)]
    pub unsafe fn of(group: &mut Group<S>, a: &Matrices<T>, rescales: bool) -> Self {
        let (n, sheet) = (a.columns, group.sheet(a.rows, a.columns));
        // SAFETY: the caller's promise; shares have their own columns.
        unsafe {
            group.load(sheet, a);
            let scale = if rescales { bring_into_range(sheet) } else { Pack::<T, S>::one(group.isa).re };
            let factors = Self { q: Reflectors::new(group, sheet, 0), r: group.sheet(n, n), scale };
            for panel in pieces(0..n, PANEL_COLUMNS) {
                for chunk in pieces(panel.clone(), Chunk::<T, S>::WIDTH) {
                    factors.q.apply(panel.start..chunk.start, true, sheet, chunk.clone());
                    for j in chunk.clone() {
                        factors.reflect(j);
                        factors.q.apply(j..j + 1, true, sheet, j + 1..chunk.end);
                    }
                }
                let work = (a.rows - panel.start) * PANEL_COLUMNS * size_of::<T>();
                group.share(panel.end..n, work, &|share| factors.q.apply(panel.clone(), true, sheet, share));
            }
            factors
        }
    }

    /// Divides a column, which all earlier reflectors have reached, between R and Q.
    #[inline(never)]
    unsafe fn reflect(&self, j: usize) {
        // SAFETY: the caller's promise.
        vectorized!(self.r.isa(), unsafe {
            let (from, to, last) = (self.q.vectors.column(j), self.r.column(j), self.r.pack_of(j));
            for pack in 0..last {
                from.get(pack).store_whole(to.at(pack));
            }
            to.set(last, self.r.spliced(j, from.get(last), Pack::zero(to.isa)));
            self.r.set(j, j, Pack::real(self.q.make(j)));
        })
    }

    /// In LAPACK's form, and without the scale. Q is lost.
    #[inline(never)]
    pub unsafe fn store(&self, group: &Group<S>, a: &Matrices<T>) {
        // SAFETY: the caller's promise.
        vectorized!(self.r.isa(), unsafe {
            let unscale = Pack::<T, S>::one(self.r.isa()).re / self.scale;
            for j in 0..self.r.columns {
                let (from, to, last) = (self.r.column(j), self.q.vectors.column(j), self.r.pack_of(j));
                for pack in 0..last {
                    from.get(pack).times_real(unscale).store_whole(to.at(pack));
                }
                self.r.spliced(j, from.get(last).times_real(unscale), to.get(last)).store_whole(to.at(last));
            }
            group.store(self.q.vectors, a);
        })
    }

    /// The position of the first zero on R's diagonal.
    #[inline(always)]
    pub unsafe fn outcomes(&self) -> Outcomes {
        let mut outcomes = Outcomes::default();
        for j in (0..self.r.columns).rev() {
            // SAFETY: the caller's promise.
            let diagonal = Pack::<T, S>::real(unsafe { self.r.get(j, j).re });
            if diagonal.is_zero().any() {
                let lanes = outcomes.iter_mut().zip(diagonal.re.lanes());
                lanes.filter(|(_, value)| value.is_zero()).for_each(|(outcome, _)| *outcome = j + 1);
            }
        }
        outcomes
    }

    /// Solves with R, or its adjoint, in the leading rows of `sides`.
    #[inline(never)]
    pub unsafe fn substitute(&self, is_adjoint: bool, sides: Sheet<T, S>) {
        let (r, n) = (self.r, self.r.columns);
        // SAFETY: the caller's promise.
        vectorized!(r.isa(), unsafe {
            for columns in pieces(0..sides.columns, Chunk::<T, S>::WIDTH) {
                let chunk = Chunk::new(sides, columns);
                for step in 0..n {
                    let j = if is_adjoint { step } else { n - 1 - step };
                    let (packs, column, mut row) = (r.packs_of(0..j), r.column(j), chunk.row(j));
                    if is_adjoint {
                        chunk.set_row(j, &chunk.zeros());
                        let known = chunk.pass(packs.clone(), column, &chunk.zeros(), column);
                        for k in 0..Chunk::<T, S>::WIDTH {
                            row[k] = row[k].minus_product(known[k], Pack::one(r.isa()));
                        }
                    }
                    for value in &mut row[..Chunk::<T, S>::WIDTH] {
                        *value = value.over_real(r.get(j, j).re);
                    }
                    if !is_adjoint {
                        chunk.pass(packs, column, &row, column);
                    }
                    chunk.set_row(j, &row);
                }
            }
        })
    }
}
