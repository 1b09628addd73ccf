//! Paused work: a threshold, and the move sequences that lead to the subtrees still to be searched under it.
//!
//! Any engine can carry on where another paused. Every rule that prunes moves keeps the same solution, the earliest of
//! the cheapest by length and then by turns, so if that is within the threshold it runs through one of the subtrees.

use crate::puzzle::{Move, Puzzle, Step};
use crate::search::Cost;

/// Moves from the start. Each is the cell where a blank lands and the cell that it leaves, so a slide is one step.
pub(crate) type Route = Vec<Step>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Iteration {
    pub threshold: Cost,
    /// The last is searched first.
    pub subtrees: Vec<Route>,
    /// The expansions so far, and those of the whole iteration before.
    pub expanded: u64,
    pub previous: u64,
}

impl Iteration {
    /// The whole tree.
    pub fn new(threshold: Cost, previous: u64) -> Self {
        Self { threshold, subtrees: vec![Route::new()], expanded: 0, previous }
    }

    pub fn is_done(&self) -> bool {
        self.subtrees.is_empty()
    }
}

pub(super) fn steps_along(puzzle: &Puzzle, route: &[Step]) -> Vec<Step> {
    route
        .iter()
        .flat_map(|step| puzzle.steps_of(Move { blank: step.to(), lands: step.from(), cost: 0 }))
        .collect()
}
