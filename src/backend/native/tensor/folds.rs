//! The innermost loops of reductions, over packed items, for each op and dtype.

use super::element::{Bool, Element, Ordered, Wide, with_type};
use crate::backend::plan::{Fold, ReduceOp};
use crate::runtime::simd::Simd;
use std::hint::select_unpredictable;
use std::marker::PhantomData;
use std::slice;

/// Rows that are read side by side: a core fetches several streams faster than one.
pub const STREAMS: usize = 4;
/// The longest line whose sum `along` keeps accurate.
pub const MAX_LINE: usize = 4096;
/// Lines up to this long are taken from the streams in turn.
const SHORT_LINE_BYTES: usize = 2 << 10;
const LANES: usize = 32;
/// A shorter line is not worth adding up the lanes.
const LEAST_FOR_LANES: usize = 12;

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

impl Lines {
    #[inline(always)]
    pub fn only(self, k: usize) -> Self {
        let (start, index) = (
            self.start.0.wrapping_add_signed(self.start.1 * k as isize),
            self.index.0 + self.index.1 * k as i64,
        );
        Self { start: (start, 0), index: (index, 0), count: 1, ..self }
    }
}

pub type Along = unsafe fn(Simd, usize, Lines);

/// Each takes the address of packed partial results.
#[derive(Clone, Copy)]
pub struct Kernels {
    pub clear: unsafe fn(usize, usize),
    /// Folds each row into the partials, item by item.
    pub across: unsafe fn(Simd, usize, usize, &[Row]),
    /// Folds each line into one partial.
    pub along: Along,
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
        ReduceOp::Argmin | ReduceOp::Argmax if has_indices => Rematch::KERNELS,
        ReduceOp::Argmin => with_type!(ordered input, T => Winner::<T, false>::KERNELS),
        ReduceOp::Argmax => with_type!(ordered input, T => Winner::<T, true>::KERNELS),
    }
}

trait Folder: Sized {
    type Item: Copy;
    type Partial: Copy;
    /// Whether it gets unrolled loops at every SIMD level.
    const IS_TUNED: bool = false;
    /// Whether the compiler may reorder a line itself, so that it needs no lanes.
    const IS_EXACT: bool = true;
    const KERNELS: Kernels = Kernels { clear: clear::<Self>, across: across::<Self>, along: along::<Self> };

    fn identity() -> Self::Partial;
    fn lift(item: Self::Item, index: i64) -> Self::Partial;
    fn combine(left: Self::Partial, right: Self::Partial) -> Self::Partial;

    #[inline(always)]
    fn of_line(line: &[Self::Item], index: i64, weight: i64) -> Self::Partial {
        if Self::IS_EXACT || line.len() < LEAST_FOR_LANES {
            let mut partial = Self::identity();
            for (k, &item) in line.iter().enumerate() {
                partial = Self::combine(partial, Self::lift(item, index + weight * k as i64));
            }
            return partial;
        }
        let (blocks, mut rest) = line.as_chunks::<LANES>();
        let mut lanes = [Self::identity(); LANES];
        for block in blocks {
            for (lane, &item) in lanes.iter_mut().zip(block) {
                *lane = Self::combine(*lane, Self::lift(item, 0));
            }
        }
        Self::halve::<16>(&mut lanes, &mut rest);
        Self::halve::<8>(&mut lanes, &mut rest);
        Self::halve::<4>(&mut lanes, &mut rest);
        Self::halve::<2>(&mut lanes, &mut rest);
        Self::halve::<1>(&mut lanes, &mut rest);
        lanes[0]
    }

