//! What the queues of one OpenCL context share: memory pools and compiled kernels.

use super::DeviceType;
use super::device::Device;
use super::memory::{Pool, reclaim};
use crate::driver::{self, Health, Kernel, Program};
use crate::error::Result;
use crate::process::{lock, setting};
use once_cell::sync::OnceCell;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

const PRELUDE: &str = include_str!("../../kernels/prelude.cl");
const BEACON: &str = include_str!("../../kernels/beacon.cl");
const PROBE: &str = include_str!("../../kernels/probe.cl");
const PREFERRED_GROUP_SIZE: usize = 256;
/// A kernel may take this much local memory for each work-item of the largest group.
const LOCAL_BYTES_PER_ITEM: usize = 128;

/// Freed device memory is kept for reuse up to this fraction of the device's.
const POOLED_FRACTION: usize = 16;
const POOLED_PINNED_BYTES: usize = 256 << 20;

/// A program's OpenCL C, as the files that follow the prelude.
pub struct Source {
    pub name: &'static str,
    pub files: &'static [&'static str],
}

pub struct Context {
    pub device: &'static Device,
    /// The largest work-group size, and the usual one: a power of two.
    pub group_size: usize,
    pub local_memory_bytes: usize,
    /// Whether kernels use NVIDIA's warp shuffles and memory fences.
    pub uses_ptx: bool,
    pub(super) driver: driver::Context,
    pub(super) device_pool: Pool,
    pub(super) pinned_pool: Pool,
    /// From the device's clock to the host's, in nanoseconds.
    pub(super) clock_shift: OnceCell<i64>,
    /// A build blocks only those who want that program.
    programs: Mutex<HashMap<Variant, Arc<OnceCell<Built>>>>,
}

/// A source's name, its group size and its defines.
type Variant = (&'static str, usize, String);

struct Built {
    program: Program,
    kernels: Mutex<HashMap<&'static str, Arc<Kernel>>>,
}

impl Context {
    pub(super) fn new(device: &'static Device, driver: driver::Context) -> Result<Arc<Self>> {
        let opencl = driver.device;
        Ok(reclaim::CONTEXTS.enrol(Self {
            device,
            group_size: group_size(&driver)?,
            local_memory_bytes: opencl.local_memory_bytes,
            uses_ptx: opencl.ptx_architecture > 0
                && setting("QLIN_PORTABLE_KERNELS").is_none_or(|value| value == "0"),
            driver,
            device_pool: Pool::new(device.memory_bytes / POOLED_FRACTION),
            pinned_pool: Pool::new(POOLED_PINNED_BYTES),
            clock_shift: OnceCell::new(),
            programs: Mutex::default(),
        }))
    }

    #[inline]
    pub(super) fn health(&self) -> &Health {
        &self.driver.health
    }

    /// NVIDIA's compute capability, as in 90, where kernels use PTX; else 0.
    pub fn ptx_architecture(&self) -> u64 {
        if self.uses_ptx { self.driver.device.ptx_architecture } else { 0 }
    }

    /// Builds the program on first use.
    pub fn kernel(&self, source: &Source, defines: &str, name: &'static str) -> Result<Arc<Kernel>> {
        self.kernel_for_groups_of(self.group_size, source, defines, name)
    }

    /// As `kernel`, for smaller work-groups than usual.
    pub fn kernel_for_groups_of(
        &self,
        group_size: usize,
        source: &Source,
        defines: &str,
        name: &'static str,
    ) -> Result<Arc<Kernel>> {
        let cell =
            lock(&self.programs).entry((source.name, group_size, defines.to_owned())).or_default().clone();
        let built = cell.get_or_try_init(|| {
            let text = [&[PRELUDE, if self.uses_ptx { BEACON } else { "" }], source.files].concat().concat();
            let architecture = self.ptx_architecture();
            let defines = format!("-DGROUP={group_size} -DPTX_ARCHITECTURE={architecture} {defines}");
            Program::build(&self.driver, &text, &defines, self.uses_ptx)
                .map(|program| Built { program, kernels: Mutex::default() })
        })?;
        let mut kernels = lock(&built.kernels);
        if !kernels.contains_key(name) {
            kernels.insert(name, Arc::new(built.program.kernel(name)?));
        }
        Ok(kernels[name].clone())
    }
}

/// A size at which every kernel can be launched. On some GPUs, a kernel with many registers gets a
/// smaller group than the device's largest; a launch is too late to find that out.
fn group_size(context: &driver::Context) -> Result<usize> {
    let device = context.device;
    let mut largest = device.max_group_size.min(device.local_memory_bytes / LOCAL_BYTES_PER_ITEM);
    // NVIDIA's have the registers for any kernel, and CPUs run work-items in turn.
    if device.ptx_architecture == 0 && device.device_type != DeviceType::Cpu {
        let probe = Program::build(context, &[PRELUDE, PROBE].concat(), "-DPTX_ARCHITECTURE=0", false)?;
        largest = largest.min(probe.kernel("probe")?.max_group_size(device)?);
    }
    Ok(1 << largest.clamp(2, PREFERRED_GROUP_SIZE).ilog2())
}
