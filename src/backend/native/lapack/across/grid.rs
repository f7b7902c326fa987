//! A matrix of packs in the workspace, and its transfer from and to one matrix for each lane.

use crate::backend::native::pack::Pack;
use crate::backend::native::vector::{MAX_LEN, vectorize};
use crate::runtime::Matrices;
use crate::scalar::Scalar;
use pulp::Simd;

/// The matrix in each lane. A group that is not full repeats one, and writes it more than once.
pub type Group = [usize; MAX_LEN];

#[derive(Clone, Copy)]
pub struct Grid<T: Scalar, S: Simd> {
    pub isa: S,
    pub rows: usize,
    pub columns: usize,
    start: *mut T::Real,
    /// In reals.
    row_step: isize,
    column_step: isize,
}

impl<T: Scalar, S: Simd> Grid<T, S> {
    /// Dense, in the caller's layout, with a pack for each of `G` groups in every element. Every unsafe
    /// method needs this memory, and indices in range.
    #[inline(always)]
    pub fn new<const G: usize>(
        isa: S,
        start: *mut T::Real,
        (rows, columns): (usize, usize),
        is_row_major: bool,
    ) -> Self {
        let (row_step, column_step) = if is_row_major { (columns, 1) } else { (1, rows) };
        let in_reals = |step: usize| (step * G * Pack::<T, S>::REALS) as isize;
        Self { isa, rows, columns, start, row_step: in_reals(row_step), column_step: in_reals(column_step) }
    }

    /// Methods reach the first group's packs. This is the view of another's.
    #[inline(always)]
    pub fn of_group(self, group: usize) -> Self {
        Self { start: self.start.wrapping_add(group * Pack::<T, S>::REALS), ..self }
    }

    #[inline(always)]
    pub fn transposed(self) -> Self {
        let Self { rows, columns, row_step, column_step, .. } = self;
        Self { rows: columns, columns: rows, row_step: column_step, column_step: row_step, ..self }
    }

    /// With rows and columns in reverse order, which makes an upper triangle a lower one.
    #[inline(always)]
    pub fn reversed(self) -> Self {
        let start = self.at(self.rows - 1, self.columns - 1);
        Self { start, row_step: -self.row_step, column_step: -self.column_step, ..self }
    }

    #[inline(always)]
    pub fn at(self, row: usize, column: usize) -> *mut T::Real {
        self.start.wrapping_offset(row as isize * self.row_step + column as isize * self.column_step)
    }

    #[inline(always)]
    pub unsafe fn get(self, row: usize, column: usize) -> Pack<T, S> {
        // SAFETY: the caller's promise.
        unsafe { Pack::load(self.isa, self.at(row, column)) }
    }

    #[inline(always)]
    pub unsafe fn set(self, row: usize, column: usize, value: Pack<T, S>) {
        // SAFETY: the caller's promise.
        unsafe { value.store(self.at(row, column)) };
    }

    /// Copies a grid that is as `new` made it from the caller's matrices, or to them. Of an
    /// upper triangle, nothing else is copied.
    #[inline(always)]
    pub unsafe fn transfer<const G: usize, const STORES: bool>(
        self,
        matrices: &Matrices<T>,
        groups: &[Group; G],
        is_upper: bool,
    ) {
        let Self { isa, start, .. } = self;
        // SAFETY: the caller's promise.
        unsafe { transfer::<T, S, G, STORES>(isa, start, matrices, groups, is_upper) };
    }
}

#[inline(never)]
unsafe fn transfer<T: Scalar, S: Simd, const G: usize, const STORES: bool>(
    isa: S,
    start: *mut T::Real,
    matrices: &Matrices<T>,
    groups: &[Group; G],
    is_upper: bool,
) {
    vectorize(
        isa,
        #[inline(always)]
        move || {
            let (mut lines, mut len) = (matrices.line_count(), matrices.line_len());
            if !is_upper && matrices.ld == len {
                (lines, len) = (1, lines * len);
            }
            for (g, group) in groups.iter().enumerate() {
                let mut firsts = [std::ptr::null_mut(); MAX_LEN];
                for lane in 0..Pack::<T, S>::LEN {
                    firsts[lane] = matrices.matrix(group[lane]).host::<T::Real>();
                }
                for line in 0..lines {
                    let (skipped, end) = match (is_upper, matrices.is_row_major) {
                        (false, _) => (0, len),
                        (true, true) => (line, len),
                        (true, false) => (0, line + 1),
                    };
                    let (offset, reals) = ((line * matrices.ld + skipped) * T::PARTS, Pack::<T, S>::REALS);
                    // SAFETY: the caller's promise. A run is within a line, or a matrix without gaps.
                    unsafe {
                        let packs = (start.add(((line * len + skipped) * G + g) * reals), G * reals);
                        Pack::<T, S>::transfer_run::<STORES>(isa, packs, &firsts, offset, end - skipped);
                    }
                }
            }
        },
    );
}
