//! Keeps the host's signals off the threads that the library, or its drivers, start, and out of the
//! drivers' handlers.

use std::ffi::CStr;
use std::mem::{self, MaybeUninit};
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

/// PoCL starts LLVM as soon as its devices are listed, and LLVM replaces the host's handlers with its own,
/// which swallow signals. Only LLVM's are taken out again: another thread may install one meanwhile.
pub fn sparing_the_handlers<T>(work: impl FnOnce() -> T) -> T {
    let before: Vec<_> = (1..=libc::SIGSYS).map(|signal| (signal, action_of(signal))).collect();
    let outcome = work();
    for (signal, action) in before {
        if is_in_llvm(action_of(signal).sa_sigaction) {
            // SAFETY: the action is the one that the process had.
            unsafe { libc::sigaction(signal, &action, ptr::null_mut()) };
        }
    }
    outcome
}

fn action_of(signal: i32) -> libc::sigaction {
    // SAFETY: zeros are the default action, and nothing is installed.
    unsafe {
        let mut action = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        action
    }
}

fn is_in_llvm(address: usize) -> bool {
    // SAFETY: any address may be looked up, and one that is found has its file's name.
    unsafe {
        let mut found = mem::zeroed();
        libc::dladdr(address as _, &mut found) != 0
            && CStr::from_ptr(found.dli_fname).to_string_lossy().contains("/libLLVM")
    }
}
