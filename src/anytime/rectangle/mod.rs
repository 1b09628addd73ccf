//! Rectangles with at least two rows and two columns: which method gets the time, by the board's size.

mod area;
mod construct;
mod grid;
mod lookahead;
mod methods;
mod patches;
mod potential;
mod windows;

use std::time::Duration;

use lookahead::look_ahead;
use methods::{NARROW_LOOKAHEAD, NEAR, RectangleSolver, TWO_WAY_CELLS};

use super::SearchContext;
use super::assignment::GoalAssignment;
use super::beam::{BeamWidth, GridShape};
use crate::search::Stop;

/// The most cells on which a first solution waits for a narrow beam, for patches, and for a lookahead.
const QUICK_BEAM_CELLS: usize = 100;
const QUICK_PATCHES_CELLS: usize = 1600;
const QUICK_LOOKAHEAD_CELLS: usize = 128 * 128;
const NARROWEST_LOOKAHEAD: usize = 3;
/// The shortest side, and the time for each cell that tiles must travel, with which a lookahead beats construction.
const LOOKAHEAD_SIDE: usize = 24;
const LOOKAHEAD_TIME: Duration = Duration::from_micros(2);

pub(super) fn first_solution(context: &SearchContext, assignment: &GoalAssignment) -> Result<(), Stop> {
    let rectangle = RectangleSolver::new(context, assignment);
    let cells = rectangle.area.cells();
    let (start, is_near) = (&rectangle.start, rectangle.start.is_within(NEAR));
    // Here construction alone would take half as long as the lookahead, for a path that is thrown away.
    let is_large = (QUICK_PATCHES_CELLS + 1..=QUICK_LOOKAHEAD_CELLS).contains(&cells) && !is_near;
    let has_room = start.rows.min(start.columns) >= LOOKAHEAD_SIDE
        && context.counters.left() > 10 * start.manhattan() as u64;
    if is_large && has_room && context.time_left() > LOOKAHEAD_TIME * start.manhattan() as u32 {
        let mut grid = start.clone();
        context.stage(0.75, |context| look_ahead(context, &mut grid, NARROWEST_LOOKAHEAD))?;
        return rectangle.finish(
            context,
            grid,
            &format!("lookahead(width={NARROWEST_LOOKAHEAD})+construction"),
        );
    }
    rectangle.finish(context, start.clone(), "construction")?;
    if cells <= QUICK_BEAM_CELLS {
        // Slides give each board many more successors, among which a narrow beam gets lost.
        let width = if start.slides { 200 } else { (4096 / cells).min(200) };
        rectangle.search_area(context, &rectangle.beam(), BeamWidth::Fixed(width))?;
    } else if cells <= QUICK_PATCHES_CELLS || is_near {
        rectangle.approach_and_finish(context, NARROW_LOOKAHEAD)?;
    }
    Ok(())
}

pub(super) fn improve(context: &SearchContext, assignment: &GoalAssignment) -> Result<(), Stop> {
    let rectangle = RectangleSolver::new(context, assignment);
    if rectangle.area.cells() <= GridShape::MAX_CELLS && rectangle.widen_beams(context)? {
        return Ok(());
    }
    if rectangle.start.slides {
        // Windows are cut and judged by the tiles that they move.
        return rectangle.widen_lookaheads(context);
    }
    context.for_share(0.75, |context| rectangle.widen_lookaheads(context))?;
    rectangle.shorten_windows(context)
}

pub(super) fn scout(context: &SearchContext, assignment: &GoalAssignment, nodes: usize) -> Result<(), Stop> {
    let rectangle = RectangleSolver::new(context, assignment);
    if rectangle.area.cells() > TWO_WAY_CELLS {
        return Ok(());
    }
    let width = BeamWidth::Fixed(nodes / 2 / context.bounds.lower_bound().max(1) as usize);
    rectangle.search_area(context, &rectangle.beam(), width)?;
    if context.bounds.is_closed() { Ok(()) } else { rectangle.search_backwards(context, width) }
}
