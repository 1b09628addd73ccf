//! Running a named algorithm, and saying no more of its answer than it proves.

use super::estimate::TableCost;
use super::space::Space;
use super::{Outcome, Solver, Status};
use crate::bounds::{Progress, Watch};
use crate::heuristic::{Confirmation, Estimator, Fault, lower_bound};
use crate::options::{Algorithm, Options};
use crate::puzzle::{Board, Puzzle, Step, Words, with_words};
use crate::search::{
    AStar, Beam, BestFirst, Bidirectional, BreadthFirst, Cost, DepthFirst, End, Event, GoalTest, Greedy,
    IterativeDeepening, Limits, Problem, Stats, UniformCost, WeightedAStar, round_up,
};

const EXPANSIONS_BETWEEN_NEWS: u64 = 1 << 16;

/// Follows a textbook search, whatever the width of its packed boards.
pub(crate) trait TreeObserver {
    /// `board` unpacks a state.
    fn see<P: Problem>(&mut self, problem: &P, event: Event<'_, P>, board: impl Fn(&P::State) -> Board);

    /// Whether a depth-first search should make all of a node's successors at once, so that they are seen to wait.
    fn wants_whole_frontier(&self) -> bool {
        false
    }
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
        let limits = limits.clone().cancel(limits.cancel.child());
        let space = &Space::<W>::new(self.puzzle, self.options.move_order, self.estimator, limits.clone());
        let (mut expanded, mut reported, is_eager) = (0, 0, tree_observer.wants_whole_frontier());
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
        let Options { tie_break: ties, duplicates, goal_test, .. } = *self.options;
        macro_rules! under_rules {
            ($search:expr) => {
                $search
                    .duplicates(duplicates)
                    .goal_test(goal_test.unwrap_or_default())
                    .observe(limits, observer)
            };
        }
        macro_rules! best_first {
            ($priority:expr) => {
                under_rules!(BestFirst::new(space, $priority).tie_break(ties))
            };
        }
        macro_rules! depth_first {
            ($search:expr) => {
                under_rules!($search.eager(is_eager))
            };
        }
        let report = match *self.algorithm {
            Algorithm::BreadthFirst => best_first!(BreadthFirst),
            Algorithm::UniformCost => best_first!(UniformCost),
            Algorithm::Greedy => best_first!(Greedy),
            Algorithm::AStar => best_first!(AStar),
            Algorithm::WeightedAStar(weight) => best_first!(WeightedAStar(weight)),
            Algorithm::BestFirst(ref priority) => best_first!(priority),
            Algorithm::DepthFirst => depth_first!(DepthFirst::new(space)),
            Algorithm::DepthLimited(depth) => depth_first!(DepthFirst::new(space).limit(depth)),
            Algorithm::IterativeDeepening => depth_first!(IterativeDeepening::new(space)),
            Algorithm::IdaStar => depth_first!(IterativeDeepening::ida_star(space)),
            Algorithm::Bidirectional => Bidirectional::new(space).tie_break(ties).observe(limits, observer),
            Algorithm::Beam(width) => Beam::new(space, width).tie_break(ties).observe(limits, observer),
        };

        let is_over = !matches!(report.end(), End::Stopped(_));
        let confirm = || self.estimator.filter(|_| is_over)?.confirm(Confirmation::Quick).err();
        TextbookRun {
            steps: report.actions().map(|moves| self.puzzle.path(moves.iter().copied())),
            end: report.end(),
            lower_bound: self.proven_by(report.bound()),
            stats: report.stats(),
            fault: space.fault().or_else(confirm),
        }
    }

    fn is_trusted(&self) -> bool {
        self.estimator.is_none_or(Estimator::is_admissible)
    }

    /// The least cost that a solution can have, once the search has got as far as `bound`.
    fn proven_by(&self, bound: f64) -> Cost {
        // Where goals are tested as they are generated, no waiting node is one, so each is a move short.
        let is_tested = self.options.goal_test == Some(GoalTest::Generated);
        let one_move = Cost::from(is_tested && !self.puzzle.is_solved(self.puzzle.start().tiles()));
        match *self.algorithm {
            _ if !self.is_trusted() => 0,
            // A bound on the depth is one on the cost, since no move costs less than 1.
            Algorithm::IterativeDeepening | Algorithm::DepthLimited(_) => round_up(bound),
            Algorithm::BreadthFirst | Algorithm::UniformCost => round_up(bound).saturating_add(one_move),
            Algorithm::Bidirectional | Algorithm::AStar | Algorithm::IdaStar => round_up(bound),
            // A node of a cheapest path is always waiting, at g + wh, which is at most w times the optimum.
            Algorithm::WeightedAStar(weight) => round_up(bound / weight.max(1.0)),
            Algorithm::Greedy | Algorithm::DepthFirst | Algorithm::Beam(_) | Algorithm::BestFirst(_) => 0,
        }
    }

    fn conclude(&self, run: TextbookRun, mut outcome: Outcome) -> Outcome {
        let Stats { expanded, generated, max_depth, max_frontier } = run.stats;
        outcome.max_frontier = Some(max_frontier);
        (outcome.expanded, outcome.generated, outcome.max_depth) = (expanded, generated, max_depth);
        let trusted = self.estimator.filter(|estimator| estimator.is_admissible());
        let at_start = trusted.and_then(|estimator| estimator.of(self.puzzle.start().tiles()).ok());
        let mut bound = run.lower_bound.max(lower_bound(self.puzzle)).max(at_start.map_or(0, round_up));

        let cost = run.steps.as_ref().and_then(|steps| self.puzzle.cost_of(steps));
        let (status, reason) = match (run.fault, run.end) {
            (Some(fault), _) => return failed(outcome, fault, bound),
            (None, End::Stopped(stop)) => return failed(outcome, stop.into(), bound),
            (None, End::Found) if cost == Some(Cost::MAX) => {
                return failed(
                    outcome,
                    Fault::Invalid("the path found costs more than 2³² − 1".into()),
                    bound,
                );
            }
            (None, End::Found) => (Status::Solved, None),
            (None, End::Exhausted) => {
                (Status::Unsolvable, Some("a complete search found no way to the goal".into()))
            }
            (None, End::Abandoned) => (Status::Limit, Some(self.why_abandoned(run.lower_bound))),
        };
        outcome.cost = cost;
        if let Some(cost) = outcome.cost.filter(|_| !self.is_trusted()) {
            // "Optimal" beside a doubtful heuristic would read as a verdict on it, even when true by luck.
            bound = bound.min(cost.saturating_sub(1));
        }
        outcome.optimal = outcome.cost == Some(bound);
        outcome.lower_bound = (status != Status::Unsolvable).then_some(bound);
        Outcome { status, reason, steps: run.steps, ..outcome }
    }

    fn why_abandoned(&self, proven: Cost) -> String {
        match *self.algorithm {
            Algorithm::DepthLimited(limit) if proven > limit => {
                format!("no solution is within the depth limit of {limit}")
            }
            Algorithm::DepthLimited(limit) => format!(
                "no solution was found within the depth limit of {limit}, but this rule for duplicates can miss one"
            ),
            _ => "the beam ran out of states; try a wider one".into(),
        }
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

fn failed(outcome: Outcome, fault: Fault, bound: Cost) -> Outcome {
    let (status, reason, lower_bound) = match fault {
        Fault::Invalid(reason) => (Status::Invalid, reason, None),
        Fault::Stopped(_, reason) => (Status::Limit, reason, Some(bound)),
    };
    Outcome { status, reason: Some(reason), lower_bound, ..outcome }
}
