//! The sets of tables that a layout can have, from weak to strong, and what each would cost.
//!
//! Costs are nanoseconds on a typical core. They are compared only with work counted in the same way, so a machine's
//! speed does not matter, and one thread makes the same choices on every run.

use std::collections::HashMap;
use std::sync::Arc;

use super::cache::Cache;
use super::fetch::rivals_for;
use super::key;
use super::loader::Loaded;
use crate::pdb::{
    Encoding, FADING_ROUNDS, Footprint, Layout, Movement, Partition, Partitioner, Plan, TableSet,
};
use crate::pruning::Automaton;

const LARGEST_GROUP: usize = 8;
/// A board with up to this many tiles gets one table of exact distances as its strongest.
const LARGEST_WHOLE: usize = 10;
const ROUNDS: [usize; 18] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 40, 48, 56, 64, 96, 128, 192, 256];
/// Rounds after the fading ones only give each board more to choose from, which is not worth loading more
/// bytes than about this.
const MANY_ROUNDS_BYTES: f64 = 6.5e9;
/// Or this for searching from the goal, which takes a set of tables for each kind of cell.
pub(super) const BACKWARD_BYTES: f64 = 2e9;
/// Tables of fewer entries get only the fading rounds.
const MANY_ROUNDS_ENTRIES: f64 = 1.2e8;

const ANY_UPGRADE: f64 = 1e6;
const PLAN_A_ROUND_A_TILE: f64 = 2e5;
const INDEX_A_MASK: f64 = 150.0;
const LOAD_A_BYTE: f64 = 0.5;
const PRUNING_A_ROUTE: f64 = 150.0;
const PRUNING_BYTES_A_ROUTE: f64 = 12.0;

/// Tables for groups of `size` tiles, in as many partitions as `rounds` of the partitioner give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TableSize {
    pub size: usize,
    pub rounds: usize,
}

impl TableSize {
    /// About how many times faster a search over `tiles` tiles gets.
    pub fn strength(self, tiles: usize) -> f64 {
        // The tiles that fill no whole group gain little: 7-7-7-3 is hardly better than 6-6-6-6.
        let rest = tiles % self.size;
        let mean_size = ((tiles - rest) * self.size + rest * rest) as f64 / tiles as f64;
        let few = self.rounds.min(FADING_ROUNDS) as f64;
        // Partitions of fewer than four whole groups recombine far less.
        let gain_of_many = if tiles / self.size >= 4 { 0.3 } else { 0.1 };
        3f64.powf(mean_size) * few.powf(0.55) * (self.rounds as f64 / few).powf(gain_of_many)
    }
}

pub(crate) struct Sizes {
    layout: Layout,
    many_rounds_bytes: f64,
    partitioners: HashMap<usize, Option<Partitioner>>,
    footprints: HashMap<Vec<u8>, Option<Footprint>>,
}

/// What getting a plan's tables takes.
pub(crate) struct Forecast {
    pub time: f64,
    /// The most bytes held at any moment.
    pub memory: f64,
}

