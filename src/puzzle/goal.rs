//! What to reach: a named arrangement, a board, or a board with cells left open.

use std::collections::BTreeMap;

use super::{Board, PuzzleError, Shape, Tile};

/// The arrangement to reach.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// 1, 2, 3 … in reading order, then the blank.
    BlankLast,
    /// The blank, then 1, 2, 3 … in reading order.
    BlankFirst,
    /// 1, 2, 3 … clockwise from the top left, then the blank. Rectangles only.
    Snail,
    /// Exactly this board.
    Board(Board),
    /// Any board that has these tiles in these cells.
    Partial(PartialGoal),
}

impl Goal {
    pub(crate) const NAMED: [Goal; 3] = [Goal::BlankLast, Goal::BlankFirst, Goal::Snail];

    /// The goal's name on the command line, unless it is a board.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Goal::BlankLast => Some("blank-last"),
            Goal::BlankFirst => Some("blank-first"),
            Goal::Snail => Some("snail"),
            Goal::Board(_) | Goal::Partial(_) => None,
        }
    }
}

/// A goal with `?` in the cells that do not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartialGoal {
    pub(super) shape: Shape,
    pub(super) cells: Box<[Option<Tile>]>,
    /// On a tray: any piece of the right shape may fill a place, whatever its name.
    pub(crate) by_shape: bool,
}

impl PartialGoal {
    /// Lays `cells` on `shape` in reading order. `None` is `?`, and `Some(0)` asks for a blank.
    pub fn new(shape: Shape, cells: impl Into<Vec<Option<Tile>>>) -> Result<Self, PuzzleError> {
        let cells: Box<[_]> = cells.into().into();
        match cells.len() == shape.cells() {
            true => Ok(Self { shape, cells, by_shape: false }),
            false => Err(PuzzleError::WrongCount { cells: shape.cells(), tiles: cells.len() }),
        }
    }

    /// The goal's shape.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// What each cell must hold, in reading order.
    pub fn cells(&self) -> &[Option<Tile>] {
        &self.cells
    }

    pub(crate) fn is_met_by(&self, tiles: &[Tile]) -> bool {
        self.cells.iter().zip(tiles).all(|(wanted, &tile)| wanted.is_none_or(|wanted| wanted == tile))
    }
}

pub(super) fn check_same_tiles(board: &Board, goal: &Board) -> Result<(), PuzzleError> {
    if board.sorted_tiles() == goal.sorted_tiles() {
        return Ok(());
    }
    let mut counts = BTreeMap::<Tile, (usize, usize)>::new();
    board.tiles().iter().for_each(|&tile| counts.entry(tile).or_default().0 += 1);
    goal.tiles().iter().for_each(|&tile| counts.entry(tile).or_default().1 += 1);
    let surplus = counts.iter().filter(|(_, (has, wants))| has > wants);
    let missing = counts.iter().filter(|(_, (has, wants))| has < wants);
    Err(PuzzleError::WrongTiles {
        surplus: surplus.map(|(&tile, &(_, wants))| (tile, wants > 0)).collect(),
        missing: missing.map(|(&tile, _)| tile).collect(),
    })
}
