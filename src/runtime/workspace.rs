//! A queue's device scratch: a stack that grows until a call fits, and is then never allocated again.
//! What fits in the caller's scratchpad lies there instead.

use super::memory::{ALIGNMENT, Allocation, Kind};
use super::{Context, Location, Rows};
use crate::error::Result;
use std::sync::{Arc, Weak};

const SMALLEST_BYTES: usize = 64 << 10;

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
    allocation: Option<Arc<Allocation>>,
    pub scratchpad: Option<Scratchpad>,
    /// The queue is in order, so lowering this frees scratch for the very next command.
    pub top: usize,
}

impl Workspace {
    /// An outgrown allocation moves to `retired`: earlier scratch of this call still lies in it. So
    /// does a scratchpad in use, which the caller may free at any moment.
    pub fn push(
        &mut self,
        context: &Arc<Context>,
        bytes: usize,
        retired: &mut Vec<Arc<Allocation>>,
    ) -> Result<Location> {
        let end = self.top.saturating_add(bytes);
        let start = match self.scratchpad.as_ref().and_then(Scratchpad::borrow) {
            Some((memory, allocation)) if end <= memory.bytes() => {
                if !retired.iter().any(|held| Arc::ptr_eq(held, &allocation)) {
                    retired.push(allocation);
                }
                memory.start
            }
            _ => self.reserve(context, end, retired)?,
        };
        let scratch = start.add(self.top);
        self.top = end.next_multiple_of(ALIGNMENT);
        Ok(scratch)
    }

    fn reserve(
        &mut self,
        context: &Arc<Context>,
        bytes: usize,
        retired: &mut Vec<Arc<Allocation>>,
    ) -> Result<Location> {
        if let Some(allocation) = self.allocation.as_ref().filter(|allocation| bytes <= allocation.bytes) {
            return Ok(allocation.start);
        }
        let allocation = Allocation::new(Some(context), Kind::Device, bytes.max(SMALLEST_BYTES))?;
        let start = allocation.start;
        retired.extend(self.allocation.replace(allocation));
        Ok(start)
    }
}
