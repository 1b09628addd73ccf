//! The children of one batch, and their pruning by the tables.
//!
//! The children face one partition at a time, in short sweeps that never branch on what they read. A sweep that
//! misses the cache does little else, so the processor has many of its reads under way at once.

use super::node::{MOST_PARTITIONS, OpenNode, Partitions, Slacks};
use crate::pdb::{Class, Cursor, Mask, PendingEntry, Shifted};

/// Room for the children of a batch, which a `u8` numbers.
pub(super) const CHILDREN: usize = 256;

#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct Successor {
    pub slacks: Slacks,
    /// Its place among the expander's nodes.
    pub parent: u32,
    pub state: u32,
    pub from: u8,
    pub to: u8,
    pub class: Class,
}

pub(super) struct Successors<'a, M, const BITS: bool> {
    pub children: [Successor; CHILDREN],
    /// For each partition and child, the cursor of the group whose tile has moved.
    pub moved: [[Cursor<M>; CHILDREN]; MOST_PARTITIONS],
    /// The children still alive, and for each the state of its read.
    pub alive: [u8; CHILDREN],
    shifted: [Shifted<'a, BITS>; CHILDREN],
    entries: [PendingEntry<'a, BITS>; CHILDREN],
}

impl<'a, M: Mask, const BITS: bool> Successors<'a, M, BITS> {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            children: [Successor::default(); CHILDREN],
            moved: [[Cursor::default(); CHILDREN]; MOST_PARTITIONS],
            alive: [0; CHILDREN],
            shifted: [Shifted::NOWHERE; CHILDREN],
            entries: [Shifted::NOWHERE.request(); CHILDREN],
        })
    }

    /// Drops those of the first `count` children that a partition puts over the threshold. Returns how many are left,
    /// and how many entries were read.
    ///
    /// # Safety
    /// Each of them must be a legal move in its parent, which is one of `nodes` and descends from a root of `partitions`.
    #[inline(always)]
    pub unsafe fn prune<const CELLS: usize, const LOOKUPS: usize>(
        &mut self,
        partitions: &Partitions<'a, M, BITS>,
        nodes: &[OpenNode<M, CELLS, LOOKUPS>],
        mut count: usize,
    ) -> (usize, usize) {
        self.alive = const { numbered() };
        let mut reads = 0;
        for partition in 0..partitions.owners.len() {
            reads += count;
            // SAFETY: the caller's promise.
            unsafe { self.request(partitions, nodes, partition, count) };
            count = self.sift(partition, count);
        }
        (count, reads)
    }

    /// Moves one partition's cursor for each of the `count` living children, and asks for its entry.
    #[inline(always)]
    unsafe fn request<const CELLS: usize, const LOOKUPS: usize>(
        &mut self,
        partitions: &Partitions<'a, M, BITS>,
        nodes: &[OpenNode<M, CELLS, LOOKUPS>],
        partition: usize,
        count: usize,
    ) {
        let (owners, lookups, moved) =
            (&partitions.owners[partition], &partitions.lookups[..], &mut self.moved[partition]);
        for (&number, shifted) in self.alive[..count].iter().zip(&mut self.shifted) {
            let child = &self.children[usize::from(number)];
            // SAFETY: `Partitions::new` checked that each class has a lookup, and `Partitions::root` that nodes have a cursor
            // for it. That is the cursor of the group with the tile at `from`, and `to` is the parent's blank.
            *shifted = unsafe {
                let lookup = usize::from(*owners.get_unchecked(usize::from(child.class)));
                let cursor = nodes.get_unchecked(child.parent as usize).cursors.get_unchecked(lookup);
                lookups.get_unchecked(lookup).shift(
                    cursor,
                    child.from,
                    child.to,
                    &mut moved[usize::from(number)],
                )
            };
        }
        for (entry, shifted) in self.entries[..count].iter_mut().zip(&self.shifted) {
            *entry = shifted.request();
        }
    }

    /// Drops the children that the partition puts over the threshold, and returns how many are left.
    #[inline(always)]
    fn sift(&mut self, partition: usize, count: usize) -> usize {
        let (moved, mut living) = (&mut self.moved[partition], 0);
        for (at, entry) in self.entries[..count].iter().enumerate() {
            let number = self.alive[at % CHILDREN];
            let slack = &mut self.children[usize::from(number)].slacks[partition];
            let left = *slack - 1 - entry.read(&mut moved[usize::from(number)]);
            (*slack, self.alive[living % CHILDREN]) = (left, number);
            living += usize::from(left >= 0);
        }
        living
    }
}

const fn numbered() -> [u8; CHILDREN] {
    let (mut numbers, mut next) = ([0; CHILDREN], 0);
    while next < CHILDREN {
        numbers[next] = next as u8;
        next += 1;
    }
    numbers
}
