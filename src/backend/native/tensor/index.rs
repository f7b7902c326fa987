//! Gather and scatter, a block of positions at a time: the indices become addresses, and then the
//! slices move, with prefetches running ahead.
//!
//! Where duplicates matter, each thread reads every position but serves only its own share of the
//! destination. Each element then sees its updates in order, whatever the number of threads.

use super::element::{Element, with_type};
use super::tiles::with_item_size;
use crate::backend::plan::{Axis, IndexMode, Loop, Selection, Term};
use crate::dtype::Dtype;
use crate::error::{Error, Result};
use crate::process::lock;
use crate::runtime::simd::{CACHE_LINE_BYTES, prefetch};
use crate::runtime::threads;
use std::ops::Range;
use std::sync::Mutex;
use std::{ptr, slice};

const BLOCK: usize = 1024;
/// With many pieces to a slice, a block's cache lines must last from one piece to the next.
const BLOCK_OF_PIECES: usize = 128;
const TASK_BYTES: usize = 256 << 10;
/// Cache lines in flight, and the most that are asked for one item.
const PREFETCH_LINES: usize = 32;
const PREFETCH_LINES_PER_ITEM: usize = 8;
/// Neighbouring addresses share an owner, so that threads seldom share a cache line.
const OWNED_BYTES: usize = 4 << 10;

/// A position's offsets in the indexed tensor and in the values.
#[derive(Clone, Copy, Default)]
struct Pair {
    indexed: isize,
    values: isize,
}

/// What moves for each pair: a run of items of one size.
#[derive(Clone, Copy)]
struct Piece {
    item: usize,
    run: Axis<2>,
}

/// Moves a piece for some pairs, between the values and the indexed tensor. The flag says that the
/// whole block selects one slice, as grouped or hot indices do.
type Mover = unsafe fn([usize; 2], &[Pair], Piece, bool);

pub fn validate(selection: &Selection) -> Result {
    let can_fail =
        |term: &Term| term.mode == IndexMode::Check || term.size == 0 && term.mode != IndexMode::Trusted;
    if !selection.terms.iter().any(can_fail) {
        return Ok(());
    }
    let (count, per_task) = (selection.positions.count(), TASK_BYTES / size_of::<i64>());
    try_for_each(count.div_ceil(per_task), count.saturating_mul(size_of::<i64>()), |_, task| {
        let positions = task * per_task..count.min((task + 1) * per_task);
        selection
            .terms
            .iter()
            .filter(|term| can_fail(term) && !is_surely_in_range(term, &positions))
            .try_for_each(|term| for_each_index(term, positions.clone(), |_, _| ()))
    })
}

pub fn get(selection: &Selection) -> Result {
    move_slices(selection, copy_items::<false>, false)
}

pub fn set(selection: &Selection) -> Result {
    validate(selection)?;
    move_slices(selection, copy_items::<true>, !selection.is_unique)
}

pub fn add(selection: &Selection) -> Result {
    validate(selection)?;
    move_slices(selection, with_type!(any selection.dtype.real(), T => add_items::<T>), !selection.is_unique)
}

/// The error is that of the first task that has one.
fn try_for_each(tasks: usize, bytes: usize, task: impl Fn(&mut Vec<Pair>, usize) -> Result + Sync) -> Result {
    let first_failure = Mutex::<Option<(usize, Error)>>::new(None);
    threads::for_each_with(tasks, bytes, Vec::new, |pairs, number| {
        if let Err(error) = task(pairs, number) {
            let mut first = lock(&first_failure);
            if first.as_ref().is_none_or(|(earliest, _)| number < *earliest) {
                *first = Some((number, error));
            }
        }
    });
    lock(&first_failure).take().map_or(Ok(()), |(_, error)| Err(error))
}

