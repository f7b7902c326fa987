//! A queue's device scratch: a stack that grows until a call fits, and is then never allocated again.

use super::memory::{ALIGNMENT, Allocation, Kind};
use super::{Context, Location};
use crate::error::Result;
use std::sync::Arc;

const SMALLEST_BYTES: usize = 64 << 10;

#[derive(Default)]
pub struct Workspace {
    allocation: Option<Arc<Allocation>>,
    /// The queue is in order, so lowering this frees scratch for the very next command.
    pub top: usize,
}

impl Workspace {
    /// An outgrown allocation moves to `retired`: earlier scratch of this call still lies in it.
    pub fn push(
        &mut self,
        context: &Arc<Context>,
        bytes: usize,
        retired: &mut Vec<Arc<Allocation>>,
    ) -> Result<Location> {
        let end = self.top.saturating_add(bytes);
        let allocation = match &self.allocation {
            Some(allocation) if end <= allocation.bytes => allocation.clone(),
            _ => Allocation::new(Some(context), Kind::Device, end.max(SMALLEST_BYTES))?,
        };
        let scratch = allocation.start.add(self.top);
        retired.extend(self.allocation.take_if(|old| !Arc::ptr_eq(old, &allocation)));
        self.allocation = Some(allocation);
        self.top = end.next_multiple_of(ALIGNMENT);
        Ok(scratch)
    }
}
