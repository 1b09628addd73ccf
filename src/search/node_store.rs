//! The nodes that a search remembers, linked to their parents and found by their states.
//!
//! Nodes lie in blocks that never move, and the index is split into shards. So growth never copies
//! much at once, and neither the memory limit nor the time limit is overshot by a doubling.

use std::hash::{BuildHasher, Hash};
use std::ops::{Index, IndexMut};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Cost, Meter, Stop};

const BLOCK: usize = 1024;
const SHARDS: usize = 64;
const NO_PARENT: u32 = u32::MAX;

pub(crate) struct StoredNode<S> {
    pub state: S,
    parent: u32,
    pub cost: Cost,
    pub depth: u32,
    pub status: NodeStatus,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NodeStatus {
    Waiting,
    Expanded,
    /// Replaced or pruned: the node stays only as its children's parent.
    Dropped,
}

impl<S> StoredNode<S> {
    pub fn root(state: S) -> Self {
        Self { state, parent: NO_PARENT, cost: 0, depth: 0, status: NodeStatus::Waiting }
    }

    pub fn child(state: S, parent: u32, from: &Self, step: Cost) -> Self {
        Self { parent, cost: from.cost.saturating_add(step), depth: from.depth + 1, ..Self::root(state) }
    }

    pub fn parent(&self) -> Option<u32> {
        (self.parent != NO_PARENT).then_some(self.parent)
    }
}

/// Nodes, numbered from 0 in the order in which they were added.
pub(crate) struct NodeStore<S> {
    blocks: Vec<Vec<StoredNode<S>>>,
    shards: Vec<HashTable<u32>>,
    len: u32,
    heap_bytes: usize,
}

/// Packed boards differ in a few bits anywhere in a word, so the bits are mixed once more.
pub(super) fn hash_of(state: &impl Hash) -> u64 {
    let product = u128::from(FxBuildHasher.hash_one(state)) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

/// The tables themselves use a hash's lowest and highest bits.
fn shard_of(hash: u64) -> usize {
    (hash >> 40) as usize % SHARDS
}

fn node_in<S>(blocks: &[Vec<StoredNode<S>>], id: u32) -> &StoredNode<S> {
    &blocks[id as usize / BLOCK][id as usize % BLOCK]
}

impl<S: Eq + Hash> NodeStore<S> {
    /// A store for states that each own `heap_bytes` besides themselves.
    pub fn new(heap_bytes: usize) -> Self {
        Self { blocks: Vec::new(), shards: vec![HashTable::new(); SHARDS], len: 0, heap_bytes }
    }

    pub fn len(&self) -> u32 {
        self.len
    }

    /// The node with this state that was last made findable.
    #[inline]
    pub fn find(&self, state: &S) -> Option<u32> {
        let hash = hash_of(state);
        self.shards[shard_of(hash)].find(hash, |&id| self[id].state == *state).copied()
    }

    /// Adds a node, which is from now on the one found for its state.
    pub fn add(&mut self, new: StoredNode<S>, meter: &mut Meter) -> Result<u32, Stop> {
        let id = self.push(new, meter)?;
        self.make_findable(id, meter).map(|()| id)
    }

    /// Adds a node that is known by its number alone.
    pub fn push(&mut self, new: StoredNode<S>, meter: &mut Meter) -> Result<u32, Stop> {
        let id = self.len;
        if id == NO_PARENT {
            return Err(Stop::Memory);
        }
        meter.charge(self.heap_bytes)?;
        if id as usize == self.blocks.len() * BLOCK {
            meter.charge(BLOCK * size_of::<StoredNode<S>>())?;
            meter.push(&mut self.blocks, Vec::with_capacity(BLOCK))?;
        }
        self.blocks[id as usize / BLOCK].push(new);
        self.len += 1;
        Ok(id)
    }

    /// Makes node `id` the one found for its state.
    pub fn make_findable(&mut self, id: u32, meter: &mut Meter) -> Result<(), Stop> {
        let state = &node_in(&self.blocks, id).state;
        let hash = hash_of(state);
        let (blocks, shard) = (&self.blocks, &mut self.shards[shard_of(hash)]);
        let rehash = |&id: &u32| hash_of(&node_in(blocks, id).state);
        if shard.len() == shard.capacity() {
            let old = shard.allocation_size();
            meter.charge(2 * old)?;
            shard.reserve(shard.len().max(14), rehash);
            meter.release(3 * old);
            meter.charge(shard.allocation_size())?;
        }
        shard.entry(hash, |&id| node_in(blocks, id).state == *state, rehash).insert(id);
        Ok(())
    }

    /// Forgets every node, and keeps the room that they took.
    pub fn clear(&mut self, meter: &mut Meter) {
        meter.release(self.len as usize * self.heap_bytes);
        self.blocks.iter_mut().for_each(Vec::clear);
        self.shards.iter_mut().for_each(HashTable::clear);
        self.len = 0;
    }

    /// The node, its parent, and so on to its root.
    pub fn lineage(&self, id: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(id), |&id| self[id].parent())
    }
}

impl<S> Index<u32> for NodeStore<S> {
    type Output = StoredNode<S>;

    fn index(&self, id: u32) -> &StoredNode<S> {
        node_in(&self.blocks, id)
    }
}

impl<S> IndexMut<u32> for NodeStore<S> {
    fn index_mut(&mut self, id: u32) -> &mut StoredNode<S> {
        &mut self.blocks[id as usize / BLOCK][id as usize % BLOCK]
    }
}
