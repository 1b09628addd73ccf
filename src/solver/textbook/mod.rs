//! Running a named algorithm with a named heuristic.

mod claims;
mod run;

use claims::failed;
pub(crate) use run::TreeObserver;
use run::{Textbook, TextbookRun};

use super::estimate::TableCost;
use super::{Outcome, Solver, Status};
use crate::bounds::Watch;
use crate::heuristic::{Estimator, Fault, lower_bound};
use crate::options::{Algorithm, Options};
use crate::puzzle::Puzzle;
use crate::search::Limits;

/// Plain A*. Under an admissible `estimator` its path is a cheapest one.
pub(crate) fn astar(puzzle: &Puzzle, estimator: &Estimator, limits: &Limits, watch: &Watch) -> TextbookRun {
    let options = Options::default();
    Textbook { puzzle, algorithm: &Algorithm::AStar, estimator: Some(estimator), options: &options, watch }
        .run(limits, &mut ())
}

impl Solver {
    /// Runs the algorithm and heuristic that `options` name.
    pub(crate) fn textbook(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        limits: &Limits,
        watch: &Watch,
        tree_observer: &mut impl TreeObserver,
    ) -> Outcome {
        let algorithm = options.algorithm.clone().unwrap_or_default();
        let mut outcome = Outcome {
            puzzle: Some(puzzle.clone()),
            algorithm: Some(algorithm.to_string()),
            ..Outcome::bare(Status::Invalid)
        };
        let mut tables = TableCost::default();
        let estimator = check_rules(&algorithm, puzzle, options).map_err(Fault::Invalid).and_then(|()| {
            algorithm
                .is_informed()
                .then(|| self.estimator(puzzle, options, limits, watch, &mut tables))
                .transpose()
        });
        outcome.table_seconds = tables.time.as_secs_f64();
        let estimator = match estimator {
            Ok(estimator) => estimator,
            Err(fault) => return failed(outcome, fault, lower_bound(puzzle)),
        };
        outcome.heuristic = estimator.as_ref().map(Estimator::to_string);

        let search =
            Textbook { puzzle, algorithm: &algorithm, estimator: estimator.as_ref(), options, watch };
        let run = search.run(&limits.clone().less_memory(tables.bytes), tree_observer);
        search.conclude(run, outcome)
    }
}

fn check_rules(algorithm: &Algorithm, puzzle: &Puzzle, options: &Options) -> Result<(), String> {
    if *algorithm == Algorithm::Bidirectional && puzzle.has_countless_goals() {
        return Err(
            "bidirectional starts from every board that meets the goal, and its ? leave too many".into()
        );
    }
    if options.names_search_rule() && matches!(algorithm, Algorithm::Bidirectional | Algorithm::Beam(_)) {
        return Err(format!(
            "--duplicates and --goal-test are for best-first and depth-first searches; {algorithm} has its own rules"
        ));
    }
    algorithm.validate().map_err(|error| error.to_string())
}
