//! The threads that may share a piece of work, each with its own slot of scratch.

use crate::runtime::simd::Simd;
use crate::runtime::threads;
use std::sync::atomic::{AtomicUsize, Ordering};

/// No two slots share a cache line, or a pair of them.
pub const SLOT_ALIGNMENT: usize = 128;
/// Work is counted in bytes that a core could read in the same time. A task has about this much.
pub const TASK_BYTES: usize = 1 << 20;
/// Enough to even out the load.
const TASKS_EACH: usize = 16;

/// The items for each task, of a batch that is this much work in all. Tasks are as long as they can be,
/// since nothing prefetches the start of one.
pub fn task_len(count: usize, work: usize) -> usize {
    let tasks = (threads::worth(work) * TASKS_EACH).min(work / threads::task_bytes(work));
    count.div_ceil(tasks.max(1))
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

    /// How many members this much work is worth, in bytes that a core could read in the same time.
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
