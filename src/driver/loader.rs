//! Loads OpenCL at run time. `ocl` calls the `cl*` symbols directly, so this module defines each
//! as a hidden jump through a table that `load` fills. A missing one is a link error.

use crate::error::{Result, bail};
use crate::process::{fork, setting};
use std::ffi::{CStr, CString, c_void};
use std::ptr;
use std::sync::atomic::{AtomicPtr, AtomicU32, Ordering};

/// The fork generation that loaded OpenCL, or 0.
static LOADED_IN: AtomicU32 = AtomicU32::new(0);

/// Drivers' threads and device mappings do not survive a fork; calling them there hangs.
#[inline]
pub fn check_not_forked() -> Result {
    let loaded_in = LOADED_IN.load(Ordering::Acquire);
    if loaded_in != 0 && loaded_in != fork::generation() {
        bail!(
            Device,
            "OpenCL was loaded before this process forked and cannot be used in it; use a \"cpu\" queue"
        );
    }
    Ok(())
}

/// Opens the ICD loader and binds every trampoline, unless that is done. The error is the dynamic linker's.
pub fn load() -> std::result::Result<(), String> {
    if LOADED_IN.load(Ordering::Acquire) != 0 {
        return Ok(());
    }
    let name = setting("QLIN_OPENCL_LIBRARY").unwrap_or_else(|| "libOpenCL.so.1".into());
    let name = CString::new(name).map_err(|error| error.to_string())?;
    LOADED_IN.store(fork::generation(), Ordering::Release);
    // SAFETY: every name is a C string, and `dlerror` has a message after each failure.
    unsafe {
        let failure = || {
            LOADED_IN.store(0, Ordering::Release);
            Err(CStr::from_ptr(libc::dlerror()).to_string_lossy().into_owned())
        };
        let library = libc::dlopen(name.as_ptr(), libc::RTLD_NOW | libc::RTLD_LOCAL);
        if library.is_null() {
            return failure();
        }
        for (symbol, slot) in SYMBOLS.iter().zip(&TABLE) {
            let address = libc::dlsym(library, symbol.as_ptr().cast());
            if address.is_null() {
                return failure();
            }
            slot.store(address, Ordering::Release);
        }
    }
    Ok(())
}

/// Khronos's loader splits `OCL_ICD_FILENAMES` in place on its first call, which would hide all
/// drivers but the first from the host's child processes. This puts the separators back.
pub fn sparing_the_environment<T>(first_call: impl FnOnce() -> T) -> T {
    // SAFETY: the variable's bytes are only written where the loader has just written them.
    unsafe {
        let value = libc::getenv(c"OCL_ICD_FILENAMES".as_ptr());
        let before = if value.is_null() { Vec::new() } else { CStr::from_ptr(value).to_bytes().to_vec() };
        let outcome = first_call();
        for (at, &byte) in before.iter().enumerate() {
            if byte == b':' && *value.add(at) == 0 {
                *value.add(at) = byte as _;
            }
        }
        outcome
    }
}

#[cfg(target_arch = "x86_64")]
macro_rules! jump_through_slot {
    () => {
        "mov r11, [rip + {table}@GOTPCREL]\n jmp [r11 + .Lslot]"
    };
}

#[cfg(target_arch = "aarch64")]
macro_rules! jump_through_slot {
    () => {
        "adrp x16, :got:{table}\n ldr x16, [x16, :got_lo12:{table}]\n ldr x16, [x16, .Lslot]\n br x16"
    };
}

macro_rules! trampolines {
    ($($symbol:ident)*) => {
        const SYMBOLS: &[&str] = &[$(concat!(stringify!($symbol), "\0")),*];
        static TABLE: [AtomicPtr<c_void>; SYMBOLS.len()] = [const { AtomicPtr::new(ptr::null_mut()) }; _];
        std::arch::global_asm!(
            ".pushsection .text.opencl_trampolines, \"ax\"",
            ".balign 16",
            ".set .Lslot, 0",
            $(
                concat!(".globl ", stringify!($symbol)),
                concat!(".hidden ", stringify!($symbol)),
                concat!(stringify!($symbol), ":"),
                jump_through_slot!(),
                ".set .Lslot, .Lslot + 8",
            )*
            ".popsection",
            table = sym TABLE,
        );
    };
}

trampolines! {
    clGetPlatformIDs clGetPlatformInfo clGetDeviceIDs clGetDeviceInfo clGetExtensionFunctionAddressForPlatform
    clCreateContext clRetainContext clGetContextInfo clReleaseContext
    clCreateCommandQueue clGetCommandQueueInfo clRetainCommandQueue clReleaseCommandQueue clFlush clFinish
    clCreateBuffer clGetMemObjectInfo clRetainMemObject clReleaseMemObject
    clEnqueueMapBuffer clEnqueueUnmapMemObject
    clEnqueueReadBuffer clEnqueueWriteBuffer clEnqueueCopyBuffer clEnqueueFillBuffer
    clCreateProgramWithSource clCreateProgramWithBinary clBuildProgram clGetProgramInfo
    clGetProgramBuildInfo clRetainProgram clReleaseProgram
    clCreateKernel clGetKernelInfo clGetKernelWorkGroupInfo clSetKernelArg clEnqueueNDRangeKernel clReleaseKernel
    clEnqueueMarkerWithWaitList clEnqueueBarrierWithWaitList
    clGetEventInfo clGetEventProfilingInfo clReleaseEvent
}
