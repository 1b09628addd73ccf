//! Textbook search over any [`Problem`]. Knows no puzzle.
//!
//! Breadth-first, uniform cost, greedy and A* search are each a [`Priority`] of the one [`BestFirst`] loop, and
//! you can write your own. [`DepthFirst`], [`IterativeDeepening`], [`Bidirectional`] and [`Beam`] stand beside
//! it. Each runs within [`Limits`], can tell an observer of every [`Event`], and returns a [`Report`].

mod all_paths;
mod beam;
mod best_first;
mod bidirectional;
mod bucket_queue;
mod conventions;
mod current_path;
mod deepening;
mod depth_first;
mod descent;
mod event;
mod limits;
mod meter;
mod node_store;
mod open_list;
mod priority;
mod problem;
mod report;
mod run;
#[cfg(test)]
mod tests;

pub(crate) use all_paths::count_cheapest_paths;
pub use beam::Beam;
pub use best_first::BestFirst;
pub use bidirectional::Bidirectional;
pub(crate) use bucket_queue::BucketQueue;
pub use conventions::{Duplicates, GoalTest, NameError, TieBreak};
pub use deepening::IterativeDeepening;
pub use depth_first::DepthFirst;
pub use event::{Event, NodeId};
pub use limits::{Cancel, Limits, Stop};
pub(crate) use meter::Meter;
pub(crate) use node_store::{NodeStatus, NodeStore, StoredNode};
pub use priority::{AStar, BreadthFirst, Greedy, Priority, UniformCost, WeightedAStar};
pub use problem::{Guided, Node, Problem, Reversible};
pub use report::{End, Report, Stats};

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
