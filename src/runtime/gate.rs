//! Lends borrowed work to a pool's threads. The lender waits only for those that have started on it,
//! since the others may be busy with another caller's work for a long time.

use crate::process::lock;
use rayon_core::ThreadPool;
use std::any::Any;
use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

type Work<'a> = &'a (dyn Fn() + Sync);

struct Gate {
    /// A helper reads this for as long as it works. `None` once the gate is closed.
    work: RwLock<Option<Work<'static>>>,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

impl Gate {
    fn help(&self) {
        if let Ok(open) = self.work.try_read()
            && let Some(work) = *open
            && let Err(panic) = catch_unwind(AssertUnwindSafe(work))
        {
            *lock(&self.panic) = Some(panic);
        }
    }

    /// Waits for the helpers that are inside, and returns the panic of one of them.
    fn close(&self) -> Option<Box<dyn Any + Send>> {
        *self.work.write().unwrap_or_else(PoisonError::into_inner) = None;
        lock(&self.panic).take()
    }
}

/// Runs `work` here, and on up to `helpers` threads that come before it returns. So one run of it
/// must be able to do everything.
pub fn run_with_helpers(pool: &ThreadPool, helpers: usize, work: Work) {
    // SAFETY: only the gate has this reference, and it is closed below even after a panic.
    let lent = unsafe { mem::transmute::<Work, Work<'static>>(work) };
    let gate = Arc::new(Gate { work: RwLock::new(Some(lent)), panic: Mutex::new(None) });
    let own = catch_unwind(AssertUnwindSafe(|| {
        for _ in 0..helpers {
            let gate = Arc::clone(&gate);
            pool.spawn(move || gate.help());
        }
        work();
    }));
    let helpers_panic = gate.close();
    if let Some(panic) = own.err().or(helpers_panic) {
        resume_unwind(panic);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::sync::{Barrier, mpsc};
    use std::thread;
    use std::time::Duration;

    fn pool_of_one() -> ThreadPool {
        rayon_core::ThreadPoolBuilder::new().num_threads(1).build().unwrap()
    }

    #[test]
    fn a_busy_helper_is_not_awaited_and_does_nothing_later() {
        let (pool, runs) = (pool_of_one(), AtomicUsize::new(0));
        let (release, released) = mpsc::channel::<()>();
        // The limit turns a hang into a failure.
        pool.spawn(move || _ = released.recv_timeout(Duration::from_secs(60)));
        run_with_helpers(&pool, 1, &|| _ = runs.fetch_add(1, Relaxed));
        release.send(()).unwrap();
        pool.install(|| ());
        assert_eq!(runs.into_inner(), 1);
    }

    #[test]
    fn a_started_helper_is_awaited_and_either_panic_reaches_the_caller() {
        let pool = pool_of_one();
        for helper_panics in [false, true] {
            let (both, finished) = (Barrier::new(2), AtomicUsize::new(0));
            let work = || {
                both.wait();
                let is_helper = pool.current_thread_index().is_some();
                if is_helper {
                    thread::sleep(Duration::from_millis(50));
                }
                finished.fetch_add(1, Relaxed);
                if is_helper == helper_panics {
                    resume_unwind(Box::new(is_helper));
                }
            };
            let panic = catch_unwind(AssertUnwindSafe(|| run_with_helpers(&pool, 1, &work))).unwrap_err();
            assert_eq!((panic.downcast_ref(), finished.into_inner()), (Some(&helper_panics), 2));
        }
    }
}
