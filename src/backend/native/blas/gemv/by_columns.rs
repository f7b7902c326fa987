//! The sums of a column-major block: its columns, each times an element of x.

use super::block::{Block, LINES_AT_ONCE as COLUMNS, Register};
use crate::backend::native::vector::Vector;
use crate::runtime::simd::prefetch;
use crate::scalar::Scalar;
use num_traits::Zero;

/// Makes chains of 64 additions.
pub(super) const BLOCK_DEPTH: usize = 64 * COLUMNS;
/// Columns of fewer registers than this are summed in registers, not in memory.
const TALL_REGISTERS: usize = 4;

pub(super) struct Kernel<'a, T>(pub &'a Block<T>);

/// Two registers, of which reals use the first: an element of x part by part, or the products with it.
type Parts<T, S> = [Register<T, S>; 2];

impl<T: Scalar> pulp::WithSimd for Kernel<'_, T> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, isa: S) {
        let (whole, width) = (*self.0, Register::<T, S>::LEN / T::PARTS);
        let signs = whole.signs(isa, [[1, 1], [-1, 1]], [[1, -1], [1, 1]]);
        let tall_rows = if whole.rows < TALL_REGISTERS * width { 0 } else { whole.rows / width * width };
        for index in 0..whole.count {
            let block = whole.matrix(index);
            // SAFETY: the block is checked, and the sums have slack.
            unsafe {
                if tall_rows > 0 {
                    let (tall, rest) = (Block { rows: tall_rows, ..block }, block.depth % COLUMNS);
                    match rest {
                        1 => add_columns::<T, S, 1>(tall, signs, 0, 1),
                        2 => add_columns::<T, S, 2>(tall, signs, 0, 1),
                        3 => add_columns::<T, S, 3>(tall, signs, 0, 1),
                        _ => {}
                    }
                    let turns = block.depth / COLUMNS;
                    let (step, apart) = if block.joins_lines { (1, turns) } else { (COLUMNS, 1) };
                    for turn in 0..turns {
                        add_columns::<T, S, COLUMNS>(tall, signs, rest + turn * step, apart);
                    }
                }
                for top in (tall_rows..block.rows).step_by(width) {
                    sum_strip(block, signs, top, width.min(block.rows - top));
                }
            }
        }
    }
}

/// Adds `N` columns of whole registers to the sums, which column 0 starts.
#[inline(always)]
unsafe fn add_columns<T: Scalar, S: pulp::Simd, const N: usize>(
    block: Block<T>,
    signs: Parts<T, S>,
    left: usize,
    apart: usize,
) {
    let isa = signs[0].isa();
    let zero = Vector::splat(isa, T::Real::zero());
    // SAFETY: the caller's promise.
    unsafe {
        let (mut xs, first) = ([[zero; 2]; N], block.a.add(left * block.ld));
        for (column, x) in xs.iter_mut().enumerate() {
            *x = parts(isa, block.x.skip(left + column * apart).first);
        }
        for top in (0..block.rows).step_by(Register::<T, S>::LEN / T::PARTS) {
            let (mut products, sums) = ([zero; 2], block.sums.add(top).cast());
            for (column, x) in xs.into_iter().enumerate() {
                let from = first.add(column * apart * block.ld + top);
                accumulate::<T, S>(&mut products, Vector::load(isa, from.cast()), x);
            }
            joined::<T, S>(products, signs, if left == 0 { zero } else { Vector::load(isa, sums) })
                .store(sums);
        }
    }
}

/// Sums at most one register of rows.
#[inline(always)]
unsafe fn sum_strip<T: Scalar, S: pulp::Simd>(block: Block<T>, signs: Parts<T, S>, top: usize, rows: usize) {
    let isa = signs[0].isa();
    let zero = Vector::splat(isa, T::Real::zero());
    let (mut chains, mut a, mut x) = ([[zero; 2]; COLUMNS], block.a.wrapping_add(top), block.x);
    // SAFETY: the caller's promise.
    unsafe {
        let mut add_next = std::convert::identity(
            #[inline(always)]
            |chain: &mut Parts<T, S>| {
                if block.ahead > 0 {
                    prefetch(a.addr() + block.ahead);
                }
                accumulate::<T, S>(
                    chain,
                    Vector::load_first(isa, a.cast(), rows * T::PARTS),
                    parts(isa, x.first),
                );
                (a, x) = (a.wrapping_add(block.ld), x.skip(1));
            },
        );
        for _ in 0..block.depth % COLUMNS {
            add_next(&mut chains[0]);
        }
        for _ in 0..block.depth / COLUMNS {
            for chain in &mut chains {
                add_next(chain);
            }
        }
        let [a, b, c, d] = chains;
        let products = [(a[0] + b[0]) + (c[0] + d[0]), (a[1] + b[1]) + (c[1] + d[1])];
        joined::<T, S>(products, signs, zero).store(block.sums.add(top).cast());
    }
}

#[inline(always)]
unsafe fn parts<T: Scalar, S: pulp::Simd>(isa: S, element: *const T) -> Parts<T, S> {
    // SAFETY: the caller's promise.
    let [re, im] = unsafe { element.read() }.parts();
    [Vector::splat(isa, re), Vector::splat(isa, im)]
}

#[inline(always)]
fn accumulate<T: Scalar, S: pulp::Simd>(products: &mut Parts<T, S>, a: Register<T, S>, x: Parts<T, S>) {
    for part in 0..T::PARTS {
        products[part] = a.mul_add(x[part], products[part]);
    }
}

/// Adds the products with x's two parts to `sums`, as whole numbers.
#[inline(always)]
fn joined<T: Scalar, S: pulp::Simd>(
    [by_re, by_im]: Parts<T, S>,
    signs: Parts<T, S>,
    sums: Register<T, S>,
) -> Register<T, S> {
    if !T::IS_COMPLEX {
        return sums + by_re;
    }
    by_re.mul_add(signs[0], by_im.swap_pairs().mul_add(signs[1], sums))
}
