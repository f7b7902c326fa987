//! Gather and scatter, a block of positions at a time: the indices become offsets, and then the
//! slices move. Plain indices do both in one loop.
//!
//! Where duplicates matter, each thread reads every position but serves only its own share of the
//! destination. Many threads deal the positions to each other first. Either way, each element sees its
//! updates in order, whatever the number of threads.

use super::deck::{Deck, MOST_OWNERS, Pile, owner_of};
use super::element::with_type;
use super::offsets::{self, BLOCK, Room};
use super::pieces::{Adder, Copier, Mover, Movers, Piece};
use super::positions::{Direct, Listed};
use crate::backend::native::memory::HostScratch;
use crate::backend::plan::{Axis, IndexMode, Loop, Selection, Term};
use crate::backend::ranges;
use crate::dtype::{Dtype, Kind};
use crate::error::{Error, Result};
use crate::process::lock;
use crate::runtime::simd::{CACHE_LINE_BYTES, CACHED_BYTES, Simd};
use crate::runtime::threads;
use std::ops::Range;
use std::sync::Mutex;

/// With many pieces to a slice, a block's cache lines must last from one piece to the next.
const BLOCK_OF_PIECES: usize = 128;
const TASK_BYTES: usize = 256 << 10;
/// An indexed tensor this small soon lies in the L2 cache.
const L2_BYTES: usize = 512 << 10;
/// A round's decks stay in the L2 caches.
const DECKS_PER_THREAD: usize = 16;

pub fn validate(simd: Simd, selection: &Selection) -> Result {
    let can_fail =
        |term: &Term| term.mode == IndexMode::Check || term.size == 0 && term.mode != IndexMode::Trusted;
    if !selection.terms.iter().any(can_fail) {
        return Ok(());
    }
    let (count, per_task) = (selection.positions.count(), TASK_BYTES / size_of::<i64>());
    try_for_each(count.div_ceil(per_task), count.saturating_mul(size_of::<i64>()), |task| {
        let positions = task * per_task..count.min((task + 1) * per_task);
        selection
            .terms
            .iter()
            .filter(|term| can_fail(term))
            .try_for_each(|term| offsets::check(simd, term, positions.clone()))
    })
}

pub fn get(simd: Simd, selection: &Selection) -> Result {
    move_slices(simd, selection, &Copier::<false>::MOVERS, false)
}

pub fn set(simd: Simd, selection: &Selection) -> Result {
    validate(simd, selection)?;
    move_slices(simd, selection, &Copier::<true>::MOVERS, !selection.is_unique)
}

pub fn add(simd: Simd, selection: &Selection) -> Result {
    validate(simd, selection)?;
    // Signed integers wrap as unsigned ones do.
    let real = selection.dtype.real();
    let dtype = if real.is_integer() { Dtype { kind: Kind::Unsigned, ..real } } else { real };
    let movers = with_type!([bool unsigned floats] dtype, T => &Adder::<T>::MOVERS);
    move_slices(simd, selection, movers, !selection.is_unique)
}

/// The error is that of the first task that has one.
fn try_for_each(tasks: usize, bytes: usize, task: impl Fn(usize) -> Result + Sync) -> Result {
    if tasks == 1 {
        return task(0);
    }
    let first_failure = Mutex::<Option<(usize, Error)>>::new(None);
    threads::for_each(tasks, bytes, |number| {
        if let Err(error) = task(number) {
            let mut first = lock(&first_failure);
            if first.as_ref().is_none_or(|(earliest, _)| number < *earliest) {
                *first = Some((number, error));
            }
        }
    });
    lock(&first_failure).take().map_or(Ok(()), |(_, error)| Err(error))
}

fn move_slices(simd: Simd, selection: &Selection, movers: &Movers, keeps_order: bool) -> Result {
    let mut pieces: Loop<2> = selection.slice.clone();
    pieces.follow(0);
    let item = pieces.absorb_run(2, selection.dtype.size);
    // Items that share the indexed tensor's cache lines move together, as when a scalar fills a row.
    let closest = pieces.closest_axis(1).filter(|&axis| pieces.axes[axis].spacing(1) < CACHE_LINE_BYTES);
    let run = closest.map_or(Axis::UNIT, |axis| pieces.axes.remove(axis));
    let (count, piece_count) = (selection.positions.count(), pieces.count());
    let span = selection.offset_count.saturating_mul(selection.offset_step).saturating_mul(piece_count);
    let is_cached = span <= L2_BYTES;
    let (piece, item) = (Piece { item, run, is_cached }, item * run.len);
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
    let work = Work { simd, selection, movers, keeps_order, pieces: &pieces, piece, block, bytes };
    if bytes <= TASK_BYTES {
        return work.serve(0..count, 0..piece_count, [0, 1]);
    }

    let pieces_per_task =
        (TASK_BYTES / (count.min(block) * cost)).clamp(BLOCK_OF_PIECES.min(piece_count), piece_count);
    let piece_tasks = piece_count.div_ceil(pieces_per_task);
    // Each owner reads all the indices, so small items are worth only a few, and only if they wait for memory.
    let slice_bytes = item.saturating_mul(piece_count);
    let waits = keeps_order && span > CACHED_BYTES && !offsets::are_local(simd, selection);
    let most_owners = if waits { slice_bytes / 16 + 4 } else { slice_bytes / 32 + 1 };
    let owners = threads::at_hand(bytes).div_ceil(piece_tasks).min(MOST_OWNERS);
    let pieces_of = |task: usize| {
        let first = task % piece_tasks * pieces_per_task;
        first..piece_count.min(first + pieces_per_task)
    };
    if waits && owners > most_owners {
        return work.in_rounds(owners, &|decks| {
            threads::for_each(owners * piece_tasks, bytes, |task| {
                work.serve_hands(decks, task / piece_tasks, pieces_of(task));
            });
        });
    }
    let owners = owners.min(most_owners);
    let positions_per_task = if keeps_order {
        count
    } else {
        TASK_BYTES.div_ceil(pieces_per_task * cost).max(block.min(pieces_per_task))
    };
    let shares = if keeps_order { owners } else { count.div_ceil(positions_per_task) };

    try_for_each(shares * piece_tasks, bytes, |task| {
        let (share, pieces) = (task / piece_tasks, pieces_of(task));
        if keeps_order {
            return work.serve(0..count, pieces, [share, owners]);
        }
        work.serve(share * positions_per_task..count.min((share + 1) * positions_per_task), pieces, [0, 1])
    })
}

