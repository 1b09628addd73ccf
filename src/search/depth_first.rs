//! Depth-first search.

use super::descent::{Descent, DescentEnd};
use super::run::{Finish, SearchRun, ways_to_run};
use super::{Cost, Duplicates, GoalTest, Problem, Stop};

/// Follows the first action to a new state, and backs up only when there is none.
///
/// By default it never enters a state twice, so it ends on any finite problem, but its paths are very long.
///
/// ```
/// use slidewise::Puzzle;
/// use slidewise::search::{DepthFirst, Limits};
///
/// let puzzle = Puzzle::new("1 2 3/4 0 5/7 8 6".parse()?)?;
/// assert!(DepthFirst::new(&puzzle).run(Limits::none()).cost() > Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct DepthFirst<'a, P> {
    problem: &'a P,
    limit: Option<u32>,
    duplicates: Option<Duplicates>,
    goal_test: GoalTest,
    is_eager: bool,
}

impl<'a, P: Problem> DepthFirst<'a, P> {
    /// A search of `problem`.
    pub fn new(problem: &'a P) -> Self {
        Self { problem, limit: None, duplicates: None, goal_test: GoalTest::default(), is_eager: false }
    }

    /// Goes at most `depth` actions deep. If that hides every goal, the search is [abandoned](super::End::Abandoned).
    #[must_use]
    pub fn limit(self, depth: u32) -> Self {
        Self { limit: Some(depth), ..self }
    }

    /// Sets which successors are dropped. The default is [`Duplicates::Expanded`], or under a limit
    /// [`Duplicates::Path`], which misses no goal within it.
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
        let usual = if self.limit.is_some() { Duplicates::Path } else { Duplicates::Expanded };
        let mut descent = Descent::new(self.problem, self.duplicates.unwrap_or(usual), self.goal_test, false);
        descent.is_eager |= self.is_eager;
        Ok(match descent.within(self.limit.unwrap_or(Cost::MAX), run)? {
            DescentEnd::Over(finish) => finish,
            DescentEnd::CutOff(depth) => {
                run.raise_bound(depth.into());
                Finish::Abandoned
            }
        })
    }
}
