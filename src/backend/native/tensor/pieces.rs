//! Copies or adds one piece of each slice in a block, with prefetches running ahead.

use super::element::Element;
use super::moves::{move_item, with_item_size};
use super::positions::{Direct, Listed, Positions};
use crate::backend::plan::Axis;
use crate::runtime::simd::{CACHE_LINE_BYTES, prefetch};
use std::marker::PhantomData;

/// Cache lines in flight, and the most that are asked for one item.
const PREFETCH_LINES: usize = 32;
const PREFETCH_LINES_PER_ITEM: usize = 8;

/// What moves for each position: a run of items of one size.
#[derive(Clone, Copy)]
pub struct Piece {
    pub item: usize,
    pub run: Axis<2>,
    /// Whether the indexed tensor is so small that prefetches would only cost.
    pub is_cached: bool,
}

/// Each takes the start of a piece in the values and in the indexed tensor, moves it for the positions up
/// to the first that is not resolved, and gives their number.
#[derive(Clone, Copy)]
pub struct Movers {
    pub listed: unsafe fn([usize; 2], Listed, Piece) -> usize,
    pub direct_i32: unsafe fn([usize; 2], Direct<i32>, Piece) -> usize,
    pub direct_i64: unsafe fn([usize; 2], Direct<i64>, Piece) -> usize,
    /// For a block that selects only one slice, as grouped or hot indices do.
    pub one_slice: unsafe fn([usize; 2], Listed, Piece) -> usize,
}

pub trait Mover {
    const MOVERS: Movers = Movers {
        // SAFETY: the promise of the pointer's caller.
        listed: |starts, positions, piece| unsafe { Self::each(starts, positions, piece) },
        // SAFETY: the same.
        direct_i32: |starts, positions, piece| unsafe { Self::each(starts, positions, piece) },
        // SAFETY: the same.
        direct_i64: |starts, positions, piece| unsafe { Self::each(starts, positions, piece) },
        one_slice: Self::one_slice,
    };

    unsafe fn each(starts: [usize; 2], positions: impl Positions, piece: Piece) -> usize;
    unsafe fn one_slice(starts: [usize; 2], positions: Listed, piece: Piece) -> usize;
}

impl Piece {
    /// Visits the start of each position's piece, of `bytes`, in the values and in the indexed tensor.
    #[inline(always)]
    fn for_each_start(
        self,
        [values, indexed]: [usize; 2],
        positions: impl Positions,
        bytes: usize,
        visit: impl Fn(*mut u8, *mut u8),
    ) -> usize {
        let (len, wanted_bytes) =
            (positions.len(), bytes.clamp(1, PREFETCH_LINES_PER_ITEM * CACHE_LINE_BYTES));
        let lines = wanted_bytes.div_ceil(CACHE_LINE_BYTES);
        let ask_for = |k: usize| {
            // SAFETY: it is given a position.
            let first = indexed.wrapping_add_signed(unsafe { positions.likely_offset(k) });
            prefetch(first);
            (1..lines).for_each(|line| prefetch(first.wrapping_add(line * CACHE_LINE_BYTES)));
            if (size_of::<u64>() + 1..PREFETCH_LINES_PER_ITEM * CACHE_LINE_BYTES).contains(&bytes) {
                prefetch(first.wrapping_add(bytes - 1));
            }
        };
        let move_one = std::convert::identity(
            #[inline(always)]
            |k: usize| {
                // SAFETY: it is given a position.
                let Some([value, element]) = (unsafe { positions.offsets(k) }) else { return false };
                visit(
                    values.wrapping_add_signed(value) as *mut u8,
                    indexed.wrapping_add_signed(element) as *mut u8,
                );
                true
            },
        );
        let (ahead, asked) = (PREFETCH_LINES / lines, if self.is_cached { 0 } else { len });
        for k in 0..ahead.min(asked) {
            ask_for(k);
        }
        // Two loops, since one more branch would be a third of a cached item's time.
        let asking = asked.saturating_sub(ahead);
        for k in 0..asking {
            ask_for(k + ahead);
            if !move_one(k) {
                return k;
            }
        }
        for k in asking..len {
            if !move_one(k) {
                return k;
            }
        }
        len
    }

