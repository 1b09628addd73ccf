//! The tuned exact search: one iteration of IDA* at a time.
//!
//! An [`Engine`] takes an [`Iteration`], a threshold with the subtrees still to search, and comes back done or
//! paused with the subtrees left. What happens between two calls is for the caller to decide.

mod additive;
mod ancestry;
mod iteration;
mod pass;
mod share;
mod walk;

pub(crate) use iteration::Iteration;
pub(crate) use pass::{Engine, Interrupt, Task};

use crate::heuristic::{PdbEstimate, SlideEstimate, TravelEstimate};
use crate::puzzle::{Board, Metric, Puzzle};
use crate::store::Loaded;
use additive::Additive;
use walk::Walk;

/// The fastest engine for the tables at hand.
pub(crate) fn engine<'a>(
    puzzle: &'a Puzzle,
    goal: &'a Board,
    loaded: Option<&'a Loaded>,
) -> Result<Box<dyn Engine + 'a>, Interrupt> {
    Ok(match loaded {
        Some(Loaded { tables, automaton: Some((_, automaton)) }) => {
            Box::new(Additive::new(puzzle, goal, tables, automaton)?)
        }
        Some(Loaded { tables, .. }) => Box::new(Walk::new(puzzle, PdbEstimate::new(tables.clone(), goal))),
        None if puzzle.rules().metric == Metric::Slide => {
            Box::new(Walk::new(puzzle, SlideEstimate::new(puzzle.start(), goal)))
        }
        None => Box::new(Walk::new(puzzle, TravelEstimate::new(puzzle.start(), goal))),
    })
}
