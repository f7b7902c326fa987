//! An in-order command queue. Commands carry no events, which cost NVIDIA 2 µs each: `mark` makes
//! one where it is needed.

use super::{Arg, Beacon, Device, DevicePtr, Event, Health, Kernel, Owned, attempt, persistently};
use crate::error::Result;
use crate::process::spinning::{SPIN_FOR, comes_within};
use ocl::core::{self, OpenclVersion};
use std::slice;
use std::sync::{Arc, LazyLock};

/// Some drivers count a command's bytes in 32 bits.
const MAX_COMMAND_BYTES: usize = 1 << 30;

/// NVIDIA's fill takes its offset as a signed 32-bit number, and faults beyond this.
const FILL_REACH: usize = i32::MAX as usize;

pub struct CommandQueue {
    pub(super) handle: Owned<core::CommandQueue>,
    pub health: Health,
    pub is_timed: bool,
    pub beacon: Option<Arc<Beacon>>,
}

impl CommandQueue {
    pub(super) fn new(
        context: &core::Context,
        device: &Device,
        health: &Health,
        is_timed: bool,
    ) -> Result<Self> {
        let properties = is_timed.then_some(core::QUEUE_PROFILING_ENABLE);
        let handle =
            attempt("create a queue", || core::create_command_queue(context, device.id, properties))?;
        Ok(Self { handle: Owned::new(handle), health: health.clone(), is_timed, beacon: None })
    }

    pub fn raw(&self) -> ocl::ffi::cl_command_queue {
        self.handle.as_ptr()
    }

    /// Each command takes a number first, so that the beacon knows whether a launch is the last.
    fn number_command(&self) -> u64 {
        self.beacon.as_ref().map_or(0, |beacon| beacon.number_command())
    }

    fn need_confirmation(&self) {
        self.beacon.iter().for_each(|beacon| beacon.need_confirmation());
    }

    fn in_pieces(
        &self,
        action: &str,
        bytes: usize,
        command: impl Fn(usize, usize) -> core::Result<()>,
    ) -> Result {
        self.number_command();
        (0..bytes)
            .step_by(MAX_COMMAND_BYTES)
            .try_for_each(|at| attempt(action, || command(at, (bytes - at).min(MAX_COMMAND_BYTES))))
    }

    /// An event that ends after everything enqueued so far. The queue is flushed, so it will.
    pub fn mark(&self) -> Result<Event> {
        self.enqueue_marker().inspect(|_| self.need_confirmation())
    }

    fn enqueue_marker(&self) -> Result<Event> {
        let mut event = core::Event::null();
        attempt("mark a queue", || {
            core::enqueue_marker_with_wait_list::<_, ()>(
                &self.handle,
                None,
                Some(&mut event),
                Some(&version()),
            )
        })?;
        let event = Event { handle: Owned::new(event), health: self.health.clone() };
        self.flush()?;
        Ok(event)
    }

    /// Later commands start after `event`, which is of the same context.
    pub fn start_after(&self, event: &Event) -> Result {
        self.number_command();
        let list: &[_] = &[event.raw()];
        attempt("order two queues", || {
            core::enqueue_barrier_with_wait_list::<(), _>(&self.handle, Some(list), None, Some(&version()))
        })
    }

    pub fn flush(&self) -> Result {
        attempt("submit work", || core::flush(&self.handle))
    }

    /// As `mark`. If the driver gives no event, this waits for the work instead.
    pub fn mark_or_wait(&self) -> Result<Option<Event>> {
        self.mark().map(Some).or_else(|_| self.wait().map(|()| None))
    }

    /// Waits for everything enqueued so far. An error means that the context is lost.
    pub fn wait(&self) -> Result {
        self.health.judge(self.drain())
    }

    /// As `wait`, but sooner after a short launch. It knows nothing of commands that others enqueued.
    pub fn wait_for_own_commands(&self) -> Result {
        match &self.beacon {
            Some(beacon) => {
                beacon.wait(|command| self.wait_for_announcement(beacon, command), || self.wait())
            }
            None => self.wait(),
        }
    }

    /// Only a marker can tell that the launch has failed instead.
    pub fn wait_for_announcement(&self, beacon: &Beacon, command: u64) -> Result {
        let has_passed = || beacon.has_passed(command);
        if comes_within(SPIN_FOR, has_passed) {
            return self.health.check();
        }
        self.health.judge(self.drain_until(has_passed))
    }

    /// Even after a failure, no command is left running if the driver can tell. Its own wait may
    /// keep a core busy, and so comes last.
    pub(super) fn drain(&self) -> Result {
        self.drain_until(|| false)
    }

    fn drain_until(&self, is_enough: impl Fn() -> bool) -> Result {
        let finish = || persistently(|| attempt("finish its work", || core::finish(&self.handle)));
        match persistently(|| self.enqueue_marker()) {
            Ok(end) => end.outcome(is_enough).inspect_err(|_| drop(finish())),
            Err(_) => finish(),
        }
    }

