//! Iterative deepening and IDA* (Korf, 1985).

use super::descent::{Descent, DescentEnd};
use super::run::{Finish, SearchRun, ways_to_run};
use super::{Duplicates, Event, GoalTest, Problem, Stop, round_up};

/// Depth-first searches with a rising limit, in memory that grows only with the depth.
///
/// By default a path never crosses itself, so on a finite problem the rounds end even when no goal can be reached,
/// though only after every such path has been tried.
///
/// ```
/// use slidewise::Puzzle;
/// use slidewise::search::{IterativeDeepening, Limits};
///
/// let puzzle = Puzzle::new("0 1 2/4 5 3/7 8 6".parse()?)?;
/// assert_eq!(IterativeDeepening::new(&puzzle).run(Limits::none()).cost(), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct IterativeDeepening<'a, P> {
    problem: &'a P,
    is_informed: bool,
    duplicates: Option<Duplicates>,
    goal_test: GoalTest,
    is_eager: bool,
}

impl<'a, P: Problem> IterativeDeepening<'a, P> {
    /// A search that limits the depth, and so finds the fewest actions.
    pub fn new(problem: &'a P) -> Self {
        Self {
            problem,
            is_informed: false,
            duplicates: None,
            goal_test: GoalTest::default(),
            is_eager: false,
        }
    }

    /// IDA*, which limits cost plus estimate. The path is cheapest if the estimate is never too high.
    pub fn ida_star(problem: &'a P) -> Self {
        Self { is_informed: true, ..Self::new(problem) }
    }

    /// Sets which successors are dropped; the default is [`Duplicates::Path`]. The rules that remember states do so
    /// for one round, and may miss the best path.
    #[must_use]
    pub fn duplicates(self, rule: impl Into<Option<Duplicates>>) -> Self {
        Self { duplicates: rule.into(), ..self }
    }

    /// Sets when a node is tested for the goal.
    #[must_use]
    pub fn goal_test(self, goal_test: GoalTest) -> Self {
        Self { goal_test, ..self }
    }

    /// Makes all of a node's successors at once, also where no rule asks for that.
    pub(crate) fn eager(self, is_eager: bool) -> Self {
        Self { is_eager, ..self }
    }

    ways_to_run!('a, P);

    fn search(&self, run: &mut SearchRun<P>) -> Result<Finish<P::Action>, Stop> {
        let duplicates = self.duplicates.unwrap_or(Duplicates::Path);
        let mut descent = Descent::new(self.problem, duplicates, self.goal_test, self.is_informed);
        descent.is_eager |= self.is_eager;
        let mut limit =
            if self.is_informed { round_up(self.problem.estimate(&self.problem.initial())) } else { 0 };
        loop {
            run.meter.tick()?;
            run.raise_bound(limit.into());
            run.tell(Event::Round(limit));
            match descent.within(limit, run)? {
                DescentEnd::Over(finish) => return Ok(finish),
                DescentEnd::CutOff(higher) => limit = higher,
            }
        }
    }
}
