//! The rule options that courses and puzzlers vary.

use crate::search::Cost;

/// What counts as one move on a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Each tile moved, or on a tray each cell that a piece goes.
    #[default]
    Tile,
    /// Each push of a run of tiles along a row or column, or on a tray of one piece.
    Slide,
    /// On a tray, each time that a piece is moved, however far and round whatever corners.
    Piece,
}

impl Metric {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Tile => "tile",
            Self::Slide => "slide",
            Self::Piece => "piece",
        }
    }
}

/// What a move costs on a hop row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HopCost {
    /// The number of tiles hopped, and 1 for a slide.
    #[default]
    Hopped,
    /// The number of cells travelled.
    Distance,
    /// Always 1.
    Unit,
}

impl HopCost {
    /// The cost of a tile travelling `distance` cells.
    pub(crate) fn of(self, distance: usize) -> Cost {
        match self {
            Self::Hopped => (distance as Cost - 1).max(1),
            Self::Distance => distance as Cost,
            Self::Unit => 1,
        }
    }
}

/// Which moves are legal and what they cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// What counts as one move on a grid.
    pub metric: Metric,
    /// The most tiles that one hop may pass.
    pub max_hop: usize,
    /// What a move costs on a hop row.
    pub hop_cost: HopCost,
}

impl Default for Rules {
    fn default() -> Self {
        Self { metric: Metric::Tile, max_hop: 2, hop_cost: HopCost::Hopped }
    }
}
