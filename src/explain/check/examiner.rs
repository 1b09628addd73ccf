//! Marking any number of answers to one puzzle, whose optimum is sought once.

use std::sync::OnceLock;
use std::time::Duration;

use super::claims::false_claims;
use super::verdict::{Check, Verdict};
use super::waste::WastedStepSearch;
use crate::bounds::Watch;
use crate::heuristic::lower_bound;
use crate::notation::{FoundPath, Notation};
use crate::options::{DEFAULT_TIME, Effort, Options};
use crate::puzzle::{Puzzle, abridged};
use crate::search::Limits;
use crate::solver::{Outcome, Solver, Status};

/// The time for finding the first wasted step of each answer of a class.
const TIME_IN_A_CLASS: Duration = Duration::from_secs(1);

pub(crate) struct Examiner<'a> {
    solver: &'a Solver,
    puzzle: &'a Puzzle,
    notation: Notation,
    options: &'a Options,
    watch: &'a Watch,
    best: OnceLock<Outcome>,
    is_for_a_class: bool,
}

impl<'a> Examiner<'a> {
    pub fn new(
        solver: &'a Solver,
        puzzle: &'a Puzzle,
        notation: Notation,
        options: &'a Options,
        watch: &'a Watch,
    ) -> Self {
        Self { solver, puzzle, notation, options, watch, best: OnceLock::new(), is_for_a_class: false }
    }

    /// Seeks the optimum now, and keeps later searches brief and on one thread, since programs run beside them.
    #[cfg(any(unix, windows))]
    pub fn for_a_class(self) -> Self {
        if !self.watch.cancel.is_cancelled() {
            self.best(&self.options.limits_for(self.puzzle, self.watch));
        }
        Self { is_for_a_class: true, ..self }
    }

    fn solve(&self, puzzle: &Puzzle, effort: Effort, limits: &Limits) -> Outcome {
        let options = Options { effort, time_limit: limits.time_left(), ..self.options.clone() };
        self.solver.solve_watched(puzzle, &options, self.watch)
    }

    fn best(&self, limits: &Limits) -> &Outcome {
        self.best.get_or_init(|| self.solve(self.puzzle, self.options.effort, limits))
    }

    pub fn check(&self, text: &str) -> Check {
        let limits = self.options.limits_for(self.puzzle, self.watch).less_memory(text.len() as u64);
        let path = match self.notation.find_path(self.puzzle, text, &limits) {
            Ok(FoundPath { stop: Some(stop), .. }) => {
                return Check {
                    is_cut_short: true,
                    ..Check::unreadable(format!("{stop} before all the moves were read"))
                };
            }
            Ok(path) if path.denies_solution => return self.check_denial(&limits),
            Ok(path) => path,
            Err(error) => return Check::unreadable(format!("the solution cannot be read: {error}")),
        };
        let mut check = self.check_path(&path, text, &limits);
        let is_asked = self.options.effort == Effort::Optimal || self.options.time_limit.is_some();
        let limits = if self.is_for_a_class {
            limits.time(TIME_IN_A_CLASS)
        } else if is_asked || self.puzzle.shape().is_proven_by_default() {
            limits
        } else {
            limits.time(DEFAULT_TIME)
        };
        if let Some((optimum, best)) =
            check.optimum.zip(self.best.get()).filter(|_| check.verdict != Verdict::Shortest)
        {
            let Self { solver, puzzle, watch, .. } = *self;
            let options = &Options {
                threads: if self.is_for_a_class { Some(1) } else { self.options.threads },
                ..self.options.clone()
            };
            let played = &path.steps[..check.first_illegal.map_or(path.steps.len(), |step| step - 1)];
            check.first_wasted =
                WastedStepSearch { solver, puzzle, options, limits: limits.clone(), watch, optimum }
                    .first(played, best);
        }
        let distance = |rest: &Puzzle| {
            Some(self.solve(rest, Effort::Optimal, &limits)).filter(|best| best.optimal)?.cost
        };
        Check { false_claims: false_claims(self.puzzle, text, &path, distance), steps: path.steps, ..check }
    }

