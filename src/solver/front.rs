//! The solver: checks a puzzle, picks the method and writes the outcome.

use std::time::Instant;

use super::cache::Cache;
use super::job::Job;
use super::library::Library;
use super::{Effort, Options, Outcome, Progress, Status, Watch};
use crate::optimal::{Bracket, Halt, Narrowed, Tally};
use crate::puzzle::Puzzle;
use crate::search::{Limits, Stop};
use crate::tables::Cores;

/// Solves puzzles, and keeps the tables that it has built for the next ones. Threads may share one solver.
#[derive(Default)]
pub struct Solver {
    pub(super) programs: super::program::Programs,
    pub(super) library: Library,
}

impl Solver {
    /// A solver that caches tables in `SLIDEWISE_CACHE`, or else in the platform's cache folder.
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver that caches tables in `folder`, or with `None` keeps them in memory alone.
    pub fn with_cache(folder: Option<std::path::PathBuf>) -> Self {
        Self { library: Library::with_cache(Cache::default().at(folder)), programs: Default::default() }
    }

    /// Solves one puzzle.
    pub fn solve(&self, puzzle: &Puzzle, options: &Options) -> Outcome {
        self.solve_watched(puzzle, options, &Watch::default())
    }

    /// Solves one puzzle, reporting to `watch` and stopping when it says so.
    pub fn solve_watched(&self, puzzle: &Puzzle, options: &Options, watch: &Watch) -> Outcome {
        self.solve_on(puzzle, options, watch, &Cores::new(options.thread_count()))
    }

    pub(super) fn solve_on(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        watch: &Watch,
        cores: &Cores,
    ) -> Outcome {
        let started = Instant::now();
        let limits = options.limits(watch);
        let mut outcome = if let Some(reason) = puzzle.solvability().reason() {
            Outcome {
                reason: Some(reason.into()),
                puzzle: Some(puzzle.clone()),
                ..Outcome::bare(Status::Unsolvable)
            }
        } else if options.is_textbook() {
            self.textbook(puzzle, options, &limits, watch, &mut ())
        } else {
            self.tuned(puzzle, options, limits, watch, cores)
        };
        if let Some(steps) = &outcome.steps {
            assert_eq!(puzzle.cost_of(steps), outcome.cost, "a search returned a path that does not replay");
        }
        if options.effort == Effort::Optimal && outcome.status == Status::Solved && !outcome.optimal {
            withhold(&mut outcome, "a solution was found, but this search cannot prove it shortest".into());
        }
        outcome.id = "arg:1".into();
        outcome.seconds = (started.elapsed().as_secs_f64() - outcome.table_seconds).max(0.0);
        outcome
    }

    fn tuned(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        limits: Limits,
        watch: &Watch,
        cores: &Cores,
    ) -> Outcome {
        let listener = |narrowed| match narrowed {
            Narrowed::Bound(cost) => watch.report(Progress::Bound(cost)),
            Narrowed::Best(cost) => watch.report(Progress::Best(cost)),
        };
        let closed = watch.cancel.child();
        let (bracket, tally) =
            (Bracket::new(puzzle, closed.clone(), &listener), Tally::new(options.max_nodes));
        let record = Default::default();
        let job = Job { solver: self, puzzle, options, watch, bracket: &bracket, tally: &tally, record };
        let end = job.spend_effort(&limits.cancel(closed), cores);
        self.library.lookups.fetch_add(tally.lookups(), std::sync::atomic::Ordering::Relaxed);
        let record = std::mem::take(&mut *job.record());

        let mut outcome = Outcome {
            puzzle: Some(puzzle.clone()),
            optimal: bracket.is_closed(),
            lower_bound: Some(bracket.lower_bound()),
            algorithm: record.algorithm,
            heuristic: record.heuristic,
            expanded: tally.expanded(),
            generated: tally.generated(),
            max_depth: tally.max_depth(),
            table_seconds: record.table_time.as_secs_f64(),
            ..Outcome::bare(Status::Solved)
        };
        (outcome.cost, outcome.steps) = bracket.into_best().unzip();
        let is_answer = outcome.optimal || (outcome.steps.is_some() && options.effort != Effort::Optimal);
        match end {
            _ if is_answer => {}
            Err(Halt::Exhausted) => {
                outcome.status = Status::Unsolvable;
                outcome.reason = Some("a complete search found no way from this board to the goal".into());
                outcome.lower_bound = None;
            }
            Err(Halt::Limit(stop)) => withhold(&mut outcome, stop.to_string()),
            Ok(()) | Err(Halt::Outgrown) => withhold(&mut outcome, Stop::Time.to_string()),
        }
        outcome
    }
}

/// Turns an outcome into one where a limit came before the answer that was asked for.
fn withhold(outcome: &mut Outcome, reason: String) {
    (outcome.status, outcome.reason, outcome.cost, outcome.steps) = (Status::Limit, Some(reason), None, None);
}

impl Options {
    /// Whether a plain textbook search was asked for.
    pub(crate) fn is_textbook(&self) -> bool {
        self.algorithm.is_some() || self.heuristic.is_some() || self.heuristic_command.is_some()
    }

    /// The limits for one board, starting now.
    pub(crate) fn limits(&self, watch: &Watch) -> Limits {
        let limits = Limits::none().memory(self.working_memory()).cancel(watch.cancel.clone());
        let limits = Limits { nodes: self.max_nodes, ..limits };
        self.time_limit.into_iter().fold(limits, Limits::time)
    }
}
