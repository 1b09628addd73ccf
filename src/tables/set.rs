//! Several partitions of a layout, and the tables that serve them.

use std::sync::Arc;

use super::pattern::Placement;
use super::symmetry::symmetries;
use super::view::View;
use super::{Class, Layout, Lookup, Mask, Movement, Partition, Pattern, Table};
use crate::search::Cost;

/// The tables that some partitions need.
#[derive(Clone)]
pub(crate) struct Plan {
    pub partitions: Vec<Partition>,
    /// Each table once, those that share an index next to each other, the largest first.
    pub patterns: Vec<Pattern>,
    groups: Vec<(Pattern, Placement)>,
}

impl Plan {
    pub fn new(layout: &Layout, partitions: Vec<Partition>) -> Self {
        let symmetries = symmetries(&layout.shape);
        let groups: Vec<_> =
            partitions.iter().flatten().map(|group| Pattern::of(layout, &symmetries, group)).collect();
        let mut patterns: Vec<_> = groups.iter().map(|(pattern, _)| pattern.clone()).collect();
        patterns.sort_by(|a, b| b.cmp(a));
        patterns.dedup();
        Self { partitions, patterns, groups }
    }
}

pub(crate) struct TableSet {
    pub partitions: Vec<Partition>,
    pub tables: Vec<Arc<Table>>,
    /// One for each group, partition after partition.
    views: Vec<View>,
    touching: Vec<u64>,
    is_additive: bool,
}

impl TableSet {
    /// `tables` must be those of the plan's patterns.
    pub fn new(layout: &Layout, plan: Plan, tables: Vec<Arc<Table>>) -> Self {
        let view = |(pattern, placement): (Pattern, Placement)| {
            let table = tables
                .iter()
                .find(|table| table.pattern == pattern)
                .expect("the plan's tables are all there");
            View { table: table.clone(), placement }
        };
        let views = plan.groups.into_iter().map(view).collect();
        let is_additive = layout.movement != Movement::Slide;
        Self { partitions: plan.partitions, tables, views, touching: layout.touching(), is_additive }
    }

    /// Each cell's neighbours, as masks.
    pub fn touching(&self) -> &[u64] {
        &self.touching
    }

    /// A lookup for each group of one partition.
    pub fn lookups<M: Mask, const BITS: bool>(
        &self,
        partition: usize,
    ) -> impl Iterator<Item = Lookup<'_, M, BITS>> {
        let first = self.partitions[..partition].iter().map(Vec::len).sum();
        self.views[first..][..self.partitions[partition].len()].iter().map(View::lookup)
    }

    /// The estimate from byte tables, or any value above `enough` once it is known to be.
    pub fn estimate(&self, board: &[Class], blank: usize, enough: Cost) -> Cost {
        let (mut views, mut best) = (self.views.iter(), 0);
        for partition in &self.partitions {
            let mut sum = 0;
            for view in views.by_ref().take(partition.len()) {
                let distance = Cost::from(view.table.data[view.locate(board, blank).1]);
                // One slide can move tiles of several groups, so their distances do not add up.
                sum = if self.is_additive { sum + distance } else { distance };
                best = best.max(sum);
                if best > enough {
                    return best;
                }
            }
        }
        best
    }

    pub fn bytes(&self) -> u64 {
        let is_first = |&(at, table): &(usize, &Arc<Table>)| {
            !self.tables[..at].iter().any(|other| Arc::ptr_eq(&other.index, &table.index))
        };
        let indexes = self.tables.iter().enumerate().filter(is_first).map(|(_, table)| table.index.bytes());
        self.tables.iter().map(|table| table.data.len()).chain(indexes).sum::<usize>() as u64
    }
}
