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

    /// `weights` says what a tile weighs by its distance from its goal along one axis.
    pub fn update(&mut self, grid: &Grid, weights: &[i32]) {
        let (rows, columns) = (grid.rows, grid.columns);
        let (goal_rows, goal_columns): (Vec<_>, Vec<_>) = grid
            .goals
            .iter()
            .map(|&tile| grid.position(tile.into()))
            .map(|(r, c)| (r as u16, c as u16))
            .unzip();
        let mut sources = vec![0.0; rows * columns];
        self.level_lines((rows, columns), (columns, 1), weights, &goal_rows, &mut sources);
        self.level_lines((columns, 1), (rows, columns), weights, &goal_columns, &mut sources);

        // Red-black order, in which no cell waits for the one before it.
        let factors: Vec<f32> = (0..=columns).map(|column| OVER_RELAXATION * (column % 2) as f32).collect();
        let mut sums = vec![0.0; columns];
        for colour in 0..2 * SWEEPS {
            for row in 0..rows {
                self.sum_around(row, &mut sums);
                let cells = self.exact[row * columns..].iter_mut().zip(&sources[row * columns..]);
                for ((exact, source), (sum, factor)) in
                    cells.zip(sums.iter().zip(&factors[(row + colour) % 2..]))
                {
                    *exact += factor * ((sum + source) / 4.0 - *exact);
                }
            }
        }
        // Blurred, because the finest detail is out of date after a few moves.
        for row in 0..rows {
            self.sum_around(row, &mut sums);
            self.heights[row * columns..]
                .iter_mut()
                .zip(&sums)
                .for_each(|(height, sum)| *height = (sum / 4.0) as i32);
        }
    }

    /// Adds the slopes between each row and the next, or each column and the next, to `sources`. Relaxation mends
    /// local errors quickly but wide ones slowly, so each line is also raised to fit the one before.
    #[inline(always)]
    fn level_lines(
        &mut self,
        (lines, next_line): (usize, usize),
        (length, next_cell): (usize, usize),
        weights: &[i32],
        goal_lines: &[u16],
        sources: &mut [f32],
    ) {
        let exact = &mut self.exact[..];
        // Half of what a tile gains in going back a line, by how far ahead its goal is, plus `lines`.
        let weight = |index: usize| weights.get(index.abs_diff(lines)).map_or(0.0, |&weight| weight as f32);
        let gains: Vec<_> = (0..2 * lines).map(|index| (weight(index + 1) - weight(index)) / 2.0).collect();
        for line in 1..lines {
            let (cells, mut error) = ((0..length).map(|place| line * next_line + place * next_cell), 0.0);
            let gains = &gains[lines - line..][..lines];
            let gain = |cell: usize| gains[usize::from(goal_lines[cell])];
            for cell in cells.clone() {
                let before = cell - next_line;
                let slope = gain(cell) + gain(before);
                (sources[before], sources[cell]) = (sources[before] + slope, sources[cell] - slope);
                error += exact[cell] - exact[before] + slope;
            }
            error /= length as f32;
            cells.for_each(|cell| exact[cell] -= error);
        }
    }

    /// The sum of the four neighbours of each cell of a row. At the rim a cell stands in for the missing one.
    fn sum_around(&self, row: usize, sums: &mut [f32]) {
        let (columns, last_row) = (sums.len(), self.exact.len() / sums.len() - 1);
        let [above, here, below] = [row.saturating_sub(1), row, last_row.min(row + 1)]
            .map(|row| &self.exact[row * columns..][..columns]);
        sums.iter_mut().zip(above.iter().zip(below)).for_each(|(sum, (above, below))| *sum = above + below);
        sums[1..columns - 1]
            .iter_mut()
            .zip(here.iter().zip(&here[2..]))
            .for_each(|(sum, (left, right))| *sum += left + right);
        sums[0] += here[0] + here[1];
        sums[columns - 1] += here[columns - 2] + here[columns - 1];
    }
}
