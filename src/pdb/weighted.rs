//! Builds a table for tiles that have costs, by Dijkstra's search from the goal with a bucket for each distance.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::pattern::MOST_WEIGHTED_TILES;
use super::{Index, Pattern, Table, TableBuild, cells_of};
use crate::platform::{Cores, MappedBytes, prefetch, with_fast_instructions};
use crate::search::{Cost, Limits, Stop};

const UNREACHED: u16 = u16::MAX;
/// The placements that are settled together, so that the reads of their neighbours overlap.
const BATCH: usize = 64;

/// The cell of each tile, by label, and last a cell of the blank's region.
type Cells = [u8; MOST_WEIGHTED_TILES + 1];

pub(crate) struct WeightedBuild {
    index: Arc<Index>,
    pattern: Pattern,
    /// For each tile.
    costs: Vec<Cost>,
    data: MappedBytes,
    queue: BTreeMap<u16, Vec<Cells>>,
    settled: u64,
}

impl WeightedBuild {
    pub fn new(index: Arc<Index>, pattern: Pattern) -> Result<Self, Stop> {
        let mut homes: Vec<usize> = cells_of(pattern.mask()).collect();
        homes.sort_by_key(|&cell| pattern.labels[cell]);
        let costs = homes.iter().map(|&cell| pattern.costs[usize::from(pattern.labels[cell]) - 1]).collect();
        let mut data = MappedBytes::zeroed(index.table_bytes())?;
        data.fill(u8::MAX);
        let mut goals = Vec::new();
        for blank in cells_of(pattern.blanks) {
            data.as_chunks_mut().0[index.entry(index.order_of_code(), homes.iter().copied(), blank)] = [0; 2];
            goals.push(std::array::from_fn(|tile| *homes.get(tile).unwrap_or(&blank) as u8));
        }
        Ok(Self { index, pattern, costs, data, queue: [(0, goals)].into(), settled: 0 })
    }

    #[inline(always)]
    fn settle(&mut self, distance: u16, placements: &[Cells], reached: &mut Vec<(usize, u16, Cells)>) {
        let (index, tiles, entries) = (&*self.index, self.costs.len(), self.data.as_chunks_mut::<2>().0);
        let codes = index.order_of_code();
        let entry = |cells: &Cells| {
            index.entry(
                codes,
                cells[..tiles].iter().map(|&cell| cell.into()),
                cells[MOST_WEIGHTED_TILES].into(),
            )
        };
        placements.iter().for_each(|cells| prefetch(entries, entry(cells)));
        for cells in placements.iter().filter(|cells| entries[entry(cells)] == distance.to_le_bytes()) {
            self.settled += 1;
            let mask = cells[..tiles].iter().fold(0, |mask, cell| mask | 1 << cell);
            let regions = index.cohorts.regions(mask);
            let region = regions[usize::from(cells[MOST_WEIGHTED_TILES])];
            for (tile, (&from, &cost)) in cells.iter().zip(&self.costs).enumerate() {
                // A distance that is cut off is still never too high.
                let further = cost.saturating_add(distance.into()).min(Cost::from(UNREACHED) - 1) as u16;
                for to in
                    cells_of(index.touching[usize::from(from)] & !mask).filter(|&to| regions[to] == region)
                {
                    let mut next = *cells;
                    (next[tile], next[MOST_WEIGHTED_TILES]) = (to as u8, from);
                    let entry = entry(&next);
                    prefetch(entries, entry);
                    reached.push((entry, further, next));
                }
            }
        }
        for (entry, distance, cells) in reached.drain(..) {
            if distance < u16::from_le_bytes(entries[entry]) {
                entries[entry] = distance.to_le_bytes();
                self.queue.entry(distance).or_default().push(cells);
            }
        }
    }
}

impl TableBuild for WeightedBuild {
    fn run(&mut self, limits: &Limits, _: &Cores, progress: &dyn Fn(f64)) -> Result<(), Stop> {
        let mut reached = Vec::new();
        while let Some((distance, mut bucket)) = self.queue.pop_first() {
            while !bucket.is_empty() {
                if let Err(stop) = limits.check() {
                    self.queue.entry(distance).or_default().append(&mut bucket);
                    return Err(stop);
                }
                let kept = bucket.len().saturating_sub(BATCH);
                with_fast_instructions(
                    #[inline(always)]
                    || self.settle(distance, &bucket[kept..], &mut reached),
                );
                bucket.truncate(kept);
            }
            progress(self.settled as f64 / self.index.entries() as f64);
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: &Cores) -> Result<Table, Stop> {
        Ok(Table::new(self.index, self.pattern, self.data))
    }
}