/// What all tasks have in common.
struct Work<'a> {
    simd: Simd,
    selection: &'a Selection,
    movers: &'a Movers,
    keeps_order: bool,
    /// Across one slice.
    pieces: &'a Loop<2>,
    piece: Piece,
    block: usize,
    /// The whole call's traffic.
    bytes: usize,
}

impl Work<'_> {
    /// Moves these pieces for those of the positions whose slices are this owner's.
    fn serve(&self, mut rest: Range<usize>, pieces: Range<usize>, [owner, owners]: [usize; 2]) -> Result {
        let Self { simd, selection, .. } = *self;
        let mut room = Room::uninit();
        while !rest.is_empty() {
            let mut positions = rest.start..rest.end.min(rest.start + self.block);
            rest.start = positions.end;
            let one_slice =
                if self.keeps_order { offsets::one_slice(simd, &selection.terms, &positions)? } else { None };
            if one_slice.is_some_and(|offset| owner_of(offset, owners) != owner) {
                continue;
            }
            let is_shared = owners > 1 && one_slice.is_none();
            if owners == 1 && one_slice.is_none() && self.pieces.axes.is_empty() {
                positions.start += self.move_directly(&positions).unwrap_or(0);
                if positions.is_empty() {
                    continue;
                }
            }
            let filter = is_shared.then_some(|offset| owner_of(offset, owners) == owner);
            let listed = Listed::resolve(simd, selection, positions, one_slice, filter, &mut room)?;
            self.move_listed(listed, one_slice.is_some(), &pieces);
        }
        Ok(())
    }

    /// Deals all the positions, and gives `serve` each round's decks.
    fn in_rounds(&self, owners: usize, serve: &dyn Fn(&[Deck])) -> Result {
        let Self { simd, selection, block, bytes, .. } = *self;
        let (count, mut scratch) = (selection.positions.count(), HostScratch::default());
        let most_decks = DECKS_PER_THREAD * threads::worth(bytes).min(MOST_OWNERS);
        let start = scratch.take(most_decks * size_of::<Deck>())?;
        for round in ranges::pieces(0..count, most_decks * block) {
            let decks = round.len().div_ceil(block);
            try_for_each(decks, bytes, |deck| {
                let positions = round.start + deck * block..round.end.min(round.start + (deck + 1) * block);
                let (one_slice, mut room) =
                    (offsets::one_slice(simd, &selection.terms, &positions)?, Room::uninit());
                let listed = Listed::resolve(
                    simd,
                    selection,
                    positions,
                    one_slice,
                    None::<fn(isize) -> bool>,
                    &mut room,
                )?;
                // SAFETY: the scratch is aligned, and each task has its own deck in it.
                unsafe { Deck::deal(start.host::<Deck>().add(deck), listed, one_slice.is_some(), owners) };
                Ok(())
            })?;
            // SAFETY: they have all been dealt.
            serve(unsafe { std::slice::from_raw_parts(start.host(), decks) });
        }
        Ok(())
    }

    fn serve_hands(&self, decks: &[Deck], owner: usize, pieces: Range<usize>) {
        let mut pile = Pile::EMPTY;
        for deck in decks {
            let hand = deck.hand(owner);
            if hand.indexed.is_empty() {
                continue;
            }
            if deck.is_one_slice || pile.len + hand.indexed.len() > self.block {
                self.move_listed(pile.take(), false, &pieces);
            }
            if deck.is_one_slice { self.move_listed(hand, true, &pieces) } else { pile.push(hand) }
        }
        self.move_listed(pile.take(), false, &pieces);
    }

    fn move_listed(&self, listed: Listed, is_one_slice: bool, pieces: &Range<usize>) {
        let mover = if is_one_slice { self.movers.one_slice } else { self.movers.listed };
        self.pieces.for_each_run(pieces.clone(), |starts, run| {
            for step in 0..run.len {
                // SAFETY: the operands and indices are checked, and tasks write different elements.
                unsafe { mover(run.advance(starts, step), listed, self.piece) };
            }
        });
    }

    /// Moves a slice's only piece for as many of the positions as need no list, and gives their number.
    fn move_directly(&self, positions: &Range<usize>) -> Option<usize> {
        let Self { selection, movers, piece, .. } = *self;
        let starts = [0, 1].map(|k| self.pieces.starts[k].address);
        // SAFETY: the operands are checked, as each index will be, and tasks write different elements.
        unsafe {
            match selection.terms.first()?.dtype {
                Dtype::I32 => Some((movers.direct_i32)(starts, Direct::of(selection, positions)?, piece)),
                Dtype::I64 => Some((movers.direct_i64)(starts, Direct::of(selection, positions)?, piece)),
                _ => None,
            }
        }
    }
}