    /// Visits each item of each position's piece, in the values and in the indexed tensor.
    #[inline(always)]
    fn for_each<P: Positions>(
        self,
        starts: [usize; 2],
        positions: P,
        item: usize,
        visit: impl Fn(*mut u8, *mut u8),
    ) -> usize {
        let (bytes, fill) = (item * self.run.len, [0, item as isize]);
        if self.run.len == 1 {
            self.for_each_start(starts, positions, item, visit)
        } else if !P::HAS_RUNS {
            0
        } else if self.run.strides == fill {
            // Constant strides let the compiler vectorise a fill.
            self.for_each_start(starts, positions, bytes, along(Axis { strides: fill, ..self.run }, visit))
        } else {
            self.for_each_start(starts, positions, bytes, along(self.run, visit))
        }
    }
}

/// Makes a visit to an item into one to a run of them.
#[inline(always)]
fn along(run: Axis<2>, visit: impl Fn(*mut u8, *mut u8)) -> impl Fn(*mut u8, *mut u8) {
    #[inline(always)]
    move |value, element| {
        for k in 0..run.len as isize {
            visit(value.wrapping_offset(k * run.strides[0]), element.wrapping_offset(k * run.strides[1]));
        }
    }
}

/// To the indexed tensor if `SETS`, or else from it.
pub struct Copier<const SETS: bool>;

impl<const SETS: bool> Mover for Copier<SETS> {
    unsafe fn each(starts: [usize; 2], positions: impl Positions, piece: Piece) -> usize {
        with_item_size(
            piece.item,
            #[inline(always)]
            move |item| {
                piece.for_each(
                    starts,
                    positions,
                    item,
                    #[inline(always)]
                    move |value, element| {
                        let (from, to) = if SETS { (value, element) } else { (element, value) };
                        // SAFETY: the caller's promise.
                        unsafe { move_item(from, to, item) };
                    },
                )
            },
        )
    }

    unsafe fn one_slice(starts: [usize; 2], Listed { indexed, values }: Listed, piece: Piece) -> usize {
        let first = if SETS { values.len() - 1 } else { 0 };
        // SAFETY: the caller's promise.
        first
            + unsafe {
                Self::each(starts, Listed { indexed: &indexed[first..], values: &values[first..] }, piece)
            }
    }
}

pub struct Adder<T>(PhantomData<T>);

impl<T: Element> Mover for Adder<T> {
    unsafe fn each(starts: [usize; 2], positions: impl Positions, piece: Piece) -> usize {
        let add = |value: *mut u8, element: *mut u8, k: usize| {
            let (value, element) = (value.cast::<T>().wrapping_add(k), element.cast::<T>().wrapping_add(k));
            // SAFETY: the caller's promise.
            unsafe { element.write_unaligned(element.read_unaligned().plus(value.read_unaligned())) };
        };
        match piece.item / size_of::<T>() {
            1 => piece
                .for_each(starts, positions, size_of::<T>(), move |value, element| add(value, element, 0)),
            len => piece.for_each(starts, positions, piece.item, move |value, element| {
                (0..len).for_each(|k| add(value, element, k))
            }),
        }
    }

    /// Sums in registers, so that no addition waits for the one before it to reach memory.
    unsafe fn one_slice(starts: [usize; 2], positions: Listed, piece: Piece) -> usize {
        // SAFETY: the caller's promise.
        unsafe {
            let (1, ([first, others @ ..], rest)) =
                (piece.item * piece.run.len / size_of::<T>(), positions.values.as_chunks::<8>())
            else {
                return Self::each(starts, positions, piece);
            };
            let value = |&offset: &isize| {
                (starts[0].wrapping_add_signed(offset) as *const T).read_unaligned().to::<T::Total>()
            };
            let sums = others.iter().fold(first.each_ref().map(value), |sums, part| {
                std::array::from_fn(|k| sums[k].plus(value(&part[k])))
            });
            let element = starts[1].wrapping_add_signed(positions.indexed[0]) as *mut T;
            let total =
                sums.into_iter().chain(rest.iter().map(value)).reduce(Element::plus).expect("there are sums");
            element.write_unaligned(total.plus(element.read_unaligned().to()).to());
        }
        positions.len()
    }
}
