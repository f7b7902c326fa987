//! The private thread pool. The calling thread always takes part.

use super::helpers::{AWAKE_FOR, Helpers};
use super::instruments::now;
use crate::error::{Result, bail};
use crate::process::fork::PerProcess;
use crate::process::setting;
use once_cell::race::OnceNonZeroUsize;
use smallvec::SmallVec;
use std::num::NonZero;
use std::sync::atomic::{AtomicI64, AtomicUsize, Ordering::Relaxed};

const MAX_THREADS: usize = 4096;

/// Memory traffic that is worth a thread: waking one takes about as long as reading this much.
const BYTES_PER_SLEEPING_THREAD: usize = 1 << 20;
/// The same for a thread that is still awake from the last job.
const BYTES_PER_THREAD: usize = 256 << 10;

const WANTED_TASKS: usize = 64;
const LEAST_TASK_BYTES: usize = 128 << 10;
const MOST_TASK_BYTES: usize = 512 << 10;

/// When the last job that could be shared ended. If more follow closely, it pays to wake the helpers.
static LAST_END: AtomicI64 = AtomicI64::new(0);

/// `QLIN_NUM_THREADS`, or else what the affinity mask and the cgroup quota allow.
pub fn count() -> Result<usize> {
    static COUNT: OnceNonZeroUsize = OnceNonZeroUsize::new();
    let count = COUNT.get_or_try_init(|| match setting("QLIN_NUM_THREADS") {
        None => Ok(std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)),
        Some(text) => match text.trim().parse::<NonZero<usize>>() {
            Ok(count) if count.get() <= MAX_THREADS => Ok(count),
            _ => bail!(InvalidArgument, "QLIN_NUM_THREADS is {text:?}, must be from 1 to {MAX_THREADS}"),
        },
    });
    count.map(NonZero::get)
}

/// How many threads this much memory traffic is worth, at most.
pub fn worth(bytes: usize) -> usize {
    (bytes / BYTES_PER_THREAD).clamp(1, count().unwrap_or(1))
}

/// How many of those it would get now: sleeping threads are woken only for more. This changes from call
/// to call, so it is for work that grows with the number of its tasks, and never for the size of scratch.
pub fn at_hand(bytes: usize) -> usize {
    let are_awake = may_share(bytes) && now() - LAST_END.load(Relaxed) < AWAKE_FOR.as_nanos() as i64;
    if are_awake { worth(bytes) } else { worth(bytes).min(bytes / BYTES_PER_SLEEPING_THREAD).max(1) }
}

/// Whether this much traffic may get a second thread.
#[inline]
pub fn may_share(bytes: usize) -> bool {
    bytes >= 2 * BYTES_PER_THREAD
}

/// The traffic of one task in a job that has this much: long runs, but enough of them to share evenly.
#[inline]
pub fn task_bytes(bytes: usize) -> usize {
    (bytes / WANTED_TASKS).clamp(LEAST_TASK_BYTES, MOST_TASK_BYTES).next_power_of_two()
}

/// Runs `task(0..tasks)` in any order, on as many threads as `bytes` of traffic are worth. The caller
/// may get them all, so no task may wait for another.
#[inline]
pub fn for_each(tasks: usize, bytes: usize, task: impl Fn(usize) + Sync) {
    for_each_with(tasks, bytes, || (), |(), index| task(index));
}

/// As `for_each`, with scratch state for each thread.
#[inline]
pub fn for_each_with<S>(
    tasks: usize,
    bytes: usize,
    new_state: impl Fn() -> S + Sync,
    task: impl Fn(&mut S, usize) + Sync,
) {
    share(tasks, bytes, &|indices| {
        let mut state = None;
        for index in indices {
            task(state.get_or_insert_with(&new_state), index);
        }
    });
}

type Work<'a> = &'a (dyn Fn(&mut dyn Iterator<Item = usize>) + Sync);

#[inline]
fn share(tasks: usize, bytes: usize, work: Work) {
    if may_share(bytes) { share_with_helpers(tasks, bytes, work) } else { work(&mut (0..tasks)) }
}

/// Each thread starts on a run of its own, so a repeated call finds its data in the same core's cache.
/// It then helps with the others' runs.
fn share_with_helpers(tasks: usize, bytes: usize, work: Work) {
    static HELPERS: PerProcess<Helpers> = PerProcess::new();

    let threads = at_hand(bytes).min(tasks);
    if threads > 1 {
        let first_of = |run: usize| run * (tasks / threads) + run.min(tasks % threads);
        let runs: SmallVec<[Run; 16]> =
            (0..threads).map(|run| Run { next: first_of(run).into(), end: first_of(run + 1) }).collect();
        HELPERS.get_or(|| Helpers::new(count().unwrap_or(1) - 1)).run(threads - 1, &|number| {
            let (earlier, later) = runs.split_at(number % threads);
            work(&mut later.iter().chain(earlier).flat_map(|run| std::iter::from_fn(|| run.take())));
        });
    } else {
        work(&mut (0..tasks));
    }
    LAST_END.store(now(), Relaxed);
}

/// Consecutive tasks that nobody has started.
#[repr(align(128))]
struct Run {
    next: AtomicUsize,
    end: usize,
}

impl Run {
    fn take(&self) -> Option<usize> {
        // Looking first leaves the line of a finished run in every core's cache.
        (self.next.load(Relaxed) < self.end)
            .then(|| self.next.fetch_add(1, Relaxed))
            .filter(|&task| task < self.end)
    }
}
