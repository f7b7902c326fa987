//! Moves host operands to and from a device in chunks, through a ring of pinned and device buffers.
//! While the host packs one chunk, a second command queue uploads the one before, and kernels
//! work on the one before that.

mod round_trip;

use super::memory::{ALIGNMENT, Allocation, Kind};
use super::{Location, Place, Rows, Stream};
use crate::driver::{CommandQueue, Event};
use crate::error::Result;
use std::sync::Arc;

/// The most that one `with_inputs` or `download` may move.
pub const CHUNK_BYTES: usize = 16 << 20;
const SLOTS: usize = 3;
const SMALLEST_SLOT_BYTES: usize = 64 << 10;

/// Up to this size, the driver's own copy beats packing and a second queue.
const DIRECT_BYTES: usize = 256 << 10;
const FEW_BYTES: usize = 4 << 10;

#[derive(Default)]
pub struct Staging {
    uploads: Option<CommandQueue>,
    /// For round trips alone.
    downloads: Option<CommandQueue>,
    slots: Vec<Slot>,
    next: usize,
    /// Whether `uploads` has been ordered after the earlier calls.
    uploads_follow: bool,
    /// Whether the call in hand counts on the slots.
    is_reserved: bool,
}

struct Slot {
    pinned: Arc<Allocation>,
    device: Arc<Allocation>,
    /// The end of the last transfer that used `pinned`.
    transferred: Option<Event>,
    /// The end of this call's last kernel that read `device`.
    consumed: Option<Event>,
    /// Where a download in `pinned` has yet to go.
    destination: Option<Rows>,
}

impl Slot {
    /// The transfer must have ended.
    fn unpack(&mut self) {
        if let Some(destination) = self.destination.take() {
            // SAFETY: the destination was checked by the call, which has not returned.
            unsafe { destination.copy_from(destination.packed_at(self.pinned.start)) };
        }
    }
}

impl Staging {
    /// If the call used any pinned slot, its commands have ended.
    pub(super) fn end_call(&mut self, succeeded: bool) {
        for transfers in self.uploads.iter().chain(&self.downloads).filter(|_| !succeeded) {
            // The call is already failing; this only keeps a stray transfer off freed memory.
            let _ = transfers.wait();
        }
        for slot in &mut self.slots {
            if succeeded {
                slot.unpack();
            }
            (slot.transferred, slot.consumed, slot.destination) = (None, None, None);
        }
        (self.next, self.uploads_follow, self.is_reserved) = (0, false, false);
    }

    pub(super) fn take_idle(&mut self) -> impl Iterator<Item = Arc<Allocation>> {
        let slots = if self.is_reserved { Vec::new() } else { std::mem::take(&mut self.slots) };
        slots.into_iter().flat_map(|slot| [slot.pinned, slot.device])
    }
}

impl Stream {
    /// Runs `work` with every input on the device. Those from the host arrive packed, and must
    /// total at most `CHUNK_BYTES`.
    pub fn with_inputs<const N: usize>(
        &mut self,
        mut inputs: [Rows; N],
        work: impl FnOnce(&mut Self, [Rows; N]) -> Result,
    ) -> Result {
        let on_host = |rows: &&mut Rows| rows.is_on_host();
        let mut from_host: Vec<_> = inputs.iter_mut().filter(on_host).collect();
        if from_host.iter().all(|rows| rows.is_dense() && rows.bytes() <= DIRECT_BYTES) {
            return self.scope(|stream| {
                for rows in inputs.iter_mut().filter(on_host) {
                    let copy = stream.scratch_location(rows.bytes())?;
                    stream.upload_directly(copy, *rows)?;
                    *rows = rows.packed_at(copy);
                }
                work(stream, inputs)
            });
        }
        let slot = self.upload_to_slot(&mut from_host)?;
        self.scope(|stream| work(stream, inputs))?;
        // If `work` grew the ring, this marks a fresh slot, which does no harm.
        self.staging.slots[slot].consumed = Some(self.commands().mark()?);
        Ok(())
    }

    /// Whether the driver copies these host rows at full speed as they are.
    pub fn transfers_directly(rows: Rows) -> bool {
        rows.is_dense_and_pinned() || rows.is_dense() && rows.bytes() <= DIRECT_BYTES
    }

    /// One driver copy from dense host rows.
    pub fn upload_directly(&mut self, dst: Location, src: Rows) -> Result {
        self.must_wait |= src.start.place == Place::Pageable;
        // SAFETY: pinned memory lives until its last use, and the call waits for pageable memory.
        unsafe { self.commands().write(dst.on_device(), src.start.host(), src.bytes()) }
    }

