//! The number of tiles that are out of place.
//!
//! Consistent wherever a move shifts one tile, since it then changes the count by at most 1.

use crate::puzzle::{BLACK, BLANK, Tile, WHITE};

pub(super) fn misplaced(tiles: &[Tile], goal: &[Tile]) -> usize {
    tiles.iter().zip(goal).filter(|&(&tile, &wanted)| tile != BLANK && tile != wanted).count()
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
