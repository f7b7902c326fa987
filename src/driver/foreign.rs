//! The caller's own command queues and buffers: checks them, and retains them.

use super::{Buffer, CommandQueue, Context, Device, Owned, attempt, raw_status};
use crate::error::{Error, Result, bail};
use ocl::core::{self, Mem};
use ocl::ffi::{self, cl_command_queue, cl_context, cl_device_id, cl_mem};
use std::ffi::c_void;
use std::ptr;

/// Kernels load up to this many bytes at once, from offsets that are multiples of it.
const BUFFER_ALIGNMENT: usize = 16;

type Query = unsafe extern "system" fn(*mut c_void, u32, usize, *mut c_void, *mut usize) -> i32;

/// A property that is an integer or a handle, of up to 64 bits.
unsafe fn property(name: &str, query: Query, object: *mut c_void, property: u32) -> Result<usize> {
    let mut value = 0_usize;
    // SAFETY: the caller passes an OpenCL object, and there is room for the value.
    let code = attempt("describe an object", || unsafe {
        Ok(query(object, property, size_of_val(&value), (&raw mut value).cast(), ptr::null_mut()))
    })?;
    if code == ffi::CL_INVALID_COMMAND_QUEUE || code == ffi::CL_INVALID_MEM_OBJECT {
        return Err(Error::InvalidArgument(format!("{name} is not a valid OpenCL object of its type")));
    }
    attempt("describe an object", || raw_status(code)).map(|()| value)
}

pub struct ForeignQueue {
    handle: Owned<core::CommandQueue>,
    is_timed: bool,
    context: cl_context,
    device: cl_device_id,
}

impl ForeignQueue {
    /// OpenCL must have been loaded.
    pub unsafe fn retain(raw: cl_command_queue) -> Result<Self> {
        // SAFETY: the caller passes a live command queue.
        unsafe {
            let property = |name| property("native", ffi::clGetCommandQueueInfo, raw, name);
            let flags = property(ffi::CL_QUEUE_PROPERTIES)? as u64;
            if flags & ffi::CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE != 0 {
                bail!(InvalidArgument, "native is an out-of-order command queue, must be in order");
            }
            let (context, device) =
                (property(ffi::CL_QUEUE_CONTEXT)? as _, property(ffi::CL_QUEUE_DEVICE)? as _);
            attempt("retain a queue", || raw_status(ffi::clRetainCommandQueue(raw)))?;
            let handle = Owned::new(core::CommandQueue::from_raw_create_ptr(raw));
            Ok(Self { handle, is_timed: flags & ffi::CL_QUEUE_PROFILING_ENABLE != 0, context, device })
        }
    }

    pub fn is_on(&self, device: &Device) -> bool {
        device.id.as_raw() == self.device
    }

    pub fn is_in(&self, context: &Context) -> bool {
        context.handle.as_ptr() == self.context
    }

    /// The queue, as one of its context's.
    pub fn join(self, context: &Context) -> CommandQueue {
        CommandQueue {
            handle: self.handle,
            health: context.health.clone(),
            is_timed: self.is_timed,
            beacon: None,
        }
    }

    pub fn retain_context(&self, device: &'static Device) -> Result<Context> {
        // SAFETY: the command queue, which we hold, keeps its context alive.
        unsafe {
            attempt("retain a context", || raw_status(ffi::clRetainContext(self.context)))?;
            Context::around(Owned::new(core::Context::from_raw_create_ptr(self.context)), device)
        }
    }
}

pub struct ForeignBuffer {
    pub buffer: Buffer,
    pub bytes: usize,
    pub is_read_only: bool,
}

impl ForeignBuffer {
    pub unsafe fn retain(context: &Context, raw: cl_mem) -> Result<Self> {
        context.health.check()?;
        // SAFETY: the caller passes a live memory object.
        unsafe {
            let property = |name| property("buffer", ffi::clGetMemObjectInfo, raw, name);
            let flags = property(ffi::CL_MEM_FLAGS)? as u64;
            let limits = ffi::CL_MEM_WRITE_ONLY
                | ffi::CL_MEM_HOST_WRITE_ONLY
                | ffi::CL_MEM_HOST_READ_ONLY
                | ffi::CL_MEM_HOST_NO_ACCESS;
            if property(ffi::CL_MEM_TYPE)? != ffi::CL_MEM_OBJECT_BUFFER as usize {
                bail!(InvalidArgument, "buffer is an image or a pipe, must be a buffer");
            } else if property(ffi::CL_MEM_CONTEXT)? != context.handle.as_ptr() as usize {
                bail!(WrongDevice, "buffer belongs to another OpenCL context than the queue");
            } else if property(ffi::CL_MEM_ASSOCIATED_MEMOBJECT)? != 0 {
                // One byte would have two addresses, and overlaps would go unseen.
                bail!(
                    InvalidArgument,
                    "buffer is a sub-buffer; import its parent, and add the offset to the pointer"
                );
            } else if flags & limits != 0 {
                bail!(
                    InvalidArgument,
                    "buffer is write-only or limits the host's access; use CL_MEM_READ_WRITE"
                );
            } else if !property(ffi::CL_MEM_HOST_PTR)?.is_multiple_of(BUFFER_ALIGNMENT) {
                bail!(
                    InvalidArgument,
                    "buffer uses host memory that is not aligned to {BUFFER_ALIGNMENT} bytes"
                );
            }
            let bytes = property(ffi::CL_MEM_SIZE)?;
            attempt("retain a buffer", || raw_status(ffi::clRetainMemObject(raw)))?;
            let buffer = Buffer(Owned::new(Mem::from_raw_create_ptr(raw)));
            Ok(Self { buffer, bytes, is_read_only: flags & ffi::CL_MEM_READ_ONLY != 0 })
        }
    }
}
