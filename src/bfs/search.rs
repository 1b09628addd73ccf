//! Layer after layer until one has a goal, and then the way back.

use std::sync::atomic::Ordering::Relaxed;

use super::expand::{LayerBuffers, LayerBuilder, chunks};
use super::geometry::TrayGeometry;
use super::key::PositionKey;
use super::layer::ShardedLayer;
use super::mask::CellMask;
use super::memory::MemoryShare;
use super::path::path;
use super::tables::MoveTables;
use crate::bounds::{Bounds, Counters, Progress, Watch};
use crate::platform::Cores;
use crate::search::{Cost, Limits, Stop};

/// Layers are split so that a shard holds about this much at most.
const SHARD_BYTES: u64 = 48 << 10;
/// The successors that may wait for each position of their parents' layer. Each merge reads the last layers again.
const WAITING_PER_PARENT: u64 = 6;
const FEWEST_WAITING: u64 = 1 << 16;

/// One tray's search, and where it reports.
pub(crate) struct TraySearch<'a> {
    pub limits: &'a Limits,
    pub bounds: &'a Bounds<'a>,
    pub counters: &'a Counters,
    pub watch: &'a Watch,
    pub cores: &'a Cores,
    pub memory: MemoryShare<'a>,
    /// Whether to go on past every goal, and so count all the positions.
    pub ignores_goal: bool,
}

/// How a search ended that no limit stopped.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum TrayVerdict {
    /// The bounds have a shortest path.
    Solved,
    /// The start reaches this many positions, itself included, and none is a goal.
    Unsolvable { positions: u64 },
}

impl TraySearch<'_> {
    pub(super) fn run_at_width<M: CellMask, const WORDS: usize>(
        &mut self,
        tray: &TrayGeometry,
    ) -> Result<TrayVerdict, Stop> {
        let mut tables = MoveTables::<M, WORDS>::new(tray);
        tables.goal.take_if(|_| self.ignores_goal);
        let tables = &tables;
        let Self { limits, counters, cores, .. } = *self;
        let builder = LayerBuilder { tables, limits, counters, cores, buffers: LayerBuffers::new() };
        let start = tables.stored([tables.start, tables.image(tables.start)]);
        let mut layers = vec![ShardedLayer { shards: vec![vec![start]] }];
        let (mut goal, mut stored, mut held) = (tables.is_goal(start).then_some(start), 1, 0);
        while goal.is_none() {
            self.bounds.raise(layers.len() as Cost);
            let next;
            (next, goal) = self.next_layer(&builder, &mut layers, held)?;
            if next.len() == 0 {
                // Either every mirror image can be reached too, or none can.
                let symmetric = builder.buffers.symmetric.load(Relaxed);
                let has_images = symmetric > 0 || builder.buffers.met_an_image();
                return Ok(TrayVerdict::Unsolvable {
                    positions: if has_images { 2 * stored - symmetric } else { stored },
                });
            }
            (stored, held) = (stored + next.len() as u64, held + next.bytes());
            layers.push(next);
        }
        let moves = path(tables, &layers, goal.unwrap_or(start), tray.puzzle.shape());
        self.bounds.offer(tray.puzzle.path(moves));
        Ok(TrayVerdict::Solved)
    }

    /// The layer after `layers`, which hold `held` bytes, and a goal in it.
    fn next_layer<M: CellMask, const WORDS: usize>(
        &mut self,
        builder: &LayerBuilder<M, WORDS>,
        layers: &mut [ShardedLayer<WORDS>],
        held: u64,
    ) -> Result<(ShardedLayer<WORDS>, Option<PositionKey<WORDS>>), Stop> {
        let (depth, key_bytes) = (layers.len(), size_of::<PositionKey<WORDS>>() as u64);
        let earlier = &mut layers[depth.saturating_sub(2)..];
        let parents = &earlier[earlier.len() - 1];
        let (count, bits) = (parents.len() as u64, parents.bits());
        let expected = parents.bytes() * (count / earlier[0].len() as u64).clamp(1, 64);
        let bits = bits.max(expected.div_ceil(SHARD_BYTES).next_power_of_two().ilog2());
        earlier.iter_mut().for_each(|layer| layer.split(bits));

        let (mut next, mut goals) = (ShardedLayer { shards: vec![Vec::new(); 1 << bits] }, Vec::new());
        let chunks = chunks(&earlier[earlier.len() - 1]);
        let mut chunks = &chunks[..];
        // A waiting successor may take twice its size in a list that has just doubled, and once more in the layer.
        let quota =
            (WAITING_PER_PARENT * count).max(FEWEST_WAITING).min(self.memory.most() / 16 / key_bytes).max(1);
        while !chunks.is_empty() {
            let waiting = quota.min(WAITING_PER_PARENT * count) * key_bytes;
            // Lists that have grown or been split leave gaps that the allocator keeps.
            let needed =
                (held + next.bytes()) * 9 / 8 + 2 * builder.buffers.bytes().max(2 * waiting) + waiting;
            self.memory.reserve(needed, self.limits, self.cores)?;
            chunks = &chunks[builder.expand(chunks, 1 << bits, quota, depth as u32)?..];
            goals.extend(builder.merge(earlier, &mut next)?);
            if bits > 0 {
                self.watch.report(Progress::Expanded(self.counters.expanded()));
            }
        }
        Ok((next, goals.into_iter().min()))
    }
}
