//! The threads that may share a piece of work, each with its own slot of scratch. Work is counted in bytes
//! that a core could read in the same time.

use crate::runtime::simd::Simd;
use crate::runtime::threads;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

/// No two slots share a cache line, or a pair of them.
pub const SLOT_ALIGNMENT: usize = 128;
/// Enough to even out the load.
const TASKS_EACH: usize = 16;

/// A batch, cut into the parts that threads take.
#[derive(Clone, Copy)]
pub struct Tasks {
    pub count: usize,
    len: usize,
    items: usize,
}

impl Tasks {
    /// Of whole granules, and few, since nothing prefetches the start of one. `work` is the whole batch's.
    #[inline(always)]
    pub fn new(items: usize, granule: usize, work: usize) -> Self {
        // A tiny call would notice the divisions.
        if items <= granule {
            return Self::one(items);
        }
        let wanted = (threads::worth(work) * TASKS_EACH).min(work / threads::task_bytes(work));
        let len = items.div_ceil(wanted.max(1)).next_multiple_of(granule);
        Self { count: items.div_ceil(len), len, items }
    }

    #[inline(always)]
    pub fn one(items: usize) -> Self {
        Self { count: 1, len: items, items }
    }

    pub fn one_each(items: usize) -> Self {
        Self { count: items, len: 1, items }
    }

    #[inline(always)]
    pub fn items(self, task: usize) -> Range<usize> {
        task * self.len..self.items.min((task + 1) * self.len)
    }
}

#[derive(Clone, Copy)]
pub struct Team {
    pub simd: Simd,
    pub size: usize,
    pub slot_bytes: usize,
    /// The first member's place in the call's whole team.
    pub rank: usize,
    slots: usize,
}

impl Team {
    /// `slots` is the aligned address of `size` slots, which this call alone is using.
    #[inline]
    pub fn new(simd: Simd, size: usize, slots: usize, slot_bytes: usize) -> Self {
        Self { simd, size, slot_bytes, rank: 0, slots }
    }

    /// The first member's.
    pub fn slot<T>(self) -> *mut T {
        (self.slots + self.rank * self.slot_bytes) as *mut T
    }

    /// How many members this much work is worth.
    pub fn worth(self, work: usize) -> usize {
        self.size.min(threads::worth(work))
    }

    /// Starts the tasks in order, each with a team of one. A lone task keeps the whole team.
    #[inline]
    pub fn for_each(self, tasks: usize, work: usize, task: &(dyn Fn(Self, usize) + Sync)) {
        if tasks == 1 { task(self, 0) } else { self.share(tasks, work, task) }
    }

    fn share(self, tasks: usize, work: usize, task: &(dyn Fn(Self, usize) + Sync)) {
        if self.size == 1 {
            return (0..tasks).for_each(|index| task(self, index));
        }
        let next = AtomicUsize::new(0);
        threads::for_each(self.size.min(tasks), work, |member| {
            let alone = Self { size: 1, rank: self.rank + member, ..self };
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && index < tasks
            {
                task(alone, index);
            }
        });
    }
}
