//! Evidence from far from the goal, on puzzles with too many states to check them all.
//!
//! Boards are solved by plain A* without tables, so that a seed gives the same sample whatever is in the cache.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::tally::AuditTally;
use super::verdict::Sampling;
use crate::bounds::{Progress, Watch};
use crate::heuristic::{Estimator, Fault};
use crate::puzzle::{Board, Dice, Puzzle, Scrambler, Tile};
use crate::search::{Cost, Limits};
use crate::solver::astar;

/// The expansions spent on one board before it is given up as too hard, and fewer on boards of many cells.
const NODES_PER_BOARD: u64 = 100_000;
const CELLS_PER_BOARD: u64 = 2_000_000;
/// The moves checked from each random board.
const MOST_MOVES: usize = 8;
const FIRST_WALK: usize = 10;

pub(super) struct FarSample<'a> {
    pub puzzle: &'a Puzzle,
    pub limits: &'a Limits,
    pub estimator: &'a Estimator<'a>,
}

impl FarSample<'_> {
    pub fn run(&self, sampling: Sampling, tally: &mut AuditTally, watch: &Watch) -> Result<(), Fault> {
        let (mut dice, mut scrambler) =
            (Dice::new(sampling.seed), Scrambler::new(self.puzzle, sampling.seed));
        let mut checked = FxHashSet::default();
        let mut length = FIRST_WALK + tally.audit.radius.unwrap_or(0) as usize;
        for sample in 0..sampling.samples {
            self.limits.check()?;
            // The user's own board comes first. Then the walks lengthen for as long as they can be solved.
            let board = if sample == 0 { self.puzzle.start().clone() } else { self.walk(length, &mut dice) };
            match self.check_path(&board, &mut checked, tally)? {
                true => length += 2,
                false if sample > 0 => length -= length / 8,
                false => {}
            }
            // Consistency needs no true distance, so it is also tried on boards too hard to solve.
            self.check_moves_from(scrambler.board().tiles(), &mut dice, tally)?;
            watch.report(Progress::Expanded(tally.audit.states));
        }
        Ok(())
    }

    /// A random walk from the goal that does not turn straight back unless it must.
    fn walk(&self, length: usize, dice: &mut Dice) -> Board {
        let (mut tiles, mut came_from) = (self.puzzle.random_goal(dice).tiles().to_vec(), None);
        for _ in 0..length {
            let mut moves = self.puzzle.moves(&tiles);
            dice.shuffle(&mut moves);
            let Some(&legal) = moves.iter().find(|legal| Some(legal.lands) != came_from).or(moves.first())
            else {
                break;
            };
            self.puzzle.apply(&mut tiles, legal);
            came_from = Some(legal.blank);
        }
        self.puzzle.start().rearranged(tiles)
    }

    /// Solves `board` and checks every state of the path, whose rest is a cheapest path too. False if too hard.
    fn check_path(
        &self,
        board: &Board,
        checked: &mut FxHashSet<u64>,
        tally: &mut AuditTally,
    ) -> Result<bool, Fault> {
        let puzzle = self.puzzle.starting_from(board.tiles());
        let limits =
            self.limits.clone().nodes(NODES_PER_BOARD.min(CELLS_PER_BOARD / puzzle.shape().cells() as u64));
        let steps = astar(&puzzle, &Estimator::strongest(&puzzle), &limits, &Watch::default()).steps;
        let Some((mut rest, steps)) = steps.and_then(|steps| Some((puzzle.cost_of(&steps)?, steps))) else {
            return Ok(false);
        };
        tally.audit.sampled += 1;

        let mut before: Option<(Board, f64, Cost)> = None;
        let mut tiles = board.tiles().to_vec();
        for index in 0..=steps.len() {
            self.limits.check()?;
            let previous = index.checked_sub(1).map(|earlier| steps[earlier]);
            previous.inspect(|&step| puzzle.take_step(&mut tiles, step));
            let board = board.rearranged(&tiles[..]);
            let paid = steps.get(index).and_then(|&step| puzzle.step_cost(board.tiles(), previous, step));
            // A step that costs nothing goes on with a push, and the board in the middle of a move is not on the path.
            if paid == Some(0) {
                continue;
            }
            let h = self.estimator.of(board.tiles())?;
            if tally.audit.radius.is_none_or(|radius| rest > radius + 1)
                && checked.insert(FxBuildHasher.hash_one(&board))
            {
                tally.check_state(h, rest, || (board.clone(), steps[index..].to_vec()));
            }
            if let Some((from, h_from, cost)) = before.replace((board.clone(), h, paid.unwrap_or(0))) {
                tally.check_moves([h_from, h], cost, || [from, board]);
            }
            rest -= paid.unwrap_or(0);
        }
        Ok(true)
    }

    fn check_moves_from(&self, tiles: &[Tile], dice: &mut Dice, tally: &mut AuditTally) -> Result<(), Fault> {
        let (h, mut moves) = (self.estimator.of(tiles)?, self.puzzle.moves(tiles));
        dice.shuffle(&mut moves);
        for legal in moves.into_iter().take(MOST_MOVES) {
            let mut next = tiles.to_vec();
            self.puzzle.apply(&mut next, legal);
            let boards = || [tiles, &next].map(|tiles| self.puzzle.start().rearranged(tiles));
            tally.check_moves([h, self.estimator.of(&next)?], legal.cost, boards);
        }
        Ok(())
    }
}
