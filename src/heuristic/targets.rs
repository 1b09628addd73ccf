//! Where each tile belongs, and what it costs to move.

use crate::puzzle::{BLANK, Puzzle, Shape, Tile};

/// The goal cells of each tile; a repeated tile has several.
///
/// A tile that a partial goal leaves free has none. Nor has a repeated tile of which it leaves some copies free,
/// since any one of them may be staying where it is.
pub(super) struct Targets {
    pub shape: Shape,
    /// The cells of `tile` are `cells[starts[tile]..starts[tile + 1]]`.
    starts: Vec<usize>,
    cells: Vec<usize>,
    /// By tile number.
    pub costs: Vec<usize>,
}

impl Targets {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (tiles, wanted) = (puzzle.start().tiles(), puzzle.wanted_tiles());
        let highest = tiles.iter().copied().max().unwrap_or(BLANK);
        let mut free_copies = vec![0; usize::from(highest) + 1];
        tiles.iter().for_each(|&tile| free_copies[usize::from(tile)] += 1);
        wanted.iter().flatten().for_each(|&tile| free_copies[usize::from(tile)] -= 1);
        let is_bound = |tile: Tile| tile != BLANK && free_copies[usize::from(tile)] == 0;

        let mut cells: Vec<usize> =
            (0..tiles.len()).filter(|&cell| wanted[cell].is_some_and(is_bound)).collect();
        cells.sort_by_key(|&cell| wanted[cell]);
        let past = |tile| cells.partition_point(|&cell| wanted[cell] <= Some(tile));
        let starts = [0].into_iter().chain((BLANK..=highest).map(past)).collect();
        let costs = (BLANK..=highest).map(|tile| puzzle.tile_cost(tile) as usize).collect();
        Self { shape: puzzle.shape().clone(), starts, cells, costs }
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
