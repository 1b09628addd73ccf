//! The estimate that reads byte tables afresh for each board. It is admissible on the puzzle that they were built for.

use std::fmt;
use std::sync::Arc;

use super::incremental::IncrementalEstimate;
use crate::pdb::{Classes, TableSet};
use crate::puzzle::{BLANK, Board, Step, Tile};
use crate::search::Cost;

#[derive(Clone)]
pub(crate) struct PdbEstimate {
    tables: Arc<TableSet>,
    classes: Classes,
    goal: Board,
}

impl PdbEstimate {
    pub fn new(tables: Arc<TableSet>, goal: &Board) -> Self {
        Self { tables, classes: Classes::new(goal.tiles()), goal: goal.clone() }
    }
}

impl fmt::Display for PdbEstimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.tables.describe(&self.tables.covers, self.goal.tiles()))
    }
}

impl IncrementalEstimate for PdbEstimate {
    fn follow(&mut self, _: &[Tile], _: Step) {}

    fn estimate(&self, tiles: &[Tile], enough: Cost) -> Cost {
        let blank = tiles.iter().position(|&tile| tile == BLANK).unwrap_or(0);
        self.tables.estimate(&self.classes.on(tiles)[..tiles.len()], blank, enough)
    }
}
