//! A height for each cell that keeps a drifting blank out of the corners.
//!
//! The tiles near a corner mostly want to leave it, so the blank gains by running there, and has to pay it all back
//! to get out. A search with a short horizon never pays. The relief is the part of the gains that depends only on
//! where the blank ends up, which is the solution of a Poisson equation; charging for it leaves the true gains.

use super::grid::Grid;

pub(super) struct Relief {
    /// Kept from one levelling to the next, since the board changes slowly.
    exact: Vec<f32>,
    pub heights: Vec<i32>,
}

impl Relief {
    pub fn new(grid: &Grid) -> Self {
        Self { exact: vec![0.0; grid.goals.len()], heights: Vec::new() }
    }

    /// `cost(from, to)` is what the blank pays for that move.
    pub fn level(&mut self, grid: &Grid, cost: impl Fn(usize, usize) -> i32) {
        let slope = |from, to| (cost(from, to) - cost(to, from)) as f32 / 2.0;
        let (exact, cells) = (&mut self.exact, grid.goals.len());
        // Relaxation fixes local errors quickly but wide ones slowly, so whole rows and columns go first.
        for (lines, next_line, length, next_cell) in
            [(grid.rows, grid.columns, grid.columns, 1), (grid.columns, 1, grid.rows, grid.columns)]
        {
            for line in 1..lines {
                let line = (0..length).map(|place| line * next_line + place * next_cell);
                let error =
                    |cell: usize| exact[cell] - exact[cell - next_line] + slope(cell - next_line, cell);
                let error = line.clone().map(error).sum::<f32>() / length as f32;
                line.for_each(|cell| exact[cell] -= error);
            }
        }
        let mean_around = |cell, value: &dyn Fn(usize) -> f32| {
            let (sum, count) =
                grid.neighbours(cell).fold((0.0, 0.0), |(sum, count), next| (sum + value(next), count + 1.0));
            sum / count
        };
        let sources: Vec<_> = (0..cells).map(|cell| mean_around(cell, &|next| slope(cell, next))).collect();
        for cell in (0..4).flat_map(|_| 0..cells) {
            exact[cell] += 1.7 * (mean_around(cell, &|next| exact[next]) + sources[cell] - exact[cell]);
        }
        // Blurred, because the finest detail is out of date after a few moves.
        self.heights = (0..cells).map(|cell| mean_around(cell, &|next| exact[next]) as i32).collect();
    }
}