impl Sizes {
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            many_rounds_bytes: MANY_ROUNDS_BYTES,
            partitioners: HashMap::new(),
            footprints: HashMap::new(),
        }
    }

    pub fn backward(layout: Layout) -> Self {
        Self { many_rounds_bytes: BACKWARD_BYTES, ..Self::new(layout) }
    }

    /// The sizes, the strongest first.
    pub fn all(&mut self) -> Vec<TableSize> {
        let tiles = self.layout.tile_count();
        let group_sizes = 3..=LARGEST_GROUP.min(tiles.saturating_sub(1));
        let mut all: Vec<_> =
            group_sizes.flat_map(|size| ROUNDS.map(|rounds| TableSize { size, rounds })).collect();
        all.retain(|&table_size| table_size.rounds <= FADING_ROUNDS || self.gains_from_many(table_size));
        all.sort_by(|a, b| b.strength(tiles).total_cmp(&a.strength(tiles)));
        if (1..=LARGEST_WHOLE).contains(&tiles) {
            all.insert(0, TableSize { size: tiles, rounds: 1 });
        }
        all
    }

    /// Only the batched search chooses among partitions. Those of two groups cannot recombine, and small groups gain
    /// more by growing.
    fn gains_from_many(&mut self, TableSize { size, rounds }: TableSize) -> bool {
        let most = self.many_rounds_bytes;
        let suits = |one: Footprint| one.entries >= MANY_ROUNDS_ENTRIES && one.table * rounds as f64 <= most;
        self.layout.is_incremental()
            && 5 * size <= 2 * self.layout.tile_count()
            && self.footprint(&vec![1; size]).is_some_and(suits)
    }

    /// The least that a size can take, found without choosing its partitions.
    pub fn least(&mut self, table_size: TableSize) -> Forecast {
        let Some(one) = self.footprint(&vec![1; table_size.size]) else { return Forecast::IMPOSSIBLE };
        // Repeated tiles make a table smaller than one for as many different tiles.
        let share = self.layout.classes().count() as f64 / self.layout.tile_count() as f64;
        let bytes = one.table * table_size.rounds.div_ceil(4) as f64 * if share < 1.0 { 0.01 } else { 1.0 };
        let planning = (table_size.rounds * self.layout.classes().count()) as f64 * PLAN_A_ROUND_A_TILE;
        Forecast { time: planning + bytes * LOAD_A_BYTE, memory: bytes }
    }

    /// The size's partitions and the depth to which its moves are pruned, unless the tiles do not fit such groups.
    pub fn plan(&mut self, table_size: TableSize) -> Option<(Plan, Option<usize>)> {
        let partitions = self.partitions(table_size)?;
        let plan = Plan::new(&self.layout, partitions);
        let is_exact = plan.covers[0].len() == 1;
        let routes = if is_exact { 0.0 } else { self.routes(table_size.size) };
        let prunes = self.layout.movement == Movement::OneBlank;
        Some((plan, prunes.then(|| Automaton::depth_within(&self.layout.shape, routes))))
    }

    pub fn partitions(&mut self, table_size: TableSize) -> Option<Vec<Partition>> {
        let layout = &self.layout;
        let partitioner = self
            .partitioners
            .entry(table_size.size)
            .or_insert_with(|| Partitioner::new(layout, table_size.size));
        Some(partitioner.as_mut()?.partitions(table_size.rounds).collect())
    }

    /// The routes to list for move pruning, which so takes a part of the time that one table does.
    fn routes(&mut self, size: usize) -> f64 {
        self.footprint(&vec![1; size]).map_or(0.0, |one| (one.entries / 30.0).clamp(2e3, 2e7))
    }

    pub fn forecast(
        &mut self,
        plan: &Plan,
        depth: Option<usize>,
        cache: &Cache,
        held: &[Arc<Loaded>],
    ) -> Forecast {
        let build_an_entry = match (self.layout.encoding, self.layout.movement) {
            (Encoding::Bit, _) => 3.0,
            (Encoding::Byte, Movement::Slide) => 3.0,
            (Encoding::Byte, Movement::Steps) => 15.0,
            (Encoding::Wide, _) => 100.0,
            (Encoding::Byte, _) => 4.0,
        };
        let (mut time, mut kept, mut memory) = (ANY_UPGRADE, 0.0, 0.0);
        if let Some(depth) = depth {
            let routes = Automaton::routes_up_to(&self.layout.shape, depth);
            let is_held = held.iter().flat_map(|held| &held.automaton).any(|held| held.0 == depth);
            let is_cached =
                cache.has(&key::for_automaton(&self.layout.shape, depth, rivals_for(&self.layout)));
            time += if is_held || is_cached { 0.0 } else { routes * PRUNING_A_ROUTE };
            (kept, memory) = (routes * 2.0, routes * PRUNING_BYTES_A_ROUTE);
        }
        for patterns in plan.patterns.chunk_by(|a, b| a.counts == b.counts) {
            let Some(footprint) = self.footprint(&patterns[0].counts) else { return Forecast::IMPOSSIBLE };
            let held_tables = held.iter().flat_map(|held| &held.tables.tables);
            let is_held = |pattern| held_tables.clone().any(|table| table.pattern() == pattern);
            for pattern in patterns.iter().filter(|&pattern| !is_held(pattern)) {
                let is_cached = cache.has(&key::for_table(&self.layout, pattern));
                time += if is_cached {
                    footprint.table * LOAD_A_BYTE
                } else {
                    footprint.entries * build_an_entry
                };
            }
            time += footprint.masks * INDEX_A_MASK;
            kept += footprint.index + footprint.table * patterns.len() as f64;
            memory = memory.max(kept + footprint.scratch);
        }
        let share = match self.layout.movement {
            Movement::Steps => TableSet::TRANSPOSITIONS_SHARE,
            _ if self.layout.is_incremental() && plan.covers.len() > 1 => TableSet::SAMPLE_SHARE,
            _ => 0.0,
        };
        Forecast { time, memory: memory.max(kept * (1.0 + share)) }
    }

    pub fn footprint(&mut self, counts: &[u8]) -> Option<Footprint> {
        *self.footprints.entry(counts.to_vec()).or_insert_with(|| Footprint::of(&self.layout, counts))
    }
}

impl Forecast {
    const IMPOSSIBLE: Self = Self { time: f64::INFINITY, memory: f64::INFINITY };
}
