//! Depth-first search.

use super::run::{Finish, Run, ways_to_run};
use super::store::{Record, Store};
use super::{Problem, Stop};

/// Follows the first action to a new state, and backs up only when there is none.
///
/// It never enters a state twice, so it ends on any finite problem, but its paths are very long.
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
}

impl<'a, P: Problem> DepthFirst<'a, P> {
    /// A search of `problem`.
    pub fn new(problem: &'a P) -> Self {
        Self { problem }
    }

    ways_to_run!('a, P);

    fn search(&self, run: &mut Run<P>) -> Result<Finish<P::Action>, Stop> {
        let mut seen = Store::new(self.problem.heap_bytes());
        // A stack of its own, since a path may be millions of actions deep.
        let mut untried: Vec<(u32, P::Action)> = Vec::new();
        let mut actions = Vec::new();
        let mut entering = Record::root(self.problem.initial());
        loop {
            let id = seen.add(entering, &mut run.meter)?;
            run.tell_generated(id, &seen[id], 0.0, seen[id].depth.into());
            if self.problem.is_goal(&seen[id].state) {
                return run.reach(&seen, id);
            }
            run.expand(id.into(), &seen[id].state, &mut actions)?;
            for action in actions.drain(..).rev() {
                run.meter.push(&mut untried, (id, action))?;
            }
            entering = loop {
                let Some((parent, action)) = untried.pop() else { return Ok(Finish::Exhausted) };
                match run.child(&seen, parent, action)? {
                    Some(child) if seen.find(&child.state).is_none() => break child,
                    Some(child) => run.tell_duplicate(parent.into(), &child),
                    None => {}
                }
            };
        }
    }
}
