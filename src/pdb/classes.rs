//! Tile numbers as the classes that tables know them by.

use std::sync::Arc;

use super::layout::{Class, Layout, MOST_CELLS};
use crate::puzzle::Tile;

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
        board
            .iter_mut()
            .zip(tiles)
            .for_each(|(class, &tile)| *class = *self.0.get(usize::from(tile)).unwrap_or(&Class::MAX));
        board
    }
}
