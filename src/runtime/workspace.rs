//! A queue's device scratch: a stack that grows until a call fits, and is then never allocated again.
//! What fits in the caller's scratchpad lies there instead.

use super::memory::{ALIGNMENT, Allocation, Kind};
use super::{DevicePtr, Location, Rows, Stream};
use crate::error::{Error, Result};
use std::sync::{Arc, Weak};

const SMALLEST_BYTES: usize = 64 << 10;
const UNUSED: usize = usize::MAX;

/// Checked device memory that the caller lends to a queue, until they free it.
#[derive(Clone)]
pub struct Scratchpad {
    allocation: Weak<Allocation>,
    memory: Rows,
}

impl Scratchpad {
    /// From the first aligned byte.
    pub(super) fn new(allocation: &Arc<Allocation>, start: Location, bytes: usize) -> Self {
        let skipped = (start.address.next_multiple_of(ALIGNMENT) - start.address).min(bytes);
        Self {
            allocation: Arc::downgrade(allocation),
            memory: Rows::contiguous(start.add(skipped), bytes - skipped),
        }
    }

    /// The memory, and what keeps it alive.
    pub(super) fn borrow(&self) -> Option<(Rows, Arc<Allocation>)> {
        Some((self.memory, self.allocation.upgrade()?))
    }
}

#[derive(Default)]
pub struct Workspace {
    /// One between calls. An outgrown one stays until its call ends, since scratch still lies in it.
    segments: Vec<Segment>,
    pub scratchpad: Option<Scratchpad>,
    /// The queue is in order, so lowering this frees scratch for the very next command.
    top: usize,
}

/// Memory for the stack from the height `base` up.
struct Segment {
    allocation: Arc<Allocation>,
    base: usize,
    /// The least height that this call has taken from it.
    lowest_used: usize,
}

impl Segment {
    fn new(allocation: Arc<Allocation>, base: usize) -> Self {
        Self { allocation, base, lowest_used: UNUSED }
    }
}

impl Workspace {
    /// Keeps the largest segment, and returns the others.
    pub fn end_call(&mut self) -> impl Iterator<Item = Arc<Allocation>> {
        self.top = 0;
        self.segments.sort_by_key(|segment| segment.allocation.bytes);
        if let Some(largest) = self.segments.last_mut() {
            (largest.base, largest.lowest_used) = (0, UNUSED);
        }
        self.segments.drain(..self.segments.len().saturating_sub(1)).map(|segment| segment.allocation)
    }

    /// The segments that the call in hand has not used. It may count on the others for later.
    pub fn take_idle(&mut self) -> impl Iterator<Item = Arc<Allocation>> {
        self.segments
            .extract_if(.., |segment| segment.lowest_used == UNUSED)
            .map(|segment| segment.allocation)
    }

    /// Gives up the segments in which no scratch lies now, for a larger one.
    fn give_up_empty_segments(&mut self) {
        for segment in self.segments.iter_mut().filter(|segment| segment.lowest_used >= self.top) {
            segment.lowest_used = UNUSED;
        }
    }
}

impl Stream {
    /// Uninitialised device memory, until the call or the enclosing `scope` ends. Ask for it
    /// before writing any output: a refused call has written nothing.
    pub fn scratch(&mut self, bytes: usize) -> Result<DevicePtr> {
        self.scratch_location(bytes).map(Location::on_device)
    }

    /// Frees the scratch that `work` takes.
    pub fn scope<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let top = self.workspace.top;
        let outcome = work(self);
        self.workspace.top = top;
        outcome
    }

    /// Grows the workspace in one step, so that this much scratch can then be taken in pieces of whole
    /// `ALIGNMENT`s with no refusal. Growing piece by piece would keep each smaller size until the call ends.
    pub fn reserve_scratch(&mut self, bytes: usize) -> Result {
        if bytes == 0 { Ok(()) } else { self.scope(|stream| stream.scratch(bytes).map(drop)) }
    }

    /// As `scratch`.
    pub fn scratch_location(&mut self, bytes: usize) -> Result<Location> {
        let (top, end) = (self.workspace.top, self.workspace.top.saturating_add(bytes));
        let scratch = match self.workspace.scratchpad.as_ref().and_then(Scratchpad::borrow) {
            Some((memory, allocation)) if end <= memory.bytes() => {
                // The caller may free it at any moment.
                if !self.retired.iter().any(|held| Arc::ptr_eq(held, &allocation)) {
                    self.retired.push(allocation);
                }
                memory.start.add(top)
            }
            _ => {
                let segment = self.segment_for(top, end)?;
                segment.lowest_used = segment.lowest_used.min(top);
                segment.allocation.start.add(top - segment.base)
            }
        };
        self.workspace.top = end.next_multiple_of(ALIGNMENT);
        Ok(scratch)
    }

    fn segment_for(&mut self, top: usize, end: usize) -> Result<&mut Segment> {
        let fits = |segment: &Segment| segment.base <= top && end - segment.base <= segment.allocation.bytes;
        if !self.workspace.segments.iter().any(fits) {
            let segment = match Allocation::new(Some(&self.context), Kind::Device, end.max(SMALLEST_BYTES)) {
                // The whole stack may be too much for one buffer, or to have beside its old self.
                Err(Error::OutOfMemory(_)) => {
                    self.workspace.give_up_empty_segments();
                    Segment::new(self.allocate(Kind::Device, end - top)?, top)
                }
                whole => Segment::new(whole?, 0),
            };
            self.workspace.segments.push(segment);
        }
        Ok(self.workspace.segments.iter_mut().rfind(|segment| fits(segment)).expect("one fits now"))
    }
}
