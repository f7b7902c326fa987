//! The matrices that are worked on together, with their threads and their workspace.

use super::schedule::Arrangement;
use super::{Packs, Sheet};
use crate::backend::native::team::Team;
use crate::scalar::Scalar;
use pulp::Simd;
use std::ops::Range;

/// Of a pass over one large matrix. More would even out the load, but have shorter runs of memory.
const SHARES_EACH: usize = 2;
/// A share is whole chunks, where it is of columns.
const SHARE_GRANULE: usize = 4;

pub struct Group<S> {
    pub isa: S,
    /// One, unless the sheets go across the batch.
    pub matrices: Range<usize>,
    pub arrangement: Arrangement,
    /// Each member's slot holds a band.
    pub(super) team: Team,
    pub(super) band_columns: usize,
    /// The addresses of the workspace that is left.
    pub(super) free: Range<usize>,
}

impl<S: Simd> Group<S> {
    #[inline(always)]
    pub fn is_across(&self) -> bool {
        self.arrangement.is_across
    }

    /// Not initialised.
    #[inline(always)]
    pub fn packs<T: Scalar>(&mut self, count: usize) -> Packs<T, S> {
        let start = self.free.start;
        self.free.start += count * T::PARTS * size_of::<S::u32s>();
        assert!(self.free.start <= self.free.end, "a routine takes no more than it said");
        Packs { isa: self.isa, start: start as *mut T::Real }
    }

    /// Not initialised.
    #[inline(always)]
    pub fn sheet<T: Scalar>(&mut self, rows: usize, columns: usize) -> Sheet<T, S> {
        let column_step = self.arrangement.column_step(rows);
        Sheet {
            first: self.packs(column_step * columns),
            column_step,
            rows,
            columns,
            is_across: self.is_across(),
        }
    }

    /// Shares a range among the team, if `work` for each item is worth it. No cut changes a result.
    #[inline(always)]
    pub fn share(&self, items: Range<usize>, work: usize, task: &(dyn Fn(Range<usize>) + Sync)) {
        match self.team.size {
            _ if items.is_empty() => {}
            1 => task(items),
            _ => share(self.team, items, work, task),
        }
    }

    /// Lends a sheet of `rows` to each band of the columns in turn. `depth` is the number of passes
    /// that a column takes.
    #[inline(never)]
    pub fn for_each_band<T: Scalar>(
        &self,
        rows: usize,
        columns: Range<usize>,
        depth: usize,
        task: &(dyn Fn(Sheet<T, S>, Range<usize>) + Sync),
    ) {
        let (width, column_step) = (self.band_columns, self.arrangement.column_step(rows));
        let work = (rows * columns.len() * size_of::<T>()).saturating_mul(depth + 1);
        self.team.for_each(columns.len().div_ceil(width), work, &|member, band| {
            let start = columns.start + band * width;
            let band = start..columns.end.min(start + width);
            let first = Packs { isa: self.isa, start: member.slot() };
            task(Sheet { first, column_step, rows, columns: band.len(), is_across: self.is_across() }, band);
        });
    }
}

fn share(team: Team, items: Range<usize>, work: usize, task: &(dyn Fn(Range<usize>) + Sync)) {
    let all_work = work.saturating_mul(items.len());
    let members = team.worth(all_work);
    if members == 1 {
        return task(items);
    }
    let len = items.len().div_ceil(members * SHARES_EACH).next_multiple_of(SHARE_GRANULE);
    team.for_each(items.len().div_ceil(len), all_work, &|_, share| {
        let start = items.start + share * len;
        task(start..items.end.min(start + len));
    });
}
