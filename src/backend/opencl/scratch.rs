//! Scratch for routines that work through a batch in pieces. One layout serves both a call and
//! `qlin_scratchpad_size`.

use crate::backend::ranges::pieces;
use crate::error::Result;
use crate::runtime::memory::ALIGNMENT;
use crate::runtime::{Context, Location, Matrices, Stream};
use std::marker::PhantomData;
use std::ops::Range;

/// A longer batch reuses its scratch.
const MOST_SCRATCH_BYTES: usize = 512 << 20;
/// The workspace is one buffer, in which plans nest beside staged operands.
const PLANS_PER_BUFFER: usize = 4;

/// Each matrix starts on a multiple of this, so that neighbouring work-items fetch whole cache sectors.
const MATRIX_ALIGNMENT: usize = 64;

/// Cuts one array after another from the scratch of `count` problems.
pub struct Cutter {
    start: Location,
    count: usize,
    bytes: usize,
}

impl Cutter {
    /// A column-major matrix for each problem.
    pub fn take<E: Copy>(&mut self, rows: usize, columns: usize) -> Matrices<E> {
        self.take_several(1, (rows, columns), rows)
    }

    /// A problem's `copies` follow each other.
    pub fn take_several<E: Copy>(
        &mut self,
        copies: usize,
        (rows, columns): (usize, usize),
        ld: usize,
    ) -> Matrices<E> {
        let bytes = (ld * columns * size_of::<E>()).next_multiple_of(MATRIX_ALIGNMENT);
        let (start, stride, count) =
            (self.start.add(self.bytes), bytes / size_of::<E>(), copies * self.count);
        self.bytes = self.bytes.saturating_add(count.saturating_mul(bytes));
        Matrices { start, rows, columns, is_row_major: false, ld, stride, count, element: PhantomData }
    }
}

pub struct Plan<Layout> {
    layout: Layout,
    count: usize,
    bytes_per_matrix: usize,
    pub matrices_at_once: usize,
}

impl<Scratch, Layout: Fn(&mut Cutter) -> Scratch> Plan<Layout> {
    pub fn new(context: &Context, count: usize, layout: Layout) -> Self {
        let mut one = Cutter { start: Location::pageable::<u8>(std::ptr::null()), count: 1, bytes: 0 };
        layout(&mut one);
        let room = MOST_SCRATCH_BYTES.min(context.device.max_allocation_bytes / PLANS_PER_BUFFER);
        let matrices_at_once = (room / one.bytes.max(1)).clamp(1, count);
        Self { layout, count, bytes_per_matrix: one.bytes, matrices_at_once }
    }

    /// With `more` for the routines that work on a piece.
    pub fn bytes(&self, more: usize) -> usize {
        let own = (self.matrices_at_once * self.bytes_per_matrix).checked_next_multiple_of(ALIGNMENT);
        own.map_or(usize::MAX, |own| own.saturating_add(more))
    }

    /// Gives `work` each piece's matrices and scratch. It may take `more`, which is then known to be there.
    pub fn run(
        &self,
        stream: &mut Stream,
        more: usize,
        mut work: impl FnMut(&mut Stream, Range<usize>, Scratch) -> Result,
    ) -> Result {
        stream.reserve_scratch(self.bytes(more))?;
        stream.scope(|stream| {
            let start = stream.scratch_location(self.bytes(0))?;
            pieces(0..self.count, self.matrices_at_once).try_for_each(|piece| {
                let scratch = (self.layout)(&mut Cutter { start, count: piece.len(), bytes: 0 });
                stream.scope(|stream| work(stream, piece, scratch))
            })
        })
    }
}

/// Sets scratch matrices to zeros, and any gaps between them too.
pub fn clear<E>(stream: &Stream, matrices: Matrices<E>) -> Result {
    stream.commands().fill(matrices.start.on_device(), 0, matrices.count * matrices.stride * size_of::<E>())
}
