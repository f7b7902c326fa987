//! Lists the devices with their selectors, marks the default, and explains a missing GPU.

use qlin::*;
use std::ffi::{CStr, c_char};
use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::mem::MaybeUninit;
use std::process::ExitCode;
use std::ptr;

const USAGE: &str = "usage: qlin-info\nLists the devices that qlin can use. QLIN_DEVICE sets the default.\n";

fn main() -> ExitCode {
    let mut report = String::new();
    let outcome = match std::env::args_os().nth(1) {
        None => describe_machine(&mut report),
        Some(flag) if flag == "-h" || flag == "--help" => report.write_str(USAGE).map_err(Into::into),
        Some(_) => Err(USAGE.trim_end().into()),
    };
    match io::stdout().write_all(report.as_bytes()).map_err(Into::into).and(outcome) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn describe_machine(report: &mut String) -> Result<()> {
    // SAFETY: each call gets valid pointers, and fills its result when it succeeds.
    unsafe {
        writeln!(report, "qlin {}", text(qlin_version()))?;
        // A bad QLIN_DEVICE is reported last: the list is what its user needs to see.
        let default = fetch(|info| qlin_queue_get_device_info(ptr::null_mut(), info));
        for index in 0..fetch(|count| qlin_device_count(count))? {
            let device = fetch(|info| qlin_device_get_info(index, info))?;
            let is_default = default.as_ref().is_ok_and(|default| default.selector == device.selector);
            let gib = |bytes: usize| bytes as f64 / f64::from(1 << 30);
            writeln!(
                report,
                "\n{}  {}{}",
                text(device.selector),
                text(device.name),
                if is_default { "  (default)" } else { "" }
            )?;
            writeln!(report, "    {}", text(device.driver))?;
            writeln!(
                report,
                "    {} compute units, {}, {:.1} GiB of memory, largest allocation {:.1} GiB",
                device.compute_units,
                if device.has_doubles { "doubles" } else { "no doubles" },
                gib(device.memory_bytes),
                gib(device.max_allocation_bytes),
            )?;
        }
        let reason = fetch(|reason| qlin_why_no_gpu(reason))?;
        if !reason.is_null() {
            writeln!(report, "\nNo GPU was found. {}", text(reason))?;
        }
        default.map(drop)
    }
}

unsafe fn fetch<T>(call: impl FnOnce(*mut T) -> qlin_status) -> Result<T> {
    let mut value = MaybeUninit::uninit();
    // SAFETY: the caller's promise.
    unsafe {
        match call(value.as_mut_ptr()) {
            qlin_status::QLIN_OK => Ok(value.assume_init()),
            _ => Err(text(qlin_last_error()).into()),
        }
    }
}

unsafe fn text(string: *const c_char) -> String {
    // SAFETY: the library returns C strings.
    unsafe { CStr::from_ptr(string) }.to_string_lossy().into_owned()
}
