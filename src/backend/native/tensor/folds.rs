//! The innermost loops of reductions, over packed items, for each op and dtype.

use super::element::{Bool, Element, Ordered, Wide, with_type};
use crate::backend::plan::{Fold, ReduceOp};
use crate::runtime::simd::Simd;
use std::marker::PhantomData;
use std::slice;

/// Rows that are read side by side: a core fetches several streams faster than one.
pub const STREAMS: usize = 4;
/// The longest line whose sum `along` keeps accurate.
pub const MAX_LINE: usize = 4096;
const LANES: usize = 32;

/// Packed items, and the index that argmin and argmax give them all.
#[derive(Clone, Copy)]
pub struct Row {
    pub start: usize,
    pub index: i64,
}

/// Lines of packed items. Each field is the first line's, and the step to the next.
#[derive(Clone, Copy)]
pub struct Lines {
    pub start: (usize, isize),
    pub index: (i64, i64),
    pub count: usize,
    pub len: usize,
    /// The step of the index within a line.
    pub weight: i64,
}

/// Each takes the address of packed partial results.
#[derive(Clone, Copy)]
pub struct Kernels {
    pub clear: unsafe fn(usize, usize),
    /// Folds each row into the partials, item by item.
    pub across: unsafe fn(Simd, usize, usize, &[Row]),
    /// Folds each line into one partial.
    pub along: unsafe fn(Simd, usize, Lines),
}

pub fn kernels(Fold { op, input, has_indices }: Fold) -> Kernels {
    match op {
        ReduceOp::Mean if !input.is_inexact() => {
            with_type!([bool integers] input, T => Total::<T, f64, false>::KERNELS)
        }
        ReduceOp::Sum | ReduceOp::Mean => {
            with_type!(any input, T => Total::<T, <T as Element>::Total, false>::KERNELS)
        }
        ReduceOp::Prod => with_type!(any input, T => Total::<T, <T as Element>::Total, true>::KERNELS),
        ReduceOp::Any => with_type!(any input, T => Total::<T, Bool, false>::KERNELS),
        ReduceOp::All => with_type!(any input, T => Total::<T, Bool, true>::KERNELS),
        ReduceOp::Min => with_type!(ordered input, T => Extreme::<T, false>::KERNELS),
        ReduceOp::Max => with_type!(ordered input, T => Extreme::<T, true>::KERNELS),
        ReduceOp::Argmin if has_indices => with_type!(ordered input, T => Rematch::<T, false>::KERNELS),
        ReduceOp::Argmax if has_indices => with_type!(ordered input, T => Rematch::<T, true>::KERNELS),
        ReduceOp::Argmin => with_type!(ordered input, T => Winner::<T, false>::KERNELS),
        ReduceOp::Argmax => with_type!(ordered input, T => Winner::<T, true>::KERNELS),
    }
}

trait Folder: Sized {
    type Item: Copy;
    type Partial: Copy;
    /// Whether it gets unrolled loops at every SIMD level.
    const IS_TUNED: bool = false;
    const KERNELS: Kernels = Kernels { clear: clear::<Self>, across: across::<Self>, along: along::<Self> };

    fn identity() -> Self::Partial;
    fn lift(item: Self::Item, index: i64) -> Self::Partial;
    fn combine(left: Self::Partial, right: Self::Partial) -> Self::Partial;

    #[inline(always)]
    fn of_line(line: &[Self::Item], _index: i64, _weight: i64) -> Self::Partial {
        let serially = |items: &[Self::Item]| {
            items.iter().fold(Self::identity(), |sum, &item| Self::combine(sum, Self::lift(item, 0)))
        };
        if !Self::IS_TUNED || line.len() < LANES {
            return serially(line);
        }
        let (blocks, rest) = line.as_chunks::<LANES>();
        let mut lanes = [Self::identity(); LANES];
        for block in blocks {
            for (lane, &item) in lanes.iter_mut().zip(block) {
                *lane = Self::combine(*lane, Self::lift(item, 0));
            }
        }
        for half in [16, 8, 4, 2, 1] {
            for lane in 0..half {
                lanes[lane] = Self::combine(lanes[lane], lanes[lane + half]);
            }
        }
        Self::combine(lanes[0], serially(rest))
    }
}

unsafe fn clear<F: Folder>(partials: usize, len: usize) {
    // SAFETY: the caller passes this many.
    unsafe { slice::from_raw_parts_mut(partials as *mut F::Partial, len) }.fill(F::identity());
}

unsafe fn across<F: Folder>(simd: Simd, partials: usize, len: usize, rows: &[Row]) {
    // SAFETY: the caller passes this many of each, aligned and apart.
    let (partials, items) = unsafe {
        (slice::from_raw_parts_mut(partials as *mut F::Partial, len), |row: &Row| {
            slice::from_raw_parts(row.start as *const F::Item, len)
        })
    };
    simd.run_if(
        F::IS_TUNED,
        #[inline(always)]
        move || {
            if let (true, [a, b, c, d]) = (F::IS_TUNED, rows) {
                let pair = |left, right, rows: [&Row; 2]| {
                    F::combine(F::lift(left, rows[0].index), F::lift(right, rows[1].index))
                };
                let (first, second) = ([a, b], [c, d]);
                for ((((partial, a), b), c), d) in
                    partials.iter_mut().zip(items(a)).zip(items(b)).zip(items(c)).zip(items(d))
                {
                    *partial = F::combine(*partial, F::combine(pair(*a, *b, first), pair(*c, *d, second)));
                }
                return;
            }
            for row in rows {
                for (partial, &item) in partials.iter_mut().zip(items(row)) {
                    *partial = F::combine(*partial, F::lift(item, row.index));
                }
            }
        },
    );
}

