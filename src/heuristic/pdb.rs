//! Whole-number tables, read afresh for each board. Admissible on the puzzle that they were built for.

use std::fmt;
use std::sync::Arc;

use super::incremental::IncrementalEstimate;
use crate::pdb::{Classes, TableSet, shown_tiles};
use crate::puzzle::{BLANK, Puzzle, Step, Tile};
use crate::search::Cost;

#[derive(Clone)]
pub(crate) struct PdbEstimate {
    tables: Arc<TableSet>,
    classes: Classes,
    goal: Arc<[Tile]>,
}

impl PdbEstimate {
    pub fn new(tables: Arc<TableSet>, puzzle: &Puzzle) -> Self {
        let goal = shown_tiles(puzzle);
        Self { tables, classes: Classes::new(&goal), goal: goal.into() }
    }
}

impl fmt::Display for PdbEstimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.tables.describe(&self.tables.covers, &self.goal))
    }
}

impl IncrementalEstimate for PdbEstimate {
    fn expansion_cost(&self) -> u64 {
        600 * self.tables.covers.len() as u64
    }

    fn follow(&mut self, _: &[Tile], _: Step) {}

    fn estimate(&self, tiles: &[Tile], enough: Cost) -> Cost {
        let blank = tiles.iter().position(|&tile| tile == BLANK).unwrap_or(0);
        self.tables.estimate(&self.classes.on(tiles)[..tiles.len()], blank, enough)
    }
}
