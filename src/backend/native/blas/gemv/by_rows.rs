//! The sums of a row-major block, whose x is dense: dot products, four rows at a time.

use super::block::{Block, LINES_AT_ONCE as ROWS, Register};
use crate::backend::native::vector::{MAX_LEN, Vector};
use crate::runtime::simd::prefetch;
use crate::scalar::Scalar;
use num_traits::{Float, Zero};

/// The most products that a lane adds in a chain.
const CHAIN: usize = 32;
/// Real rows up to this long would leave most of a register idle.
const SHORT_ROW: usize = 4;

pub(super) struct Kernel<'a, T>(pub &'a Block<T>);

/// Two for each row. A real row's take its registers in turn. A complex row's are its products with x,
/// and with x's parts exchanged.
type Sums<T, S> = [[Register<T, S>; 2]; ROWS];

impl<T: Scalar> pulp::WithSimd for Kernel<'_, T> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, isa: S) {
        let whole = *self.0;
        let [re, im] = whole.signs(isa, [[1, -1], [1, 1]], [[1, 1], [1, -1]]);
        for index in 0..whole.count {
            let block = whole.matrix(index);
            if !T::IS_COMPLEX && block.depth <= SHORT_ROW {
                // SAFETY: the block is checked.
                unsafe {
                    match (block.depth, block.ld) {
                        (2, 2) => sum_short_rows(block, 2, 2),
                        (3, 3) => sum_short_rows(block, 3, 3),
                        (4, 4) => sum_short_rows(block, 4, 4),
                        (depth, ld) => sum_short_rows(block, depth, ld),
                    }
                }
                continue;
            }
            let turns = block.rows.div_ceil(ROWS);
            let (step, apart) = if block.joins_lines { (1, turns) } else { (ROWS, 1) };
            for top in (0..turns).map(|turn| turn * step) {
                // SAFETY: the block is checked, rows past its last repeat that one, and the sums have slack.
                unsafe {
                    let rows = std::array::from_fn(|row| {
                        block.a.add((top + row * apart).min(block.rows - 1) * block.ld).cast()
                    });
                    let [a, b, c, d] =
                        dots::<T, S>(isa, rows, block.x.first.cast(), block.depth * T::PARTS, block.ahead);
                    let mut together = [T::zero(); ROWS + MAX_LEN];
                    let to = if apart == 1 { block.sums.add(top) } else { together.as_mut_ptr() };
                    if T::IS_COMPLEX {
                        store_totals::<T, S>([a[0] * re, a[1] * im, b[0] * re, b[1] * im], to.cast());
                        store_totals::<T, S>([c[0] * re, c[1] * im, d[0] * re, d[1] * im], to.add(2).cast());
                    } else {
                        store_totals::<T, S>([a[0], b[0], c[0], d[0]], to.cast());
                    }
                    for row in (0..ROWS).filter(|_| apart > 1) {
                        block.sums.add(top + row * apart).write(together[row]);
                    }
                }
            }
        }
    }
}

/// With constant sizes, the compiler gives each row a lane.
#[inline(always)]
unsafe fn sum_short_rows<T: Scalar>(block: Block<T>, depth: usize, ld: usize) {
    let (a, x) = (block.a.cast::<T::Real>(), block.x.first.cast::<T::Real>());
    // SAFETY: the caller's promise.
    unsafe {
        let x: [_; SHORT_ROW] = std::array::from_fn(|k| x.add(k.min(depth - 1)).read());
        for row in 0..block.rows {
            let term = |sum, k: usize| a.add(row * ld + k).read().mul_add(x[k], sum);
            block.sums.add(row).write(T::from_real((0..depth).fold(T::Real::zero(), term)));
        }
    }
}

/// Over `reals` reals. Real rows end with everything in their first sums.
#[inline(always)]
unsafe fn dots<T: Scalar, S: pulp::Simd>(
    isa: S,
    rows: [*const T::Real; ROWS],
    x: *const T::Real,
    reals: usize,
    ahead: usize,
) -> Sums<T, S> {
    let (len, zeros) = (Register::<T, S>::LEN, [[Vector::splat(isa, T::Real::zero()); 2]; ROWS]);
    let (step, mut totals, mut at) = (2 * len / T::PARTS, zeros, 0);
    // SAFETY: the caller's promise.
    unsafe {
        while at + step <= reals {
            let (mut sums, end) = (zeros, at + step * CHAIN.min((reals - at) / step));
            while at < end {
                prefetch_rows(rows, at, ahead);
                for turn in 0..step / len {
                    accumulate::<T, S>(
                        &mut sums,
                        turn,
                        rows,
                        x,
                        #[inline(always)]
                        |from| Vector::load(isa, from.add(at)),
                    );
                    at += len;
                }
            }
            for (totals, [first, second]) in totals.iter_mut().zip(sums) {
                *totals = if T::IS_COMPLEX {
                    [totals[0] + first, totals[1] + second]
                } else {
                    [totals[0] + (first + second), second]
                };
            }
        }
        if at < reals {
            prefetch_rows(rows, at, ahead);
        }
        if at + len <= reals {
            accumulate::<T, S>(
                &mut totals,
                0,
                rows,
                x,
                #[inline(always)]
                |from| Vector::load(isa, from.add(at)),
            );
            at += len;
        }
        if at < reals {
            accumulate::<T, S>(
                &mut totals,
                0,
                rows,
                x,
                #[inline(always)]
                |from| Vector::load_first(isa, from.add(at), reals % len),
            );
        }
    }
    totals
}

#[inline(always)]
fn prefetch_rows<R>(rows: [*const R; ROWS], at: usize, ahead: usize) {
    if ahead > 0 {
        rows.into_iter().for_each(|row| prefetch(row.wrapping_add(at).addr() + ahead));
    }
}

#[inline(always)]
fn accumulate<T: Scalar, S: pulp::Simd>(
    sums: &mut Sums<T, S>,
    turn: usize,
    rows: [*const T::Real; ROWS],
    x: *const T::Real,
    load: impl Fn(*const T::Real) -> Register<T, S>,
) {
    let x = load(x);
    for (sums, row) in sums.iter_mut().zip(rows) {
        let a = load(row);
        sums[turn] = a.mul_add(x, sums[turn]);
        if T::IS_COMPLEX {
            sums[1] = a.mul_add(x.swap_pairs(), sums[1]);
        }
    }
}

/// Writes the total of each register's lanes, and perhaps a register's worth beyond.
#[inline(always)]
unsafe fn store_totals<T: Scalar, S: pulp::Simd>([a, b, c, d]: [Register<T, S>; 4], to: *mut T::Real) {
    let (first, second, len) = (a.add_blocks::<1>(b), c.add_blocks::<1>(d), Register::<T, S>::LEN);
    // SAFETY: the caller's promise.
    unsafe {
        if len == 2 {
            first.store(to);
            return second.store(to.add(2));
        }
        let totals = first.add_blocks::<2>(second);
        let totals = totals.add_blocks::<4>(totals);
        totals.add_blocks::<8>(totals).store(to);
    }
}
