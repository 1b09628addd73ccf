//! The estimate that reads byte tables afresh for each board, for the puzzles that the batched search cannot take.

use std::sync::Arc;

use super::walk::Estimator;
use crate::pdb::{Class, Layout, MOST_CELLS, TableSet};
use crate::puzzle::{BLANK, Step, Tile};
use crate::search::Cost;

#[derive(Clone)]
pub(crate) struct Whole {
    pub tables: Arc<TableSet>,
    classes: Classes,
}

/// The class of each tile number.
#[derive(Clone)]
pub(crate) struct Classes(Arc<[Class]>);

impl Classes {
    pub fn new(goal: &[Tile]) -> Self {
        let mut classes = vec![Class::MAX; goal.iter().max().map_or(0, |&tile| usize::from(tile) + 1)];
        for &tile in goal {
            classes[usize::from(tile)] = Layout::class_of(goal, tile).unwrap_or(Class::MAX);
        }
        Self(classes.into())
    }

    pub fn on(&self, tiles: &[Tile]) -> [Class; MOST_CELLS] {
        let mut board = [Class::MAX; MOST_CELLS];
        board.iter_mut().zip(tiles).for_each(|(class, &tile)| *class = self.0[usize::from(tile)]);
        board
    }
}

impl Whole {
    pub fn new(tables: Arc<TableSet>, goal: &[Tile]) -> Self {
        Self { tables, classes: Classes::new(goal) }
    }
}

impl Estimator for Whole {
    fn follow(&mut self, _: &[Tile], _: Step) {}

    fn estimate(&self, tiles: &[Tile], enough: Cost) -> Cost {
        let blank = tiles.iter().position(|&tile| tile == BLANK).unwrap_or(0);
        self.tables.estimate(&self.classes.on(tiles)[..tiles.len()], blank, enough)
    }
}
