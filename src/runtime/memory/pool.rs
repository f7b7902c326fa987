//! Freed blocks, kept because a fresh buffer costs hundreds of microseconds.

use super::block::Block;
use super::reclaim::release_idle_memory;
use crate::driver::Event;
use crate::error::{Error, Result};
use crate::process::fork::PerProcess;
use crate::process::lock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, RwLock};

/// Bounds the search for a fit.
const MAX_KEPT_BLOCKS: usize = 256;

pub struct Pool {
    max_kept_bytes: usize,
    /// In the pool or in use.
    committed: AtomicUsize,
    /// Oldest first.
    freed: PerProcess<Mutex<Vec<Freed>>>,
    /// Held alone to empty the pool, and shared to trim it.
    releasing: PerProcess<RwLock<()>>,
}

struct Freed {
    block: Block,
    /// The block's last uses. A failed event has ended too.
    pending: Vec<Event>,
}

impl Freed {
    fn is_idle(&mut self) -> bool {
        self.pending.retain(|event| matches!(event.has_ended(), Ok(false)));
        self.pending.is_empty()
    }
}

impl Pool {
    pub const fn new(max_kept_bytes: usize) -> Self {
        Self {
            max_kept_bytes,
            committed: AtomicUsize::new(0),
            freed: PerProcess::new(),
            releasing: PerProcess::new(),
        }
    }

    pub(super) fn committed(&self) -> usize {
        self.committed.load(Ordering::Relaxed)
    }

    /// An idle block of this capacity, or else a new one.
    pub(super) fn take(&self, capacity: usize, make: impl Fn() -> Result<Block>) -> Result<Block> {
        {
            let mut freed = self.freed();
            let fits = |entry: &mut Freed| entry.block.capacity == capacity && entry.is_idle();
            if let Some(index) = freed.iter_mut().rposition(fits) {
                return Ok(freed.remove(index).block);
            }
        }
        let mut block = make();
        for make_room in [&(|| self.empty()) as &dyn Fn(), &release_idle_memory] {
            if let Err(Error::OutOfMemory(_)) = block {
                make_room();
                block = make();
            }
        }
        let block = block?;
        self.count(capacity);
        Ok(block)
    }

    /// Accounts for a block that will come to `give` or `forget`.
    pub(super) fn count(&self, capacity: usize) {
        self.committed.fetch_add(capacity, Ordering::Relaxed);
    }

    /// Releases a block at once.
    pub(super) fn forget(&self, block: Block) {
        self.committed.fetch_sub(block.capacity, Ordering::Relaxed);
    }

    pub(super) fn give(&self, block: Block, pending: Vec<Event>) {
        self.freed().push(Freed { block, pending });
        self.trim();
    }

    /// Releases idle blocks, oldest first, until the pool is within its limits. Never waits.
    pub(super) fn trim(&self) {
        let _turn = self.releasing.get_or(RwLock::default).try_read();
        let mut freed = self.freed();
        let oversized = |entry: &Freed| entry.block.capacity > self.max_kept_bytes;
        let mut count = freed.len();
        let mut bytes: usize =
            freed.iter().filter(|entry| !oversized(entry)).map(|entry| entry.block.capacity).sum();
        let surplus = freed.extract_if(.., |entry| {
            let goes = (oversized(entry) || bytes > self.max_kept_bytes || count > MAX_KEPT_BLOCKS)
                && entry.is_idle();
            if goes {
                count -= 1;
                bytes -= if oversized(entry) { 0 } else { entry.block.capacity };
            }
            goes
        });
        let surplus = surplus.collect();
        drop(freed);
        self.release(surplus);
    }

    /// Waits for the blocks that are still in use, also those that another thread is releasing.
    pub(super) fn empty(&self) {
        let _turn = self.releasing.get_or(RwLock::default).write();
        let everything = std::mem::take(&mut *self.freed());
        self.release(everything);
    }

    fn release(&self, blocks: Vec<Freed>) {
        for Freed { block, pending } in blocks {
            for event in pending {
                // A failure loses the context, whose queues report it.
                let _ = event.wait();
            }
            self.forget(block);
        }
    }

    fn freed(&self) -> MutexGuard<'_, Vec<Freed>> {
        lock(self.freed.get_or(Mutex::default))
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        // Another context's queue may still be using pinned memory.
        self.empty();
    }
}
