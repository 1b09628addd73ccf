//! What a cell holds.

/// A tile's number; 0 is the blank. On a hop row 1 is white and 2 is black. On a tray each cell of a piece
/// holds the character code of its name.
pub type Tile = u16;

pub(crate) const BLANK: Tile = 0;
