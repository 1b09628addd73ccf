//! Running a named algorithm, and saying no more of its answer than it proves.

use super::estimate::TableCost;
use super::space::Space;
use super::{Outcome, Solver, Status};
use crate::bounds::{Progress, Watch};
use crate::heuristic::{Estimator, Fault, lower_bound};
use crate::options::{Algorithm, Options};
use crate::puzzle::{Board, Move, Puzzle, Step, Words, with_words};
use crate::search::{
    AStar, Beam, BestFirst, Bidirectional, BreadthFirst, Cost, DepthFirst, End, Event, Greedy,
    IterativeDeepening, Limits, Problem, Stats, UniformCost, WeightedAStar, round_up,
};

const EXPANSIONS_BETWEEN_NEWS: u64 = 1 << 16;

/// Follows a textbook search, whatever the width of its packed boards.
pub(crate) trait TreeObserver {
    /// `board` unpacks a state.
    fn see<P: Problem>(&mut self, problem: &P, event: Event<'_, P>, board: impl Fn(&P::State) -> Board);
}

impl TreeObserver for () {
    fn see<P: Problem>(&mut self, _: &P, _: Event<'_, P>, _: impl Fn(&P::State) -> Board) {}
}

/// What a textbook search came to.
pub(crate) struct TextbookRun {
    pub steps: Option<Vec<Step>>,
    pub end: End,
    /// What the search itself proves.
    pub lower_bound: Cost,
    pub stats: Stats,
    fault: Option<Fault>,
}

/// One search, ready to run.
struct Textbook<'a> {
    puzzle: &'a Puzzle,
    algorithm: &'a Algorithm,
    estimator: Option<&'a Estimator<'a>>,
    options: &'a Options,
    watch: &'a Watch,
}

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
        let estimator =
            algorithm.validate().map_err(|error| Fault::Invalid(error.to_string())).and_then(|()| {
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

        let memory = limits.memory.map(|bytes| bytes.saturating_sub(tables.bytes));
        let search =
            Textbook { puzzle, algorithm: &algorithm, estimator: estimator.as_ref(), options, watch };
        let run = search.run(&Limits { memory, ..limits.clone() }, tree_observer);
        search.conclude(run, outcome)
    }
}

impl Textbook<'_> {
    fn run(&self, limits: &Limits, tree_observer: &mut impl TreeObserver) -> TextbookRun {
        with_words!(self.puzzle, W => self.run_packed::<W>(limits, tree_observer))
    }

