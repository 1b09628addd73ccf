//! A shape is a graph of cells.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::{MAX_CELLS, PuzzleError};

/// A way to go on the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// The default move order.
    pub(crate) const ALL: [Direction; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub(crate) fn word(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    /// The way back.
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// How cells touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Lattice {
    Square,
    /// Columns count half cells, so neighbours in a row are two columns apart.
    Hexagonal,
    /// One row whose tiles may also hop.
    Hop {
        black: usize,
        white: usize,
    },
    /// A square grid for pieces of several cells. Cars move along their length only.
    Tray {
        cars: bool,
    },
}

impl Lattice {
    pub fn name(self) -> &'static str {
        match self {
            Self::Square => "square",
            Self::Hexagonal => "hex",
            Self::Hop { .. } => "hop",
            Self::Tray { .. } => "tray",
        }
    }

    /// Where a cell's neighbours may be, in the default move order.
    fn offsets(self) -> &'static [(isize, isize)] {
        match self {
            Self::Square | Self::Hop { .. } | Self::Tray { .. } => &[(-1, 0), (1, 0), (0, -1), (0, 1)],
            Self::Hexagonal => &[(-1, -1), (-1, 1), (1, -1), (1, 1), (0, -2), (0, 2)],
        }
    }
}

/// The cells of a board and which of them touch. Cells count from 0 in reading order, holes skipped.
///
/// Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape(Arc<Graph>);

#[derive(Debug, PartialEq, Eq)]
struct Graph {
    lattice: Lattice,
    rows: usize,
    columns: usize,
    spots: Vec<(usize, usize)>,
    /// The neighbours of `cell` are `neighbours[starts[cell]..starts[cell + 1]]`.
    starts: Vec<usize>,
    neighbours: Vec<usize>,
}

impl std::hash::Hash for Shape {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.0.lattice, self.0.rows, self.0.columns, self.cells()).hash(state);
    }
}

impl Shape {
    /// A grid of `rows` × `columns` with a cell wherever `is_cell(row, column)` holds, and holes elsewhere.
    pub fn grid(
        rows: usize,
        columns: usize,
        is_cell: impl Fn(usize, usize) -> bool,
    ) -> Result<Self, PuzzleError> {
        let all = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let spots = all.filter(|&(row, column)| is_cell(row, column));
        Self::on_lattice(Lattice::Square, rows, columns, spots)
    }

    /// `spots` must come in reading order.
    pub(super) fn on_lattice(
        lattice: Lattice,
        rows: usize,
        columns: usize,
        spots: impl Iterator<Item = (usize, usize)>,
    ) -> Result<Self, PuzzleError> {
        let spots: Vec<_> = spots.take(MAX_CELLS + 1).collect();
        match spots.len() {
            0 => return Err(PuzzleError::NoCells),
            1..=MAX_CELLS => {}
            _ => return Err(PuzzleError::TooManyCells),
        }
        let cell_at: HashMap<_, _, rustc_hash::FxBuildHasher> = spots.iter().copied().zip(0..).collect();
        let (mut starts, mut neighbours) = (vec![0], Vec::new());
        for &(row, column) in &spots {
            neighbours.extend(lattice.offsets().iter().filter_map(|&(down, right)| {
                cell_at.get(&(row.checked_add_signed(down)?, column.checked_add_signed(right)?)).copied()
            }));
            starts.push(neighbours.len());
        }
        Ok(Self(Arc::new(Graph { lattice, rows, columns, spots, starts, neighbours })))
    }

    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.0.spots.len()
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.0.rows
    }

    /// The number of columns. The hexagon counts half cells, so it has 9.
    pub fn columns(&self) -> usize {
        self.0.columns
    }

    /// The row and column of `cell`. Panics if the shape has no such cell.
    pub fn position(&self, cell: usize) -> (usize, usize) {
        self.0.spots[cell]
    }

    /// The cell at `row` and `column`, unless that is a hole or outside.
    pub fn cell_at(&self, row: usize, column: usize) -> Option<usize> {
        if Some(self.cells()) == self.rows().checked_mul(self.columns()) {
            return (row < self.rows() && column < self.columns()).then(|| row * self.columns() + column);
        }
        self.0.spots.binary_search(&(row, column)).ok()
    }

    /// The cells that touch `cell`: up, down, left, right. Panics if the shape has no such cell.
    pub fn neighbours(&self, cell: usize) -> &[usize] {
        &self.0.neighbours[self.0.starts[cell]..self.0.starts[cell + 1]]
    }

    pub(crate) fn lattice(&self) -> Lattice {
        self.0.lattice
    }

    /// Whether neighbouring cells with one tile are one piece.
    pub(crate) fn has_wide_pieces(&self) -> bool {
        matches!(self.0.lattice, Lattice::Tray { .. })
    }

    /// Whether this is a square grid without holes.
    pub(crate) fn is_rectangle(&self) -> bool {
        self.0.lattice == Lattice::Square && self.cells() == self.rows() * self.columns()
    }

    /// The way from one cell to another. On the hexagon both upward neighbours are `Up`, and likewise `Down`.
    pub(crate) fn heading(&self, from: usize, to: usize) -> Direction {
        match (self.position(from).0 == self.position(to).0, from < to) {
            (false, false) => Direction::Up,
            (false, true) => Direction::Down,
            (true, false) => Direction::Left,
            (true, true) => Direction::Right,
        }
    }

    /// The first neighbour of `cell` that lies towards `direction`.
    pub(crate) fn towards(&self, cell: usize, direction: Direction) -> Option<usize> {
        self.neighbours(cell).iter().copied().find(|&next| self.heading(cell, next) == direction)
    }

    /// The distance along the cells from the nearest of `sources` to each cell; `u32::MAX` where there is no way.
    pub(crate) fn distances_from(&self, sources: impl IntoIterator<Item = usize>) -> Vec<u32> {
        let mut distances = vec![u32::MAX; self.cells()];
        let mut queue: VecDeque<_> = sources.into_iter().collect();
        queue.iter().for_each(|&source| distances[source] = 0);
        while let Some(cell) = queue.pop_front() {
            for &next in self.neighbours(cell) {
                if distances[next] == u32::MAX {
                    distances[next] = distances[cell] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    /// Whether every round trip has an even length. Only the hexagonal lattice has triangles.
    pub(crate) fn is_bipartite(&self) -> bool {
        self.0.lattice != Lattice::Hexagonal
    }
}
