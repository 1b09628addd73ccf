//! Counting every cheapest path, once their cost is known.
//!
//! It is one round of IDA* that goes on after a goal. The paths from a state depend only on the cost that is left,
//! so each state's count is remembered, and millions of paths take no longer than their states. When memory is
//! full it goes on without remembering more.

use super::node_store::{NodeStore, StoredNode};
use super::run::SearchRun;
use super::{Cost, Limits, Meter, Problem, Stats, Stop, round_up};

/// A state on the path, with the paths found below it so far.
struct CountFrame<S> {
    state: S,
    left: Cost,
    paths: u64,
    first_untried: usize,
}

struct PathCounter<'a, P: Problem, F> {
    run: SearchRun<'a, 'a, P>,
    frames: Vec<CountFrame<P::State>>,
    untried: Vec<P::Action>,
    path: Vec<P::Action>,
    /// Each state's `cost` is the most that was left on a visit, and `counts` has the paths that this gave.
    known: NodeStore<P::State>,
    counts: Vec<u64>,
    memory: Meter,
    /// Shown each path, until it has had enough.
    list: Option<F>,
}

/// Counts the paths of cost `least`, up to `u64::MAX`. No path may cost less, and no estimate be too high.
///
/// `list` gets the paths in the order of their actions, for as long as it returns true.
pub(crate) fn count_cheapest_paths<P: Problem>(
    problem: &P,
    least: Cost,
    limits: Limits,
    list: impl FnMut(&[P::Action]) -> bool,
) -> (Result<u64, Stop>, Stats) {
    let for_path = limits.memory.map_or(0, |bytes| bytes / 8);
    let mut counter = PathCounter {
        memory: Meter::new(limits.clone().less_memory(for_path)),
        run: SearchRun::new(problem, Limits { memory: limits.memory.map(|_| for_path), ..limits }, None),
        frames: Vec::new(),
        untried: Vec::new(),
        path: Vec::new(),
        known: NodeStore::new(problem.heap_bytes()),
        counts: Vec::new(),
        list: Some(list),
    };
    (counter.count(least), counter.run.stats())
}

impl<P: Problem, F: FnMut(&[P::Action]) -> bool> PathCounter<'_, P, F> {
    fn count(&mut self, least: Cost) -> Result<u64, Stop> {
        let mut settled = self.enter(self.run.problem.initial(), least)?;
        loop {
            let [before @ .., top] = self.frames.as_mut_slice() else { return Ok(settled.unwrap_or(0)) };
            if let Some(paths) = settled.take() {
                top.paths = top.paths.saturating_add(paths);
                self.path.pop();
            }
            let has_untried = self.untried.len() > top.first_untried;
            let Some(action) = self.untried.pop_if(|_| has_untried) else {
                settled = self.frames.pop().map(|frame| self.leave(frame));
                continue;
            };
            let behind = before.last().map(|frame| &frame.state);
            if let Some((state, cost)) = self.run.generate(&top.state, before.len() as u32, behind, action)?
                && let Some(left) = top.left.checked_sub(cost)
            {
                self.run.meter.push(&mut self.path, action)?;
                settled = self.enter(state, left)?;
            }
        }
    }

    /// The paths from `state`, if they are known at once. Otherwise it is expanded.
    fn enter(&mut self, state: P::State, left: Cost) -> Result<Option<u64>, Stop> {
        if self.run.problem.is_goal(&state) {
            self.list.take_if(|list| !list(&self.path));
            return Ok(Some(1));
        }
        if let Some(id) = self.known.find(&state) {
            let (tried, paths) = (self.known[id].cost, self.counts[id as usize]);
            // A path that needed less than was tried would have made a cheaper whole.
            if left < tried {
                return Ok(Some(0));
            } else if left == tried && (paths == 0 || self.list.is_none()) {
                return Ok(Some(paths));
            }
        }
        if left == 0 || round_up(self.run.problem.estimate(&state)) > left {
            return Ok(Some(0));
        }
        let first_untried = self.untried.len();
        self.run.expand(0, &state, &mut self.untried)?;
        self.untried[first_untried..].reverse();
        self.run.meter.charge(self.run.problem.heap_bytes())?;
        self.run.meter.push(&mut self.frames, CountFrame { state, left, paths: 0, first_untried })?;
        Ok(None)
    }

    fn leave(&mut self, CountFrame { state, left, paths, .. }: CountFrame<P::State>) -> u64 {
        self.run.meter.release(self.run.problem.heap_bytes());
        if let Some(id) = self.known.find(&state).or_else(|| self.remember(state).ok()) {
            (self.known[id].cost, self.counts[id as usize]) = (left, paths);
        }
        paths
    }

    fn remember(&mut self, state: P::State) -> Result<u32, Stop> {
        if self.counts.len() == self.known.len() as usize {
            self.memory.push(&mut self.counts, 0)?;
        }
        self.known.add(StoredNode::root(state), &mut self.memory)
    }
}