    fn run_packed<W: Words>(&self, limits: &Limits, tree_observer: &mut impl TreeObserver) -> TextbookRun {
        let halt = limits.cancel.child();
        let limits = limits.clone().cancel(halt.clone());
        let space = &Space::<W>::new(self.puzzle, self.options.move_order, self.estimator, halt);
        let (mut expanded, mut reported) = (0, 0);
        let observer = |event: Event<'_, _>| {
            match event {
                Event::Expanded(_) => {
                    expanded += 1;
                    if expanded % EXPANSIONS_BETWEEN_NEWS == 0 {
                        self.watch.report(Progress::Expanded(expanded));
                    }
                }
                Event::Bound(bound) if self.proven_by(bound) > reported => {
                    reported = self.proven_by(bound);
                    self.watch.report(Progress::Bound(reported));
                }
                _ => {}
            }
            tree_observer.see(space, event, |state| space.board(state));
        };
        let ties = self.options.tie_break;
        macro_rules! best_first {
            ($priority:expr) => {
                BestFirst::new(space, $priority).tie_break(ties).observe(limits, observer)
            };
        }
        let report = match *self.algorithm {
            Algorithm::BreadthFirst => best_first!(BreadthFirst),
            Algorithm::UniformCost => best_first!(UniformCost),
            Algorithm::Greedy => best_first!(Greedy),
            Algorithm::AStar => best_first!(AStar),
            Algorithm::WeightedAStar(weight) => best_first!(WeightedAStar(weight)),
            Algorithm::BestFirst(ref priority) => best_first!(priority),
            Algorithm::DepthFirst => DepthFirst::new(space).observe(limits, observer),
            Algorithm::IterativeDeepening => IterativeDeepening::new(space).observe(limits, observer),
            Algorithm::IdaStar => IterativeDeepening::ida_star(space).observe(limits, observer),
            Algorithm::Bidirectional => Bidirectional::new(space).tie_break(ties).observe(limits, observer),
            Algorithm::Beam(width) => Beam::new(space, width).tie_break(ties).observe(limits, observer),
        };
        let steps_of = |moves: &[Move]| moves.iter().flat_map(|&legal| self.puzzle.steps_of(legal)).collect();
        TextbookRun {
            steps: report.actions().map(steps_of),
            end: report.end(),
            lower_bound: self.proven_by(report.bound()),
            stats: report.stats(),
            fault: space.fault(),
        }
    }

    fn is_trusted(&self) -> bool {
        self.estimator.is_none_or(Estimator::is_admissible)
    }

    /// The least cost that a solution can have, once the search has got as far as `bound`.
    fn proven_by(&self, bound: f64) -> Cost {
        match *self.algorithm {
            _ if !self.is_trusted() => 0,
            // A bound on the depth is one on the cost, since no move costs less than 1.
            Algorithm::BreadthFirst | Algorithm::IterativeDeepening => round_up(bound),
            Algorithm::UniformCost | Algorithm::Bidirectional => round_up(bound),
            Algorithm::AStar | Algorithm::IdaStar => round_up(bound),
            // A node of a cheapest path is always waiting, at g + wh, which is at most w times the optimum.
            Algorithm::WeightedAStar(weight) => round_up(bound / weight.max(1.0)),
            Algorithm::Greedy | Algorithm::DepthFirst | Algorithm::Beam(_) | Algorithm::BestFirst(_) => 0,
        }
    }

    fn conclude(&self, run: TextbookRun, mut outcome: Outcome) -> Outcome {
        let Stats { expanded, generated, max_depth } = run.stats;
        (outcome.expanded, outcome.generated, outcome.max_depth) = (expanded, generated, max_depth);
        let trusted = self.estimator.filter(|estimator| estimator.is_admissible());
        let at_start = trusted.and_then(|estimator| estimator.of(self.puzzle.start().tiles()).ok());
        let mut bound = run.lower_bound.max(lower_bound(self.puzzle)).max(at_start.map_or(0, round_up));

        let (status, reason) = match (run.fault, run.end) {
            (Some(fault), _) => return failed(outcome, fault, bound),
            (None, End::Stopped(stop)) => return failed(outcome, stop.into(), bound),
            (None, End::Found) => (Status::Solved, None),
            (None, End::Exhausted) => {
                (Status::Unsolvable, Some("a complete search found no way to the goal"))
            }
            (None, End::Abandoned) => (Status::Limit, Some("the beam ran out of states; try a wider one")),
        };
        outcome.cost = run.steps.as_ref().and_then(|steps| self.puzzle.cost_of(steps));
        if let Some(cost) = outcome.cost.filter(|_| !self.is_trusted()) {
            // "Optimal" beside a doubtful heuristic would read as a verdict on it, even when true by luck.
            bound = bound.min(cost.saturating_sub(1));
        }
        outcome.optimal = outcome.cost == Some(bound);
        outcome.lower_bound = (status != Status::Unsolvable).then_some(bound);
        Outcome { status, reason: reason.map(String::from), steps: run.steps, ..outcome }
    }
}

fn failed(outcome: Outcome, fault: Fault, bound: Cost) -> Outcome {
    let (status, reason, lower_bound) = match fault {
        Fault::Invalid(reason) => (Status::Invalid, reason, None),
        Fault::Stopped(_, reason) => (Status::Limit, reason, Some(bound)),
    };
    Outcome { status, reason: Some(reason), lower_bound, ..outcome }
}
