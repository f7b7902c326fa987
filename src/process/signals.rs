//! Keeps the host's signals off the threads that the library, or its drivers, start.

use std::mem::MaybeUninit;
use std::ptr;

/// Threads that `work` starts inherit a mask that blocks all but their own faults.
pub fn with_signals_blocked<T>(work: impl FnOnce() -> T) -> T {
    struct Restore(libc::sigset_t);
    impl Drop for Restore {
        fn drop(&mut self) {
            // SAFETY: the set is the one that this thread had.
            unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.0, ptr::null_mut()) };
        }
    }
    // SAFETY: each set is filled before it is read.
    let _restore = unsafe {
        let (mut blocked, mut before) = (MaybeUninit::uninit(), MaybeUninit::zeroed());
        libc::sigfillset(blocked.as_mut_ptr());
        for fault in [libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGILL, libc::SIGTRAP, libc::SIGSYS] {
            libc::sigdelset(blocked.as_mut_ptr(), fault);
        }
        libc::pthread_sigmask(libc::SIG_BLOCK, blocked.as_ptr(), before.as_mut_ptr());
        Restore(before.assume_init())
    };
    work()
}
