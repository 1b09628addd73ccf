//! What a cell holds.

/// A tile's number; 0 is the blank. On a hop row 1 is white and 2 is black.
pub type Tile = u16;

pub(crate) const BLANK: Tile = 0;