unsafe fn along<F: Folder>(simd: Simd, partials: usize, Lines { start, index, count, len, weight }: Lines) {
    simd.run_if(
        F::IS_TUNED,
        #[inline(always)]
        move || {
            for k in 0..count {
                // SAFETY: the caller passes aligned lines, and room for their partials.
                unsafe {
                    let line = slice::from_raw_parts(
                        start.0.wrapping_add_signed(start.1 * k as isize) as *const F::Item,
                        len,
                    );
                    (partials as *mut F::Partial).add(k).write(F::of_line(
                        line,
                        index.0 + index.1 * k as i64,
                        weight,
                    ));
                }
            }
        },
    );
}

/// A sum or product in `A`. In `Bool`, those are any and all.
struct Total<T, A, const PRODUCT: bool>(PhantomData<(T, A)>);

impl<T: Element, A: Element, const PRODUCT: bool> Folder for Total<T, A, PRODUCT> {
    type Item = T;
    type Partial = A;
    /// Exact types need no lanes: the compiler may reorder their sums itself.
    const IS_TUNED: bool = A::IS_INEXACT;

    #[inline(always)]
    fn identity() -> A {
        A::narrow(Wide::Signed(PRODUCT.into()))
    }

    #[inline(always)]
    fn lift(item: T, _: i64) -> A {
        item.to()
    }

    #[inline(always)]
    fn combine(left: A, right: A) -> A {
        if PRODUCT { left.times(right) } else { left.plus(right) }
    }
}

struct Extreme<T, const MAX: bool>(PhantomData<T>);

impl<T: Ordered, const MAX: bool> Folder for Extreme<T, MAX> {
    type Item = T;
    type Partial = T::Extreme;
    const IS_TUNED: bool = T::IS_TUNED;

    #[inline(always)]
    fn identity() -> T::Extreme {
        if MAX { Ordered::LOWEST } else { Ordered::HIGHEST }
    }

    #[inline(always)]
    fn lift(item: T, _: i64) -> T::Extreme {
        item.to()
    }

    #[inline(always)]
    fn combine(left: T::Extreme, right: T::Extreme) -> T::Extreme {
        left.extreme::<MAX>(right)
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Candidate<T> {
    value: T,
    pub index: i64,
}

/// Argmin or argmax of items.
struct Winner<T, const MAX: bool>(PhantomData<T>);

impl<T: Ordered, const MAX: bool> Folder for Winner<T, MAX> {
    type Item = T;
    type Partial = Candidate<T::Extreme>;
    const IS_TUNED: bool = T::IS_TUNED;

    #[inline(always)]
    fn identity() -> Self::Partial {
        Rematch::<T::Extreme, MAX>::identity()
    }

    #[inline(always)]
    fn lift(item: T, index: i64) -> Self::Partial {
        Candidate { value: item.to(), index }
    }

    #[inline(always)]
    fn combine(left: Self::Partial, right: Self::Partial) -> Self::Partial {
        Rematch::<T::Extreme, MAX>::combine(left, right)
    }

    /// Finds the best value with vectors, and only then looks for its place.
    #[inline(always)]
    fn of_line(line: &[T], index: i64, weight: i64) -> Self::Partial {
        let mut best = Self::identity();
        for (number, part) in line.chunks(MAX_LINE).enumerate() {
            let value = Extreme::<T, MAX>::of_line(part, 0, 0);
            let hopeful = Candidate { value, index: index + weight * (number * MAX_LINE) as i64 };
            if Self::combine(best, hopeful).index == hopeful.index {
                let is_it = |item: &T| item.to::<T::Extreme>().equals(value) | item.is_nan();
                // A search that may stop at any item is not vectorised, so whole blocks are skipped first.
                let lacks_it = |block: &&[T; LANES]| !block.iter().fold(false, |any, item| any | is_it(item));
                let skipped = LANES * part.as_chunks().0.iter().take_while(lacks_it).count();
                let place = skipped + part[skipped..].iter().position(is_it).unwrap_or(0);
                best = Candidate { value, index: hopeful.index + weight * place as i64 };
            }
        }
        best
    }
}

/// Argmin or argmax of earlier winners.
struct Rematch<T, const MAX: bool>(PhantomData<T>);

impl<T: Ordered, const MAX: bool> Folder for Rematch<T, MAX> {
    type Item = Candidate<T>;
    type Partial = Candidate<T>;

    #[inline(always)]
    fn identity() -> Candidate<T> {
        Candidate { value: if MAX { T::LOWEST } else { T::HIGHEST }, index: i64::MAX }
    }

    #[inline(always)]
    fn lift(item: Candidate<T>, _: i64) -> Candidate<T> {
        item
    }

    #[inline(always)]
    fn combine(left: Candidate<T>, right: Candidate<T>) -> Candidate<T> {
        let beats = |a: T, b: T| (if MAX { b.less(a) } else { a.less(b) }) | (a.is_nan() & !b.is_nan());
        if beats(right.value, left.value) | (!beats(left.value, right.value) & (right.index < left.index)) {
            right
        } else {
            left
        }
    }
}
