//! Several partitions of a layout, and the tables that serve them.

use std::sync::Arc;

use super::covers::{Cover, Group, recombine};
use super::symmetry::symmetries;
use super::view::View;
use super::{Class, Layout, Lookup, Mask, Movement, Partition, Pattern, Table};
use crate::search::Cost;

/// Some partitions, and the tables that they need.
#[derive(Clone)]
pub(crate) struct Plan {
    pub covers: Vec<Cover>,
    /// Each table once, those that share an index next to each other, the largest first.
    pub patterns: Vec<Pattern>,
    pub(super) groups: Vec<Group>,
}

impl Plan {
    pub fn new(layout: &Layout, partitions: impl IntoIterator<Item = Partition>) -> Self {
        let (symmetries, mut groups) = (symmetries(&layout.shape), Vec::<Group>::new());
        let mut number = |classes: Vec<Class>| {
            groups.iter().position(|group| group.classes == classes).unwrap_or_else(|| {
                groups.push(Group::new(layout, &symmetries, classes));
                groups.len() - 1
            })
        };
        let covers = partitions
            .into_iter()
            .map(|partition| partition.into_iter().map(&mut number).collect())
            .collect();
        let mut patterns: Vec<_> = groups.iter().map(|group| group.pattern.clone()).collect();
        patterns.sort_by(|a, b| b.cmp(a));
        patterns.dedup();
        Self { covers, patterns, groups }
    }

    /// The same tables with further partitions that they serve.
    pub fn recombined(mut self, layout: &Layout) -> Self {
        recombine(layout, &mut self);
        self
    }
}

pub(crate) struct TableSet {
    pub covers: Vec<Cover>,
    /// The classes of each group.
    pub groups: Vec<Vec<Class>>,
    pub tables: Vec<Arc<Table>>,
    /// One for each group.
    views: Vec<View>,
    touching: Vec<u64>,
    is_additive: bool,
}

impl TableSet {
    /// The memory that choosing among the covers may take, as a part of the tables' own.
    pub const SAMPLE_SHARE: f64 = 1.0 / 16.0;

    /// `tables` must be those of the plan's patterns.
    pub fn new(layout: &Layout, plan: Plan, tables: Vec<Arc<Table>>) -> Self {
        let view = |Group { classes, pattern, placement }| {
            let table = tables
                .iter()
                .find(|table| table.pattern == pattern)
                .expect("the plan's tables are all there");
            (classes, View { table: table.clone(), placement })
        };
        let (groups, views) = plan.groups.into_iter().map(view).unzip();
        let is_additive = layout.movement != Movement::Slide;
        Self { covers: plan.covers, groups, tables, views, touching: layout.touching(), is_additive }
    }

    /// Each cell's neighbours, as masks.
    pub fn touching(&self) -> &[u64] {
        &self.touching
    }

    pub fn lookup<M: Mask, const BITS: bool>(&self, group: usize) -> Lookup<'_, M, BITS> {
        self.views[group].lookup()
    }

    /// The estimate from byte tables, or any value above `enough` once it is known to be.
    pub fn estimate(&self, board: &[Class], blank: usize, enough: Cost) -> Cost {
        let mut best = 0;
        for cover in &self.covers {
            let mut sum = 0;
            for view in cover.iter().map(|&group| &self.views[group]) {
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