fn move_slices(selection: &Selection, mover: Mover, keeps_order: bool) -> Result {
    let mut pieces: Loop<2> = selection.slice.clone().following(0);
    let item = pieces.absorb_run(2, selection.dtype.size);
    // Items that share the indexed tensor's cache lines move together, as when a scalar fills a row.
    let closest = pieces.closest_axis(1).filter(|&axis| pieces.axes[axis].spacing(1) < CACHE_LINE_BYTES);
    let run = closest.map_or(Axis::UNIT, |axis| pieces.axes.remove(axis));
    let (piece, item) = (Piece { item, run }, item * run.len);
    let (count, piece_count) = (selection.positions.count(), pieces.count());
    let block = if piece_count > 1
        && selection
            .positions
            .closest_axis(0)
            .is_some_and(|axis| selection.positions.axes[axis].spacing(0) >= CACHE_LINE_BYTES)
    {
        BLOCK_OF_PIECES
    } else {
        BLOCK
    };
    // A scattered item costs at least its cache line.
    let cost = item.max(CACHE_LINE_BYTES);
    let bytes = count.saturating_mul(piece_count).saturating_mul(cost);

    let pieces_per_task =
        (TASK_BYTES / (count.min(block) * cost)).clamp(BLOCK_OF_PIECES.min(piece_count), piece_count);
    let piece_tasks = piece_count.div_ceil(pieces_per_task);
    // Each owner reads all the indices, so small items are worth only a few.
    let owners = threads::at_hand(bytes).div_ceil(piece_tasks).min(4 + item.saturating_mul(piece_count) / 16);
    let positions_per_task = if keeps_order {
        count
    } else {
        TASK_BYTES.div_ceil(pieces_per_task * cost).max(block.min(pieces_per_task))
    };
    let shares = if keeps_order { owners } else { count.div_ceil(positions_per_task) };

    try_for_each(shares * piece_tasks, bytes, |pairs, task| {
        let (share, first_piece) = (task / piece_tasks, task % piece_tasks * pieces_per_task);
        let positions = if keeps_order {
            0..count
        } else {
            share * positions_per_task..count.min((share + 1) * positions_per_task)
        };
        for first in positions.clone().step_by(block) {
            let positions = first..positions.end.min(first + block);
            let one_slice = if keeps_order { one_slice(selection, positions.clone(), pairs)? } else { None };
            if one_slice.is_some_and(|offset| owner_of(offset, owners) != share) {
                continue;
            }
            resolve(selection, positions, one_slice, pairs)?;
            let is_one_slice = one_slice.is_some();
            if keeps_order && owners > 1 && !is_one_slice {
                keep_own(pairs, share, owners);
            }
            pieces.for_each_run(
                first_piece..piece_count.min(first_piece + pieces_per_task),
                |starts, run| {
                    for step in 0..run.len as isize {
                        // SAFETY: the operands and indices are checked, and tasks write different elements.
                        unsafe {
                            mover(
                                [0, 1].map(|k| starts[k].wrapping_add_signed(step * run.strides[k])),
                                pairs,
                                piece,
                                is_one_slice,
                            )
                        };
                    }
                },
            );
        }
        Ok(())
    })
}

fn owner_of(offset: isize, owners: usize) -> usize {
    const GOLDEN_RATIO: u32 = 0x9e37_79b9;
    (((offset as usize / OWNED_BYTES) as u32).wrapping_mul(GOLDEN_RATIO) as usize * owners) >> 32
}

fn keep_own(pairs: &mut Vec<Pair>, owner: usize, owners: usize) {
    let mut kept = 0;
    for k in 0..pairs.len() {
        let pair = pairs[k];
        // SAFETY: `kept` is at most `k`.
        *unsafe { pairs.get_unchecked_mut(kept) } = pair;
        kept += usize::from(owner_of(pair.indexed, owners) == owner);
    }
    pairs.truncate(kept);
}

/// A term's indices as bytes, if they are contiguous.
fn packed_indices<'a>(term: &Term, positions: &Range<usize>) -> Option<&'a [u8]> {
    let (item, start) = (term.dtype.size, term.indices.starts[0]);
    let is_packed = matches!(*term.indices.axes, [axis] if axis.strides[0] == item as isize);
    // SAFETY: the index tensor is checked.
    is_packed.then(|| unsafe {
        slice::from_raw_parts(start.add(positions.start * item).host(), positions.len() * item)
    })
}

