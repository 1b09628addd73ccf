//! Solves a rectangle a block at a time from the outside in, and tidies the tiles around each block as it goes.
//!
//! Solving a line at a time disturbs the tiles that the blank passes, and the damage grows from line to line. Here
//! the beam solves a patch of the board, whose goal has the block's tiles at home and the others as near to their
//! homes as the patch allows. So tiles that start near their goals stay near.

use pathfinding::kuhn_munkres::kuhn_munkres_min;
use pathfinding::matrix::Matrix;

use super::area::Area;
use super::construct::TileMover;
use super::grid::Grid;
use crate::anytime::SearchContext;
use crate::anytime::beam::{BeamWidth, FittedBeams, GridShape};
use crate::puzzle::is_odd;
use crate::search::Stop;

/// The sides of a patch, where the board is large enough, and of a block.
const PATCH: usize = 8;
const BLOCK: usize = 4;
/// No beam on a patch needs this many moves.
const TOO_LONG: usize = 1000;
/// The weight of a tile that is left one cell from its goal, and of moving a tile by one cell.
const UNIT: f32 = 16.0;
const STEP_COST: i32 = 6;

pub(super) struct Patches(FittedBeams);

impl Patches {
    pub fn new(grid: &Grid) -> Self {
        Self(FittedBeams::new(grid.shape_of(grid.rows.min(PATCH), grid.columns.min(PATCH))))
    }

    /// Solves the grid with beams of this width, or as much of it as they can.
    pub fn solve(&self, context: &SearchContext, grid: &mut Grid, width: usize) -> Result<(), Stop> {
        let (mut left, mut mover) = (grid.whole(), TileMover::new(grid));
        loop {
            let (band, rest) = self.band(mover.grid, left);
            for block in self.blocks_of(mover.grid, band) {
                context.check_path(mover.grid.route.len())?;
                let patch = self.patch_for(block, left, &mover);
                let is_solved =
                    block.all_cells(mover.grid.columns).all(|cell| mover.grid.cell_of(cell) == cell)
                        || (gather(&mut mover, block, patch)
                            && self.solve_patch(context, &mut mover, block, patch, width)?);
                if !is_solved {
                    return Ok(());
                }
                block.all_cells(mover.grid.columns).for_each(|cell| mover.locked[cell] = true);
            }
            let Some(rest) = rest else { return Ok(()) };
            left = rest;
        }
    }

    /// Splits off the lines to solve next, across the longer dimension and away from the blank's goal. The last
    /// patch is a band by itself.
    fn band(&self, grid: &Grid, area: Area) -> (Area, Option<Area>) {
        let is_tall = area.rows >= area.columns;
        let ((first, length), home) = (area.span(is_tall), grid.position(grid.home));
        let thickness = length.saturating_sub(PATCH).min(BLOCK);
        if thickness == 0 {
            return (area, None);
        }
        let (band, rest) = match 2 * (if is_tall { home.0 } else { home.1 } - first) >= length - 1 {
            true => (first, first + thickness),
            false => (first + length - thickness, first),
        };
        (area.with_span(is_tall, band, thickness), Some(area.with_span(is_tall, rest, length - thickness)))
    }

    /// A band's blocks, from the end that is nearer to the blank. The last takes up the whole side of a patch.
    fn blocks_of(&self, grid: &Grid, band: Area) -> Vec<Area> {
        let is_tall = band.rows >= band.columns;
        let ((first, length), blank) = (band.span(is_tall), grid.position(grid.blank()));
        let is_forwards = 2 * (if is_tall { blank.0 } else { blank.1 }).saturating_sub(first) < length;
        let (mut blocks, mut done) = (Vec::new(), 0);
        while done < length {
            let size = if length - done <= PATCH { length - done } else { BLOCK.min(length - done - PATCH) };
            blocks.push(band.with_span(
                is_tall,
                first + if is_forwards { done } else { length - done - size },
                size,
            ));
            done += size;
        }
        blocks
    }

    /// The patch within `left` that has `block` in a corner, and no solved cell.
    fn patch_for(&self, block: Area, left: Area, mover: &TileMover) -> Area {
        let GridShape { rows, columns, .. } = self.0.shape;
        let starts = |is_tall, size: usize| {
            let ((first, length), (low, room)) = (block.span(is_tall), left.span(is_tall));
            [first, (first + length).saturating_sub(size)].map(|start| start.clamp(low, low + room - size))
        };
        let corners = starts(true, rows)
            .into_iter()
            .flat_map(|top| starts(false, columns).map(|left| Area { top, left, rows, columns }));
        let solved =
            |patch: &Area| patch.all_cells(mover.grid.columns).filter(|&cell| mover.locked[cell]).count();
        corners.min_by_key(solved).unwrap_or(block)
    }