    /// Replaces each input by its copy in the slot whose number is returned.
    fn upload_to_slot(&mut self, inputs: &mut [&mut Rows]) -> Result<usize> {
        let padded = |rows: &Rows| rows.bytes().next_multiple_of(ALIGNMENT);
        let index = self.next_slot(inputs.iter().map(|rows| padded(rows)).sum())?;
        let packs = !inputs.iter().all(|rows| rows.is_dense_and_pinned());
        if packs {
            self.must_wait = true;
            self.wait_for_earlier_calls()?;
        }

        let Staging { uploads, slots, uploads_follow, .. } = &mut self.staging;
        let uploads = match uploads {
            Some(uploads) => uploads,
            None => uploads.insert(self.context.driver.new_queue(false)?),
        };
        let (main, slot) = (&self.timeline.commands, &mut slots[index]);
        if !std::mem::replace(uploads_follow, true) {
            uploads.start_after(&main.mark()?)?;
        }
        if let Some(consumed) = slot.consumed.take() {
            uploads.start_after(&consumed)?;
        }
        let mut offset = 0;
        for rows in inputs {
            let (mut source, copy) = (rows.start, slot.device.start.add(offset));
            if !rows.is_dense_and_pinned() {
                source = slot.pinned.start.add(offset);
                // SAFETY: the input was checked, and `next_slot` gave us this much idle memory.
                unsafe { rows.packed_at(source).copy_from(**rows) };
            }
            // SAFETY: the source is pinned, and lives until the main queue, which follows, is past it.
            unsafe { uploads.write(copy.on_device(), source.host(), rows.bytes())? };
            offset += padded(rows);
            **rows = rows.packed_at(copy);
        }
        let uploaded = uploads.mark()?;
        main.start_after(&uploaded)?;
        slot.transferred = packs.then_some(uploaded);
        Ok(index)
    }

    /// Runs `work`, which writes `output` densely on the device, and delivers what it wrote. A host
    /// output is at most `CHUNK_BYTES`, and one on the device is dense.
    pub fn with_output(&mut self, output: Rows, work: impl FnOnce(&mut Self, Location) -> Result) -> Result {
        self.scope(|stream| {
            if !output.is_on_host() {
                return work(stream, output.start);
            }
            let packed = stream.scratch_location(output.bytes())?;
            work(stream, packed)?;
            stream.download(output, packed)
        })
    }

    /// Copies dense device memory to host rows: of any size if they are dense and pinned, and
    /// otherwise at most `CHUNK_BYTES`.
    pub fn download(&mut self, dst: Rows, src: Location) -> Result {
        if dst.is_dense_and_pinned() {
            // SAFETY: pinned memory lives until its last use.
            return unsafe { self.commands().read(dst.start.host(), src.on_device(), dst.bytes()) };
        }
        let index = self.next_slot(dst.bytes())?;
        self.must_wait = true;
        let (main, slot) = (&self.timeline.commands, &mut self.staging.slots[index]);
        // SAFETY: the slot is idle and large enough, and the call waits.
        unsafe { main.read(slot.pinned.start.host(), src.on_device(), dst.bytes())? };
        slot.destination = Some(dst);
        // A small download is usually a call's last command, which needs no event of its own.
        slot.transferred = if dst.bytes() > DIRECT_BYTES { Some(main.mark()?) } else { None };
        Ok(())
    }

    /// Copies any amount to dense host rows, and waits for it.
    pub fn download_now(&mut self, dst: Rows, src: Location) -> Result {
        // NVIDIA takes 15 µs longer to reach pageable memory, however few the bytes.
        let pinned =
            (dst.bytes() <= FEW_BYTES).then(|| self.allocate(Kind::Pinned, FEW_BYTES).ok()).flatten();
        let landing = pinned.as_ref().map_or(dst.start, |pinned| pinned.start);
        // SAFETY: both are valid, and the wait outlasts the command.
        let enqueued = unsafe { self.commands().read(landing.host(), src.on_device(), dst.bytes()) };
        enqueued.and(self.wait_now())?;
        if pinned.is_some() {
            // SAFETY: the destination was checked by the call.
            unsafe { dst.copy_from(dst.packed_at(landing)) };
        }
        Ok(())
    }

    /// Makes room for transfers of this size. A call that writes one output before it downloads
    /// another does this first, so that it is not refused halfway.
    pub fn reserve_staging(&mut self, bytes: usize) -> Result {
        let bytes = bytes.min(CHUNK_BYTES);
        if self.staging.slots.first().is_none_or(|slot| slot.pinned.bytes < bytes) {
            self.grow_ring(bytes.next_power_of_two().max(SMALLEST_SLOT_BYTES))?;
        }
        self.staging.is_reserved = true;
        Ok(())
    }

    /// The number of a slot of at least `bytes`, whose pinned half is idle.
    fn next_slot(&mut self, bytes: usize) -> Result<usize> {
        assert!(bytes <= CHUNK_BYTES, "a chunk of {bytes} bytes");
        self.reserve_staging(bytes)?;
        let index = self.staging.next;
        self.staging.next = (index + 1) % SLOTS;
        self.drain_slot(index)?;
        Ok(index)
    }

    fn drain_slot(&mut self, index: usize) -> Result {
        let slot = &mut self.staging.slots[index];
        match slot.transferred.take() {
            Some(transferred) => transferred.wait()?,
            None if slot.destination.is_some() => self.timeline.commands.wait()?,
            None => {}
        }
        slot.unpack();
        Ok(())
    }

    /// All slots at once, so that a call cannot run out of memory after its first chunk.
    fn grow_ring(&mut self, bytes: usize) -> Result {
        let new_slot = |_| {
            let (pinned, device) = (self.allocate(Kind::Pinned, bytes)?, self.allocate(Kind::Device, bytes)?);
            Ok(Slot { pinned, device, transferred: None, consumed: None, destination: None })
        };
        let slots = (0..SLOTS).map(new_slot).collect::<Result<_>>()?;
        (0..self.staging.slots.len()).try_for_each(|index| self.drain_slot(index))?;
        for outgrown in std::mem::replace(&mut self.staging.slots, slots) {
            self.retired.extend([outgrown.pinned, outgrown.device]);
        }
        Ok(())
    }
}
