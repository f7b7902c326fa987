//! Programs, built from source or from the disk cache, and their kernels.

use super::{Beacon, Context, Device, DevicePtr, Owned, attempt, cache, raw_status};
use crate::error::Result;
use crate::process::lock;
use crate::process::stack::on_a_large_stack;
use ocl::core::{self, ArgVal, ProgramBuildInfo, ProgramInfo, ProgramInfoResult};
use ocl::ffi;
use std::ffi::CString;
use std::ptr;
use std::sync::{Mutex, MutexGuard};

pub struct Program {
    handle: Owned<core::Program>,
    takes_beacon: bool,
}

impl Program {
    /// If it `takes_beacon`, the source includes `kernels/beacon.cl`.
    pub fn build(context: &Context, source: &str, defines: &str, takes_beacon: bool) -> Result<Self> {
        let source = if takes_beacon { &Beacon::add_to_kernels(source) } else { source };
        on_a_large_stack(|| Self::build_here(context, source, defines, takes_beacon))?
    }

    fn build_here(context: &Context, source: &str, defines: &str, takes_beacon: bool) -> Result<Self> {
        let device = context.device;
        let rounding =
            if device.rounds_divide_and_sqrt { "-cl-fp32-correctly-rounded-divide-sqrt" } else { "" };
        // -w, because some compilers print their warnings to the process's stderr.
        let options = format!("-cl-std=CL1.2 -w {rounding} {defines}");
        let compile = |create: &dyn Fn() -> core::Result<core::Program>| {
            let program = Self { handle: Owned::new(attempt("load a program", create)?), takes_beacon };
            attempt("build a program", || program.compile(device, &options)).map(|()| program)
        };

        let entry = cache::Entry::for_key(&[&device.name, &device.driver, &options, source]);
        if let Some(binary) = entry.as_ref().and_then(cache::Entry::read)
            && let Ok(program) =
                compile(&|| core::create_program_with_binary(&*context.handle, &[device.id], &[&binary]))
        {
            return Ok(program);
        }
        let program =
            compile(&|| core::create_program_with_source(&*context.handle, &[CString::new(source)?]))?;
        if let Some(entry) = entry
            && let Some(binary) = program.binary()
        {
            // The cache only saves time: a read-only or full disk is no error.
            let _ = entry.write(&binary);
        }
        Ok(program)
    }

    /// `ocl` takes a failure with an empty log for a success.
    fn compile(&self, device: &Device, options: &str) -> core::Result<()> {
        let (options, id) = (CString::new(options)?, device.id.as_raw());
        // SAFETY: the program and the device are live, and there is no callback.
        match unsafe {
            ffi::clBuildProgram(self.handle.as_ptr(), 1, &id, options.as_ptr(), None, ptr::null_mut())
        } {
            ffi::CL_BUILD_PROGRAM_FAILURE => {
                let log = core::get_program_build_info(&self.handle, device.id, ProgramBuildInfo::BuildLog)?;
                Err(format!("CL_BUILD_PROGRAM_FAILURE\n{log}").into())
            }
            code => raw_status(code),
        }
    }

    fn binary(&self) -> Option<Vec<u8>> {
        match attempt("read a binary", || core::get_program_info(&self.handle, ProgramInfo::Binaries)) {
            // A caller's context may have other devices, for which nothing was built.
            Ok(ProgramInfoResult::Binaries(binaries)) => {
                binaries.into_iter().find(|binary| !binary.is_empty())
            }
            _ => None,
        }
    }

    pub fn kernel(&self, name: &str) -> Result<Kernel> {
        let handle = attempt("create a kernel", || core::create_kernel(&self.handle, name))?;
        Ok(Kernel { handle: Mutex::new(Owned::new(handle)), takes_beacon: self.takes_beacon })
    }
}

/// A kernel's arguments are shared state, so setting them and launching is one locked step.
pub struct Kernel {
    handle: Mutex<Owned<core::Kernel>>,
    takes_beacon: bool,
}

/// A kernel argument. A pointer fills two parameters, as `BUFFER` in the prelude declares them.
#[derive(Clone, Copy)]
pub enum Arg<'a> {
    Pointer(DevicePtr),
    /// Without an offset.
    Buffer(DevicePtr),
    Long(i64),
    /// A struct of longs, by value.
    Struct(&'a [i64]),
}

impl From<DevicePtr> for Arg<'_> {
    fn from(pointer: DevicePtr) -> Self {
        Self::Pointer(pointer)
    }
}

impl From<usize> for Arg<'_> {
    fn from(value: usize) -> Self {
        Self::Long(value as i64)
    }
}

impl From<isize> for Arg<'_> {
    fn from(value: isize) -> Self {
        Self::Long(value as i64)
    }
}

impl Kernel {
    pub fn max_group_size(&self, device: &Device) -> Result<usize> {
        attempt("describe a kernel", || {
            let (kernel, id, mut size) = (lock(&self.handle), device.id.as_raw(), 0_usize);
            let (property, room) = (ffi::CL_KERNEL_WORK_GROUP_SIZE, size_of_val(&size));
            // SAFETY: the kernel is live, and the property is one `size_t`.
            raw_status(unsafe {
                ffi::clGetKernelWorkGroupInfo(
                    kernel.as_ptr(),
                    id,
                    property,
                    room,
                    (&raw mut size).cast(),
                    ptr::null_mut(),
                )
            })?;
            Ok(size)
        })
    }

    pub(super) fn with_args(
        &self,
        beacon: &[Arg],
        args: &[Arg],
    ) -> core::Result<MutexGuard<'_, Owned<core::Kernel>>> {
        let kernel = lock(&self.handle);
        let mut position = 0;
        let mut set = |value: ArgVal| {
            position += 1;
            core::set_kernel_arg(&kernel, position - 1, value)
        };
        for arg in beacon.iter().filter(|_| self.takes_beacon).chain(args) {
            match arg {
                Arg::Pointer(pointer) | Arg::Buffer(pointer) => {
                    let buffer = pointer.raw_parts().0;
                    // SAFETY: the handle is a live buffer's or NULL, and is borrowed until the driver has copied it.
                    set(unsafe { ArgVal::from_raw(size_of_val(&buffer), (&raw const buffer).cast(), true) })?;
                    if let Arg::Pointer(_) = arg {
                        set(ArgVal::scalar(&(pointer.offset as u64)))?;
                    }
                }
                Arg::Long(value) => set(ArgVal::scalar(value))?,
                Arg::Struct(words) => {
                    // SAFETY: the words are borrowed until the driver has copied them.
                    set(unsafe { ArgVal::from_raw(size_of_val(*words), words.as_ptr().cast(), false) })?
                }
            }
        }
        Ok(kernel)
    }
}
