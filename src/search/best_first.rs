//! The one best-first loop.

use std::marker::PhantomData;

use super::frontier::Frontier;
use super::run::{Finish, Run, node, ways_to_run};
use super::store::{Record, Store};
use super::{Cost, Event, Priority, Problem, Stop, TieBreak};

/// Expands the node with the lowest [`Priority`], tests for the goal on removal, and remembers every state.
///
/// ```
/// use std::time::Duration;
/// use slidewise::Puzzle;
/// use slidewise::search::{BestFirst, BreadthFirst};
///
/// let puzzle = Puzzle::new("1 2 3/4 0 5/7 8 6".parse()?)?;
/// let boards = BestFirst::new(&puzzle, BreadthFirst).run(Duration::from_secs(60)).path();
/// assert_eq!(boards.map(|boards| boards.len()), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct BestFirst<'a, P, R, Key = Cost> {
    problem: &'a P,
    priority: R,
    tie_break: TieBreak,
    key: PhantomData<Key>,
}

impl<'a, P: Problem, R: Priority<P, Key>, Key: Into<f64>> BestFirst<'a, P, R, Key> {
    /// A search of `problem` in the order of `priority`.
    pub fn new(problem: &'a P, priority: R) -> Self {
        Self { problem, priority, tie_break: TieBreak::default(), key: PhantomData }
    }

    /// Sets which of two nodes of equal priority goes first.
    #[must_use]
    pub fn tie_break(self, tie_break: TieBreak) -> Self {
        Self { tie_break, ..self }
    }

    ways_to_run!('a, P);

    fn search(&self, run: &mut Run<P>) -> Result<Finish<P::Action>, Stop> {
        let mut seen = Store::new(self.problem.heap_bytes());
        let mut frontier = Frontier::new(self.tie_break);
        let mut actions = Vec::new();
        self.open(Record::root(self.problem.initial()), &mut seen, &mut frontier, run)?;

        while let Some((id, priority)) = frontier.pop() {
            if seen[id].is_dropped {
                continue;
            }
            run.raise_bound(priority);
            if self.problem.is_goal(&seen[id].state) {
                return run.reach(&seen, id);
            }
            run.expand(id.into(), &seen[id].state, &mut actions)?;
            for action in actions.drain(..) {
                let Some(child) = run.child(&seen, id, action)? else { continue };
                if let Some(rival) = seen.find(&child.state) {
                    if child.cost >= seen[rival].cost || !self.priority.reopens() {
                        run.tell_duplicate(id.into(), &child);
                        continue;
                    }
                    seen[rival].is_dropped = true;
                    run.tell(Event::Replaced(rival.into()));
                }
                self.open(child, &mut seen, &mut frontier, run)?;
            }
        }
        Ok(Finish::Exhausted)
    }

    fn open(
        &self,
        record: Record<P::State>,
        seen: &mut Store<P::State>,
        frontier: &mut Frontier,
        run: &mut Run<P>,
    ) -> Result<(), Stop> {
        let estimate = self.problem.estimate(&record.state);
        let priority = self.priority.of(self.problem, &node(&record, estimate)).into();
        let id = seen.add(record, &mut run.meter)?;
        run.tell_generated(id, &seen[id], estimate, priority);
        frontier.push(id, priority, estimate, &mut run.meter)
    }
}