    pub fn launch(&self, kernel: &Kernel, groups: usize, group_size: usize, args: &[Arg]) -> Result {
        let command = self.number_command();
        let beacon = self.beacon.as_deref().filter(|beacon| beacon.is_worthwhile(command, groups));
        self.enqueue(kernel, [groups, group_size], args, beacon.map(|beacon| (beacon, command)))
    }

    /// For a launch that more commands will follow, which announcing its end would only delay.
    pub fn launch_quietly(&self, kernel: &Kernel, groups: usize, group_size: usize, args: &[Arg]) -> Result {
        self.number_command();
        self.enqueue(kernel, [groups, group_size], args, None)
    }

    /// Launches one work-item of a kernel that does nothing but announce its end, and returns its number.
    pub fn announce(&self, beacon: &Beacon, kernel: &Kernel) -> Result<u64> {
        let command = self.number_command();
        self.enqueue(kernel, [1, 1], &[], Some((beacon, command))).map(|()| command)
    }

    fn enqueue(
        &self,
        kernel: &Kernel,
        [groups, group_size]: [usize; 2],
        args: &[Arg],
        announcement: Option<(&Beacon, u64)>,
    ) -> Result {
        let (global, local) = ([groups * group_size, 1, 1], Some([group_size, 1, 1]));
        let for_beacon = announcement.map_or(Beacon::QUIET, |(beacon, command)| beacon.arguments(command));
        attempt("launch a kernel", || {
            let kernel = kernel.with_args(&for_beacon, args)?;
            // SAFETY: the caller checked each operand's extent, and keeps its buffer alive.
            unsafe {
                core::enqueue_kernel::<(), ()>(&self.handle, &kernel, 1, None, &global, local, None, None)
            }
        })?;
        announcement.inspect(|(beacon, command)| beacon.expect(*command));
        Ok(())
    }

    pub fn fill(&self, dst: DevicePtr, value: u8, bytes: usize) -> Result {
        if dst.offset + bytes > FILL_REACH {
            return self.fill_by_doubling(dst, value, bytes);
        }
        self.in_pieces("fill memory", bytes, |at, len| {
            let (buffer, offset) = (dst.buffer(), dst.offset + at);
            let version = Some(&version());
            core::enqueue_fill_buffer::<_, _, (), ()>(
                &self.handle,
                &*buffer,
                value,
                offset,
                len,
                None,
                None,
                version,
            )
        })
    }

    fn fill_by_doubling(&self, dst: DevicePtr, value: u8, bytes: usize) -> Result {
        static EVERY_BYTE: LazyLock<Vec<u8>> = LazyLock::new(|| (0..=u8::MAX).collect());
        // SAFETY: the source is static.
        unsafe { self.write(dst, &EVERY_BYTE[usize::from(value)], bytes.min(1))? };
        let mut filled =
            std::iter::successors(Some(1), |done| Some(2 * done)).take_while(|&done| done < bytes);
        filled.try_for_each(|done| self.copy(dst.add(done), dst, done.min(bytes - done)))
    }

    /// The two ranges must not overlap.
    pub fn copy(&self, dst: DevicePtr, src: DevicePtr, bytes: usize) -> Result {
        self.in_pieces("copy memory", bytes, |at, len| {
            let (from, to) = (src.buffer(), dst.buffer());
            let (from_at, to_at) = (src.offset + at, dst.offset + at);
            core::enqueue_copy_buffer::<u8, _, (), ()>(
                &self.handle,
                &*from,
                &*to,
                from_at,
                to_at,
                len,
                None,
                None,
            )
        })
    }

    /// `src` must stay valid until the command has ended.
    pub unsafe fn write(&self, dst: DevicePtr, src: *const u8, bytes: usize) -> Result {
        // SAFETY: the caller's promise.
        self.in_pieces("upload", bytes, |at, len| unsafe {
            let (buffer, data) = (dst.buffer(), slice::from_raw_parts(src.add(at), len));
            core::enqueue_write_buffer::<_, _, (), ()>(
                &self.handle,
                &*buffer,
                false,
                dst.offset + at,
                data,
                None,
                None,
            )
        })
    }

    /// `dst` must stay valid until the command has ended.
    pub unsafe fn read(&self, dst: *mut u8, src: DevicePtr, bytes: usize) -> Result {
        // SAFETY: the caller's promise.
        let enqueued = self.in_pieces("download", bytes, |at, len| unsafe {
            let (buffer, data) = (src.buffer(), slice::from_raw_parts_mut(dst.add(at), len));
            core::enqueue_read_buffer::<_, _, (), ()>(
                &self.handle,
                &*buffer,
                false,
                src.offset + at,
                data,
                None,
                None,
            )
        });
        self.need_confirmation();
        enqueued
    }
}

/// Discovery admits nothing older. Saying so spares `ocl` a query on every command.
fn version() -> OpenclVersion {
    OpenclVersion::new(1, 2)
}
