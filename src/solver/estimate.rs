//! Getting the heuristic that the options name ready for a puzzle.

use std::time::Duration;

use super::Solver;
use crate::bounds::Watch;
use crate::heuristic::{Confirmation, Estimator, ExternalTerm, Fault, Heuristic, TermEstimate};
use crate::options::Options;
use crate::platform::Instant;
use crate::puzzle::{Board, Goal, Puzzle};
use crate::search::Limits;

/// What the tables behind an estimate have taken.
#[derive(Default)]
pub(crate) struct TableCost {
    pub bytes: u64,
    pub time: Duration,
}

impl Solver {
    /// What the heuristic of `options` says of each of `boards`, which must hold the tiles of `puzzle`.
    ///
    /// The error says why the heuristic does not fit, or how it failed.
    pub fn estimates(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        boards: &[Board],
    ) -> Result<Vec<f64>, String> {
        let goal = Goal::Board(puzzle.start().clone());
        for board in boards {
            Puzzle::with(board.clone(), Some(&goal), puzzle.rules()).map_err(|error| error.to_string())?;
        }
        let watch = Watch::default();
        self.estimator(puzzle, options, &options.limits(&watch), &watch, &mut TableCost::default())
            .and_then(|estimator| {
                let estimates = estimator.of_many(&boards.iter().map(Board::tiles).collect::<Vec<_>>())?;
                estimator.confirm(Confirmation::Quick).map(|()| estimates)
            })
            .map_err(|(Fault::Invalid(reason) | Fault::Stopped(_, reason))| reason)
    }

    /// Ends the heuristic program that is kept alive between searches, so that the next one starts it afresh.
    pub fn end_programs(&self) {
        self.programs.end_idle();
    }

    /// The heuristic that `options` names, else their command, else the puzzle's standard one.
    pub(crate) fn estimator<'a>(
        &self,
        puzzle: &'a Puzzle,
        options: &Options,
        limits: &Limits,
        watch: &Watch,
        cost: &mut TableCost,
    ) -> Result<Estimator<'a>, Fault> {
        let command = options.heuristic_command.as_deref();
        let Some(heuristic) = options.heuristic.clone().or(command.map(|_| Heuristic::command())) else {
            return Ok(Estimator::standard(puzzle));
        };
        Estimator::new(&heuristic, puzzle, |external| match external {
            ExternalTerm::Command => {
                let missing = || Fault::Invalid("the heuristic `command` needs --heuristic-command".into());
                Ok(TermEstimate::new(
                    "command",
                    false,
                    self.programs.lend(command.ok_or_else(missing)?, puzzle, limits),
                ))
            }
            ExternalTerm::Patterns(groups) => {
                let started = Instant::now();
                let tables = self.pdb_term(puzzle, groups, options, limits, watch);
                cost.time += started.elapsed();
                let (term, bytes) = tables?;
                cost.bytes += bytes;
                Ok(term)
            }
        })
    }
}
