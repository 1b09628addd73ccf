//! A height for each cell that keeps the lookahead's blank out of the corners.
//!
//! The tiles near a corner mostly want to leave it, so the blank gains by running there, and has to pay it all back
//! to get out. A search with a short horizon never pays. The potential is the part of the gains that depends only on
//! where the blank ends up, which is the solution of a Poisson equation; charging for it leaves the true gains.

use super::grid::Grid;

const SWEEPS: usize = 4;
const OVER_RELAXATION: f32 = 1.7;

pub(super) struct Potential {
    /// Kept from one update to the next, since the board changes slowly.
    exact: Vec<f32>,
    pub heights: Vec<i32>,
}

impl Potential {
    pub fn new(grid: &Grid) -> Self {
        Self { exact: vec![0.0; grid.goals.len()], heights: vec![0; grid.goals.len()] }
    }

    /// `cost(from, to)` is what the blank pays for that move.
    pub fn update(&mut self, grid: &Grid, cost: impl Fn(usize, usize) -> i32) {
        let (rows, columns, exact) = (grid.rows, grid.columns, &mut self.exact[..]);
        let mut sources = vec![0.0; exact.len()];
        // Relaxation mends local errors quickly but wide ones slowly, so whole rows and columns go first.
        for (lines, next_line, length, next_cell) in
            [(rows, columns, columns, 1), (columns, 1, rows, columns)]
        {
            for line in 1..lines {
                let (cells, mut error) = ((0..length).map(|place| line * next_line + place * next_cell), 0.0);
                for cell in cells.clone() {
                    let before = cell - next_line;
                    let slope = (cost(before, cell) - cost(cell, before)) as f32 / 2.0;
                    (sources[before], sources[cell]) = (sources[before] + slope, sources[cell] - slope);
                    error += exact[cell] - exact[before] + slope;
                }
                cells.for_each(|cell| exact[cell] -= error / length as f32);
            }
        }
        // At the rim a cell stands in for its missing neighbour.
        let around = |exact: &[f32], row: usize, column: usize| {
            let (here, up, down) =
                (row * columns, row.saturating_sub(1) * columns, (row + 1).min(rows - 1) * columns);
            let (left, right) = (column.saturating_sub(1), (column + 1).min(columns - 1));
            (exact[up + column] + exact[down + column]) + (exact[here + left] + exact[here + right])
        };
        // Red-black order, in which no cell waits for the one before it.
        for colour in 0..2 * SWEEPS {
            for row in 0..rows {
                for column in ((row + colour) % 2..columns).step_by(2) {
                    let cell = row * columns + column;
                    exact[cell] +=
                        OVER_RELAXATION * ((around(exact, row, column) + sources[cell]) / 4.0 - exact[cell]);
                }
            }
        }
        // Blurred, because the finest detail is out of date after a few moves.
        for (row, heights) in self.heights.chunks_mut(columns).enumerate() {
            for (column, height) in heights.iter_mut().enumerate() {
                *height = (around(exact, row, column) / 4.0) as i32;
            }
        }
    }
}
