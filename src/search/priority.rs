//! What turns the one best-first loop into each named search.

use super::{Cost, Node, Problem};

/// The order in which [`BestFirst`](super::BestFirst) expands nodes: lowest first.
///
/// A priority is a whole number unless you implement `Priority<P, f64>`.
pub trait Priority<P: Problem, Key: Into<f64> = Cost> {
    /// The priority of `node`.
    fn of(&self, problem: &P, node: &Node<P>) -> Key;

    /// Whether a state that is reached again, more cheaply, goes back on the frontier. The default is yes.
    fn reopens(&self) -> bool {
        true
    }
}

/// Fewest actions first.
#[derive(Clone, Copy, Debug)]
pub struct BreadthFirst;

impl<P: Problem> Priority<P> for BreadthFirst {
    fn of(&self, _: &P, node: &Node<P>) -> Cost {
        node.depth()
    }

    fn reopens(&self) -> bool {
        false
    }
}

/// Cheapest path first.
#[derive(Clone, Copy, Debug)]
pub struct UniformCost;

impl<P: Problem> Priority<P> for UniformCost {
    fn of(&self, _: &P, node: &Node<P>) -> Cost {
        node.cost()
    }
}

/// Lowest estimate first.
#[derive(Clone, Copy, Debug)]
pub struct Greedy;

impl<P: Problem> Priority<P, f64> for Greedy {
    fn of(&self, _: &P, node: &Node<P>) -> f64 {
        node.estimate()
    }

    fn reopens(&self) -> bool {
        false
    }
}

/// Lowest cost plus estimate first. The path is cheapest if the estimate is never too high.
#[derive(Clone, Copy, Debug)]
pub struct AStar;

impl<P: Problem> Priority<P, f64> for AStar {
    fn of(&self, _: &P, node: &Node<P>) -> f64 {
        f64::from(node.cost()) + node.estimate()
    }
}

/// [`AStar`] with the estimate multiplied by a weight, which trades the path's cost for speed.
#[derive(Clone, Copy, Debug)]
pub struct WeightedAStar(pub f64);

impl<P: Problem> Priority<P, f64> for WeightedAStar {
    fn of(&self, _: &P, node: &Node<P>) -> f64 {
        f64::from(node.cost()) + self.0 * node.estimate()
    }
}
