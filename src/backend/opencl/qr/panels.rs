//! Matrices of any size, a panel of columns at a time. A team factors a panel in its registers, and one more launch
//! applies the panel's reflectors to the rest. Narrow panels nest within wider ones, which saves passes over the rest.

use super::layout::{Layout, Work};
use super::reflection::{Reflection, split};
use super::teams::{self, Fit};
use super::{fill, tall};
use crate::backend::qr::{Basis, Factorization};
use crate::error::Result;
use crate::runtime::{Context, Matrices, Stream};
use crate::scalar::Scalar;
use std::ops::Range;

/// The widest panel that is itself factored by panels.
const OUTER_WIDTH: usize = 32;

/// A longer run of reflectors would spend too much on the zeros above them.
const REFLECTORS_AT_ONCE: usize = 128;

#[derive(Clone, Copy)]
pub struct Panels<'a, T> {
    pub stream: &'a Stream,
    /// The scratch of `tall`, for matrices that are.
    pub sums: Option<Matrices<T>>,
}

/// Whether columns of this length are beyond a team.
pub fn is_tall<T: Scalar>(context: &Context, rows: usize) -> bool {
    [Work::Own, Work::Apply]
        .into_iter()
        .any(|work| !Layout::exists::<T>(context, work, (rows.next_power_of_two(), 1)))
}

impl<T: Scalar> Panels<'_, T> {
    pub fn factor(self, work: Factorization<T>) -> Result {
        if teams::holds::<T>(&self.stream.context, (work.a.rows, work.a.columns)) {
            return teams::factor(self.stream, work, Fit::Exact);
        }
        self.factor_part(work)
    }

    pub fn form_basis(self, work: Basis<T>) -> Result {
        if teams::holds::<T>(&self.stream.context, (work.a.rows, work.a.columns)) {
            return teams::form_basis(self.stream, work, Fit::Exact);
        }
        fill::identity_around(self.stream, work.a, work.tau.rows)?;
        self.form_part(work)
    }

    pub fn apply(self, reflection: Reflection<T>, c: Matrices<T>) -> Result {
        if c.is_empty() {
            return Ok(());
        }
        reflection.in_runs_of(REFLECTORS_AT_ONCE, c).try_for_each(|(run, c)| match self.sums_for(c.rows) {
            Some(sums) => tall::apply(self.stream, run, c, sums),
            None => teams::apply(self.stream, run, c),
        })
    }

    fn factor_part(self, work @ Factorization { a, tau }: Factorization<T>) -> Result {
        if a.columns <= self.leaf_width(a.rows) {
            return match self.sums_for(a.rows) {
                Some(sums) => tall::factor_panel(self.stream, work, sums),
                None => teams::factor(self.stream, work, Fit::Rounded),
            };
        }
        self.panels_of(a, tau.rows).into_iter().try_for_each(|columns| {
            let (v, tau, rest) = split(a, tau, columns);
            self.factor_part(Factorization { a: v, tau })?;
            self.apply(Reflection { v, tau, is_adjoint: true, is_conjugated: false }, rest)
        })
    }

    /// All but the reflectors is the identity already.
    fn form_part(self, work @ Basis { a, tau }: Basis<T>) -> Result {
        if tau.rows > 0 && a.columns <= self.leaf_width(a.rows) {
            return match self.sums_for(a.rows) {
                Some(sums) => tall::form_panel(self.stream, work, sums),
                None => teams::form_basis(self.stream, work, Fit::Rounded),
            };
        }
        self.panels_of(a, tau.rows).into_iter().rev().try_for_each(|columns| {
            let (v, tau, rest) = split(a, tau, columns);
            self.apply(Reflection { v, tau, is_adjoint: false, is_conjugated: false }, rest)?;
            self.form_part(Basis { a: v, tau })
        })
    }

    fn sums_for(self, rows: usize) -> Option<Matrices<T>> {
        self.sums.filter(|_| is_tall::<T>(&self.stream.context, rows))
    }

    /// Of a panel that is not divided.
    fn leaf_width(self, rows: usize) -> usize {
        match self.sums_for(rows) {
            Some(_) => tall::WIDTH,
            None => teams::most_columns::<T>(&self.stream.context, Work::Own, rows),
        }
    }

    /// Their columns, up to the last reflector's. The last panel takes in any beyond if it has room.
    fn panels_of(self, a: Matrices<T>, reflectors: usize) -> Vec<Range<usize>> {
        let (mut panels, mut first) = (Vec::new(), 0);
        let nested_width = OUTER_WIDTH.min(a.columns.next_power_of_two() / 2);
        while first < reflectors {
            let leaf_width = self.leaf_width(a.rows - first);
            let end = if a.columns - first <= leaf_width {
                a.columns
            } else if self.sums_for(a.rows - first).is_some() {
                // Bands apply only one panel's reflectors in a pass, so nesting would save none.
                reflectors.min(first + leaf_width)
            } else {
                reflectors.min(first + leaf_width.max(nested_width))
            };
            panels.push(first..end);
            first = end;
        }
        panels
    }
}
