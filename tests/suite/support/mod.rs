//! Queues, guarded arrays and reference arithmetic for the tests.

mod array;
pub mod calls;
mod cases;
mod exact;
pub mod matrix;
mod number;
mod reruns;
pub mod samples;
pub mod stored;

pub use array::{Array, Memory};
pub use calls::pass;
pub(crate) use cases::{LAYOUTS, TRANSPOSES, side_by_side, typed};
pub use exact::ExactSum;
pub use number::{C32, C64, Number, Real, narrow, random_vec};
pub use qlin::qlin_status::*;
pub use qlin::*;
pub use reruns::{Checksum, rerun, rerun_natively, rerun_on_every_instruction_set};
pub use std::ptr::{null, null_mut};

use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;

pub struct Queue {
    pub raw: *mut qlin_queue,
    pub selector: String,
}

unsafe impl Sync for Queue {}

impl Queue {
    pub fn new(selector: &str) -> Self {
        Self::try_new(selector).unwrap_or_else(|_| panic!("{}", last_error()))
    }

    pub fn try_new(selector: &str) -> Result<Self, qlin_status> {
        let (text, mut raw) = (CString::new(selector).unwrap(), std::ptr::dangling_mut());
        match unsafe { qlin_queue_create(text.as_ptr(), &mut raw) } {
            QLIN_OK => Ok(Self { raw, selector: selector.into() }),
            status => {
                assert!(raw.is_null());
                Err(status)
            }
        }
    }

    pub fn sibling(&self) -> Self {
        Self {
            raw: fetch(|raw| unsafe { qlin_queue_create_like(self.raw, raw) }),
            selector: self.selector.clone(),
        }
    }

    pub fn info(&self) -> qlin_device_info {
        fetch(|info| unsafe { qlin_queue_get_device_info(self.raw, info) })
    }

    /// A call's own error, or else its deferred one.
    pub fn outcome(&self, status: qlin_status) -> qlin_status {
        if status == QLIN_OK { unsafe { qlin_queue_wait(self.raw) } } else { status }
    }

    #[track_caller]
    pub fn wait(&self) {
        ok(unsafe { qlin_queue_wait(self.raw) });
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        let status = unsafe { qlin_queue_destroy(self.raw) };
        assert!(status == QLIN_OK || std::thread::panicking(), "{}", last_error());
    }
}

pub fn is_native(queue: &Queue) -> bool {
    queue.info().backend == qlin_backend::QLIN_BACKEND_NATIVE
}

/// A queue on each device under test. A missing device fails the test.
pub fn queues() -> Vec<Queue> {
    let selectors = std::env::var("QLIN_TEST_DEVICES").unwrap_or_else(|_| "cpu opencl:cpu".into());
    let queues: Vec<_> = selectors.split_whitespace().map(Queue::new).collect();
    assert!(!queues.is_empty(), "QLIN_TEST_DEVICES is blank");
    queues
}

/// Queues on distinct devices: those under test and both CPUs.
pub fn distinct_queues() -> Vec<Queue> {
    let mut all: Vec<_> = queues().into_iter().chain(["cpu", "opencl:cpu"].map(Queue::new)).collect();
    all.sort_by_key(|queue| text(queue.info().selector));
    all.dedup_by_key(|queue| text(queue.info().selector));
    all
}

pub fn text(string: *const c_char) -> String {
    unsafe { CStr::from_ptr(string) }.to_string_lossy().into_owned()
}

pub fn last_error() -> String {
    text(unsafe { qlin_last_error() })
}

#[track_caller]
pub fn ok(status: qlin_status) {
    assert_eq!(status, QLIN_OK, "{}", last_error());
}

#[track_caller]
pub fn fails(status: qlin_status, expected: qlin_status, words: &str) {
    assert_eq!(status, expected, "{}", last_error());
    assert!(last_error().contains(words), "{:?} lacks {words:?}", last_error());
}

#[track_caller]
pub fn fetch<T>(call: impl FnOnce(*mut T) -> qlin_status) -> T {
    let mut value = MaybeUninit::uninit();
    ok(call(value.as_mut_ptr()));
    unsafe { value.assume_init() }
}

pub fn deps(after: &[*mut qlin_event], done: *mut *mut qlin_event) -> qlin_deps {
    qlin_deps { after: after.as_ptr(), n_after: after.len(), done }
}
