//! Boards at a distance too far to enumerate: walk at random, prove the optimum, and keep what comes closer.

use std::ops::RangeInclusive;

use super::budget::Budget;
use crate::options::{Effort, Options};
use crate::puzzle::{Board, Dice, Direction, Move, Puzzle, Tile};
use crate::search::{Cost, Limits, Stop};
use crate::solver::Solver;

/// A climb aims at most this far into its range, since a walk is as long as its aim.
const WIDEST_AIM: Cost = 1000;

pub(super) struct Climber<'a> {
    solver: &'a Solver,
    solved: Puzzle,
    distances: RangeInclusive<Cost>,
    dice: Dice,
}

impl<'a> Climber<'a> {
    pub fn new(solver: &'a Solver, puzzle: &Puzzle, distances: RangeInclusive<Cost>, seed: u64) -> Self {
        let solved = puzzle.starting_from(puzzle.some_goal().tiles());
        Self { solver, solved, distances, dice: Dice::new(seed) }
    }

    /// A board whose optimum is proven to be in the range. The expansions spent are taken from `limits`.
    pub fn climb(&mut self, limits: &mut Limits, budget: &Budget) -> Result<Board, String> {
        // Each climb has its own aim, or they would all stop at the near end of the range.
        let (nearest, spread) =
            (*self.distances.start(), self.distances.end().saturating_sub(*self.distances.start()));
        let aim = if spread == 0 {
            nearest
        } else {
            nearest + self.dice.below(1 + spread.min(WIDEST_AIM) as usize) as Cost
        };
        let goal = self.solved.random_goal(&mut self.dice);
        let (mut best, mut gap, mut stalls) = (self.solved.starting_from(goal.tiles()), aim, 0);
        while gap > 0 {
            // Short walks cannot leave a local peak, so they lengthen while nothing improves.
            let length = gap.saturating_add(self.dice.below(1 + stalls / 4) as Cost);
            let tiles = self.walk(best.start().tiles(), length, limits).map_err(|stop| stop.to_string())?;
            let candidate = self.solved.starting_from(tiles);
            let optimum = self.prove(&candidate, limits, budget)?;
            let new_gap = if self.distances.contains(&optimum) { 0 } else { optimum.abs_diff(aim) };
            stalls = if new_gap < gap { 0 } else { stalls + 1 };
            if new_gap <= gap {
                (best, gap) = (candidate, new_gap);
            }
        }
        Ok(best.start().rearranged(self.solved.alike().renamed(best.start().tiles().to_vec())))
    }

    /// Random moves that cost `length` in all, and turn straight back only at a dead end.
    fn walk(&mut self, from: &[Tile], length: Cost, limits: &Limits) -> Result<Vec<Tile>, Stop> {
        let (mut tiles, mut left, mut last) = (from.to_vec(), length, None::<Move>);
        let mut moves = Vec::new();
        while left > 0 {
            limits.check()?;
            moves.clear();
            self.solved.for_each_move(&tiles, &Direction::ALL, |legal| moves.push(legal));
            if let Some(last) = last.filter(|_| moves.len() > 1) {
                moves.retain(|legal| (legal.blank, legal.lands) != (last.lands, last.blank));
            }
            let Some(&chosen) = moves.get(self.dice.below(moves.len().max(1))) else { break };
            self.solved.apply(&mut tiles, chosen);
            (left, last) = (left.saturating_sub(chosen.cost), Some(chosen));
        }
        Ok(tiles)
    }

    fn prove(&self, puzzle: &Puzzle, limits: &mut Limits, budget: &Budget) -> Result<Cost, String> {
        let given = &budget.options;
        let options = Options {
            effort: Effort::Optimal,
            time_limit: limits.time_left(),
            max_nodes: limits.nodes,
            max_memory: given.max_memory,
            tables: given.tables,
            threads: given.threads,
            ..Options::default()
        };
        let outcome = self.solver.solve_watched(puzzle, &options, &budget.watch);
        limits.nodes = limits.nodes.map(|left| left.saturating_sub(outcome.expanded));
        outcome.cost.filter(|_| outcome.optimal).ok_or_else(|| match limits.check() {
            Err(stop) => stop.to_string(),
            Ok(()) => outcome.reason.unwrap_or_else(|| "a proof was cut short".into()),
        })
    }
}
