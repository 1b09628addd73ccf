//! What a search needs to know about a problem.

use std::cmp::Ordering;
use std::hash::Hash;

use super::Cost;

/// States, the actions between them, and which states are goals.
pub trait Problem {
    /// Where the search can be. Searches copy and hash states, so small ones are fast.
    type State: Clone + Eq + Hash;
    /// A way from one state to another.
    type Action: Copy;

    /// The state to start from.
    fn initial(&self) -> Self::State;

    /// Whether the search may end at `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Appends the actions open at `state`, in the order in which to try them.
    fn actions(&self, state: &Self::State, actions: &mut Vec<Self::Action>);

    /// The state that `action` leads to, and what it costs.
    fn result(&self, state: &Self::State, action: Self::Action) -> (Self::State, Cost);

    /// The heuristic: a guess at the cost from `state` to a goal. The default is 0.
    fn estimate(&self, _state: &Self::State) -> f64 {
        0.0
    }

    /// The bytes that one state owns on the heap, which a memory limit must count. The default is 0.
    fn heap_bytes(&self) -> usize {
        0
    }

    /// Which state goes first under [`TieBreak::State`](super::TieBreak::State). By default neither does.
    fn order_states(&self, _one: &Self::State, _other: &Self::State) -> Ordering {
        Ordering::Equal
    }

    /// This problem with `estimate` as its heuristic.
    fn guided_by<F: Fn(&Self::State) -> f64>(&self, estimate: F) -> Guided<'_, Self, F> {
        Guided { problem: self, estimate }
    }
}

/// A problem that can be searched backwards, because every action can be undone at the same cost.
pub trait Reversible: Problem {
    /// Every goal state.
    fn goals(&self) -> impl Iterator<Item = Self::State>;
}

/// A problem with a heuristic added; see [`Problem::guided_by`].
pub struct Guided<'a, P: ?Sized, F> {
    problem: &'a P,
    estimate: F,
}

impl<P: Problem + ?Sized, F: Fn(&P::State) -> f64> Problem for Guided<'_, P, F> {
    type State = P::State;
    type Action = P::Action;

    fn initial(&self) -> P::State {
        self.problem.initial()
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    fn actions(&self, state: &P::State, actions: &mut Vec<P::Action>) {
        self.problem.actions(state, actions);
    }

    fn result(&self, state: &P::State, action: P::Action) -> (P::State, Cost) {
        self.problem.result(state, action)
    }

    fn estimate(&self, state: &P::State) -> f64 {
        (self.estimate)(state)
    }

    fn heap_bytes(&self) -> usize {
        self.problem.heap_bytes()
    }

    fn order_states(&self, one: &P::State, other: &P::State) -> Ordering {
        self.problem.order_states(one, other)
    }
}

/// A state, with what is known about the way to it.
pub struct Node<'a, P: Problem> {
    pub(super) state: &'a P::State,
    pub(super) depth: u32,
    pub(super) cost: Cost,
    pub(super) estimate: f64,
}

impl<'a, P: Problem> Node<'a, P> {
    /// The state reached.
    pub fn state(&self) -> &'a P::State {
        self.state
    }

    /// The number of actions from the start.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Their cost: the textbook's g.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// The problem's [estimate](Problem::estimate) of the rest: the textbook's h.
    pub fn estimate(&self) -> f64 {
        self.estimate
    }
}
