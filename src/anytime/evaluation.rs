//! How the general beam ranks a board: an estimate of the cost that is left, which may well be too high.

use std::cmp::Reverse;

use super::SearchContext;
use crate::heuristic::{IncrementalEstimate, PdbEstimate};
use crate::pdb::{Class, Partition};
use crate::puzzle::hop::white_ranks;
use crate::puzzle::{BLANK, Board, HopCost, Puzzle, Tile, WHITE};
use crate::search::Cost;

/// What a move of cost 1 counts for in a rank.
pub(super) const UNIT: u32 = 64;
/// On more cells, tables of a few tiles say little more than distances do.
const MOST_CELLS_FOR_TABLES: usize = 32;

pub(super) enum Evaluation {
    /// For each tile and cell, a power of the distance to its nearest goal, so that stragglers weigh most.
    Distances(Vec<Vec<u32>>),
    /// Small pattern databases, which know how tiles get in one another's way in a narrow part of the board.
    Tables(PdbEstimate),
    /// The pairs that are out of order, each at the least that a hop can pay for it.
    Inversions { goal_whites: Vec<usize>, weight: u32, end: Option<usize> },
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
        let Some(goal) = puzzle.goal().filter(|_| puzzle.allows().distances) else {
            let sorted = || (0..puzzle.start().count(WHITE)).collect();
            let goal_whites = puzzle.goal().map_or_else(sorted, |goal| white_ranks(goal.tiles()).collect());
            let hopped = if rules.hop_cost == HopCost::Unit { rules.max_hop.clamp(1, 8) } else { 1 };
            let weight = (UNIT as f32 * power / hopped as f32) as u32;
            return Self::Inversions { goal_whites, weight, end: puzzle.goal().map(|goal| goal.blank()) };
        };
        let mut table = vec![Vec::new(); goal.tiles().iter().max().map_or(0, |&tile| usize::from(tile) + 1)];
        for &tile in goal.tiles() {
            let homes = (0..shape.cells()).filter(|&cell| goal.tiles()[cell] == tile);
            let weight =
                |distance: u32| if tile == BLANK { 0.0 } else { (distance.min(999) as f32).powf(power) };
            let distances = shape.distances_from(homes).into_iter();
            table[usize::from(tile)] =
                distances.map(|distance| (weight(distance) * UNIT as f32) as u32).collect();
        }
        Self::Distances(table)
    }

    pub fn of(&self, tiles: &[Tile]) -> u32 {
        match self {
            Self::Distances(table) => {
                tiles.iter().enumerate().map(|(cell, &tile)| table[usize::from(tile)][cell]).sum()
            }
            Self::Tables(tables) => UNIT * tables.estimate(tiles, Cost::MAX),
            Self::Inversions { goal_whites, weight, end } => {
                let inversions: usize =
                    white_ranks(tiles).zip(goal_whites).map(|(at, &goal)| at.abs_diff(goal)).sum();
                let way_back =
                    end.zip(tiles.iter().position(|&tile| tile == BLANK)).map_or(0, |(a, b)| a.abs_diff(b));
                inversions as u32 * weight + way_back as u32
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
