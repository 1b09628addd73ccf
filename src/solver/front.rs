//! The solver: checks a puzzle, picks the method and writes the outcome.

use super::job::{Halt, Job, Resume};
use super::{Outcome, Status};
use crate::bounds::{Bounds, Counters, Watch};
use crate::options::{Effort, Options, cache_folder, cache_in};
use crate::platform::{Cores, Instant};
use crate::puzzle::Puzzle;
use crate::search::{Limits, Stop};
use crate::store::TableStore;

/// Solves puzzles, and keeps the tables that it has built for the next ones. Threads may share one solver.
pub struct Solver {
    pub(super) programs: crate::heuristic::Programs,
    pub(super) store: TableStore,
    /// Held by the one search of a tray that may take most of the memory.
    pub(super) large_tray: std::sync::Mutex<()>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver that caches tables in `SLIDEWISE_CACHE`, or else in the platform's cache folder.
    pub fn new() -> Self {
        Self::with_cache(cache_folder())
    }

    /// A solver that caches tables in `folder`, or with `None` keeps them in memory alone.
    pub fn with_cache(folder: Option<std::path::PathBuf>) -> Self {
        Self {
            store: TableStore::with_cache(cache_in(folder)),
            programs: Default::default(),
            large_tray: ().into(),
        }
    }

    /// Solves one puzzle.
    pub fn solve(&self, puzzle: &Puzzle, options: &Options) -> Outcome {
        self.solve_watched(puzzle, options, &Watch::default())
    }

    /// Solves one puzzle, reporting to `watch` and stopping when it says so.
    pub fn solve_watched(&self, puzzle: &Puzzle, options: &Options, watch: &Watch) -> Outcome {
        self.solve_on(puzzle, options, watch, &Cores::new(options.thread_count()), None)
    }

    pub(super) fn solve_on(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        watch: &Watch,
        cores: &Cores,
        resume: Option<&Resume>,
    ) -> Outcome {
        let started = Instant::now();
        let limits = options.limits_for(puzzle, watch);
        let is_contradictory = options.wants_all() && options.effort == Effort::Fast;
        let proving = options.wants_all().then(|| Options { effort: Effort::Optimal, ..options.clone() });
        let options = proving.as_ref().unwrap_or(options);
        let mut outcome = if is_contradictory {
            Outcome::invalid("--all needs a proof, so it and --fast exclude each other")
        } else if let Some(reason) = puzzle.solvability().reason() {
            Outcome {
                reason: Some(reason.into()),
                puzzle: Some(puzzle.clone()),
                ..Outcome::bare(Status::Unsolvable)
            }
        } else if options.is_textbook() {
            self.textbook(puzzle, options, &limits, watch, &mut ())
        } else if puzzle.allows().rigid_pieces {
            self.breadth_first(puzzle, options, &limits, watch, cores)
        } else {
            self.tuned(puzzle, options, limits.clone(), watch, cores, resume)
        };
        if let Some(steps) = &outcome.steps {
            assert_eq!(puzzle.cost_of(steps), outcome.cost, "a search returned a path that does not replay");
        }
        if options.effort == Effort::Optimal && outcome.status == Status::Solved && !outcome.optimal {
            outcome.withhold("a solution was found, but this search cannot prove it shortest");
        }
        if options.wants_all() {
            self.add_all_solutions(&mut outcome, puzzle, options, limits, watch, cores);
        }
        outcome.stop_clock(started);
        outcome
    }

    fn tuned(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        limits: Limits,
        watch: &Watch,
        cores: &Cores,
        resume: Option<&Resume>,
    ) -> Outcome {
        let closed = watch.cancel.child();
        let (bounds, counters) =
            (Bounds::new(puzzle, closed.clone(), watch), Counters::new(options.max_nodes));
        let job = Job { resume, ..Job::new(&self.store, puzzle, options, watch, &bounds, &counters) };
        job.restore();
        let end = if bounds.is_closed() { Ok(()) } else { job.spend_effort(&limits.cancel(closed), cores) };
        if end != Err(Halt::Fault) {
            job.save();
        }
        self.store.lookups.fetch_add(counters.lookups(), std::sync::atomic::Ordering::Relaxed);
        let methods = std::mem::take(&mut *job.methods());

        let mut outcome = Outcome {
            puzzle: Some(puzzle.clone()),
            optimal: bounds.is_closed(),
            lower_bound: Some(bounds.lower_bound()),
            algorithm: methods.algorithm,
            heuristic: methods.heuristic,
            expanded: counters.expanded(),
            generated: counters.generated(),
            max_depth: counters.max_depth(),
            table_seconds: methods.table_time.as_secs_f64(),
            ..Outcome::bare(Status::Solved)
        };
        (outcome.cost, outcome.steps) = bounds.into_best().unzip();
        let is_answer = outcome.optimal || (outcome.steps.is_some() && options.effort != Effort::Optimal);
        match end {
            Err(Halt::Fault) => outcome.disown(),
            _ if is_answer => {}
            Err(Halt::Exhausted) => {
                outcome.status = Status::Unsolvable;
                outcome.reason = Some("a complete search found no way from this board to the goal".into());
                outcome.lower_bound = None;
            }
            Err(Halt::Limit(stop)) => outcome.withhold(stop),
            Ok(()) | Err(Halt::TurnOver) => outcome.withhold(Stop::Time),
        }
        outcome
    }
}
