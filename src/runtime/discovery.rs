//! Which OpenCL devices the process has, and their order. Only a whole answer from the drivers is
//! final: after a failure, they are asked again the next time.

use super::DeviceType;
use super::device::Device;
use crate::driver::{self, Obstacle};
use crate::error::Result;
use crate::process::fork::PerProcess;
use crate::process::lock;
use crate::process::signals::{sparing_the_handlers, with_signals_blocked};
use crate::process::stack::on_a_large_stack;
use once_cell::race::OnceBox;
use std::cmp::Reverse;
use std::sync::Mutex;

#[derive(Clone)]
pub struct Found {
    /// GPUs first.
    pub devices: Vec<&'static Device>,
    /// Why there may be fewer than the machine has.
    pub obstacle: Option<Obstacle>,
}

pub fn opencl_devices() -> Result<Found> {
    static FINAL: OnceBox<Found> = OnceBox::new();
    static FIRST: OnceBox<Found> = OnceBox::new();
    static KNOWN: PerProcess<Mutex<Vec<&'static Device>>> = PerProcess::new();
    if let Some(found) = FINAL.get() {
        return Ok(found.clone());
    }
    if let Err(forked) = driver::check_not_forked() {
        // A child cannot ask again, but may well want the CPU that its parent fell back to.
        return FIRST.get().cloned().ok_or(forked);
    }
    let mut known = lock(KNOWN.get_or(Mutex::default));
    if let Some(found) = FINAL.get() {
        return Ok(found.clone());
    }
    let (devices, obstacle) =
        with_signals_blocked(|| sparing_the_handlers(|| on_a_large_stack(driver::discover)))?;
    admit(&mut known, devices);
    let found = Found { devices: known.clone(), obstacle };
    let is_final = matches!(found.obstacle, None | Some(Obstacle::NoPlatform | Obstacle::NoLoader(_)));
    if is_final { &FINAL } else { &FIRST }.get_or_init(|| Box::new(found.clone()));
    Ok(found)
}

/// A device that answers late follows the others of its type, whose selectors have been given out.
fn admit(known: &mut Vec<&'static Device>, mut devices: Vec<driver::Device>) {
    // Loaders list platforms in no fixed order, so the key leaves no tie between platforms.
    devices.sort_by_cached_key(|device| {
        (
            device.is_integrated,
            Reverse(device.strength),
            device.bus_address.clone(),
            device.driver.clone(),
            device.name.clone(),
        )
    });
    for device in devices {
        // Two ICD files may name one driver.
        if !known.iter().flat_map(|known| &known.opencl).any(|known| known.is(&device)) {
            let number = known.iter().filter(|earlier| earlier.device_type == device.device_type).count();
            known.push(Box::leak(Box::new(Device::opencl(device, number))));
        }
    }
    known.sort_by_key(|device| device.device_type != DeviceType::Gpu);
}
