//! The positions at one distance from the start, in shards by the high bits of their hash.

use super::key::PositionKey;

pub(super) struct ShardedLayer<const WORDS: usize> {
    /// A power of two of them.
    pub shards: Vec<Vec<PositionKey<WORDS>>>,
}

/// Which of 2^`bits` shards holds `key`.
#[inline(always)]
pub(super) fn shard_of<const WORDS: usize>(key: PositionKey<WORDS>, bits: u32) -> usize {
    (key.hash() >> 32 >> (32 - bits)) as usize
}

impl<const WORDS: usize> ShardedLayer<WORDS> {
    pub fn bits(&self) -> u32 {
        self.shards.len().ilog2()
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(Vec::len).sum()
    }

    pub fn bytes(&self) -> u64 {
        self.shards.iter().map(|shard| size_of_val(&shard[..]) + size_of_val(shard) + 16).sum::<usize>()
            as u64
    }

    #[inline(always)]
    pub fn contains(&self, key: PositionKey<WORDS>) -> bool {
        let (shard, position) = (&self.shards[shard_of(key, self.bits())], key.position());
        // A test without an early end runs on whole vectors.
        shard
            .chunks(64)
            .any(|some| some.iter().fold(false, |found, key| found | (key.position() == position)))
    }

    /// Splits the shards until there are 2^`bits`.
    pub fn split(&mut self, bits: u32) {
        let parts = 1 << (bits - self.bits());
        if parts > 1 {
            let split = |shard: Vec<PositionKey<WORDS>>| {
                let mut finer = vec![Vec::new(); parts];
                shard.into_iter().for_each(|key| finer[shard_of(key, bits) % parts].push(key));
                finer.iter_mut().for_each(Vec::shrink_to_fit);
                finer
            };
            self.shards = std::mem::take(&mut self.shards).into_iter().flat_map(split).collect();
        }
    }
}
