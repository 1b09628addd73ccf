//! The sum of each tile's straight-line distance to its nearest goal cell, times the tile's cost.
//!
//! Consistent wherever a move shifts one tile by one cell, by the triangle inequality.

use super::targets::{Extent, Targets};
use crate::puzzle::{Lattice, Shape, Tile};

/// A tile with more goal cells than this is measured to the box around them, to keep the sum quick.
const MOST_CELLS_COMPARED: usize = 64;

pub(super) struct Euclidean {
    shape: Shape,
    /// For each tile, the places of which it must reach one.
    places: Vec<Vec<Extent>>,
    /// The squares of a row's height and of a column's width.
    scale: (f64, f64),
    costs: Vec<usize>,
}

impl Euclidean {
    pub fn new(targets: &Targets) -> Self {
        let shape = targets.shape.clone();
        let places = targets.all().map(|cells| {
            let together = if cells.len() > MOST_CELLS_COMPARED { cells.len() } else { 1 };
            cells.chunks(together).map(|cells| Extent::around(cells, &shape)).collect()
        });
        // On the hexagon, this puts all six neighbours at distance 1.
        let scale = if shape.lattice() == Lattice::Hexagonal { (0.75, 0.25) } else { (1.0, 1.0) };
        Self { places: places.collect(), shape, scale, costs: targets.costs.clone() }
    }

    pub fn of(&self, tiles: &[Tile]) -> f64 {
        let distance = |(cell, &tile): (usize, &Tile)| {
            let squares = self.places[usize::from(tile)].iter().map(|place| {
                let (rows, columns) = place.gap(self.shape.position(cell));
                self.scale.0 * (rows as f64).powi(2) + self.scale.1 * (columns as f64).powi(2)
            });
            squares.reduce(f64::min).map_or(0.0, f64::sqrt) * self.costs[usize::from(tile)] as f64
        };
        tiles.iter().enumerate().map(distance).sum()
    }
}
