//! State that a child of `fork` must not inherit: threads are gone there, and locks may be held.

use std::marker::PhantomData;
use std::ptr;
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU32, Ordering};

static GENERATION: AtomicU32 = AtomicU32::new(1);

/// A non-zero number that differs between a process and its forked descendants.
#[inline]
pub fn generation() -> u32 {
    extern "C" fn in_child() {
        GENERATION.fetch_add(1, Ordering::Relaxed);
    }
    static WATCHING: AtomicBool = AtomicBool::new(false);
    if !WATCHING.load(Ordering::Relaxed) && !WATCHING.swap(true, Ordering::Relaxed) {
        // SAFETY: the handler is async-signal-safe, and the library is never unloaded.
        unsafe { libc::pthread_atfork(None, None, Some(in_child)) };
    }
    GENERATION.load(Ordering::Relaxed)
}

/// A value made on first use in each process. A child leaks its parent's.
pub struct PerProcess<T> {
    current: AtomicPtr<(u32, T)>,
    owns: PhantomData<T>,
}

impl<T> PerProcess<T> {
    pub const fn new() -> Self {
        Self { current: AtomicPtr::new(ptr::null_mut()), owns: PhantomData }
    }

    /// Racing threads may each run `make`; one value is kept.
    #[inline(always)]
    pub fn get_or(&self, make: impl Fn() -> T) -> &T {
        // SAFETY: a published value is freed only with `self`.
        match unsafe { self.current.load(Ordering::Acquire).as_ref() } {
            Some((born, value)) if *born == GENERATION.load(Ordering::Relaxed) => value,
            _ => self.make_current(make),
        }
    }

    #[cold]
    fn make_current(&self, make: impl Fn() -> T) -> &T {
        let now = generation();
        loop {
            let seen = self.current.load(Ordering::Acquire);
            // SAFETY: a published value is freed only with `self`.
            if let Some((born, value)) = unsafe { seen.as_ref() }
                && *born == now
            {
                return value;
            }
            let fresh = Box::into_raw(Box::new((now, make())));
            if self.current.compare_exchange(seen, fresh, Ordering::AcqRel, Ordering::Acquire).is_err() {
                // SAFETY: `fresh` was never published.
                drop(unsafe { Box::from_raw(fresh) });
            }
        }
    }
}

impl<T> Drop for PerProcess<T> {
    fn drop(&mut self) {
        let current = *self.current.get_mut();
        // SAFETY: the pointer is null or came from `Box::into_raw`, and no borrow outlives `self`.
        unsafe {
            if current.as_ref().is_some_and(|(born, _)| *born == generation()) {
                drop(Box::from_raw(current));
            }
        }
    }
}
