//! The threads that help callers with borrowed work. Each has a mailbox, which it watches for a moment
//! after a job before it sleeps: waking takes longer than many jobs do. A caller waits only for the
//! helpers that have taken its offer, since the others may be busy with another caller's for a long time.

use crate::process::lock;
use crate::process::signals::with_signals_blocked;
use crate::process::spinning::{SPIN_FOR, comes_within};
use smallvec::SmallVec;
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::ptr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};
use std::sync::{Condvar, Mutex, OnceLock};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

/// Jobs that are closer together than this find the helpers awake. No thread polls for longer.
pub const AWAKE_FOR: Duration = Duration::from_micros(500);

pub struct Helpers {
    all: Box<[Helper]>,
    /// Callers that sleep until a helper finishes.
    sleepers: AtomicUsize,
    bed: Mutex<()>,
    alarm: Condvar,
}

#[derive(Default)]
#[repr(align(128))]
struct Helper {
    /// Whoever empties it, the helper or the job's caller, has the offer.
    mailbox: AtomicPtr<Job<'static>>,
    is_busy: AtomicBool,
    /// Started by its first offer. `None` where the process may start no more.
    thread: OnceLock<Option<Thread>>,
}

struct Job<'a> {
    work: &'a (dyn Fn(usize) + Sync),
    finished: AtomicUsize,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

impl Job<'_> {
    fn catching(&self, action: impl FnOnce()) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(action)) {
            *lock(&self.panic) = Some(panic);
        }
    }
}

impl Helpers {
    pub fn new(count: usize) -> Self {
        let all = (0..count).map(|_| Helper::default()).collect();
        Self { all, sleepers: AtomicUsize::new(0), bed: Mutex::new(()), alarm: Condvar::new() }
    }

    /// Runs `work(0)` here, and `work` of their own numbers on up to `wanted` helpers that come before
    /// it returns. So one run of it must be able to do everything.
    pub fn run(&'static self, wanted: usize, work: &(dyn Fn(usize) + Sync)) {
        let job = Job { work, finished: AtomicUsize::new(0), panic: Mutex::new(None) };
        let offer = (&raw const job).cast_mut().cast();
        let mut asked = SmallVec::<[&Helper; 32]>::new();
        job.catching(|| {
            for (helper, number) in self.idle_ones_first() {
                if asked.len() == wanted {
                    break;
                }
                if helper.mailbox.compare_exchange(ptr::null_mut(), offer, Release, Relaxed).is_ok() {
                    asked.push(helper);
                    helper.thread.get_or_init(|| self.start(helper, number)).iter().for_each(Thread::unpark);
                }
            }
            work(0);
        });
        // Even after a panic, no helper may be left with the job.
        asked.retain(|helper| {
            helper.mailbox.compare_exchange(offer, ptr::null_mut(), Relaxed, Relaxed).is_err()
        });
        self.wait_until(|| job.finished.load(SeqCst) == asked.len());
        if let Some(panic) = lock(&job.panic).take() {
            resume_unwind(panic);
        }
    }

    /// Each once, with its number. A busy one may still finish in time to help.
    fn idle_ones_first(&self) -> impl Iterator<Item = (&Helper, usize)> {
        let (mut unseen, mut busy) = (self.all.iter().zip(1..), SmallVec::<[_; 32]>::new());
        std::iter::from_fn(move || {
            for (helper, number) in &mut unseen {
                if !helper.is_busy.load(Relaxed) {
                    return Some((helper, number));
                }
                busy.push((helper, number));
            }
            busy.pop()
        })
    }

    fn wait_until(&self, has_ended: impl Fn() -> bool) {
        if !comes_within(AWAKE_FOR, &has_ended) {
            self.sleepers.fetch_add(1, SeqCst);
            drop(self.alarm.wait_while(lock(&self.bed), |()| !has_ended()));
            self.sleepers.fetch_sub(1, SeqCst);
        }
    }

    fn start(&'static self, helper: &'static Helper, number: usize) -> Option<Thread> {
        let builder = thread::Builder::new().name(format!("qlin-{}", number - 1));
        let started = with_signals_blocked(|| builder.spawn(move || self.serve(helper, number)));
        Some(started.ok()?.thread().clone())
    }

