//! A block of positions, dealt to the threads that own their slices. Each owner's stay in order.

use super::offsets::BLOCK;
use super::positions::Listed;

pub const MOST_OWNERS: usize = 64;
/// Neighbouring addresses share an owner, so that threads seldom share a cache line.
const OWNED_BYTES: usize = 4 << 10;

#[repr(C, align(128))]
pub struct Deck {
    pub is_one_slice: bool,
    /// Where each owner's hand starts, and then where the last ends.
    bounds: [u16; MOST_OWNERS + 1],
    indexed: [isize; BLOCK],
    values: [isize; BLOCK],
}

impl Deck {
    /// `place` is aligned scratch that no other thread is using.
    pub unsafe fn deal(place: *mut Self, listed: Listed, is_one_slice: bool, owners: usize) {
        // SAFETY: the caller's promise; any bits suit the other fields.
        let deck = unsafe {
            (&raw mut (*place).is_one_slice).write(is_one_slice);
            &mut *place
        };
        let (mut owner_at, mut next) = ([0_u8; BLOCK], [0_u16; MOST_OWNERS]);
        let owner_at = &mut owner_at[..listed.indexed.len()];
        for (owner, &offset) in owner_at.iter_mut().zip(listed.indexed) {
            *owner = owner_of(offset, owners) as u8;
        }
        for &owner in &*owner_at {
            next[usize::from(owner) % MOST_OWNERS] += 1;
        }
        deck.bounds[0] = 0;
        for (owner, next) in next[..owners].iter_mut().enumerate() {
            deck.bounds[owner + 1] = deck.bounds[owner] + *next;
            *next = deck.bounds[owner];
        }
        for ((&owner, &indexed), &value) in owner_at.iter().zip(listed.indexed).zip(listed.values) {
            let next = &mut next[usize::from(owner) % MOST_OWNERS];
            let at = usize::from(*next) % BLOCK;
            (deck.indexed[at], deck.values[at]) = (indexed, value);
            *next += 1;
        }
    }

    pub fn hand(&self, owner: usize) -> Listed<'_> {
        let own = usize::from(self.bounds[owner])..usize::from(self.bounds[owner + 1]);
        Listed { indexed: &self.indexed[own.clone()], values: &self.values[own] }
    }
}

/// An owner's hands from several decks, joined so that prefetches can run ahead.
pub struct Pile {
    pub len: usize,
    indexed: [isize; BLOCK],
    values: [isize; BLOCK],
}

impl Pile {
    pub const EMPTY: Self = Self { len: 0, indexed: [0; BLOCK], values: [0; BLOCK] };

    pub fn push(&mut self, hand: Listed) {
        let added = self.len..self.len + hand.indexed.len();
        self.len = added.end;
        self.indexed[added.clone()].copy_from_slice(hand.indexed);
        self.values[added].copy_from_slice(hand.values);
    }

    pub fn take(&mut self) -> Listed<'_> {
        let len = std::mem::take(&mut self.len);
        Listed { indexed: &self.indexed[..len], values: &self.values[..len] }
    }
}

pub fn owner_of(offset: isize, owners: usize) -> usize {
    const GOLDEN_RATIO: u32 = 0x9e37_79b9;
    let hash = ((offset as usize / OWNED_BYTES) as u32).wrapping_mul(GOLDEN_RATIO);
    (((hash >> 16) * owners as u32) >> 16) as usize
}
