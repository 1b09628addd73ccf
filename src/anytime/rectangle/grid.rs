//! A rectangle of distinct tiles being solved, and the moves made on it so far.

use super::area::Area;
use crate::anytime::assignment::{BlankPath, GoalAssignment, extend_route};
use crate::anytime::beam::GridShape;
use crate::puzzle::{Metric, Puzzle};

/// A tile is named by the cell in which it belongs.
#[derive(Clone)]
pub(super) struct Grid {
    pub rows: usize,
    pub columns: usize,
    /// The tile in each cell.
    pub goals: Vec<u16>,
    /// The cell of each tile.
    cells: Vec<u16>,
    /// The row and column of each cell, which saves dividing.
    positions: Vec<(u16, u16)>,
    pub home: usize,
    /// Whether a slide of several tiles is one move.
    pub slides: bool,
    start: usize,
    pub route: BlankPath,
}

impl Grid {
    pub fn new(puzzle: &Puzzle, assignment: &GoalAssignment) -> Self {
        let shape = puzzle.shape();
        let (goals, mut cells) = (assignment.goals.clone(), vec![0; shape.cells()]);
        goals.iter().zip(0..).for_each(|(&goal, cell)| cells[usize::from(goal)] = cell);
        let positions =
            (0..shape.cells()).map(|cell| shape.position(cell)).map(|(r, c)| (r as u16, c as u16)).collect();
        let (home, start) = (assignment.home(), assignment.blank);
        Self {
            rows: shape.rows(),
            columns: shape.columns(),
            goals,
            cells,
            positions,
            home,
            slides: puzzle.rules().metric == Metric::Slide,
            start,
            route: Vec::new(),
        }
    }

    pub fn whole(&self) -> Area {
        Area { top: 0, left: 0, rows: self.rows, columns: self.columns }
    }

    pub fn cell_of(&self, tile: usize) -> usize {
        self.cells[tile].into()
    }

    pub fn blank(&self) -> usize {
        self.cell_of(self.home)
    }

    pub fn position(&self, cell: usize) -> (usize, usize) {
        (self.positions[cell].0.into(), self.positions[cell].1.into())
    }

    pub fn distance(&self, from: usize, to: usize) -> usize {
        let (from, to) = (self.position(from), self.position(to));
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }

    pub fn manhattan(&self) -> usize {
        (0..self.goals.len())
            .filter(|&tile| tile != self.home)
            .map(|tile| self.distance(self.cell_of(tile), tile))
            .sum()
    }

    /// Whether the tiles that are not at home are on average within `cells` of it.
    pub fn is_within(&self, cells: usize) -> bool {
        self.manhattan() <= cells * (0..self.goals.len()).filter(|&tile| self.cell_of(tile) != tile).count()
    }

    /// The cells above, below, left and right of `cell`.
    #[inline(always)]
    pub fn exits(&self, cell: usize) -> [Option<usize>; 4] {
        let (row, column) = self.position(cell);
        let up = (row > 0).then(|| cell - self.columns);
        let down = (row + 1 < self.rows).then(|| cell + self.columns);
        [up, down, (column > 0).then(|| cell - 1), (column + 1 < self.columns).then(|| cell + 1)]
    }

    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        self.exits(cell).into_iter().flatten()
    }

    /// Moves the blank into the neighbouring `cell`.
    pub fn slide(&mut self, cell: usize) {
        let blank = self.blank();
        self.cells.swap(self.home, self.goals[cell].into());
        self.goals.swap(blank, cell);
        extend_route(&mut self.route, self.start, cell);
    }

    /// The cell that the blank has just left.
    pub fn came_from(&self) -> Option<usize> {
        let last = self.route.len().checked_sub(1)?;
        Some(last.checked_sub(1).map_or(self.start, |index| self.route[index].into()))
    }

    /// Takes moves back until only `moves` are left.
    pub fn undo_to(&mut self, moves: usize) {
        while let Some(cell) = self.came_from().filter(|_| self.route.len() > moves) {
            self.slide(cell);
        }
    }

    /// The area around the blank and the tiles that are not at home, with a cell to spare on each side.
    pub fn disturbed(&self) -> Area {
        let cells = (0..self.goals.len()).filter(|&cell| cell == self.home || self.cell_of(cell) != cell);
        let span = |lines: &mut dyn Iterator<Item = usize>, whole: usize| {
            let (low, high) = lines.fold((whole, 0), |(low, high), line| (line.min(low), line.max(high)));
            (low.saturating_sub(1), (high + 2).min(whole) - low.saturating_sub(1))
        };
        let (top, rows) = span(&mut cells.clone().map(|cell| self.position(cell).0), self.rows);
        let (left, columns) = span(&mut cells.map(|cell| self.position(cell).1), self.columns);
        Area { top, left, rows, columns }
    }

    /// A smaller rectangle under the same metric.
    pub fn shape_of(&self, rows: usize, columns: usize) -> GridShape {
        GridShape { rows, columns, home: 0, slides: self.slides }
    }

    /// The moves that `route` takes from the start.
    pub fn cost(&self, route: &[u16]) -> usize {
        let turns = || {
            route
                .windows(3)
                .filter(|cells| u32::from(cells[0]) + u32::from(cells[2]) != 2 * u32::from(cells[1]))
                .count()
        };
        match *route {
            [first, second, ..] if self.slides => {
                1 + usize::from(self.start + usize::from(second) != 2 * usize::from(first)) + turns()
            }
            _ => route.len(),
        }
    }

    /// An area that holds the blank and only its own tiles, as a puzzle for the beam.
    pub fn part(&self, area: Area) -> (GridShape, Vec<u8>) {
        let goal = |cell| area.local(self.goals[area.global(cell, self.columns)].into(), self.columns) as u8;
        let shape =
            GridShape { home: area.local(self.home, self.columns), ..self.shape_of(area.rows, area.columns) };
        (shape, (0..area.cells()).map(goal).collect())
    }

    pub fn follow(&mut self, area: Area, route: &[u16]) {
        route.iter().for_each(|&cell| self.slide(area.global(cell.into(), self.columns)));
    }
}