/// The offset of the slice, if these positions are quickly seen to select only one.
fn one_slice(selection: &Selection, positions: Range<usize>, pairs: &mut Vec<Pair>) -> Result<Option<isize>> {
    let is_constant = |term: &Term| match packed_indices(term, &positions) {
        Some(bytes) => bytes[term.dtype.size..] == bytes[..bytes.len() - term.dtype.size],
        None => term.indices.axes.iter().all(|axis| axis.strides[0] == 0),
    };
    if !selection.terms.iter().all(is_constant) {
        return Ok(None);
    }
    resolve(selection, positions.start..positions.start + 1, None, pairs).map(|()| Some(pairs[0].indexed))
}

fn resolve(
    selection: &Selection,
    positions: Range<usize>,
    one_slice: Option<isize>,
    pairs: &mut Vec<Pair>,
) -> Result {
    pairs.clear();
    selection.positions.for_each_run(positions.clone(), |[start], run| {
        let (first, indexed) =
            (start.wrapping_sub(selection.positions.starts[0].address) as isize, one_slice.unwrap_or(0));
        pairs.extend((0..run.len as isize).map(|k| Pair { indexed, values: first + k * run.strides[0] }));
    });
    selection.terms.iter().filter(|_| one_slice.is_none()).try_for_each(|term| {
        let (stride, pairs) = (term.stride, pairs.as_mut_ptr());
        // SAFETY: there is a pair for each position.
        for_each_index(term, positions.clone(), move |k, index| unsafe {
            (*pairs.add(k)).indexed += index * stride
        })
    })
}

/// A check without branches, for contiguous signed indices. False means only that it cannot tell.
fn is_surely_in_range(term: &Term, positions: &Range<usize>) -> bool {
    let size = term.size as i64;
    let signs = |signs: i64, index: i64| signs | index.wrapping_add(size) | (size - 1).wrapping_sub(index);
    packed_indices(term, positions).is_some_and(|bytes| match term.dtype {
        Dtype::I64 => bytes.as_chunks().0.iter().map(|&index| i64::from_ne_bytes(index)).fold(0, signs) >= 0,
        Dtype::I32 => {
            bytes.as_chunks().0.iter().map(|&index| i32::from_ne_bytes(index).into()).fold(0, signs) >= 0
        }
        _ => false,
    })
}

/// Visits each position's number in the range, and its index within the axis.
#[inline(always)]
fn for_each_index(term: &Term, positions: Range<usize>, visit: impl Fn(usize, isize) + Copy) -> Result {
    let (mut done, mut outcome) = (0, Ok(()));
    let (size, is_trusted) = (term.size as i64, term.mode == IndexMode::Trusted);
    let from_the_end = if term.mode == IndexMode::Clip { 0 } else { size };
    term.indices.for_each_run(positions, |[start], run| {
        let first = done;
        done += run.len;
        with_type!([integers] term.dtype, I => for k in 0..run.len {
            // SAFETY: the index tensor is checked.
            let value: i128 = unsafe { (start as *const I).wrapping_byte_offset(k as isize * run.strides[0]).read_unaligned() }.into();
            let index = value.min(i64::MAX.into()) as i64;
            let within = index + (from_the_end & index >> 63);
            if (within as u64) < size as u64 || is_trusted {
                visit(first + k, within as isize);
            } else {
                match bring_within(term, value) {
                    Ok(within) => visit(first + k, within),
                    Err(error) => return outcome = std::mem::replace(&mut outcome, Ok(())).and(Err(error)),
                }
            }
        });
    });
    outcome
}

#[cold]
fn bring_within(term: &Term, value: i128) -> Result<isize> {
    match term.mode {
        IndexMode::Wrap if term.size > 0 && value < 0 => Ok((value as isize).rem_euclid(term.size as isize)),
        IndexMode::Wrap if term.size > 0 => Ok((value as usize % term.size) as isize),
        IndexMode::Clip if term.size > 0 => Ok(value.clamp(0, term.size as i128 - 1) as isize),
        _ => Err(Term::out_of_range(term.axis, value, term.size)),
    }
}