    /// Folds twice `HALF` lanes into `HALF`, and then as many of the rest into those, if there are enough.
    #[inline(always)]
    fn halve<const HALF: usize>(lanes: &mut [Self::Partial; LANES], rest: &mut &[Self::Item]) {
        for lane in 0..HALF {
            lanes[lane] = Self::combine(lanes[lane], lanes[lane + HALF]);
        }
        if let Some((items, others)) = rest.split_first_chunk::<HALF>() {
            for lane in 0..HALF {
                lanes[lane] = Self::combine(lanes[lane], Self::lift(items[lane], 0));
            }
            *rest = others;
        }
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

unsafe fn along<F: Folder>(simd: Simd, partials: usize, lines: Lines) {
    let Lines { count, len, weight, .. } = lines;
    simd.run_if(
        F::IS_TUNED,
        #[inline(always)]
        move || {
            let stream_bits =
                if len * size_of::<F::Item>() <= SHORT_LINE_BYTES { STREAMS.ilog2() } else { 0 };
            let share = count.div_ceil(1 << stream_bits);
            for turn in 0..share << stream_bits {
                let k = turn % (1 << stream_bits) * share + (turn >> stream_bits);
                if k >= count {
                    continue;
                }
                let Lines { start, index, .. } = lines.only(k);
                // SAFETY: the caller passes aligned lines, and room for their partials.
                unsafe {
                    let line = slice::from_raw_parts(start.0 as *const F::Item, len);
                    (partials as *mut F::Partial).add(k).write(F::of_line(line, index.0, weight));
                }
            }
        },
    );
}

/// The baseline level has too few lanes for these, and cannot compare such integers.
const fn is_wide<T>() -> bool {
    size_of::<T>() >= 4
}

/// A sum or product in `A`. In `Bool`, those are any and all.
struct Total<T, A, const PRODUCT: bool>(PhantomData<(T, A)>);

impl<T: Element, A: Element, const PRODUCT: bool> Folder for Total<T, A, PRODUCT> {
    type Item = T;
    type Partial = A;
    const IS_TUNED: bool = A::IS_INEXACT || !PRODUCT && is_wide::<T>() && is_wide::<A>();
    const IS_EXACT: bool = !A::IS_INEXACT;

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
    const IS_TUNED: bool = is_wide::<T>() || !T::IS_INEXACT;
    const IS_EXACT: bool = !T::IS_INEXACT;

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

/// The highest rank wins, and then the lowest index.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Candidate {
    rank: i64,
    pub index: i64,
}

impl Candidate {
    #[inline(always)]
    pub fn new<const MAX: bool>(item: f64, index: i64) -> Self {
        Winner::<f64, MAX>::lift(item, index)
    }
}

/// Argmin or argmax of items.
struct Winner<T, const MAX: bool>(PhantomData<T>);

impl<T: Ordered, const MAX: bool> Winner<T, MAX> {
    /// Integers are compared and chosen without a branch, which floats are not.
    #[inline(always)]
    fn rank(item: impl Ordered) -> i64 {
        let rising = match item.widen() {
            Wide::Signed(value) => value,
            Wide::Unsigned(value) => value as i64 ^ i64::MIN,
            Wide::Inexact(value, _) => {
                // Adding zero makes the two zeros equal.
                let bits = (value + 0.0).to_bits() as i64;
                bits ^ (bits >> 63 & i64::MAX)
            }
        };
        select_unpredictable(item.is_nan(), i64::MAX, if MAX { rising } else { !rising })
    }

    /// Of a value that is among the items, which fill the lanes at least once.
    #[inline(always)]
    fn first_place(items: &[T], value: T::Extreme) -> usize {
        let is_it = |item: &T| item.to::<T::Extreme>().equals(value) | item.is_nan();
        let (last, mut first) = (items.len() - LANES, 0);
        let block = |first: usize| &items[first..first + LANES];
        // A search that may stop at any item is not vectorised, so whole blocks are skipped first.
        while first < last && !block(first).iter().fold(false, |any, item| any | is_it(item)) {
            first += LANES;
        }
        let (first, mut matches) = (first.min(last), 1_u32 << (LANES - 1));
        for (lane, item) in block(first).iter().enumerate() {
            matches |= u32::from(is_it(item)) << lane;
        }
        first + matches.trailing_zeros() as usize
    }
}

impl<T: Ordered, const MAX: bool> Folder for Winner<T, MAX> {
    type Item = T;
    type Partial = Candidate;
    const IS_TUNED: bool = is_wide::<T>();

    #[inline(always)]
    fn identity() -> Candidate {
        Rematch::identity()
    }

    #[inline(always)]
    fn lift(item: T, index: i64) -> Candidate {
        Candidate { rank: Self::rank(item), index }
    }

    #[inline(always)]
    fn combine(left: Candidate, right: Candidate) -> Candidate {
        Rematch::combine(left, right)
    }

    /// Finds the best value with vectors, and only then looks for its place. Indices rise along a line.
    #[inline(always)]
    fn of_line(line: &[T], index: i64, weight: i64) -> Candidate {
        let (mut rank, mut place) = (i64::MIN, 0);
        for (number, part) in line.chunks(MAX_LINE).enumerate() {
            if part.len() < LANES {
                for (k, &item) in part.iter().enumerate() {
                    place = select_unpredictable(Self::rank(item) > rank, number * MAX_LINE + k, place);
                    rank = rank.max(Self::rank(item));
                }
                break;
            }
            let value = Extreme::<T, MAX>::of_line(part, 0, 0);
            if Self::rank(value) > rank {
                (rank, place) = (Self::rank(value), number * MAX_LINE + Self::first_place(part, value));
            }
        }
        Candidate { rank, index: index + weight * place as i64 }
    }
}

/// Argmin or argmax of earlier winners.
struct Rematch;

impl Folder for Rematch {
    type Item = Candidate;
    type Partial = Candidate;
    const IS_TUNED: bool = true;

    #[inline(always)]
    fn identity() -> Candidate {
        Candidate { rank: i64::MIN, index: i64::MAX }
    }

    #[inline(always)]
    fn lift(item: Candidate, _: i64) -> Candidate {
        item
    }

    #[inline(always)]
    fn combine(left: Candidate, right: Candidate) -> Candidate {
        let right_wins = (right.rank > left.rank) | (right.rank == left.rank) & (right.index < left.index);
        Candidate {
            rank: select_unpredictable(right_wins, right.rank, left.rank),
            index: select_unpredictable(right_wins, right.index, left.index),
        }
    }
}
