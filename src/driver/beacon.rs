//! Lets a launch tell the host that it has ended, by writing to host memory. NVIDIA's driver takes
//! longer to follow a marker than a short kernel takes to run. `kernels/beacon.cl` is the other half.

use super::{Arg, Buffer, DevicePtr, PinnedBuffer, check_not_forked};
use crate::error::Result;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

pub type StatusWords = [u64; 4];
pub const STATUS_SLOTS: usize = 1024;
pub const STATUS_BYTES: usize = STATUS_SLOTS * size_of::<StatusWords>();

/// Announcing delays the end of each group by a microsecond or two, which adds up where they run in turn.
const MOST_GROUPS_PER_UNIT: usize = 4;
const MOST_GROUPS: usize = 1024;
/// More commands than this since the last wait make a stream of work, in which nobody waits for one.
const MOST_UNAWAITED: u64 = 8;

pub const DEVICE_BYTES: usize = STATUS_BYTES + (1 + MOST_GROUPS) * size_of::<u32>();
pub const HOST_BYTES: usize = STATUS_BYTES + size_of::<u64>();

/// Belongs to one command queue at a time, whose commands it numbers from 1.
pub struct Beacon {
    /// Status words, and then counts of the work-items and groups that have ended.
    device: Buffer,
    /// Copies of the status words, and then the number of the last launch that announced its end.
    host: PinnedBuffer,
    most_groups: usize,
    /// The status words that launches deliver, or `STATUS_SLOTS` for none.
    slot: AtomicUsize,
    last_command: AtomicU64,
    last_announcing: AtomicU64,
    last_awaited: AtomicU64,
    /// How many commands the driver has had to confirm, and how many of those it has.
    to_confirm: AtomicU64,
    confirmed: AtomicU64,
}

impl Beacon {
    /// The arguments of a launch that announces nothing.
    pub(super) const QUIET: [Arg<'static>; 3] =
        [Arg::Buffer(DevicePtr::NULL), Arg::Buffer(DevicePtr::NULL), Arg::Long(0)];

    pub(super) fn new(device: Buffer, host: PinnedBuffer, compute_units: usize) -> Self {
        let [last_command, last_announcing, last_awaited, to_confirm, confirmed] = Default::default();
        let (most_groups, slot) =
            (MOST_GROUPS.min(compute_units * MOST_GROUPS_PER_UNIT), AtomicUsize::new(STATUS_SLOTS));
        let beacon = Self {
            device,
            host,
            most_groups,
            slot,
            last_command,
            last_announcing,
            last_awaited,
            to_confirm,
            confirmed,
        };
        beacon.last_ended().store(0, Ordering::Release);
        beacon
    }

    /// Gives each kernel the beacon's parameters, before its own, and leads every way out of it to `ANNOUNCE`.
    /// A kernel starts a line with `KERNEL`, and ends with the next brace that starts one.
    pub(super) fn add_to_kernels(source: &str) -> String {
        let mut pieces = source.split("\nKERNEL ");
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |text, piece| {
            let parts = piece.split_once('(').and_then(|(name, rest)| {
                let (parameters, rest) = rest.split_once('{')?;
                Some((name, parameters, rest.split_once("\n}")?))
            });
            let (name, parameters, (body, rest)) = parts.expect("kernels are laid out alike");
            let comma = if parameters.starts_with(')') { "" } else { ", " };
            let body = format!("\n#define return goto end\n{body}\n#undef return\nend: ANNOUNCE;\n");
            format!("{text}\nKERNEL {name}(BEACON{comma}{parameters}{{{body}}}{rest}")
        })
    }

    fn last_ended(&self) -> &AtomicU64 {
        // SAFETY: the word is aligned, and mapped for as long as `self` lives.
        unsafe { AtomicU64::from_ptr((self.host.address + STATUS_BYTES) as *mut u64) }
    }

    pub fn has_passed(&self, command: u64) -> bool {
        // A child process does not inherit the mapping.
        check_not_forked().is_ok() && self.last_ended().load(Ordering::Acquire) >= command
    }

    pub(super) fn number_command(&self) -> u64 {
        self.last_command.fetch_add(1, Ordering::AcqRel) + 1
    }

    pub(super) fn is_worthwhile(&self, command: u64, groups: usize) -> bool {
        groups <= self.most_groups && command <= self.last_awaited.load(Ordering::Relaxed) + MOST_UNAWAITED
    }

    /// For a launch that is to announce `command`.
    pub(super) fn arguments(&self, command: u64) -> [Arg<'static>; 3] {
        let message = command * 2 * STATUS_SLOTS as u64 + self.slot.load(Ordering::Relaxed) as u64;
        [Arg::Buffer(self.device.start()), Arg::Buffer(self.host.start()), Arg::Long(message as i64)]
    }

    /// The launch has been enqueued.
    pub(super) fn expect(&self, command: u64) {
        self.last_announcing.store(command, Ordering::Release);
    }

    /// The last command so far, if it will announce its end.
    pub fn expected(&self) -> Option<u64> {
        let last = self.last_command.load(Ordering::Acquire);
        (self.last_announcing.load(Ordering::Acquire) == last).then_some(last)
    }

    /// After a marker or a download. The driver finishes these on the host, perhaps after a later launch has ended.
    pub(super) fn need_confirmation(&self) {
        self.to_confirm.fetch_add(1, Ordering::AcqRel);
    }

    /// Waits for every command so far, by whichever way is quicker.
    pub(super) fn wait(
        &self,
        for_announcement: impl FnOnce(u64) -> Result,
        for_marker: impl FnOnce() -> Result,
    ) -> Result {
        self.listen();
        let to_confirm = self.to_confirm.load(Ordering::Acquire);
        match self.expected() {
            Some(command) if self.confirmed.load(Ordering::Acquire) >= to_confirm => {
                for_announcement(command)
            }
            _ => for_marker().inspect(|()| _ = self.confirmed.fetch_max(to_confirm, Ordering::AcqRel)),
        }
    }

    /// Lets the next few launches announce their ends.
    fn listen(&self) {
        self.last_awaited.store(self.last_command.load(Ordering::Acquire), Ordering::Relaxed);
    }

    /// Where the status words lie on the device, and where their copies go.
    pub fn status_words(&self) -> (DevicePtr, usize) {
        (self.device.start(), self.host.address)
    }

    /// From now on, launches that announce their end first copy these status words, unless they are zero.
    pub fn deliver(&self, slot: Option<usize>) {
        self.slot.store(slot.unwrap_or(STATUS_SLOTS), Ordering::Relaxed);
        if slot.is_some() {
            self.listen();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Beacon;
    use std::fs;

    /// Only NVIDIA's compiler would otherwise find a kernel that is laid out differently.
    #[test]
    fn every_kernel_ends_by_announcing() {
        let (mut paths, mut kernels) = (vec![concat!(env!("CARGO_MANIFEST_DIR"), "/kernels").into()], 0);
        while let Some::<std::path::PathBuf>(path) = paths.pop() {
            if path.is_dir() {
                paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
                continue;
            }
            let text = Beacon::add_to_kernels(&fs::read_to_string(&path).unwrap());
            assert!(!text.lines().any(|line| line.starts_with(' ') && line.contains("KERNEL ")), "{path:?}");
            for kernel in text.split("\nKERNEL ").skip(1) {
                let (body, _) = kernel.split_once("ANNOUNCE;").unwrap();
                assert_eq!(body.matches('{').count(), body.matches('}').count() + 1, "{path:?}");
                kernels += 1;
            }
        }
        assert!(kernels > 0);
    }
}
