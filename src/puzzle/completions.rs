//! The boards that meet a goal with `?`: its completions.

use super::error::unfit;
use super::permutation::next_order;
use super::{BLANK, Board, PartialGoal, PuzzleError, Tile};

/// `tiles` without one copy of each of `taken`, sorted; or a tile that is taken more often than it is there.
pub(super) fn remaining(tiles: &[Tile], taken: impl Iterator<Item = Tile>) -> Result<Vec<Tile>, Tile> {
    let (mut left, mut taken) = (tiles.to_vec(), taken.collect::<Vec<_>>());
    left.sort_unstable();
    taken.sort_unstable();
    let mut taken = taken.into_iter().peekable();
    left.retain(|tile| taken.next_if_eq(tile).is_none());
    taken.next().map_or(Ok(left), Err)
}

/// `cells` with the tiles of `free`, in their order, in place of each `?`.
pub(super) fn filled(cells: &[Option<Tile>], free: &[Tile]) -> Vec<Tile> {
    let mut free = free.iter().copied();
    cells.iter().filter_map(|cell| cell.or_else(|| free.next())).collect()
}

impl PartialGoal {
    fn shown(&self) -> impl Iterator<Item = Tile> {
        self.cells().iter().flatten().copied()
    }

    /// Refuses a board that has another shape, or lacks a tile that the goal shows.
    pub(super) fn check(&self, board: &Board) -> Result<(), PuzzleError> {
        if self.shape() != board.shape() {
            return unfit(format!("the board is {}, but the goal is {}", board.shape(), self.shape()));
        }
        let Err(tile) = remaining(board.tiles(), self.shown()) else { return Ok(()) };
        let letter = board.shape().kind().letter(tile).map(String::from);
        let name =
            letter.unwrap_or_else(|| if tile == BLANK { "the blank".into() } else { format!("tile {tile}") });
        unfit(match board.count(tile) {
            0 => format!("the goal shows {name}, which is not on the board"),
            _ => format!("the goal shows {name} more often than the board has it"),
        })
    }

    /// The tiles and blanks of `board` that are left for the `?` cells, sorted.
    pub(super) fn free_tiles(&self, board: &Board) -> Vec<Tile> {
        remaining(board.tiles(), self.shown()).unwrap_or_default()
    }

    /// Every way to meet the goal with the tiles of `board`. The first has the free tiles in ascending order.
    pub(super) fn completions<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = Board> + 'a {
        let next = |free: &Vec<Tile>| {
            let mut free = free.clone();
            next_order(&mut free).then_some(free)
        };
        let orders = std::iter::successors(Some(self.free_tiles(board)), next);
        orders.map(|free| board.rearranged(filled(self.cells(), &free)))
    }

    /// A board that meets the goal, for when no start says which tiles there are. A numbered board gets the lowest
    /// numbers that the goal does not show, and a blank if it shows none.
    pub(crate) fn example(&self) -> Result<Board, PuzzleError> {
        let usual = self.shape().kind().solved_board(self.shape())?;
        let free = remaining(usual.tiles(), self.shown()).unwrap_or_else(|_| {
            let shown: rustc_hash::FxHashSet<Tile> = self.shown().collect();
            (BLANK..=Tile::MAX).filter(|tile| !shown.contains(tile)).collect()
        });
        Board::new(self.shape().clone(), filled(self.cells(), &free))
    }
}
