//! A hash set of positions that is small enough to stay in the processor's cache.

use super::key::{MIRRORED, PositionKey};

/// The bytes of the fastest cache, within which a larger table costs next to nothing.
const FIRST_CACHE: usize = 32 << 10;

/// Open addressing with linear probing, kept so empty that a probe seldom goes on.
#[derive(Default)]
pub(super) struct PositionSet<const WORDS: usize> {
    slots: Vec<PositionKey<WORDS>>,
    /// The high bits of the hash that all the members share, and that so say nothing of the slot.
    shard_bits: u32,
    /// The members in the order of their coming, and then spare room.
    members: Vec<PositionKey<WORDS>>,
    count: usize,
    /// Whether a position has come both as itself and as its mirror image.
    pub met_an_image: bool,
}

impl<const WORDS: usize> PositionSet<WORDS> {
    /// Empties the set, and makes room for about `expected` members.
    pub fn clear(&mut self, expected: usize, shard_bits: u32) {
        self.slots.clear();
        let roomy = (16 * expected).min(FIRST_CACHE / size_of::<PositionKey<WORDS>>());
        self.slots.resize(roomy.max(4 * expected).next_power_of_two().max(256), PositionKey::NONE);
        (self.count, self.shard_bits) = (0, shard_bits);
    }

    pub fn members(&self) -> &[PositionKey<WORDS>] {
        &self.members[..self.count]
    }

    pub fn bytes(&self) -> usize {
        (self.slots.capacity() + self.members.capacity()) * size_of::<PositionKey<WORDS>>()
    }

    #[inline(always)]
    pub fn extend(&mut self, mut keys: &[PositionKey<WORDS>]) {
        while !keys.is_empty() {
            if 2 * self.count > self.slots.len() {
                self.grow();
            }
            let some;
            (some, keys) = keys.split_at(keys.len().min(self.slots.len() / 4));
            self.insert(some);
        }
    }

    #[cold]
    fn grow(&mut self) {
        let members = self.members().to_vec();
        self.clear(self.count, self.shard_bits);
        self.insert(&members);
    }

    /// `keys` must leave a slot empty.
    #[inline(always)]
    fn insert(&mut self, keys: &[PositionKey<WORDS>]) {
        if self.members.len() < self.count + keys.len() {
            self.members.resize(self.count + keys.len(), PositionKey::NONE);
        }
        let (slots, members) = (&mut self.slots[..], &mut self.members[..]);
        let (shift, last) = (64 - slots.len().ilog2() - self.shard_bits, slots.len() - 1);
        let (mut count, mut notes) = (self.count, 0);
        for &key in keys {
            let mut slot = (key.hash() >> shift) as usize & last;
            // Whether a key is new cannot be guessed, so an empty slot and an equal key share one branch.
            while slots[slot].folded().min((slots[slot] ^ key).position().folded()) != 0 {
                slot = (slot + 1) & last;
            }
            let old = std::mem::replace(&mut slots[slot], key);
            let is_new = old.folded() == 0;
            notes |= std::hint::select_unpredictable(is_new, 0, old.0[0] ^ key.0[0]);
            members[count] = key;
            count += usize::from(is_new);
        }
        self.count = count;
        self.met_an_image |= notes & MIRRORED != 0;
    }
}
