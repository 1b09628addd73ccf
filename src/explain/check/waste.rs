//! The first step that leaves every shortest path.

use crate::bounds::Watch;
use crate::heuristic::lower_bound;
use crate::options::{Effort, Options};
use crate::puzzle::{Move, Puzzle, Step};
use crate::search::{Cost, Limits};
use crate::solver::{Outcome, Solver};

pub(super) struct WastedStepSearch<'a> {
    pub solver: &'a Solver,
    pub puzzle: &'a Puzzle,
    pub options: &'a Options,
    pub limits: Limits,
    pub watch: &'a Watch,
    pub optimum: Cost,
}

impl WastedStepSearch<'_> {
    /// A path that has left cannot come back, so bisection needs only a few searches.
    pub fn first(&self, steps: &[Step], best: &Outcome) -> Option<usize> {
        let shortest = best.steps.iter().flatten().take_while(|_| best.cost == Some(self.optimum));
        let mut stays = steps.iter().zip(shortest).take_while(|(theirs, ours)| theirs == ours).count();
        let mut leaves = steps.len() + 1;
        while leaves - stays > 1 {
            let middle = stays.midpoint(leaves);
            *if self.begins_a_shortest_path(&steps[..middle])? { &mut stays } else { &mut leaves } = middle;
        }
        (leaves <= steps.len()).then_some(leaves)
    }

    /// `None` if a limit came before the answer.
    fn begins_a_shortest_path(&self, steps: &[Step]) -> Option<bool> {
        let replay = self.puzzle.replay(steps);
        let Some(left) = self.optimum.checked_sub(replay.cost) else { return Some(false) };
        let (puzzle, tiles, last) = (self.puzzle, &replay.tiles, steps.last().copied());
        // Where a move has several steps, the last one may go on for nothing.
        let is_free =
            |legal: &Move| puzzle.step_cost(tiles, last, puzzle.steps_on(tiles, *legal)[0]) == Some(0);
        let further = puzzle.moves(tiles).into_iter().filter(is_free).map(|legal| puzzle.after(tiles, legal));
        for end in [tiles.clone()].into_iter().chain(further) {
            if self.can_finish_within(&puzzle.starting_from(end), left)? {
                return Some(true);
            }
        }
        Some(false)
    }

    fn can_finish_within(&self, rest: &Puzzle, left: Cost) -> Option<bool> {
        if lower_bound(rest) > left {
            return Some(false);
        }
        let options =
            Options { effort: Effort::Optimal, time_limit: self.limits.time_left(), ..self.options.clone() };
        let outcome = self.solver.solve_watched(rest, &options, self.watch);
        outcome.cost.map(|cost| cost <= left).or((outcome.lower_bound > Some(left)).then_some(false))
    }
}
