//! How the general beam ranks a board: an estimate of the cost that is left, which may well be too high.

use std::cmp::Reverse;

use super::SearchContext;
use crate::heuristic::{IncrementalEstimate, PdbEstimate};
use crate::pdb::{Class, Partition};
use crate::puzzle::hop::white_ranks;
use crate::puzzle::{BLANK, Board, HopCost, Puzzle, Tile, WHITE};
use crate::search::Cost;

/// What a move of cost 1 counts for in a rank.
pub(super) const UNIT: u64 = 64;
/// About the moves that it takes the blank to bring a lone tile one cell on.
const MOVES_A_PUSH: u64 = 4;
/// On more cells, tables of a few tiles say little more than distances do.
const MOST_CELLS_FOR_TABLES: usize = 32;

pub(super) enum Evaluation {
    /// For each tile and cell, a power of the distance to its nearest goal, so that stragglers weigh most,
    /// times the tile's cost.
    Distances(Vec<Vec<u64>>),
    /// The same for the few tiles of a partial goal. Most moves shift none of them, so the way from the blank to the
    /// nearest that is not home counts too, by the distances between cells.
    FewTiles { distances: Vec<Vec<u64>>, between: Vec<Vec<u32>> },
    /// Small pattern databases, which know how tiles get in one another's way in a narrow part of the board.
    Tables(PdbEstimate),
    /// The pairs that are out of order, each at the least that a hop can pay for it.
    Inversions { goal_whites: Vec<usize>, weight: u64, end: Option<usize> },
}

impl Evaluation {
    /// Tables of at most about `entries` each, on a puzzle that they suit and if the limits allow.
    pub fn tables(context: &SearchContext, entries: usize) -> Option<Self> {
        let (goal, allows) = (context.puzzle.goal()?, context.puzzle.allows());
        let cells = goal.shape().cells();
        let suits = allows.additive && allows.route_pruning && goal.is_distinct();
        if !suits || cells > MOST_CELLS_FOR_TABLES || context.counters.left() == 0 {
            return None;
        }
        let size = [4, 3].into_iter().find(|&size| cells.pow(size) <= entries)?;
        (context.tables)(outermost_groups(goal, size as usize), &context.limits).map(Self::Tables)
    }

    pub fn without_tables(puzzle: &Puzzle, power: f32) -> Self {
        let (shape, rules) = (puzzle.shape(), puzzle.rules());
        if !puzzle.allows().distances {
            let (goal, sorted) = (puzzle.goal_in_reach(), || (0..puzzle.start().count(WHITE)).collect());
            let goal_whites = goal.as_ref().map_or_else(sorted, |goal| white_ranks(goal.tiles()).collect());
            let hopped = if rules.hop_cost == HopCost::Unit { rules.max_hop.clamp(1, 8) } else { 1 };
            let weight = (UNIT as f32 * power / hopped as f32) as u64;
            return Self::Inversions { goal_whites, weight, end: goal.map(|goal| goal.blank()) };
        }
        let (start, wanted) = (puzzle.start(), puzzle.wanted_tiles());
        let mut distances =
            vec![Vec::new(); start.tiles().iter().max().map_or(0, |&tile| usize::from(tile) + 1)];
        for &tile in start.tiles() {
            let shown = wanted.iter().filter(|&&cell| cell == Some(tile)).count();
            // A copy that the goal has no cell for may end on any `?`.
            let has_spares = shown < start.count(tile);
            let homes =
                (0..shape.cells()).filter(|&cell| wanted[cell].map_or(has_spares, |other| other == tile));
            let cost = if tile == BLANK || shown == 0 { 0 } else { u64::from(puzzle.tile_cost(tile)) };
            let weight = |distance: u32| ((distance.min(999) as f32).powf(power) * UNIT as f32) as u64 * cost;
            distances[usize::from(tile)] = shape.distances_from(homes).into_iter().map(weight).collect();
        }
        match puzzle.partial_goal() {
            Some(_) => {
                let between = (0..shape.cells()).map(|cell| shape.distances_from([cell])).collect();
                Self::FewTiles { distances, between }
            }
            None => Self::Distances(distances),
        }
    }

    pub fn of(&self, tiles: &[Tile]) -> u64 {
        let weigh = |distances: &[Vec<u64>], cell: usize| distances[usize::from(tiles[cell])][cell];
        let blank = || tiles.iter().position(|&tile| tile == BLANK).unwrap_or(0);
        match self {
            Self::Distances(distances) => (0..tiles.len()).map(|cell| weigh(distances, cell)).sum(),
            Self::FewTiles { distances, between } => {
                let (mut total, mut nearest) = (0, u32::MAX);
                for (cell, &way) in between[blank()].iter().enumerate() {
                    let weight = weigh(distances, cell);
                    (total, nearest) = (total + weight, if weight > 0 { nearest.min(way) } else { nearest });
                }
                let way_to_work = if total == 0 { 0 } else { u64::from(nearest.min(999)) };
                total + way_to_work * UNIT / MOVES_A_PUSH
            }
            Self::Tables(tables) => UNIT * u64::from(tables.estimate(tiles, Cost::MAX)),
            Self::Inversions { goal_whites, weight, end } => {
                let inversions: usize =
                    white_ranks(tiles).zip(goal_whites).map(|(at, &goal)| at.abs_diff(goal)).sum();
                inversions as u64 * weight + end.map_or(0, |end| end.abs_diff(blank())) as u64
            }
        }
    }
}

/// Groups of `size` goal cells, each grown around the most remote cell left. So an arm or a corner is one group.
fn outermost_groups(goal: &Board, size: usize) -> Partition {
    let shape = goal.shape();
    let distances: Vec<_> = (0..shape.cells()).map(|cell| shape.distances_from([cell])).collect();
    let remoteness = |cell: usize| distances[cell].iter().map(|&distance| u64::from(distance)).sum::<u64>();
    let (mut left, mut groups): (Vec<_>, _) = ((0..shape.cells()).collect(), Vec::new());
    while let Some(&seed) = left.iter().max_by_key(|&&cell| remoteness(cell)) {
        left.sort_by_key(|&cell| (distances[seed][cell], Reverse(remoteness(cell))));
        let group = left.drain(..size.min(left.len())).filter(|&cell| cell != goal.blank());
        groups.push(group.map(|cell| cell as Class).collect::<Vec<_>>());
    }
    groups.retain(|group| !group.is_empty());
    groups
}