/// Visits each pair's item in the values and in the indexed tensor.
#[inline(always)]
fn for_each_item(
    [values, indexed]: [usize; 2],
    pairs: &[Pair],
    item: usize,
    visit: impl Fn(*mut u8, *mut u8),
) {
    let lines = item.div_ceil(CACHE_LINE_BYTES).min(PREFETCH_LINES_PER_ITEM);
    let ask_for = |pair: &Pair| {
        let first = indexed.wrapping_add_signed(pair.indexed);
        (0..lines).for_each(|line| prefetch(first.wrapping_add(line * CACHE_LINE_BYTES)));
        if item > size_of::<u64>() && lines < PREFETCH_LINES_PER_ITEM {
            prefetch(first.wrapping_add(item - 1));
        }
    };
    let ahead = PREFETCH_LINES / lines;
    pairs.iter().take(ahead).for_each(ask_for);
    for (k, pair) in pairs.iter().enumerate() {
        pairs.get(k + ahead).map(ask_for);
        visit(
            values.wrapping_add_signed(pair.values) as *mut u8,
            indexed.wrapping_add_signed(pair.indexed) as *mut u8,
        );
    }
}

impl Piece {
    /// Visits each item of each pair's piece, in the values and in the indexed tensor.
    #[inline(always)]
    fn for_each(self, starts: [usize; 2], pairs: &[Pair], item: usize, visit: impl Fn(*mut u8, *mut u8)) {
        let len = self.run.len as isize;
        let along = |value: *mut u8, element: *mut u8, [value_stride, stride]: [isize; 2]| {
            (0..len).for_each(|k| {
                visit(value.wrapping_offset(k * value_stride), element.wrapping_offset(k * stride))
            });
        };
        if len == 1 {
            for_each_item(starts, pairs, item, &visit);
        } else if self.run.strides == [0, item as isize] {
            // Constant strides let the compiler vectorise a fill.
            for_each_item(starts, pairs, item * self.run.len, |value, element| {
                along(value, element, [0, item as isize])
            });
        } else {
            for_each_item(starts, pairs, item * self.run.len, |value, element| {
                along(value, element, self.run.strides)
            });
        }
    }
}

unsafe fn copy_items<const SETS: bool>(starts: [usize; 2], pairs: &[Pair], piece: Piece, is_one_slice: bool) {
    let pairs = if is_one_slice { &pairs[pairs.len() - 1..] } else { pairs };
    with_item_size(
        piece.item,
        #[inline(always)]
        |item| {
            // SAFETY: the caller's promise.
            piece.for_each(starts, pairs, item, move |value, element| unsafe {
                let (from, to) = if SETS { (value, element) } else { (element, value) };
                ptr::copy_nonoverlapping(from, to, item);
            });
        },
    );
}

unsafe fn add_items<T: Element>(starts: [usize; 2], pairs: &[Pair], piece: Piece, is_one_slice: bool) {
    let add = |value: *mut u8, element: *mut u8, k: usize| {
        let (value, element) = (value.cast::<T>().wrapping_add(k), element.cast::<T>().wrapping_add(k));
        // SAFETY: the caller's promise.
        unsafe { element.write_unaligned(element.read_unaligned().plus(value.read_unaligned())) };
    };
    match (piece.item / size_of::<T>(), pairs.as_chunks::<8>()) {
        // Sums in registers, so that no addition waits for the one before it to reach memory.
        // SAFETY: the caller's promise.
        (1, ([first, others @ ..], rest)) if is_one_slice && piece.run.len == 1 => unsafe {
            let value = |pair: &Pair| {
                (starts[0].wrapping_add_signed(pair.values) as *const T).read_unaligned().to::<T::Total>()
            };
            let sums = others.iter().fold(first.each_ref().map(value), |sums, part| {
                std::array::from_fn(|k| sums[k].plus(value(&part[k])))
            });
            let element = starts[1].wrapping_add_signed(first[0].indexed) as *mut T;
            let total =
                sums.into_iter().chain(rest.iter().map(value)).reduce(Element::plus).expect("there are sums");
            element.write_unaligned(total.plus(element.read_unaligned().to()).to());
        },
        (1, _) => piece.for_each(starts, pairs, size_of::<T>(), |value, element| add(value, element, 0)),
        (len, _) => piece.for_each(starts, pairs, piece.item, |value, element| {
            (0..len).for_each(|k| add(value, element, k))
        }),
    }
}
