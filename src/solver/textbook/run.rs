//! One run of a named algorithm on packed boards.

use crate::bounds::{Progress, Watch};
use crate::heuristic::{Confirmation, Estimator, Fault};
use crate::options::{Algorithm, Options};
use crate::puzzle::{Board, Puzzle, Step, Words, with_words};
use crate::search::{
    AStar, Beam, BestFirst, Bidirectional, BreadthFirst, Cost, DepthFirst, End, Event, Greedy,
    IterativeDeepening, Limits, Problem, Stats, UniformCost, WeightedAStar,
};
use crate::solver::space::StateSpace;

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
    pub(super) fault: Option<Fault>,
}

/// One search, ready to run.
pub(super) struct Textbook<'a> {
    pub puzzle: &'a Puzzle,
    pub algorithm: &'a Algorithm,
    pub estimator: Option<&'a Estimator<'a>>,
    pub options: &'a Options,
    pub watch: &'a Watch,
}

impl Textbook<'_> {
    pub fn run(&self, limits: &Limits, tree_observer: &mut impl TreeObserver) -> TextbookRun {
        with_words!(self.puzzle, W => self.run_packed::<W>(limits, tree_observer))
    }

    fn run_packed<W: Words>(&self, limits: &Limits, tree_observer: &mut impl TreeObserver) -> TextbookRun {
        let limits = limits.clone().cancel(limits.cancel.child());
        let space =
            &StateSpace::<W>::new(self.puzzle, self.options.move_order, self.estimator, limits.clone());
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
}
