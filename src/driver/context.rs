//! A context, and the two kinds of buffer made in it.

use super::{
    Beacon, CommandQueue, Device, Health, Owned, attempt, beacon, check_not_forked, persistently, raw_status,
};
use crate::error::{Error, Result};
use crate::process::lock;
use ocl::core::{self, ContextProperties, MapFlags, Mem, MemFlags, MemMap};
use ocl::ffi;
use std::ffi::c_void;
use std::mem::{self, ManuallyDrop};
use std::ptr;
use std::sync::{Arc, Mutex};

pub struct Context {
    pub device: &'static Device,
    pub(super) handle: Owned<core::Context>,
    pub health: Health,
    /// Commits and maps buffers, so that allocation never waits behind anyone's work. It is locked
    /// until each command has ended, so that a failure is that command's alone.
    service: Arc<Mutex<CommandQueue>>,
    /// Kept for later queues, since one takes a millisecond to make.
    beacons: Mutex<Vec<Arc<Beacon>>>,
}

impl Context {
    pub fn new(device: &'static Device) -> Result<Self> {
        let properties = ContextProperties::new().platform(device.platform);
        let create = || core::create_context(Some(&properties), &[device.id], None, None);
        Self::around(Owned::new(attempt("create a context", create)?), device)
    }

    pub(super) fn around(handle: Owned<core::Context>, device: &'static Device) -> Result<Self> {
        let health = Health::default();
        let service = Arc::new(Mutex::new(CommandQueue::new(&handle, device, &health, false)?));
        Ok(Self { device, handle, health, service, beacons: Mutex::default() })
    }

    /// The events of a timed queue know when they ended.
    pub fn new_queue(&self, is_timed: bool) -> Result<CommandQueue> {
        self.health.check()?;
        CommandQueue::new(&self.handle, self.device, &self.health, is_timed)
            .map_err(|error| self.loss_or(error))
    }

    /// A zeroed buffer. Drivers allocate on first use, so filling it is what commits the memory.
    pub fn new_buffer(&self, bytes: usize) -> Result<Buffer> {
        self.allocate(
            || self.create(MemFlags::READ_WRITE, bytes),
            |handle| {
                let (buffer, service) = (Buffer(handle), lock(&self.service));
                service.fill(buffer.start(), 0, bytes).and(service.drain()).map(|()| buffer)
            },
        )
    }

    pub fn new_pinned_buffer(&self, bytes: usize) -> Result<PinnedBuffer> {
        self.pin(|| self.create(MemFlags::READ_WRITE | MemFlags::ALLOC_HOST_PTR, bytes), bytes)
    }

    /// One that no queue has. The device is NVIDIA's.
    pub fn idle_beacon(&self) -> Result<Arc<Beacon>> {
        let mut beacons = lock(&self.beacons);
        if let Some(idle) = beacons.iter().find(|beacon| Arc::strong_count(beacon) == 1) {
            return Ok(idle.clone());
        }
        let host = self.pin(|| self.create_on_host(beacon::HOST_BYTES), beacon::HOST_BYTES)?;
        let beacon =
            Arc::new(Beacon::new(self.new_buffer(beacon::DEVICE_BYTES)?, host, self.device.compute_units));
        beacons.push(beacon.clone());
        Ok(beacon)
    }

    fn create(&self, flags: MemFlags, bytes: usize) -> core::Result<Mem> {
        // SAFETY: no host memory is handed over.
        unsafe { core::create_buffer::<_, u8>(&*self.handle, flags, bytes, None) }
    }

    /// With `cl_nv_create_buffer`. Kernels would otherwise write to a copy on the device.
    fn create_on_host(&self, bytes: usize) -> core::Result<Mem> {
        const LOCATION_HOST: u64 = 1;
        type Create =
            unsafe extern "system" fn(ffi::cl_context, u64, u64, usize, *mut c_void, *mut i32) -> ffi::cl_mem;
        // SAFETY: the extension gives the function this signature, and no host memory is handed over.
        unsafe {
            let (platform, name) = (self.device.platform.as_ptr(), c"clCreateBufferNV".as_ptr());
            let create = ffi::clGetExtensionFunctionAddressForPlatform(platform, name);
            let create =
                mem::transmute::<*mut c_void, Option<Create>>(create).ok_or("no cl_nv_create_buffer")?;
            let (context, mut code) = (self.handle.as_ptr(), 0);
            let buffer =
                create(context, ffi::CL_MEM_READ_WRITE, LOCATION_HOST, bytes, ptr::null_mut(), &mut code);
            raw_status(code).map(|()| Mem::from_raw_create_ptr(buffer))
        }
    }