    fn serve(&self, helper: &Helper, number: usize) {
        let mut patience = SPIN_FOR;
        loop {
            let idle_since = Instant::now();
            if !comes_within(patience, || !helper.mailbox.load(Relaxed).is_null()) {
                thread::park();
            }
            // Staying awake only pays while jobs come in a series. An offer that is gone by now counts too.
            patience = if idle_since.elapsed() < AWAKE_FOR { AWAKE_FOR } else { SPIN_FOR };
            // SAFETY: a job lives until every offer that its caller could not take back has finished.
            let Some(job) = (unsafe { helper.mailbox.swap(ptr::null_mut(), Acquire).as_ref() }) else {
                continue;
            };
            helper.is_busy.store(true, Relaxed);
            job.catching(|| (job.work)(number));
            helper.is_busy.store(false, Relaxed);
            job.finished.fetch_add(1, SeqCst);
            if self.sleepers.load(SeqCst) > 0 {
                let _bed = lock(&self.bed);
                self.alarm.notify_all();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Barrier;

    fn helpers(count: usize) -> &'static Helpers {
        Box::leak(Box::new(Helpers::new(count)))
    }

    #[test]
    fn a_busy_helper_is_not_awaited_and_does_nothing_later() {
        let (helpers, runs, all) = (helpers(1), AtomicUsize::new(0), Barrier::new(3));
        thread::scope(|scope| {
            scope.spawn(|| helpers.run(1, &|_| _ = (all.wait(), all.wait())));
            all.wait();
            helpers.run(1, &|_| _ = runs.fetch_add(1, Relaxed));
            all.wait();
        });
        let both = Barrier::new(2);
        helpers.run(1, &|_| _ = both.wait());
        assert_eq!(runs.into_inner(), 1);
    }

    #[test]
    fn a_started_helper_is_awaited_and_either_panic_reaches_the_caller() {
        let helpers = helpers(1);
        for panicking in [0, 1] {
            let (both, finished) = (Barrier::new(2), AtomicUsize::new(0));
            let work = |number| {
                both.wait();
                if number > 0 {
                    thread::sleep(Duration::from_millis(50));
                }
                finished.fetch_add(1, Relaxed);
                if number == panicking {
                    resume_unwind(Box::new(number));
                }
            };
            let panic = catch_unwind(AssertUnwindSafe(|| helpers.run(1, &work))).unwrap_err();
            assert_eq!((panic.downcast_ref(), finished.into_inner()), (Some(&panicking), 2));
        }
    }

    /// Each job needs its helper, which is spinning, yielding, falling asleep or asleep.
    #[test]
    fn an_offer_is_taken_after_any_pause() {
        let (helpers, both) = (helpers(1), Barrier::new(2));
        for microseconds in (0..2 * AWAKE_FOR.as_micros() as u64).step_by(7) {
            comes_within(Duration::from_micros(microseconds), || false);
            helpers.run(1, &|_| _ = both.wait());
        }
    }

    #[test]
    fn a_helper_may_be_the_caller_of_another_job() {
        let (helpers, both, inner_callers) = (helpers(2), Barrier::new(2), AtomicUsize::new(0));
        helpers.run(1, &|_| {
            both.wait();
            for _ in 0..100 {
                helpers.run(2, &|number| _ = inner_callers.fetch_add((number == 0).into(), Relaxed));
            }
        });
        assert_eq!(inner_callers.into_inner(), 200);
    }

    #[test]
    fn no_helper_is_in_a_job_once_its_caller_has_left() {
        let helpers = helpers(3);
        let caller = || {
            for round in 0..300 {
                let inside = AtomicUsize::new(0);
                helpers.run(round % 4, &|_| {
                    inside.fetch_add(1, SeqCst);
                    thread::yield_now();
                    inside.fetch_sub(1, SeqCst);
                });
                assert_eq!(inside.load(SeqCst), 0);
            }
        };
        thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(caller)));
    }
}
