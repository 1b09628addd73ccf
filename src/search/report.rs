//! What a search returns.

use super::{Cost, Problem, Stop};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// It reached a goal.
    Found,
    /// It tried every state that can be reached, so there is no path.
    Exhausted,
    /// It ran out of states after throwing some away, which proves nothing.
    Abandoned,
    /// A limit came first.
    Stopped(Stop),
}

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// States whose successors were made. A state expanded twice counts twice.
    pub expanded: u64,
    /// Successors made, duplicates included, not counting a move straight back.
    pub generated: u64,
    /// The deepest node generated.
    pub max_depth: u32,
    /// The most nodes that waited at once. Where successors are made one at a time, the actions still to try.
    pub max_frontier: u64,
}

/// The result of one run of a search.
pub struct Report<'a, P: Problem> {
    pub(super) problem: &'a P,
    pub(super) end: End,
    pub(super) actions: Vec<P::Action>,
    pub(super) stats: Stats,
    pub(super) bound: f64,
}

impl<P: Problem> Report<'_, P> {
    /// The states from the start to a goal, both included, or nothing if no goal was reached.
    pub fn path(&self) -> Option<Vec<P::State>> {
        Some([self.problem.initial()].into_iter().chain(self.replay()?.map(|(state, _)| state)).collect())
    }

    /// The actions along the path.
    pub fn actions(&self) -> Option<&[P::Action]> {
        (self.end == End::Found).then_some(&self.actions)
    }

    /// The cost of the path.
    pub fn cost(&self) -> Option<Cost> {
        Some(self.replay()?.fold(0, |total, (_, cost)| cost.saturating_add(total)))
    }

    /// How the search ended.
    pub fn end(&self) -> End {
        self.end
    }

    /// The work done.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// How far the search got: the highest priority that it took off the frontier, or its last round's limit.
    ///
    /// No path costs less after uniform cost or bidirectional search, nor after A* or IDA* with an estimate
    /// that is never too high. That holds under every rule for [`Duplicates`](super::Duplicates), because the bound
    /// stops at the priority of any node that was dropped for a worse one. Beam search leaves it at 0, and so does
    /// depth-first search unless its limit hid every goal.
    pub fn bound(&self) -> f64 {
        self.bound
    }

    fn replay(&self) -> Option<impl Iterator<Item = (P::State, Cost)>> {
        Some(self.actions()?.iter().scan(self.problem.initial(), |state, &action| {
            let (next, cost) = self.problem.result(state, action);
            state.clone_from(&next);
            Some((next, cost))
        }))
    }
}
