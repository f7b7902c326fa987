//! The types of the header, under their C names.
#![allow(non_camel_case_types)]

use crate::runtime;
use std::ffi::c_char;
use std::marker::PhantomData;

pub type qlin_complex_float = num_complex::Complex<f32>;
pub type qlin_complex_double = num_complex::Complex<f64>;

/// An enum or a `bool` from C, where it may hold any integer. The header shows it as `E`.
#[repr(transparent)]
pub struct Unchecked<E>(pub i32, pub PhantomData<E>);

/// An in-order, thread-safe queue of work on one device.
pub struct qlin_queue(pub(super) runtime::Queue);

/// The end of one operation. It outlives its queue.
pub struct qlin_event(());

/// What a call returns. `qlin_last_error` has the details of a failure.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum qlin_status {
    QLIN_OK = 0,
    QLIN_ERROR_INVALID_ARGUMENT = 1,
    /// An operand reaches outside its allocation, or has been freed.
    QLIN_ERROR_OUT_OF_BOUNDS = 2,
    /// An index in the data is out of range.
    QLIN_ERROR_INDEX_OUT_OF_RANGE = 3,
    /// An operand is another device's memory.
    QLIN_ERROR_WRONG_DEVICE = 4,
    QLIN_ERROR_OUT_OF_MEMORY = 5,
    /// No device matches the selector.
    QLIN_ERROR_NO_DEVICE = 6,
    /// The device lacks a feature, such as double precision.
    QLIN_ERROR_UNSUPPORTED = 7,
    /// The data has no answer, as with a singular matrix.
    QLIN_ERROR_NUMERICAL = 8,
    /// The driver or the device failed.
    QLIN_ERROR_DEVICE = 9,
    /// A fault in qlin.
    QLIN_ERROR_INTERNAL = 10,
}

/// What a pointer points into.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum qlin_memory {
    /// A live allocation of `qlin_malloc_device`.
    QLIN_MEMORY_DEVICE = 0,
    /// A live allocation of `qlin_malloc_host`.
    QLIN_MEMORY_HOST = 1,
    /// Anything else: ordinary memory, freed memory or NULL.
    QLIN_MEMORY_UNKNOWN = 2,
}

/// What runs a device's work: qlin's own CPU code, or an OpenCL driver.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum qlin_backend {
    QLIN_BACKEND_NATIVE = 0,
    QLIN_BACKEND_OPENCL = 1,
}

#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum qlin_device_type {
    QLIN_DEVICE_CPU = 0,
    QLIN_DEVICE_GPU = 1,
    QLIN_DEVICE_ACCELERATOR = 2,
}

/// Whether a matrix's rows or its columns are contiguous. This and the next four enums carry CBLAS's values.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum qlin_layout {
    QLIN_ROW_MAJOR = 101,
    QLIN_COL_MAJOR = 102,
}

/// Whether op(A) is A, A^T or A^H.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum qlin_transpose {
    QLIN_NO_TRANS = 111,
    QLIN_TRANS = 112,
    QLIN_CONJ_TRANS = 113,
}

/// The triangle of a matrix that counts.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum qlin_uplo {
    QLIN_UPPER = 121,
    QLIN_LOWER = 122,
}

/// Whether a triangular matrix's diagonal is as stored, or taken to be ones.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum qlin_diag {
    QLIN_NON_UNIT = 131,
    QLIN_UNIT = 132,
}

/// The side of X on which the triangular matrix stands.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum qlin_side {
    QLIN_LEFT = 141,
    QLIN_RIGHT = 142,
}

/// Which singular vectors of an m by n matrix to find.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum qlin_svd_job {
    /// None: `u` and `vt` are ignored, with their leading dimensions and strides.
    QLIN_SVD_VALUES = 0,
    /// U is m by min(m, n), and VT is min(m, n) by n.
    QLIN_SVD_THIN = 1,
    /// U is m by m, and VT is n by n.
    QLIN_SVD_FULL = 2,
}

/// An operation's dependencies and its event. Pass NULL for neither.
#[repr(C)]
pub struct qlin_deps {
    /// Start once these have ended. They may be of any queue or device; NULLs are skipped.
    pub after: *const *mut qlin_event,
    pub n_after: usize,
    /// If not NULL, receives the event of the whole operation, or NULL if the call fails.
    pub done: *mut *mut qlin_event,
}

/// A device's properties. The strings last as long as the process.
#[repr(C)]
pub struct qlin_device_info {
    pub name: *const c_char,
    /// Selects exactly this device, in every process on this machine.
    pub selector: *const c_char,
    /// The OpenCL platform and driver version, or the native instruction set.
    pub driver: *const c_char,
    pub backend: qlin_backend,
    pub r#type: qlin_device_type,
    pub has_doubles: bool,
    pub memory_bytes: usize,
    pub max_allocation_bytes: usize,
    /// Threads, on the native CPU.
    pub compute_units: i64,
}

/// Count each operation's calls and work, for `qlin_counters_read`.
pub const QLIN_INSTRUMENT_COUNTERS: u32 = 1;
/// Queues that are created from now on time their events, for `qlin_event_times`.
pub const QLIN_INSTRUMENT_TIMES: u32 = 2;

/// Totals over calls. They follow from the arguments, so every device gives the same. None is
/// negative, and each stops at `INT64_MAX`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct qlin_counters {
    pub calls: i64,
    /// The lengths of vectors, and the sizes of matrices, tensors and selections.
    pub elements: i64,
    /// Real additions and multiplications; a division or a comparison counts as one of them.
    pub flops: i64,
    /// With each input read once, and each output written once.
    pub bytes: i64,
}
