use crate::error::{Result, bail};
use crate::ffi::convert;
use crate::ffi::types::{qlin_backend, qlin_device_info, qlin_device_type, qlin_queue};
use crate::runtime::device::{self, Backend, Device};
use crate::runtime::{self, DeviceType};
use once_cell::race::OnceBox;
use std::ffi::{CString, c_char};
use std::ptr;

/// The number of devices: at least 1, for the native CPU. This loads OpenCL, if it is installed.
pub unsafe fn device_count(count: *mut i64) -> Result {
    // SAFETY: the caller's promise.
    unsafe { convert::out("count", count) }?.write(device::all()?.len() as i64);
    Ok(())
}

/// Describes a device; `index` counts from 0. The order is the same in every process: GPUs, strongest
/// first and then by bus address; the native CPU; the rest.
pub unsafe fn device_get_info(index: i64, info: *mut qlin_device_info) -> Result {
    // SAFETY: the caller's promise.
    let info = unsafe { convert::out("info", info) }?;
    let devices = device::all()?;
    let Some(device) = devices.get(index as usize) else {
        bail!(InvalidArgument, "index is {index}, must be from 0 to {}", devices.len() - 1);
    };
    info.write(describe(device));
    Ok(())
}

/// Describes a queue's device; with a NULL queue, the default device.
pub unsafe fn queue_get_device_info(queue: *mut qlin_queue, info: *mut qlin_device_info) -> Result {
    // SAFETY: the caller's promise.
    let (info, queue) = unsafe { (convert::out("info", info)?, queue.as_ref()) };
    info.write(describe(queue.map_or_else(device::process_default, |queue| Ok(queue.0.device))?));
    Ok(())
}

/// Why no GPU was found, and what to do about it; NULL if there is one. The text lasts as long as
/// the process.
pub unsafe fn why_no_gpu(reason: *mut *const c_char) -> Result {
    static REASON: OnceBox<CString> = OnceBox::new();
    // SAFETY: the caller's promise.
    let reason = unsafe { convert::out("reason", reason) }?;
    let keep =
        |text: String| REASON.get_or_init(|| Box::new(CString::new(text).unwrap_or_default())).as_ptr();
    reason.write(runtime::why_no_gpu()?.map_or(ptr::null(), keep));
    Ok(())
}

fn describe(device: &'static Device) -> qlin_device_info {
    qlin_device_info {
        name: device.name.as_ptr(),
        selector: device.selector.as_ptr(),
        driver: device.driver.as_ptr(),
        backend: match device.backend {
            Backend::Native => qlin_backend::QLIN_BACKEND_NATIVE,
            Backend::OpenCl => qlin_backend::QLIN_BACKEND_OPENCL,
        },
        r#type: match device.device_type {
            DeviceType::Cpu => qlin_device_type::QLIN_DEVICE_CPU,
            DeviceType::Gpu => qlin_device_type::QLIN_DEVICE_GPU,
            DeviceType::Accelerator => qlin_device_type::QLIN_DEVICE_ACCELERATOR,
        },
        has_doubles: device.has_doubles,
        memory_bytes: device.memory_bytes,
        max_allocation_bytes: device.max_allocation_bytes,
        compute_units: device.compute_units as i64,
    }
}
