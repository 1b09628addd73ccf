//! Steps, and the moves that are made of them.

use super::{BLANK, Tile};
use crate::search::Cost;

/// One tile going from one cell into a blank cell. On a tray, a piece going one cell: the cells are those of its first
/// cell in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    from: u16,
    to: u16,
}

impl Step {
    /// A cell past any board's size is kept as one that no board has, so the step is simply illegal.
    pub fn new(from: usize, to: usize) -> Self {
        let narrow = |cell| u16::try_from(cell).unwrap_or(u16::MAX);
        Self { from: narrow(from), to: narrow(to) }
    }

    /// The cell that the tile leaves.
    pub fn from(self) -> usize {
        self.from.into()
    }

    /// The cell that the tile enters.
    pub fn to(self) -> usize {
        self.to.into()
    }

    /// The step that undoes this one.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }

    /// The tile that the step would take into a blank, if it goes from a tile to a blank.
    pub(super) fn tile_on(self, tiles: &[Tile]) -> Option<Tile> {
        tiles.get(self.from()).copied().filter(|&tile| tile != BLANK && tiles.get(self.to()) == Some(&BLANK))
    }
}

/// One move under the rules: the blank goes from `blank` to `lands`. A slide is one move of several steps.
/// On a tray, a piece's first cell goes from `lands` to `blank`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub blank: usize,
    pub lands: usize,
    pub cost: Cost,
}
