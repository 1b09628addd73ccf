//! The tuned exact search: one iteration of IDA* at a time.
//!
//! An [`Engine`] takes an [`Iteration`], a threshold with the subtrees still to search, and comes back done or
//! paused with the subtrees left. What happens between two calls is for the caller to decide.

mod additive;
mod ancestry;
mod iteration;
mod lazy;
mod listing;
mod pass;
mod share;
mod walk;

pub(crate) use iteration::{Iteration, IterationNotes, Route, is_legal};
pub(crate) use listing::Listing;
pub(crate) use pass::{Engine, Interrupt, Task};

use crate::heuristic::{PdbEstimate, SlideEstimate, TravelEstimate};
use crate::pdb::{MOST_DIRECT_TILES, shown_tiles};
use crate::puzzle::{BLANK, Metric, Puzzle};
use crate::store::{Loaded, Resources};
use additive::Additive;
use lazy::Lazy;
use walk::Walk;

/// The fastest engine for the tables at hand. One that is to keep all solutions gets the means to fetch its
/// pruning, `for_all`.
pub(crate) fn engine<'a>(
    puzzle: &'a Puzzle,
    loaded: Option<&'a Loaded>,
    for_all: Option<Resources>,
) -> Result<Box<dyn Engine + 'a>, Interrupt> {
    let Some(loaded @ Loaded { tables, .. }) = loaded else {
        return Ok(match puzzle.rules().metric {
            Metric::Slide => Box::new(Walk::new(puzzle, SlideEstimate::new(puzzle))),
            _ => Box::new(Walk::new(puzzle, TravelEstimate::new(puzzle))),
        });
    };
    let automaton = for_all.map_or(Ok(loaded.pruning()), |resources| loaded.pruning_for_all(resources))?;
    let shown = shown_tiles(puzzle);
    Ok(match automaton {
        Some(automaton) if tables.layout.is_incremental() => {
            Box::new(Additive::new(puzzle, shown, loaded, automaton)?)
        }
        _ if puzzle.start().count(BLANK) == 1 && tables.most_tiles() <= MOST_DIRECT_TILES => {
            Box::new(Lazy::new(puzzle, shown, tables, automaton))
        }
        _ => Box::new(Walk::new(puzzle, PdbEstimate::new(tables.clone(), puzzle))),
    })
}
