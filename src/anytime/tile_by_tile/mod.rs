//! Construction on any shape: tiles go home one at a time, starting furthest from the blank's goal.
//!
//! In that order the cells that are not yet solved always hang together. The blank pushes each tile along a way
//! through them. Where it cannot get ahead of the tile, as at a dead end, a search finds a manoeuvre.

mod manoeuvre;
mod way;

use std::cmp::Reverse;

use super::SearchContext;
use super::assignment::{BlankPath, GoalAssignment, extend_route};
use crate::search::Stop;
use manoeuvre::find_manoeuvre;
use way::WayFinder;

/// A manoeuvre first tries to take the tile only this many cells on, with this many nodes.
const SHORT_MANOEUVRE: (usize, usize) = (4, 1 << 12);
/// A tile that needs more nodes is stuck in a maze, and the construction gives up.
const MOST_NODES: usize = 1 << 20;

pub(super) fn construct(context: &SearchContext, assignment: &GoalAssignment) -> Result<(), Stop> {
    construct_cells(context, assignment, |_| true)
}

/// Brings home only the tiles that a partial goal shows. It gives up if those that are home wall another in.
pub(super) fn construct_shown(context: &SearchContext, assignment: &GoalAssignment) -> Result<(), Stop> {
    let wanted = context.puzzle.wanted_tiles();
    construct_cells(context, assignment, |cell| wanted[cell].is_some())
}

fn construct_cells(
    context: &SearchContext,
    assignment: &GoalAssignment,
    matters: impl Fn(usize) -> bool,
) -> Result<(), Stop> {
    let (shape, home) = (context.puzzle.shape(), assignment.home());
    let remoteness = shape.distances_from([home]);
    let mut order: Vec<usize> = (0..shape.cells()).filter(|&cell| cell != home && matters(cell)).collect();
    order.sort_by_key(|&cell| Reverse(remoteness[cell]));
    let mut cells = vec![0; shape.cells()];
    assignment.goals.iter().enumerate().for_each(|(cell, &goal)| cells[usize::from(goal)] = cell);
    let mut construction = Construction {
        context,
        assignment,
        goals: assignment.goals.clone(),
        cells,
        solved: vec![false; shape.cells()],
        route: BlankPath::new(),
        ways: WayFinder::new(shape),
    };
    for goal in order {
        if !construction.bring_home(goal)? {
            return Ok(());
        }
        construction.solved[goal] = true;
    }
    if matters(home) && !construction.walk_blank_home() {
        return Ok(());
    }
    context.offer(assignment.steps(&construction.route), "construction");
    Ok(())
}

/// A tile is named by the cell in which it belongs.
struct Construction<'a> {
    context: &'a SearchContext<'a>,
    assignment: &'a GoalAssignment,
    /// The tile in each cell, and the cell of each tile.
    goals: Vec<u16>,
    cells: Vec<usize>,
    solved: Vec<bool>,
    route: BlankPath,
    ways: WayFinder<'a>,
}

impl Construction<'_> {
    fn blank(&self) -> usize {
        self.cells[self.assignment.home()]
    }

    fn slide(&mut self, cell: usize) {
        let blank = self.blank();
        self.cells.swap(self.assignment.home(), self.goals[cell].into());
        self.goals.swap(blank, cell);
        extend_route(&mut self.route, self.assignment.blank, cell);
    }

    fn walk_blank_home(&mut self) -> bool {
        let (blank, home) = (self.blank(), self.assignment.home());
        let way = self.ways.find(blank, home, |cell| !self.solved[cell]);
        way.iter().flatten().for_each(|&cell| self.slide(cell));
        way.is_some()
    }

    /// Returns whether `tile` arrived.
    fn bring_home(&mut self, tile: usize) -> Result<bool, Stop> {
        let Some(way) = self.ways.find(self.cells[tile], tile, |cell| !self.solved[cell]) else {
            return Ok(false);
        };
        let mut rest = &way[..];
        while let Some(&next) = rest.first() {
            let ahead = rest.len().min(SHORT_MANOEUVRE.0);
            if self.push(tile, next)? {
                rest = &rest[1..];
            } else if ahead < rest.len() && self.manoeuvre(tile, rest[ahead - 1], SHORT_MANOEUVRE.1)? {
                rest = &rest[ahead..];
            } else {
                return self.manoeuvre(tile, tile, MOST_NODES);
            }
        }
        Ok(true)
    }

    /// Moves `tile` into the neighbouring cell `next`, if the blank can get there round it.
    fn push(&mut self, tile: usize, next: usize) -> Result<bool, Stop> {
        let (cell, blank) = (self.cells[tile], self.blank());
        let Some(way) = self.ways.find(blank, next, |other| other != cell && !self.solved[other]) else {
            return Ok(false);
        };
        if (self.route.len() + way.len() + 1) >> 10 != self.route.len() >> 10 {
            self.context.check_path(self.route.len())?;
        }
        way.into_iter().chain([cell]).for_each(|cell| self.slide(cell));
        Ok(true)
    }

    fn manoeuvre(&mut self, tile: usize, target: usize, most_nodes: usize) -> Result<bool, Stop> {
        let (shape, limits) =
            (self.context.puzzle.shape(), self.context.limits_beside_path(self.route.len()));
        let (blank, cell) = (self.blank(), self.cells[tile]);
        let found = find_manoeuvre(shape, &self.solved, blank, (cell, target), most_nodes, limits)?;
        found.iter().flatten().for_each(|&cell| self.slide(cell.into()));
        Ok(found.is_some())
    }
}
