//! A queue's ring of status words, and their way to the host: by its beacon, or else by a download.

use super::{Decoder, Fault};
use crate::driver::{self, Beacon, STATUS_BYTES, STATUS_SLOTS, StatusWords};
use crate::error::Result;
use crate::runtime::memory::{Allocation, Kind};
use crate::runtime::timeline::Timeline;
use crate::runtime::{DevicePtr, Source, Stream};
use std::collections::VecDeque;
use std::sync::{Arc, Weak};

const ANNOUNCER: Source = Source { name: "announcer", files: &["KERNEL only_announce() {\n}"] };

pub(super) enum Delivery {
    Download { end: driver::Event, _copies: Arc<Allocation> },
    Announcement { timeline: Arc<Timeline>, beacon: Arc<Beacon>, command: u64 },
}

impl Delivery {
    pub fn wait(&self) -> Result {
        match self {
            Self::Download { end, .. } => end.wait(),
            Self::Announcement { timeline, beacon, command } => {
                timeline.commands.wait_for_announcement(beacon, *command)
            }
        }
    }

    pub fn has_arrived(&self) -> bool {
        match self {
            Self::Download { end, .. } => end.has_ended().unwrap_or(false),
            Self::Announcement { beacon, command, .. } => beacon.has_passed(*command),
        }
    }
}

#[derive(Default)]
pub struct Mailbox {
    /// The words on the device and their pinned copies, where no beacon has them.
    memory: Option<[Arc<Allocation>; 2]>,
    /// Oldest first.
    readers: VecDeque<Weak<Fault>>,
    /// The slot of the call in hand.
    slot: usize,
    taken: usize,
}

impl Stream {
    pub(in crate::runtime) fn allocate_mailbox(&mut self) -> Result {
        if self.commands().beacon.is_none() && self.mailbox.memory.is_none() {
            let copies = self.allocate(Kind::Pinned, STATUS_BYTES)?;
            self.mailbox.memory = Some([self.allocate(Kind::Device, STATUS_BYTES)?, copies]);
        }
        Ok(())
    }

    /// The words of the call in hand, and the address of their copy.
    fn status_slot(&self) -> (DevicePtr, usize) {
        let (words, copies) = match (&self.commands().beacon, &self.mailbox.memory) {
            (Some(beacon), _) => beacon.status_words(),
            (None, Some([words, copies])) => (words.start.on_device(), copies.start.address),
            (None, None) => unreachable!("the mailbox is allocated first"),
        };
        let offset = self.mailbox.slot * size_of::<StatusWords>();
        (words.add(offset), copies + offset)
    }

    /// The next zeroed words. When the ring is full, this waits for its oldest call.
    pub(in crate::runtime) fn prepare_status(&mut self) -> Result<DevicePtr> {
        self.allocate_mailbox()?;
        let Mailbox { readers, slot, taken, .. } = &mut self.mailbox;
        if readers.len() == STATUS_SLOTS {
            if let Some(oldest) = readers[0].upgrade() {
                oldest.outcome()?;
            }
            readers.pop_front();
        }
        *slot = *taken % STATUS_SLOTS;
        let (words, copy) = self.status_slot();
        // One fill a lap, since each costs as much as a launch.
        if self.mailbox.slot == 0 {
            self.commands().fill(words, 0, STATUS_BYTES)?;
        }
        // SAFETY: the slot's last reader has read it.
        unsafe { (copy as *mut StatusWords).write(StatusWords::default()) };
        self.commands().beacon.iter().for_each(|beacon| beacon.deliver(Some(self.mailbox.slot)));
        self.mailbox.taken += 1;
        self.mailbox.readers.push_back(Weak::new());
        Ok(words)
    }

    /// Sends the prepared words to the host once the commands so far have run.
    pub(in crate::runtime) fn post_status(
        &mut self,
        routine: &'static str,
        decode: Decoder,
    ) -> Result<Arc<Fault>> {
        let ((on_device, words), commands) = (self.status_slot(), self.commands());
        let delivery = match (&commands.beacon, &self.mailbox.memory) {
            (Some(beacon), _) => {
                let command = match beacon.expected() {
                    Some(last_launch) => last_launch,
                    None => commands.announce(
                        beacon,
                        &*self.context.kernel_for_groups_of(1, &ANNOUNCER, "", "only_announce")?,
                    )?,
                };
                Delivery::Announcement { timeline: self.timeline.clone(), beacon: beacon.clone(), command }
            }
            (None, Some([_, copies])) => {
                // SAFETY: the slot is free, and the queue keeps the mailbox until its work has ended.
                unsafe { commands.read(words as *mut u8, on_device, size_of::<StatusWords>())? };
                Delivery::Download { end: commands.mark()?, _copies: copies.clone() }
            }
            (None, None) => unreachable!("the mailbox is allocated first"),
        };
        let (outcome, reported) = Default::default();
        let fault = Arc::new(Fault { routine, delivery, words, decode, outcome, reported });
        *self.mailbox.readers.back_mut().expect("the words are prepared first") = Arc::downgrade(&fault);
        Ok(fault)
    }
}
