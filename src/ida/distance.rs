//! The estimate that needs no tables: each tile's way home and the conflicts in its lines, kept up step by step.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::walk::Estimator;
use crate::puzzle::{BLANK, Metric, Puzzle, Shape, Step, Tile};
use crate::search::Cost;

/// Past this many entries, ways round holes are not tabulated.
const MOST_WAYS: usize = 1 << 22;

#[derive(Clone)]
pub(crate) struct Distance {
    homes: Arc<Homes>,
    /// The rows and the columns that the tiles must cross; with tabulated ways, all is in the first.
    travel: [Cost; 2],
    /// For each row and each column, the tiles that must leave it for the others to pass.
    blockers: [Vec<Cost>; 2],
    all_blockers: Cost,
}

struct Homes {
    shape: Shape,
    metric: Metric,
    /// For each tile, the rows and columns that its goal cells span.
    spans: Vec<[RangeInclusive<usize>; 2]>,
    /// For each tile, the distance from each cell to its nearest goal cell, where `spans` does not give it.
    ways: Option<Vec<Vec<u32>>>,
    counts_conflicts: bool,
}

impl Distance {
    /// `goal` is the puzzle's goal.
    pub fn new(puzzle: &Puzzle, goal: &[Tile]) -> Self {
        let homes = Homes::new(puzzle, goal);
        let tiles = puzzle.start().tiles();
        let mut travel = [0, 0];
        for (cell, &tile) in tiles.iter().enumerate().filter(|&(_, &tile)| tile != BLANK) {
            let way = homes.way(tile, cell);
            travel = [travel[0] + way[0], travel[1] + way[1]];
        }
        let lines = if homes.counts_conflicts { [homes.shape.rows(), homes.shape.columns()] } else { [0, 0] };
        let blockers: [Vec<Cost>; 2] =
            [0, 1].map(|axis| (0..lines[axis]).map(|line| homes.blockers(tiles, axis, line)).collect());
        Self { all_blockers: blockers.iter().flatten().sum(), homes: Arc::new(homes), travel, blockers }
    }

    pub fn name(&self) -> &'static str {
        if self.homes.counts_conflicts { "linear-conflict" } else { "manhattan" }
    }
}

impl Estimator for Distance {
    fn follow(&mut self, tiles: &[Tile], step: Step) {
        let tile = tiles[step.to()];
        let (before, after) = (self.homes.way(tile, step.from()), self.homes.way(tile, step.to()));
        for axis in 0..2 {
            self.travel[axis] = self.travel[axis] + after[axis] - before[axis];
            // Only a tile that enters or leaves its own line changes that line's conflicts.
            if self.homes.counts_conflicts && before[axis] + after[axis] == 1 {
                let line = *self.homes.spans[usize::from(tile)][axis].start();
                let blockers = self.homes.blockers(tiles, axis, line);
                self.all_blockers += blockers;
                self.all_blockers -= std::mem::replace(&mut self.blockers[axis][line], blockers);
            }
        }
    }

    fn estimate(&self, _: &[Tile], _: Cost) -> Cost {
        let [vertical, horizontal] = self.travel;
        if self.homes.metric == Metric::Tile {
            return vertical + horizontal + 2 * self.all_blockers;
        }
        // A slide moves less than a line of tiles, and slides along rows and columns take turns.
        let slides = |travel: Cost, line: usize| travel.div_ceil((line as Cost - 1).max(1));
        let vertical = slides(vertical, self.homes.shape.rows());
        let horizontal = slides(horizontal, self.homes.shape.columns());
        (vertical + horizontal).max((2 * vertical.max(horizontal)).saturating_sub(1))
    }
}

impl Homes {
    fn new(puzzle: &Puzzle, goal: &[Tile]) -> Self {
        let (shape, metric) = (puzzle.shape().clone(), puzzle.rules().metric);
        let mut cells_of = vec![Vec::new(); goal.iter().max().map_or(0, |&tile| usize::from(tile) + 1)];
        goal.iter().enumerate().for_each(|(cell, &tile)| cells_of[usize::from(tile)].push(cell));
        let span = |cells: &[usize], axis| {
            let lines = cells.iter().map(|&cell| coordinates(&shape, cell)[axis]);
            lines.clone().min().unwrap_or(0)..=lines.max().unwrap_or(0)
        };
        let spans = cells_of.iter().map(|cells| [span(cells, 0), span(cells, 1)]).collect();
        let is_plain = shape.is_rectangle() && cells_of[1..].iter().all(|cells| cells.len() <= 1);
        let kinds = cells_of.iter().filter(|cells| !cells.is_empty()).count();
        let ways_to = |cells: &Vec<usize>| match cells.is_empty() {
            true => Vec::new(),
            // A tile cut off from its goal makes the board unsolvable; any finite value is then admissible.
            false => {
                shape.distances_from(cells.iter().copied()).into_iter().map(|way| way.min(1 << 15)).collect()
            }
        };
        let tabulates = metric == Metric::Tile && !is_plain && kinds * goal.len() <= MOST_WAYS;
        let ways = tabulates.then(|| cells_of.iter().map(ways_to).collect());
        Self { shape, metric, spans, ways, counts_conflicts: is_plain && metric == Metric::Tile }
    }

    #[inline]
    fn way(&self, tile: Tile, cell: usize) -> [Cost; 2] {
        if let Some(ways) = &self.ways {
            return [ways[usize::from(tile)][cell], 0];
        }
        let (at, spans) = (coordinates(&self.shape, cell), &self.spans[usize::from(tile)]);
        [0, 1].map(|axis| at[axis].abs_diff(at[axis].clamp(*spans[axis].start(), *spans[axis].end())) as Cost)
    }

    /// The tiles at home in a row (axis 0) or column, less the most of them that are already in order.
    fn blockers(&self, tiles: &[Tile], axis: usize, line: usize) -> Cost {
        let columns = self.shape.columns();
        let (first, stride, length) =
            if axis == 0 { (line * columns, 1, columns) } else { (line, columns, self.shape.rows()) };
        let (mut short, mut long) = ([0; 16], Vec::new());
        let run_ends = short.get_mut(..length).unwrap_or_else(|| {
            long.resize(length, 0);
            &mut long
        });
        let (mut at_home, mut in_order) = (0, 0);
        for &tile in tiles[first..].iter().step_by(stride).take(length) {
            let home = &self.spans[usize::from(tile)];
            if tile != BLANK && *home[axis].start() == line {
                let place = *home[1 - axis].start();
                let run = run_ends[..in_order].partition_point(|&end| end < place);
                run_ends[run] = place;
                in_order = in_order.max(run + 1);
                at_home += 1;
            }
        }
        at_home - in_order as Cost
    }
}

fn coordinates(shape: &Shape, cell: usize) -> [usize; 2] {
    shape.position(cell).into()
}