    /// Returns whether the beam arrived. A lost one gets two more tries, each wider.
    fn solve_patch(
        &self,
        context: &SearchContext,
        mover: &mut TileMover,
        block: Area,
        patch: Area,
        width: usize,
    ) -> Result<bool, Stop> {
        let (goals, home) = patch_goal(mover.grid, block, patch);
        for width in [width, 4 * width, 16 * width] {
            let result = self.0.for_home(home).search(context, &goals, TOO_LONG, BeamWidth::Fixed(width));
            result.stop?;
            if result.is_solved {
                mover.grid.follow(patch, &result.route);
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Brings the block's tiles and the blank into the patch. Fetching one can push another out, so it may fail.
fn gather(mover: &mut TileMover, block: Area, patch: Area) -> bool {
    let stride = mover.grid.columns;
    for round in 0..4 * block.cells() {
        let grid = &*mover.grid;
        let is_outside = |&tile: &usize| !patch.has(grid.position(grid.cell_of(tile)));
        let nearest = |&tile: &usize| grid.distance(grid.blank(), grid.cell_of(tile));
        match block.all_cells(stride).filter(|&tile| tile != grid.home).filter(is_outside).min_by_key(nearest)
        {
            Some(tile) => {
                // A tile left on the rim is soon pushed out again, so later ones go further in.
                let inset = (1 + round / block.cells()).min(3);
                let (from, goal) = (grid.position(grid.cell_of(tile)), grid.position(tile));
                mover.carry(tile, patch.entrance(from, goal, inset, stride));
            }
            None if is_outside(&grid.home) => {
                let blank = grid.position(grid.blank());
                mover.send_blank(&[patch.entrance(blank, blank, 0, stride)]);
            }
            None => return true,
        }
    }
    false
}

/// For each cell of the patch, the cell that its tile should go to, and the one for the blank.
fn patch_goal(grid: &Grid, block: Area, patch: Area) -> (Vec<u8>, usize) {
    let global = |cell| patch.global(cell, grid.columns);
    let tile_in = |cell| usize::from(grid.goals[global(cell)]);
    let is_for_block = |cell: &usize| block.has(grid.position(tile_in(*cell)));
    let others: Vec<usize> = (0..patch.cells()).filter(|cell| !is_for_block(cell)).collect();
    let places: Vec<usize> =
        (0..patch.cells()).filter(|&cell| !block.has(grid.position(global(cell)))).collect();
    let cost = |cell: usize, place: usize| {
        let (goal, position) = (grid.position(tile_in(cell)), grid.position(global(place)));
        let weight = |way: usize| (UNIT * way as f32 * (way as f32).sqrt()) as i32;
        let left = weight(goal.0.abs_diff(position.0)) + weight(goal.1.abs_diff(position.1));
        if tile_in(cell) == grid.home {
            0
        } else {
            left + STEP_COST * grid.distance(global(cell), global(place)) as i32
        }
    };
    let costs =
        Matrix::from_fn(others.len(), places.len(), |(item, place)| cost(others[item], places[place]));
    let mut chosen = if others.is_empty() { Vec::new() } else { kuhn_munkres_min(&costs).1 };

    let blank = patch.local(grid.blank(), grid.columns);
    let goals = |chosen: &[usize]| {
        let mut goals = vec![0; patch.cells()];
        (0..patch.cells())
            .filter(is_for_block)
            .for_each(|cell| goals[cell] = patch.local(tile_in(cell), grid.columns) as u8);
        others.iter().zip(chosen).for_each(|(&cell, &place)| goals[cell] = places[place] as u8);
        goals
    };
    let first = goals(&chosen);
    if is_odd(&first) != (grid.distance(grid.blank(), global(first[blank].into())) % 2 == 1) {
        // Half of all goals cannot be reached, and any swap of two tiles mends that.
        let tiles = || (0..others.len()).filter(|&item| others[item] != blank);
        let pairs = tiles().flat_map(|a| tiles().filter(move |&b| b < a).map(move |b| (a, b)));
        let loss = |&(a, b): &(usize, usize)| {
            costs[(a, chosen[b])] + costs[(b, chosen[a])] - costs[(a, chosen[a])] - costs[(b, chosen[b])]
        };
        pairs.min_by_key(loss).into_iter().for_each(|(a, b)| chosen.swap(a, b));
    }
    (goals(&chosen), first[blank].into())
}
