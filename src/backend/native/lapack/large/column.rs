//! One step of LU on one column, in place.

use crate::backend::native::iamax::search_alone;
use crate::backend::native::pack::{Divisor, Pack};
use crate::backend::native::team::Team;
use crate::backend::native::vector::Vector;
use crate::runtime::simd::CACHE_LINE_BYTES;
use crate::runtime::{Matrices, Rows};
use crate::scalar::Scalar;
use pulp::{Simd, WithSimd};
use std::cmp::Reverse;
use std::sync::Mutex;

const TASK_ROWS: usize = 16 << 10;

/// Swaps a checked column's pivot to the top, and divides the rest by it. Returns its 0-based row.
pub unsafe fn factor<T: Scalar>(team: Team, column: Matrices<T>) -> usize {
    let (rows, pitch) = (column.rows, column.row_stride() * size_of::<T>());
    let traffic = rows * pitch.min(CACHE_LINE_BYTES);
    // The greatest key wins, and then the lowest row, whichever task ends first.
    let best = Mutex::new((0, Reverse(0)));
    team.for_each(rows.div_ceil(TASK_ROWS), traffic, &|_, task| {
        let top = task * TASK_ROWS;
        let Matrices { start, rows: count, .. } = column.block(top..rows.min(top + TASK_ROWS), 0..1);
        let (key, row) =
            search_alone::<T>(team.simd, Rows { start, width: size_of::<T>(), count, pitch: pitch as isize });
        let mut best = best.lock().expect("comparisons do not panic");
        *best = (key, Reverse(top + row)).max(*best);
    });
    let (_, Reverse(row)) = best.into_inner().expect("comparisons do not panic");
    // SAFETY: the caller's promise.
    let pivot = unsafe {
        column.host_element(0, 0, 0).swap(column.host_element(0, row, 0));
        *column.host_element(0, 0, 0)
    };
    if !pivot.is_zero() {
        team.for_each((rows - 1).div_ceil(TASK_ROWS), 2 * traffic, &|_, task| {
            let rows = 1 + task * TASK_ROWS..rows.min(1 + (task + 1) * TASK_ROWS);
            team.simd.run(Division { column: column.block(rows, 0..1), pivot });
        });
    }
    row
}

struct Division<T> {
    column: Matrices<T>,
    pivot: T,
}

impl<T: Scalar> WithSimd for Division<T> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, isa: S) {
        let ([re, im], lanes) = (self.pivot.parts(), Pack::<T, S>::LEN);
        let divisor = Divisor::<T, S>::new(Pack { re: Vector::splat(isa, re), im: Vector::splat(isa, im) });
        let (first, rows, step) = (self.column.start.host::<T>(), self.column.rows, self.column.row_stride());
        let whole = rows - rows % lanes;
        // SAFETY: `factor`'s promise. Constant steps and lengths make whole loads and stores.
        unsafe {
            for top in (0..whole).step_by(lanes) {
                if step == 1 {
                    divide(divisor, isa, first.add(top), 1, lanes);
                } else {
                    divide(divisor, isa, first.add(top * step), step, lanes);
                }
            }
            if whole < rows {
                divide(divisor, isa, first.add(whole * step), step, rows - whole);
            }
        }
    }
}

/// Of at most a pack's worth of elements.
#[inline(always)]
unsafe fn divide<T: Scalar, S: Simd>(divisor: Divisor<T, S>, isa: S, first: *mut T, step: usize, len: usize) {
    // SAFETY: the caller's promise.
    unsafe {
        let parts = |lane: usize| (*first.add(lane.min(len - 1) * step)).parts();
        let (re, im) =
            (Vector::from_fn(isa, |lane| parts(lane)[0]), Vector::from_fn(isa, |lane| parts(lane)[1]));
        let quotients = divisor.divide(Pack { re, im });
        let (re, im) = (quotients.re.lanes(), quotients.im.lanes());
        for lane in 0..len {
            *first.add(lane * step) = T::from_parts([re[lane], im[lane]]);
        }
    }
}
