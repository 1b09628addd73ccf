//! Good solutions where a proof is out of reach: one at once by construction, then better ones by search.
//!
//! Nothing here raises the lower bound, and every path that is offered is replayed, so a fault in this
//! folder can cost moves but cannot make a wrong claim.

mod assignment;
mod beam;
mod hop;
mod labelling;
mod peel;
mod rectangle;
mod variant_beam;
mod work;

use labelling::Labelling;
pub(crate) use work::Work;

use crate::puzzle::{Metric, Puzzle};
use crate::search::Stop;

/// Offers a good solution at once. On a maze-like shape it may find none.
pub(crate) fn first_solution(work: &Work) -> Result<(), Stop> {
    if work.puzzle.allows().sorting {
        hop::construct(work)?;
    } else if let Some(labelling) = Labelling::new(work.puzzle) {
        match is_roomy_rectangle(work.puzzle) {
            true => rectangle::first_solution(work, &labelling)?,
            false => peel::construct(work, &labelling)?,
        }
    }
    match is_classic(work.puzzle) {
        true => Ok(()),
        false => variant_beam::first_solution(work),
    }
}

/// Offers better solutions until a limit comes, or until there is nothing left to try.
pub(crate) fn improve(work: &Work) -> Result<(), Stop> {
    let labelling = is_roomy_rectangle(work.puzzle).then(|| Labelling::new(work.puzzle)).flatten();
    match labelling {
        None => variant_beam::improve(work),
        Some(labelling) if is_classic(work.puzzle) || !variant_beam::suits(work.puzzle) => {
            rectangle::improve(work, &labelling)
        }
        Some(labelling) => {
            // Which of the two does better depends on how far the variant is from the classic puzzle.
            work.for_share(0.3, |work| rectangle::improve(work, &labelling))?;
            variant_beam::improve(work)
        }
    }
}

/// Spends about `nodes` nodes on finding the very shortest path. Only the fitted beam has a fair chance of that.
pub(crate) fn scout(work: &Work, nodes: usize) -> Result<(), Stop> {
    match is_classic(work.puzzle).then(|| Labelling::new(work.puzzle)).flatten() {
        Some(labelling) => rectangle::scout(work, &labelling, nodes),
        None => Ok(()),
    }
}

fn is_roomy_rectangle(puzzle: &Puzzle) -> bool {
    let shape = puzzle.shape();
    shape.is_rectangle() && shape.rows() > 1 && shape.columns() > 1
}

fn is_classic(puzzle: &Puzzle) -> bool {
    is_roomy_rectangle(puzzle) && puzzle.rules().metric == Metric::Tile && puzzle.start().is_distinct()
}
