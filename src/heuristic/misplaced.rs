//! The number of tiles that are out of place, each at its cost.
//!
//! Consistent wherever a move shifts one tile, since it then changes the count by at most 1.

use crate::puzzle::{BLACK, BLANK, Puzzle, Tile, WHITE};

/// Counts the cells that lack their tile, which is the same on a whole goal and also right on a partial one.
pub(super) struct Misplaced {
    /// Each cell's tile, and its cost; 0 where the goal has a blank or a `?`.
    wanted: Vec<(Tile, u32)>,
}

impl Misplaced {
    pub fn new(puzzle: &Puzzle) -> Self {
        let priced = |tile: Tile| (tile, if tile == BLANK { 0 } else { puzzle.tile_cost(tile) });
        Self { wanted: puzzle.wanted_tiles().into_iter().map(|tile| priced(tile.unwrap_or(BLANK))).collect() }
    }

    pub fn of(&self, tiles: &[Tile]) -> u32 {
        tiles.iter().zip(&self.wanted).map(|(&tile, &(wanted, cost))| u32::from(tile != wanted) * cost).sum()
    }
}

/// The count against the nearest of a hop row's own goals, which differ in where the empty cell is.
pub(super) fn misplaced_in_row(tiles: &[Tile]) -> usize {
    let whites = tiles.iter().filter(|&&tile| tile == WHITE).count();
    let is_wrong = |cell: usize, rank: usize| {
        usize::from(tiles[cell] != BLANK && tiles[cell] != if rank < whites { WHITE } else { BLACK })
    };
    // Left of the empty cell, a cell wants the tile of its own rank; right of it, the one before.
    let mut left = 0;
    let mut right: usize = (1..tiles.len()).map(|cell| is_wrong(cell, cell - 1)).sum();
    let mut least = usize::MAX;
    for (empty, &tile) in tiles.iter().enumerate() {
        if empty > 0 {
            left += is_wrong(empty - 1, empty - 1);
            right -= is_wrong(empty, empty - 1);
        }
        least = least.min(left + usize::from(tile != BLANK) + right);
    }
    least
}
