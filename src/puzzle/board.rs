//! Tiles laid on a shape.

use super::{Lattice, PuzzleError, Shape};

/// A tile's number; 0 is the blank. On a hop row 1 is white and 2 is black.
pub type Tile = u16;

pub(crate) const BLANK: Tile = 0;
pub(crate) const WHITE: Tile = 1;
pub(crate) const BLACK: Tile = 2;

/// A shape with a tile or a blank in every cell, and at least one blank.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
    tiles: Box<[Tile]>,
}

impl Board {
    /// Lays `tiles` on `shape` in reading order.
    pub fn new(shape: Shape, tiles: impl Into<Vec<Tile>>) -> Result<Self, PuzzleError> {
        let board = Self { shape, tiles: tiles.into().into() };
        if board.tiles.len() != board.shape.cells() {
            return Err(PuzzleError::WrongCount { cells: board.shape.cells(), tiles: board.tiles.len() });
        }
        if board.count(BLANK) == 0 {
            return Err(PuzzleError::NoBlank);
        }
        if let Lattice::Hop { black, white } = board.shape.lattice()
            && (board.count(BLACK), board.count(WHITE)) != (black, white)
        {
            return Err(PuzzleError::Unfit(format!("this hop row takes {black} B, {white} W and one E")));
        }
        Ok(board)
    }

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
