//! Construction on any shape: tiles go home one at a time, starting furthest from the blank's goal.
//!
//! Each tile gets a best-first search that knows only the blank, that tile, and the tiles already placed. It may
//! disturb those if it brings them back, which is how it gets into corners and along narrow arms.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Work;
use super::labelling::{Labelling, Route, extend_route};
use crate::puzzle::Shape;
use crate::search::Stop;

/// A tile that needs more is stuck in a maze, and the construction gives up.
const MOST_NODES: usize = 1 << 20;
const BYTES_A_NODE: usize = 200;

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    blank: u16,
    /// The goal and the cell of each tile that should be at home and is not, in order.
    astray: Rc<[(u16, u16)]>,
}

/// Distances along the cells, worked out when first needed.
struct Ways<'a> {
    shape: &'a Shape,
    to: Vec<Vec<u16>>,
    known: usize,
    room: usize,
}

impl Ways<'_> {
    fn between(&mut self, from: u16, to: u16) -> u32 {
        if self.to[usize::from(to)].is_empty() {
            if self.known >= self.room {
                self.to.fill(Vec::new());
                self.known = 0;
            }
            self.known += 1;
            self.to[usize::from(to)] =
                self.shape.distances_from([to.into()]).iter().map(|&d| d as u16).collect();
        }
        self.to[usize::from(to)][usize::from(from)].into()
    }

    /// About how many moves are left: it takes the blank several to move a tile one cell.
    fn estimate(&mut self, state: &State) -> u32 {
        let carrying: u32 = state.astray.iter().map(|&(goal, cell)| 5 * self.between(cell, goal) + 2).sum();
        carrying + state.astray.iter().map(|&(_, cell)| self.between(state.blank, cell)).min().unwrap_or(0)
    }
}

pub(super) fn construct(work: &Work, labelling: &Labelling) -> Result<(), Stop> {
    let shape = work.puzzle.shape();
    let (cells, remoteness) = (shape.cells(), shape.distances_from([labelling.home()]));
    let mut order: Vec<usize> = (0..cells).filter(|&cell| cell != labelling.home()).collect();
    order.sort_by_key(|&cell| Reverse(remoteness[cell]));
    let room = (work.memory().min(1 << 29) / (4 * cells)).max(16);
    let mut ways = Ways { shape, to: vec![Vec::new(); cells], known: 0, room };
    let (mut goals, mut blank, mut route) = (labelling.goals.clone(), labelling.blank, Route::new());
    let mut placed = vec![false; cells];
    for goal in order {
        work.check_path(route.len())?;
        placed[goal] = true;
        let Some(cell) = goals.iter().position(|&other| usize::from(other) == goal) else { return Ok(()) };
        if cell != goal {
            let start = State { blank: blank as u16, astray: Rc::new([(goal as u16, cell as u16)]) };
            let Some(leg) = bring_home(work, &mut ways, &placed, start)? else { return Ok(()) };
            for cell in leg.into_iter().map(usize::from) {
                goals.swap(std::mem::replace(&mut blank, cell), cell);
                extend_route(&mut route, labelling.blank, cell);
            }
        }
    }
    work.offer(labelling.steps(&route), "construction");
    Ok(())
}

fn bring_home(work: &Work, ways: &mut Ways, placed: &[bool], start: State) -> Result<Option<Route>, Stop> {
    let most_nodes = MOST_NODES.min(work.memory() / 2 / BYTES_A_NODE);
    let mut seen = FxHashSet::from_iter([start.clone()]);
    // Each state with its parent's index.
    let mut nodes = vec![(start, 0)];
    let mut open = BinaryHeap::from([(Reverse(0), 0u32, 0)]);
    while let Some((_, depth, index)) = open.pop().filter(|_| nodes.len() < most_nodes) {
        let state: State = nodes[index].0.clone();
        if state.astray.is_empty() {
            let trail = std::iter::successors(Some(index), |&index| Some(nodes[index].1));
            let mut leg: Route = trail.take(depth as usize).map(|index| nodes[index].0.blank).collect();
            leg.reverse();
            return Ok(Some(leg));
        }
        if index % 256 == 0 {
            work.limits.check()?;
        }
        for &cell in ways.shape.neighbours(state.blank.into()) {
            let next = after_move(&state, cell as u16, placed);
            if seen.insert(next.clone()) {
                open.push((Reverse(depth + 3 * ways.estimate(&next)), depth + 1, nodes.len()));
                nodes.push((next, index));
            }
        }
    }
    Ok(None)
}

fn after_move(state: &State, cell: u16, placed: &[bool]) -> State {
    let stray = state.astray.iter().find(|stray| stray.1 == cell).map(|stray| stray.0);
    let is_home = placed[usize::from(cell)] && state.astray.iter().all(|stray| stray.0 != cell);
    let Some(moved) = stray.or(is_home.then_some(cell)) else {
        return State { blank: cell, astray: state.astray.clone() };
    };
    let mut astray: Vec<_> = state.astray.iter().copied().filter(|stray| stray.0 != moved).collect();
    astray.extend((moved != state.blank).then_some((moved, state.blank)));
    astray.sort_unstable();
    State { blank: cell, astray: astray.into() }
}
