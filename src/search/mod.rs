//! Textbook search over any [`Problem`]. Knows no puzzle.
//!
//! Breadth-first, uniform cost, greedy and A* search are each a [`Priority`] of the one [`BestFirst`] loop, and
//! you can write your own. [`DepthFirst`], [`IterativeDeepening`], [`Bidirectional`] and [`Beam`] stand beside
//! it. Each runs within [`Limits`], can tell an observer of every [`Event`], and returns a [`Report`].

mod all_paths;
mod beam;
mod best_first;
mod bidirectional;
mod conventions;
mod deepening;
mod depth_first;
mod descent;
mod event;
mod frontier;
mod limits;
mod meter;
mod open_list;
mod priority;
mod problem;
mod report;
mod run;
mod store;
#[cfg(test)]
mod tests;
mod trail;

pub(crate) use all_paths::count_cheapest_paths;
pub use beam::Beam;
pub use best_first::BestFirst;
pub use bidirectional::Bidirectional;
pub use conventions::{Duplicates, GoalTest, NameError, TieBreak};
pub use deepening::IterativeDeepening;
pub use depth_first::DepthFirst;
pub use event::{Event, NodeId};
pub(crate) use frontier::Frontier;
pub use limits::{Cancel, Limits, Stop};
pub(crate) use meter::Meter;
pub use priority::{AStar, BreadthFirst, Greedy, Priority, UniformCost, WeightedAStar};
pub use problem::{Guided, Node, Problem, Reversible};
pub use report::{End, Report, Stats};
pub(crate) use store::{NodeStatus, Store, StoredNode};

/// The cost of a move or of a path.
pub type Cost = u32;

/// The most by which rounding is taken to have raised a fractional estimate.
pub(crate) const ROUNDING: f64 = 1e-6;

/// The least whole cost that `bound` allows.
#[inline]
pub(crate) fn round_up(bound: f64) -> Cost {
    let whole = bound as Cost;
    whole.saturating_add(Cost::from(bound - f64::from(whole) > ROUNDING))
}
