//! Makes the next layer from the last two, on all cores.
//!
//! Every move can be undone, so a successor is in the layer before its parent's, in its parent's own, or new. Threads
//! first sort successors into shards, and then take a shard each and drop its duplicates. Neither step needs a lock
//! on a position, and the second works within the cache.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::key::PositionKey;
use super::layer::{ShardedLayer, shard_of};
use super::mask::CellMask;
use super::set::PositionSet;
use super::successors::ChunkSuccessors;
use super::tables::MoveTables;
use crate::bounds::Counters;
use crate::platform::{Cores, locked, with_fast_instructions};
use crate::search::{Limits, Stop};

/// The positions that are expanded between two looks at the limits.
const CHUNK: usize = 256;

/// One thread's successors, by shard.
type Outbox<const WORDS: usize> = Vec<Vec<PositionKey<WORDS>>>;

pub(super) struct LayerBuilder<'a, M, const WORDS: usize> {
    pub tables: &'a MoveTables<M, WORDS>,
    pub limits: &'a Limits,
    pub counters: &'a Counters,
    pub cores: &'a Cores,
    pub buffers: LayerBuffers<M, WORDS>,
}

/// What the threads keep from layer to layer. Each takes what it needs, and puts it back.
pub(super) struct LayerBuffers<M, const WORDS: usize> {
    outboxes: Mutex<Vec<Outbox<WORDS>>>,
    successors: Mutex<Vec<ChunkSuccessors<M, WORDS>>>,
    sets: Mutex<Vec<PositionSet<WORDS>>>,
    /// The expanded positions that are their own mirror image.
    pub symmetric: AtomicU64,
}

impl<M, const WORDS: usize> LayerBuffers<M, WORDS> {
    pub fn new() -> Self {
        Self {
            outboxes: Mutex::default(),
            successors: Mutex::default(),
            sets: Mutex::default(),
            symmetric: 0.into(),
        }
    }

    pub fn bytes(&self) -> u64 {
        let keys: usize = locked(&self.outboxes).iter().flatten().map(|keys| keys.capacity() + 4).sum();
        let sets: usize = locked(&self.sets).iter().map(PositionSet::bytes).sum();
        (keys * size_of::<PositionKey<WORDS>>() + sets) as u64
    }

    pub fn met_an_image(&self) -> bool {
        locked(&self.sets).iter().any(|set| set.met_an_image)
    }
}

impl<M: CellMask, const WORDS: usize> LayerBuilder<'_, M, WORDS> {
    /// Runs `work` on every idle core, unless there is only one shard's worth of it.
    fn share(&self, shards: usize, work: impl Fn() -> Result<(), Stop> + Sync) -> Result<(), Stop> {
        if shards == 1 {
            return work();
        }
        let end = Mutex::new(Ok(()));
        self.cores.share(|| {
            if let Err(stop) = work() {
                *locked(&end) = Err(stop);
            }
        });
        *locked(&end)
    }

    /// Expands the first `chunks` until about `quota` successors wait in `shards` shards, and says how many it took.
    pub fn expand(
        &self,
        chunks: &[&[PositionKey<WORDS>]],
        shards: usize,
        quota: u64,
        depth: u32,
    ) -> Result<usize, Stop> {
        let (taken, waiting, bits) = (AtomicUsize::new(0), AtomicU64::new(0), shards.ilog2());
        let filled = Mutex::new(Vec::new());
        let end = self.share(shards, || {
            let mut outbox = locked(&self.buffers.outboxes).pop().unwrap_or_default();
            let mut successors = locked(&self.buffers.successors).pop().unwrap_or_else(ChunkSuccessors::new);
            if outbox.len() != shards {
                outbox = vec![Vec::new(); shards];
            }
            while waiting.load(Relaxed) < quota
                && let Some(chunk) = chunks.get(taken.fetch_add(1, Relaxed))
            {
                self.limits.check()?;
                let granted = self.counters.claim(chunk.len() as u64)? as usize;
                with_fast_instructions(
                    #[inline(always)]
                    || successors.find(self.tables, &chunk[..granted]),
                );
                match &mut outbox[..] {
                    [only] => only.extend_from_slice(&successors.keys),
                    shards => successors.keys.iter().for_each(|&key| shards[shard_of(key, bits)].push(key)),
                }
                let generated = successors.keys.len() as u64;
                self.buffers.symmetric.fetch_add(successors.symmetric, Relaxed);
                self.counters.record(generated, if generated > 0 { depth } else { 0 });
                waiting.fetch_add(generated, Relaxed);
                if granted < chunk.len() {
                    return Err(Stop::Nodes);
                }
            }
            locked(&filled).push(outbox);
            locked(&self.buffers.successors).push(successors);
            Ok(())
        });
        let mut outboxes = locked(&self.buffers.outboxes);
        outboxes.retain(|outbox| outbox.len() == shards);
        outboxes.append(&mut locked(&filled));
        end.map(|()| taken.into_inner().min(chunks.len()))
    }

    /// Adds to `next` the waiting successors that neither it nor `earlier` has. Gives the least goal among them.
    pub fn merge(
        &self,
        earlier: &[ShardedLayer<WORDS>],
        next: &mut ShardedLayer<WORDS>,
    ) -> Result<Option<PositionKey<WORDS>>, Stop> {
        let (count, bits) = (next.shards.len(), next.bits());
        let (shards, goals) = (Mutex::new(next.shards.iter_mut().enumerate()), Mutex::new(Vec::new()));
        let mut outboxes = locked(&self.buffers.outboxes);
        let waiting = &*outboxes;
        self.share(count, || {
            let mut set = locked(&self.buffers.sets).pop().unwrap_or_default();
            while let Some((index, shard)) = { locked(&shards).next() } {
                self.limits.check()?;
                let known = || earlier.iter().map(|layer| &layer.shards[index]).chain([&*shard]);
                set.clear(known().map(Vec::len).sum::<usize>() * 3 / 2, bits);
                let fresh = with_fast_instructions(
                    #[inline(always)]
                    || {
                        for keys in known() {
                            set.extend(keys);
                        }
                        let before = set.members().len();
                        for outbox in waiting {
                            set.extend(&outbox[index]);
                        }
                        before..
                    },
                );
                let fresh = &set.members()[fresh];
                fresh
                    .iter()
                    .filter(|&&key| self.tables.is_goal(key))
                    .for_each(|key| locked(&goals).push(key.position()));
                shard.reserve_exact(fresh.len());
                shard.extend_from_slice(fresh);
            }
            locked(&self.buffers.sets).push(set);
            Ok(())
        })?;
        outboxes.iter_mut().flatten().for_each(Vec::clear);
        Ok(locked(&goals).iter().copied().min())
    }
}

/// The layer in chunks of a size that is quick to expand.
pub(super) fn chunks<const WORDS: usize>(layer: &ShardedLayer<WORDS>) -> Vec<&[PositionKey<WORDS>]> {
    layer.shards.iter().flat_map(|shard| shard.chunks(CHUNK)).collect()
}
