//! Good solutions where a proof is out of reach: one at once by construction, then better ones by search.
//!
//! Nothing here raises the lower bound, and every path that is offered is replayed, so a fault in this
//! folder can cost moves but cannot make a wrong claim.

mod assignment;
mod beam;
mod context;
mod evaluation;
mod general_beam;
mod hop;
mod partial;
mod rectangle;
mod tile_by_tile;

use assignment::GoalAssignment;
pub(crate) use context::{SearchContext, delivery_time};
use partial::is_mostly_open;

use crate::puzzle::{Metric, Puzzle};
use crate::search::Stop;

/// On a larger rectangle the fitted beam's few moves cost less than the general beam's cheap ones.
const MOST_CELLS_WEIGHED: usize = 25;

/// Offers a good solution at once. On a maze-like shape it may find none.
pub(crate) fn first_solution(context: &SearchContext) -> Result<(), Stop> {
    if context.puzzle.allows().sorting {
        hop::construct(context)?;
    } else if let Some(assignment) = GoalAssignment::new(context.puzzle) {
        if context.puzzle.partial_goal().is_some() {
            tile_by_tile::construct_shown(context, &assignment)?;
        }
        match is_roomy_rectangle(context.puzzle) {
            _ if is_mostly_open(context.puzzle) && context.bounds.best_cost().is_some() => {}
            true => rectangle::first_solution(context, &assignment)?,
            false => tile_by_tile::construct(context, &assignment)?,
        }
    }
    match is_classic(context.puzzle) {
        true => Ok(()),
        false => general_beam::first_solution(context),
    }
}

/// Offers better solutions until a limit comes, or until there is nothing left to try.
pub(crate) fn improve(context: &SearchContext) -> Result<(), Stop> {
    let suits_rectangle = is_roomy_rectangle(context.puzzle) && !is_mostly_open(context.puzzle);
    let assignment = suits_rectangle.then(|| GoalAssignment::new(context.puzzle)).flatten();
    match assignment {
        None => general_beam::improve(context),
        Some(assignment) if is_classic(context.puzzle) || !general_beam::suits(context.puzzle) => {
            rectangle::improve(context, &assignment)
        }
        Some(assignment) => {
            // Which of the two does better depends on how far the variant is from the classic puzzle.
            context.for_share(0.3, |context| rectangle::improve(context, &assignment))?;
            general_beam::improve(context)
        }
    }
}

/// Spends about `nodes` nodes on finding the very shortest path. Only the fitted beam has a fair chance of that.
pub(crate) fn scout(context: &SearchContext, nodes: usize) -> Result<(), Stop> {
    match (is_classic(context.puzzle) && context.puzzle.rules().metric == Metric::Tile)
        .then(|| GoalAssignment::new(context.puzzle))
        .flatten()
    {
        Some(assignment) => rectangle::scout(context, &assignment, nodes),
        None => Ok(()),
    }
}

fn is_roomy_rectangle(puzzle: &Puzzle) -> bool {
    let shape = puzzle.shape();
    shape.is_rectangle() && shape.rows() > 1 && shape.columns() > 1
}

/// Whether the fitted beam plays the very puzzle, and not just one of its assignments of goal cells.
fn is_classic(puzzle: &Puzzle) -> bool {
    let counts_as_unit = puzzle.tile_costs().is_unit() || puzzle.shape().cells() > MOST_CELLS_WEIGHED;
    let is_plain = puzzle.goal().is_some() && counts_as_unit;
    is_plain && is_roomy_rectangle(puzzle) && puzzle.start().is_distinct()
}
