//! Why a shape, board or puzzle cannot exist.

use super::Tile;

pub(crate) const MAX_CELLS: usize = 40_000;

/// Why a shape, board or puzzle cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// A shape needs at least one cell.
    #[error("the board has no cells")]
    NoCells,
    /// The shape is past the size limit.
    #[error("the board has more than {MAX_CELLS} cells, which is the limit")]
    TooManyCells,
    /// The tiles do not fill the shape.
    #[error("the shape has {cells} cells, but there are {tiles} numbers")]
    #[non_exhaustive]
    WrongCount {
        /// Cells in the shape.
        cells: usize,
        /// Numbers given.
        tiles: usize,
    },
    /// Nothing can move.
    #[error("the board has no blank")]
    NoBlank,
    /// The board's tiles are not the goal's.
    #[error("{}", describe_mismatch(surplus, missing))]
    #[non_exhaustive]
    WrongTiles {
        /// Tiles that the board has more often than the goal, with whether the goal has them at all.
        surplus: Vec<(Tile, bool)>,
        /// Tiles that the goal has more often than the board.
        missing: Vec<Tile>,
    },
    /// The goal or a rule does not apply to this shape.
    #[error("{0}")]
    Unfit(String),
}

/// The refusal of a goal or rule that does not apply.
pub(super) fn unfit<T>(message: impl Into<String>) -> Result<T, PuzzleError> {
    Err(PuzzleError::Unfit(message.into()))
}

fn describe_mismatch(surplus: &[(Tile, bool)], missing: &[Tile]) -> String {
    const SHOWN: usize = 5;
    let name = |tile: Tile| if tile == 0 { "the blank (0)".to_string() } else { format!("tile {tile}") };
    let extra = surplus.iter().take(SHOWN).map(|&(tile, in_goal)| {
        format!("{} {}", name(tile), if in_goal { "is repeated" } else { "is not in the goal" })
    });
    let absent = missing.iter().take(SHOWN).map(|&tile| format!("{} is missing", name(tile)));
    let more = if surplus.len().max(missing.len()) > SHOWN { ", and more" } else { "" };
    extra.chain(absent).collect::<Vec<_>>().join(", ") + more
}
