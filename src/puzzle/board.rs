//! Tiles laid on a shape.

use super::{BLANK, Shape, Tile};

/// A shape with a tile or a blank in every cell, and at least one blank.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) shape: Shape,
    pub(super) tiles: Box<[Tile]>,
}

impl Board {
    /// The board's shape.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The tile in each cell, in reading order.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The same shape with `tiles`, which must be these tiles in some order.
    pub(crate) fn rearranged(&self, tiles: impl Into<Box<[Tile]>>) -> Self {
        Self { shape: self.shape.clone(), tiles: tiles.into() }
    }

    pub(crate) fn count(&self, tile: Tile) -> usize {
        self.tiles.iter().filter(|&&other| other == tile).count()
    }

    /// The cell of the first blank.
    pub(crate) fn blank(&self) -> usize {
        self.tiles.iter().position(|&tile| tile == BLANK).expect("a board has a blank")
    }

    /// Whether no two cells hold the same thing: one blank, and no repeated tile.
    pub(crate) fn is_distinct(&self) -> bool {
        self.sorted_tiles().windows(2).all(|pair| pair[0] != pair[1])
    }

    pub(super) fn sorted_tiles(&self) -> Vec<Tile> {
        let mut tiles = self.tiles.to_vec();
        tiles.sort_unstable();
        tiles
    }
}