    fn pin(&self, create: impl FnOnce() -> core::Result<Mem>, bytes: usize) -> Result<PinnedBuffer> {
        self.allocate(create, |handle| {
            let (service, access) = (lock(&self.service), MapFlags::READ | MapFlags::WRITE);
            // SAFETY: the mapping ends in `drop`.
            let map = || unsafe {
                core::enqueue_map_buffer::<u8, _, (), ()>(
                    &service.handle,
                    &*handle,
                    false,
                    access,
                    0,
                    bytes,
                    None,
                    None,
                )
            };
            let address = attempt("pin memory", map)?.as_ptr() as usize;
            service.drain().map(|()| PinnedBuffer { handle, address, service: self.service.clone() })
        })
    }

    /// Only here is a shortage `OutOfMemory`, which promises that the call has written nothing.
    fn allocate<T>(
        &self,
        create: impl FnOnce() -> core::Result<Mem>,
        commit: impl FnOnce(Owned<Mem>) -> Result<T>,
    ) -> Result<T> {
        const SHORTAGES: [&str; 3] =
            ["CL_MEM_OBJECT_ALLOCATION_FAILURE", "CL_OUT_OF_RESOURCES", "CL_OUT_OF_HOST_MEMORY"];
        attempt("allocate", create).map(Owned::new).and_then(commit).map_err(|error| {
            self.loss_or(match error {
                Error::Device(message) if SHORTAGES.iter().any(|code| message.ends_with(code)) => {
                    Error::OutOfMemory(message)
                }
                other => other,
            })
        })
    }

    /// Waits until the pinned buffers that were dropped are gone.
    pub fn settle(&self) -> Result {
        check_not_forked().and_then(|()| lock(&self.service).wait())
    }

    /// A lost device gives the same codes as a full one, but cannot even finish an empty queue.
    pub fn loss_or(&self, error: Error) -> Error {
        self.settle().err().unwrap_or(error)
    }
}

pub struct Buffer(pub(super) Owned<Mem>);

impl Buffer {
    pub fn start(&self) -> DevicePtr {
        DevicePtr { buffer: self.0.as_ptr() as usize, offset: 0 }
    }
}

/// A byte in a `Buffer`. Like a raw pointer, it does not keep the buffer alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DevicePtr {
    buffer: usize,
    pub(super) offset: usize,
}

impl DevicePtr {
    /// For a kernel's argument that it will not use. NVIDIA spends 0.4 µs of a launch on each real buffer.
    pub const NULL: Self = Self { buffer: 0, offset: 0 };

    pub fn add(self, bytes: usize) -> Self {
        Self { offset: self.offset.wrapping_add(bytes), ..self }
    }

    pub fn raw_parts(self) -> (ocl::ffi::cl_mem, usize) {
        (self.buffer as _, self.offset)
    }

    /// Buffers themselves are aligned to at least 16 bytes.
    pub fn is_aligned_to(self, bytes: usize) -> bool {
        self.offset.is_multiple_of(bytes)
    }

    pub(super) fn buffer(self) -> ManuallyDrop<Mem> {
        // SAFETY: the handle is borrowed: it is never released.
        ManuallyDrop::new(unsafe { Mem::from_raw_create_ptr(self.buffer as _) })
    }
}

/// Page-locked host memory, which the driver copies by DMA.
pub struct PinnedBuffer {
    handle: Owned<Mem>,
    pub address: usize,
    service: Arc<Mutex<CommandQueue>>,
}

impl PinnedBuffer {
    pub(super) fn start(&self) -> DevicePtr {
        DevicePtr { buffer: self.handle.as_ptr() as usize, offset: 0 }
    }
}

impl Drop for PinnedBuffer {
    fn drop(&mut self) {
        // A busy driver may unmap late, and keeps the buffer until then. It is released even if it stays mapped.
        let _ = check_not_forked().and_then(|()| {
            let service = lock(&self.service);
            let unmap = || {
                // SAFETY: this is the address that mapping returned.
                let mapping = unsafe { MemMap::from_raw(self.address as *mut u8) };
                core::enqueue_unmap_mem_object::<u8, _, (), ()>(
                    &service.handle,
                    &*self.handle,
                    &mapping,
                    None,
                    None,
                )
            };
            persistently(|| attempt("unpin memory", unmap)).and_then(|()| service.flush())
        });
    }
}
