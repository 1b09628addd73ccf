//! Admissible estimates that are kept up step by step, for a search that makes and undoes moves on one board.

use std::fmt;
use std::sync::Arc;

use super::linear_conflict::LinearConflict;
use super::targets::{Extent, Targets};
use crate::puzzle::{Puzzle, Shape, Step, Tile};
use crate::search::Cost;

/// It displays as its name.
pub(crate) trait IncrementalEstimate: Clone + Sync + fmt::Display {
    /// About how many nanoseconds an expansion takes with it.
    fn expansion_cost(&self) -> u64 {
        150
    }

    /// Hears of a step once it has been made on `tiles`.
    fn follow(&mut self, tiles: &[Tile], step: Step);

    /// The estimate, or any value above `enough` once the estimate is known to be.
    fn estimate(&self, tiles: &[Tile], enough: Cost) -> Cost;
}

/// Manhattan distance and linear conflicts.
#[derive(Clone)]
pub(crate) struct TravelEstimate {
    conflicts: Arc<LinearConflict>,
    /// What the detours in each line add.
    detours: Vec<usize>,
    total: usize,
}

impl TravelEstimate {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (start, conflicts) = (puzzle.start(), Arc::new(LinearConflict::new(&Targets::new(puzzle))));
        let detours: Vec<usize> = conflicts.detours(start.tiles()).collect();
        Self {
            total: conflicts.manhattan.of(start.tiles()) + detours.iter().sum::<usize>(),
            detours,
            conflicts,
        }
    }
}

impl fmt::Display for TravelEstimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("linear-conflict")
    }
}

impl IncrementalEstimate for TravelEstimate {
    fn follow(&mut self, tiles: &[Tile], step: Step) {
        let (tile, manhattan) = (tiles[step.to()], &self.conflicts.manhattan);
        self.total = self.total + manhattan.way(tile, step.to()) - manhattan.way(tile, step.from());
        for line in self.conflicts.lines_changed_by(tile, step) {
            let detours = self.conflicts.detours_in(line, tiles);
            self.total = self.total + detours - std::mem::replace(&mut self.detours[line], detours);
        }
    }

    fn estimate(&self, _: &[Tile], _: Cost) -> Cost {
        self.total as Cost
    }
}

/// The slides that it takes for the tiles to cross their rows and columns.
#[derive(Clone)]
pub(crate) struct SlideEstimate {
    shape: Shape,
    boxes: Arc<[Extent]>,
    /// The rows and the columns still to cross.
    travel: (usize, usize),
}

impl SlideEstimate {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (start, shape) = (puzzle.start(), puzzle.shape().clone());
        let boxes: Arc<[Extent]> =
            Targets::new(puzzle).all().map(|cells| Extent::around(cells, &shape)).collect();
        let gaps = start
            .tiles()
            .iter()
            .enumerate()
            .map(|(cell, &tile)| boxes[usize::from(tile)].gap(shape.position(cell)));
        Self { travel: gaps.fold((0, 0), |sum, gap| (sum.0 + gap.0, sum.1 + gap.1)), shape, boxes }
    }
}

impl fmt::Display for SlideEstimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("manhattan")
    }
}

impl IncrementalEstimate for SlideEstimate {
    fn follow(&mut self, tiles: &[Tile], step: Step) {
        let gap = |cell| self.boxes[usize::from(tiles[step.to()])].gap(self.shape.position(cell));
        let (before, after) = (gap(step.from()), gap(step.to()));
        self.travel = (self.travel.0 + after.0 - before.0, self.travel.1 + after.1 - before.1);
    }

    fn estimate(&self, _: &[Tile], _: Cost) -> Cost {
        // A slide moves less than a line of tiles, and slides along rows and columns take turns.
        let slides = |travel: usize, line: usize| travel.div_ceil((line - 1).max(1)) as Cost;
        let vertical = slides(self.travel.0, self.shape.rows());
        let horizontal = slides(self.travel.1, self.shape.columns());
        (vertical + horizontal).max((2 * vertical.max(horizontal)).saturating_sub(1))
    }
}
