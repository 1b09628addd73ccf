//! Where each tile belongs.

use crate::puzzle::{BLANK, Board, Shape};

/// The goal cells of each tile; a repeated tile has several.
pub(super) struct Targets {
    /// The cells of `tile` are `cells[starts[tile]..starts[tile + 1]]`.
    starts: Vec<usize>,
    cells: Vec<usize>,
}

impl Targets {
    pub fn new(goal: &Board) -> Self {
        let tiles = goal.tiles();
        let mut cells: Vec<usize> = (0..tiles.len()).filter(|&cell| tiles[cell] != BLANK).collect();
        cells.sort_by_key(|&cell| tiles[cell]);
        let highest = cells.last().map_or(0, |&cell| usize::from(tiles[cell]));
        let first_of = |tile| cells.partition_point(|&cell| usize::from(tiles[cell]) < tile);
        Self { starts: (0..=highest + 1).map(first_of).collect(), cells }
    }

    /// The goal cells of each number from 0 to the highest tile. The blank has none, so it never counts.
    pub fn all(&self) -> impl ExactSizeIterator<Item = &[usize]> {
        self.starts.windows(2).map(|ends| &self.cells[ends[0]..ends[1]])
    }
}

/// The smallest box of rows and columns that holds some cells.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    rows: (usize, usize),
    columns: (usize, usize),
}

impl Extent {
    /// The box around no cells is the whole page, so that nothing is any distance from it.
    pub fn around(cells: &[usize], shape: &Shape) -> Self {
        let span = |axis: fn((usize, usize)) -> usize| {
            let lines = cells.iter().map(|&cell| axis(shape.position(cell)));
            (lines.clone().min().unwrap_or(0), lines.max().unwrap_or(usize::MAX))
        };
        Self { rows: span(|spot| spot.0), columns: span(|spot| spot.1) }
    }

    /// The rows and the columns between a position and the box.
    pub fn gap(&self, (row, column): (usize, usize)) -> (usize, usize) {
        let outside =
            |at: usize, (low, high): (usize, usize)| low.saturating_sub(at) + at.saturating_sub(high);
        (outside(row, self.rows), outside(column, self.columns))
    }
}
