//! The sum of each tile's distance, along the cells, to its nearest goal cell, times the tile's cost.
//!
//! Consistent wherever a move shifts one tile by one cell, since that changes one distance by at most 1.

use super::targets::{Extent, Targets};
use crate::puzzle::{Lattice, Shape, Tile};

/// The most distances worth finding ahead; their number is the square of the board's size.
const LARGEST_TABLE: usize = 1 << 20;
/// The same where the distances to the boxes are exact too, and the table only saves a little time.
const LARGEST_OPTIONAL_TABLE: usize = 1 << 12;

pub(super) struct Manhattan {
    distances: GoalDistances,
    pub costs: Vec<usize>,
}

impl Manhattan {
    pub fn new(targets: &Targets) -> Self {
        Self { distances: GoalDistances::new(targets), costs: targets.costs.clone() }
    }

    /// The least that it costs to bring `tile` home from `cell`.
    #[inline]
    pub fn way(&self, tile: Tile, cell: usize) -> usize {
        self.distances.of(tile, cell) * self.costs[usize::from(tile)]
    }

    pub fn of(&self, tiles: &[Tile]) -> usize {
        tiles.iter().enumerate().map(|(cell, &tile)| self.way(tile, cell)).sum()
    }
}

enum GoalDistances {
    /// Each tile's row of distances, and the rows. Numbers that are not tiles share the blank's row of zeros.
    Table { rows: Vec<usize>, distances: Vec<u16> },
    /// Rows plus columns to the box around a tile's goal cells: exact on a rectangle of distinct tiles, and
    /// never too high on another square grid.
    Boxes { shape: Shape, boxes: Vec<Extent> },
}

impl GoalDistances {
    fn new(targets: &Targets) -> Self {
        let shape = &targets.shape;
        let boxes_are_exact = shape.is_rectangle() && targets.all().all(|cells| cells.len() <= 1);
        let size = targets.all().filter(|cells| !cells.is_empty()).count() * shape.cells();
        let largest = if boxes_are_exact { LARGEST_OPTIONAL_TABLE } else { LARGEST_TABLE };
        if size > largest && shape.lattice() == Lattice::Square {
            let boxes = targets.all().map(|cells| Extent::around(cells, shape)).collect();
            return Self::Boxes { shape: shape.clone(), boxes };
        }
        let mut distances = vec![0; shape.cells()];
        let add_row = |cells: &[usize]| {
            if cells.is_empty() {
                return 0;
            }
            // A tile that is cut off from its goal stays so, and any constant is consistent for it.
            let row = shape.distances_from(cells.iter().copied());
            distances.extend(row.into_iter().map(|distance| u16::try_from(distance).unwrap_or(1)));
            distances.len() - shape.cells()
        };
        Self::Table { rows: targets.all().map(add_row).collect(), distances }
    }

    #[inline]
    fn of(&self, tile: Tile, cell: usize) -> usize {
        match self {
            Self::Table { rows, distances } => distances[rows[usize::from(tile)] + cell].into(),
            Self::Boxes { shape, boxes } => {
                let (rows, columns) = boxes[usize::from(tile)].gap(shape.position(cell));
                rows + columns
            }
        }
    }
}
