//! Copies between a sheet and the caller's matrices.

use super::{Group, Sheet};
use crate::backend::native::pack::Pack;
use crate::backend::native::vector::{MAX_LEN, Vector, vectorized};
use crate::runtime::Matrices;
use crate::scalar::Scalar;
use pulp::Simd;

impl<S: Simd> Group<S> {
    /// The sheet may have more rows, which become zero.
    #[inline(never)]
    pub unsafe fn load<T: Scalar>(&self, sheet: Sheet<T, S>, from: &Matrices<T>) {
        // SAFETY: the caller's promise.
        vectorized!(self.isa, unsafe {
            for column in 0..from.columns {
                sheet.column(column).clear(sheet.packs_from(from.rows));
            }
            self.transfer::<T, false>(sheet, *from);
        })
    }

    #[inline(never)]
    pub unsafe fn store<T: Scalar>(&self, sheet: Sheet<T, S>, to: &Matrices<T>) {
        // SAFETY: the caller's promise.
        vectorized!(self.isa, unsafe { self.transfer::<T, true>(sheet, *to) })
    }

    #[inline(always)]
    unsafe fn transfer<T: Scalar, const STORES: bool>(&self, sheet: Sheet<T, S>, theirs: Matrices<T>) {
        let (theirs, lanes) = (theirs.with_rows_joined(), Pack::<T, S>::LEN);
        let (first, whole_packs) = (self.matrices.start, sheet.pack_of(theirs.rows));
        // SAFETY: the caller's promise.
        unsafe {
            if sheet.is_across || theirs.is_row_major {
                self.transpose::<T, STORES>(sheet, theirs);
            } else {
                for column in 0..theirs.columns {
                    for pack in 0..whole_packs {
                        let adjacent = theirs.host_element(first, pack * lanes, column).cast();
                        split::<T, S, STORES>(self.isa, sheet.column(column).at(pack), adjacent);
                    }
                }
            }
            if !sheet.is_across {
                for row in whole_packs * lanes..theirs.rows {
                    for column in 0..theirs.columns {
                        let (lane, element) =
                            (sheet.lane(row, column), theirs.host_element(first, row, column));
                        match STORES {
                            true => *element = T::from_parts(Pack::<T, S>::read_lane(lane)),
                            false => Pack::<T, S>::write_lane(lane, (*element).parts()),
                        }
                    }
                }
            }
        }
    }

    /// Where each lane has lines of its own: its matrix's, or every so many rows. A group that is not
    /// full repeats its last matrix.
    #[inline(always)]
    unsafe fn transpose<T: Scalar, const STORES: bool>(&self, sheet: Sheet<T, S>, theirs: Matrices<T>) {
        let (first, lanes) = (self.matrices.start, Pack::<T, S>::LEN);
        let mut firsts = [std::ptr::null_mut(); MAX_LEN];
        for (lane, pointer) in firsts[..lanes].iter_mut().enumerate() {
            let (matrix, row) =
                if sheet.is_across { ((first + lane).min(self.matrices.end - 1), 0) } else { (first, lane) };
            *pointer = theirs.host_element(matrix, row, 0).cast();
        }
        let their_step = theirs.ld * T::PARTS * if sheet.is_across { 1 } else { lanes };
        let (lines, len, line_step, step) = if theirs.is_row_major {
            (sheet.pack_of(theirs.rows), theirs.columns, 1, sheet.column_step)
        } else if theirs.ld == theirs.rows && sheet.column_step == theirs.rows {
            (1, theirs.rows * theirs.columns, 0, 1)
        } else {
            (theirs.columns, theirs.rows, sheet.column_step, 1)
        };
        for line in 0..lines {
            let packs = (sheet.first.at(line * line_step), step * Pack::<T, S>::REALS);
            // SAFETY: the caller's promise.
            unsafe { Pack::<T, S>::transfer_run::<STORES>(self.isa, packs, &firsts, line * their_step, len) };
        }
    }
}

/// Between a pack and as many adjacent numbers.
#[inline(always)]
unsafe fn split<T: Scalar, S: Simd, const STORES: bool>(isa: S, pack: *mut T::Real, adjacent: *mut T::Real) {
    let (to, from) = if STORES { (adjacent, pack) } else { (pack, adjacent) };
    // SAFETY: the caller's promise.
    unsafe {
        let Pack::<T, S> { mut re, mut im } = Pack::load(isa, from);
        if const { T::IS_COMPLEX } {
            (re, im) = if STORES { Vector::zip(re, im) } else { Vector::unzip(re, im) };
        }
        Pack::<T, S> { re, im }.store(to);
    }
}