    fn check_denial(&self, limits: &Limits) -> Check {
        let best = self.best(limits);
        let reason = best.reason.as_deref().unwrap_or_default();
        // Only a search tells whether blocks can be brought to their goal.
        let is_decided = self.puzzle.allows().distances || self.puzzle.allows().sorting;
        let (verdict, reason) = match (best.status, best.cost) {
            (Status::Unsolvable, _) => (
                Verdict::Unsolvable,
                format!("it says that there is no solution, and there is none: {reason}"),
            ),
            (Status::Invalid, _) => (Verdict::Unreadable, reason.into()),
            (_, Some(cost)) => (
                Verdict::GaveUp,
                format!("it says that there is no solution, but there is one of cost {cost}"),
            ),
            _ if is_decided => {
                (Verdict::GaveUp, "it says that there is no solution, but there is one".into())
            }
            _ => (
                Verdict::Unproven,
                format!("it says that there is no solution, which is not known: {reason}"),
            ),
        };
        let optimum = best.cost.filter(|_| best.optimal);
        Check { optimum, lower_bound: best.lower_bound, ..Check::without_path(verdict, reason) }
    }

    fn check_path(&self, path: &FoundPath, text: &str, limits: &Limits) -> Check {
        let (puzzle, replay) = (self.puzzle, self.puzzle.replay(&path.steps));
        let legal = replay.first_illegal.is_none();
        let solves = legal && puzzle.is_solved(&replay.tiles);

        let quick_bound = lower_bound(puzzle);
        let best = (!solves || replay.cost > quick_bound).then(|| self.best(limits));
        let bound = best.map_or(Some(quick_bound), |best| best.lower_bound);
        let cheapest = best.and_then(|best| best.cost).into_iter().chain(solves.then_some(replay.cost)).min();
        let optimum = cheapest.filter(|&cost| Some(cost) == bound);

        let end = || abridged(&puzzle.start().rearranged(&replay.tiles[..]));
        let (verdict, reason) = match (replay.first_illegal, cheapest) {
            (Some(index), _) => {
                let step = path.steps[index];
                let why = puzzle.kind().why_illegal(puzzle, &replay.tiles, step, &end());
                let why = why.unwrap_or_else(|| match path.board_lines.is_empty() {
                    true => format!("no such move can be made on {}", end()),
                    false => format!(
                        "no such move can be made on {}, as the next board is not one move away",
                        end()
                    ),
                });
                (Verdict::Illegal, Some(format!("step {} is illegal: {why}", index + 1)))
            }
            _ if !solves => (
                Verdict::Incomplete,
                Some(format!("the steps are legal, but end at {}, which is not the goal", end())),
            ),
            (_, Some(cost)) if cost < replay.cost => {
                let known =
                    if optimum.is_some() { "the least cost is" } else { "there is a solution of cost" };
                (Verdict::Longer, Some(format!("{known} {cost}")))
            }
            _ if optimum.is_some() => (Verdict::Shortest, None),
            _ if let Some(best) = best.filter(|best| best.status == Status::Invalid) => {
                return Check::unreadable(best.reason.clone().unwrap_or_default());
            }
            _ => (
                Verdict::Unproven,
                Some(format!("only a bound of {} is proven", bound.unwrap_or(quick_bound))),
            ),
        };
        let unsolvable =
            best.filter(|best| best.status == Status::Unsolvable).and_then(|best| best.reason.as_ref());
        let remarks = [
            reason,
            path.remark.map(String::from),
            unsolvable.map(|reason| format!("no solution exists: {reason}")),
            (!solves && path.board_lines.is_empty()).then(|| self.other_convention(text, limits)).flatten(),
        ];
        let remarks: Vec<String> = remarks.into_iter().flatten().collect();
        Check {
            legal,
            solves,
            reason: (!remarks.is_empty()).then(|| remarks.join("; ")),
            cost: legal.then_some(replay.cost),
            optimum,
            lower_bound: bound,
            first_illegal: replay.first_illegal.map(|index| index + 1),
            ..Check::without_path(verdict, String::new())
        }
    }

    /// A hint, if the letters solve the puzzle when they are read the other way round.
    fn other_convention(&self, text: &str, limits: &Limits) -> Option<String> {
        let (other, name) = if self.notation == Notation::Blank {
            (Notation::Tile, "tile")
        } else {
            (Notation::Blank, "blank")
        };
        let steps = other.find_path(self.puzzle, text, limits).ok()?.into_steps().ok()?;
        self.puzzle
            .cost_of(&steps)
            .map(|_| format!("the letters do solve it as the {name}'s moves: use --notation {name}"))
    }
}
