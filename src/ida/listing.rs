//! Every solution within a threshold: how many there are, and the first of them.

use std::collections::BTreeSet;

use super::iteration::{Route, steps_along};
use crate::puzzle::{Puzzle, Step};

/// The first are those whose blank goes to the lowest cells, in whatever order the threads find them.
pub(crate) struct Listing {
    pub count: u64,
    first: BTreeSet<Vec<(usize, usize)>>,
    most: usize,
}

impl Listing {
    /// What a move takes in memory.
    pub const MOVE_BYTES: usize = size_of::<(usize, usize)>();

    pub fn new(most: usize) -> Self {
        Self { count: 0, first: BTreeSet::new(), most }
    }

    pub(super) fn add(&mut self, route: Route) {
        self.count += 1;
        self.first.insert(route.into_iter().map(|step| (step.from(), step.to())).collect());
        if self.first.len() > self.most {
            self.first.pop_last();
        }
    }

    pub fn into_paths(self, puzzle: &Puzzle) -> impl Iterator<Item = Vec<Step>> {
        let route =
            |moves: Vec<_>| moves.into_iter().map(|(from, to)| Step::new(from, to)).collect::<Route>();
        self.first.into_iter().map(move |moves| steps_along(puzzle, &route(moves)))
    }
}
