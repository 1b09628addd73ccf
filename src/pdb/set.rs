//! Several partitions of a layout, and the tables that serve them.

use std::fmt::Write;
use std::iter::{once, repeat};
use std::sync::Arc;

use super::plan::{Cover, Group, Plan};
use super::view::View;
use super::{Class, DirectLookup, Layout, Lookup, Mask, Table};
use crate::puzzle::Tile;
use crate::search::Cost;

pub(crate) struct TableSet {
    pub covers: Vec<Cover>,
    /// The classes of each group.
    pub groups: Vec<Vec<Class>>,
    pub tables: Vec<Arc<Table>>,
    /// One for each group.
    views: Vec<View>,
    pub layout: Layout,
}

impl TableSet {
    /// The memory that choosing among the covers may take, as a part of the tables' own.
    pub const SAMPLE_SHARE: f64 = 1.0 / 16.0;
    /// Likewise for the boards that a search under `Movement::Steps` remembers.
    pub const TRANSPOSITIONS_SHARE: f64 = 1.0;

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
        Self { covers: plan.covers, groups, tables, views, layout: layout.clone() }
    }

    pub fn lookup<M: Mask, const BITS: bool>(&self, group: usize) -> Lookup<'_, M, BITS> {
        self.views[group].lookup()
    }

    #[cfg(target_arch = "x86_64")]
    pub fn slopes(&self, group: usize) -> Option<super::Slopes<'_>> {
        super::Slopes::new(&self.views[group], &self.groups[group], &self.layout.shape)
    }

    /// `classes` has the class of each tile by its number.
    pub fn direct_lookup(&self, group: usize, classes: &[Class]) -> DirectLookup<'_> {
        DirectLookup::new(&self.views[group], classes)
    }

    /// The tiles in the largest group.
    pub fn most_tiles(&self) -> usize {
        self.tables.iter().map(|table| table.index.orders.tiles).max().unwrap_or(0)
    }

    /// The entries of the largest table.
    pub fn most_entries(&self) -> u64 {
        self.tables.iter().map(|table| table.index.entries()).max().unwrap_or(0)
    }

    /// The estimate from whole-number tables, or any value above `enough` once it is known to be.
    pub fn estimate(&self, board: &[Class], blank: usize, enough: Cost) -> Cost {
        let mut best = 0;
        for cover in &self.covers {
            let mut sum = 0;
            for view in cover.iter().map(|&group| &self.views[group]) {
                let distance = view.table.value(view.locate(board, blank).1);
                sum = if self.layout.movement.is_additive() { sum + distance } else { distance };
                best = best.max(sum);
                if best > enough {
                    return best;
                }
            }
        }
        best
    }

    /// Some partitions of the tables as a formula, such as `max(pdb(1 2 3|4 5), pdb(1 4|2 3 5))`.
    pub fn describe<'a>(&self, covers: impl IntoIterator<Item = &'a Cover>, goal: &[Tile]) -> String {
        let partition = |groups: &Cover| {
            let (mut text, mut tiles) =
                (String::with_capacity(4 * goal.len()), Vec::with_capacity(goal.len()));
            for (&group, opening) in groups.iter().zip(once("pdb(").chain(repeat("|"))) {
                tiles.extend(self.groups[group].iter().map(|&class| goal[usize::from(class)]));
                tiles.sort_unstable();
                for (tile, before) in tiles.drain(..).zip(once(opening).chain(repeat(" "))) {
                    _ = write!(text, "{before}{tile}");
                }
            }
            text + ")"
        };
        match &covers.into_iter().map(partition).collect::<Vec<_>>()[..] {
            [] => "pdb".into(),
            [one] => one.clone(),
            several => format!("max({})", several.join(", ")),
        }
    }

    pub fn bytes(&self) -> u64 {
        let is_first = |&(at, table): &(usize, &Arc<Table>)| {
            !self.tables[..at].iter().any(|other| Arc::ptr_eq(&other.index, &table.index))
        };
        let indexes = self.tables.iter().enumerate().filter(is_first).map(|(_, table)| table.index.bytes());
        self.tables.iter().map(|table| table.data.len()).chain(indexes).sum::<usize>() as u64
    }
}
