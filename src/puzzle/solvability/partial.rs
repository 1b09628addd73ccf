//! Whether a board can reach any completion of a goal with `?`.
//!
//! Once the blanks have their cells, the orbits are known and each can be completed by itself. A blank that slides
//! between two `?` cells keeps the goal met, so all that matters is how many blanks each connected region of `?`
//! cells gets. Those shares are tried in turn, and on most shapes the first will do.

use super::orbit::held;
use super::topology::Topology;
use crate::puzzle::{BLANK, Board, PartialGoal, Shape, Tile};

/// The shares of blanks that are tried, times the board's cells. Their number can grow exponentially.
const MOST_WORK: usize = 4_000_000;

pub(super) enum Completion {
    Reachable(Board),
    OutOfReach,
    Undecided,
}

pub(super) fn find(start: &Board, goal: &PartialGoal, tiles_pass: bool) -> Completion {
    let (topology, cells) = (Topology::new(start, tiles_pass), goal.cells());
    let (mut part_of, mut shares) = (vec![0; cells.len()], Vec::new());
    let mut is_listed = vec![false; cells.len()];
    for (index, part) in topology.parts().enumerate() {
        part.iter().for_each(|&cell| part_of[cell] = index);
        let blanks = part.iter().filter(|&&cell| start.tiles()[cell] == BLANK).count();
        let shown = part.iter().filter(|&&cell| cells[cell] == Some(BLANK)).count();
        let regions = part.iter().map(|&cell| region(start.shape(), cells, cell, &mut is_listed));
        let regions = regions.filter(|region| !region.is_empty()).collect();
        match blanks.checked_sub(shown).and_then(|spare| BlankShares::new(regions, spare)) {
            Some(first) => shares.push(first),
            None => return Completion::OutOfReach,
        }
    }
    let orbits = topology.orbits(start.tiles());
    for _ in 0..MOST_WORK / cells.len() {
        // Which tile a `?` holds makes no difference to the orbits, so long as it is no blank.
        let mut tiles: Vec<Tile> = cells.iter().map(|cell| cell.unwrap_or(Tile::MAX)).collect();
        shares.iter().flat_map(BlankShares::cells).for_each(|cell| tiles[cell] = BLANK);
        let mut has_failed = vec![false; shares.len()];
        for (orbit, wanted) in orbits.iter().zip(topology.orbits(&tiles)) {
            let pattern: Vec<_> = wanted.cells.iter().map(|&cell| cells[cell]).collect();
            let at_first = held(start, &wanted.cells);
            match orbit.freedom.complete(&held(start, &orbit.cells), &pattern, &at_first) {
                Some(order) => wanted.cells.iter().zip(order).for_each(|(&cell, tile)| tiles[cell] = tile),
                None => has_failed[part_of[wanted.cells[0]]] = true,
            }
        }
        if !has_failed.contains(&true) {
            return Completion::Reachable(start.rearranged(tiles));
        }
        if shares.iter_mut().zip(has_failed).any(|(part, has_failed)| has_failed && !part.advance()) {
            return Completion::OutOfReach;
        }
    }
    Completion::Undecided
}

/// The `?` cells connected to `first`, unless it is none or they have been listed. The last in reading order come
/// first, since a construction ends with the blank at the bottom right.
fn region(shape: &Shape, cells: &[Option<Tile>], first: usize, is_listed: &mut [bool]) -> Vec<usize> {
    let (mut region, mut waiting) = (Vec::new(), vec![first]);
    while let Some(cell) = waiting.pop() {
        if cells[cell].is_none() && !std::mem::replace(&mut is_listed[cell], true) {
            region.push(cell);
            waiting.extend(shape.neighbours(cell));
        }
    }
    region.sort_unstable_by(|one, other| other.cmp(one));
    region
}

/// How the spare blanks of one separate part are shared among its regions.
struct BlankShares {
    regions: Vec<Vec<usize>>,
    counts: Vec<usize>,
}

impl BlankShares {
    /// The first way, if the regions can hold that many.
    fn new(regions: Vec<Vec<usize>>, blanks: usize) -> Option<Self> {
        let mut shares = Self { counts: vec![0; regions.len()], regions };
        (shares.pour(blanks) == 0).then_some(shares)
    }

    /// Fills the first regions with `blanks`, and returns how many found no room.
    fn pour(&mut self, mut blanks: usize) -> usize {
        for (count, region) in self.counts.iter_mut().zip(&self.regions) {
            let poured = blanks.min(region.len() - *count);
            (*count, blanks) = (*count + poured, blanks - poured);
        }
        blanks
    }

    /// Steps to the next way, as an odometer does. False if this was the last.
    fn advance(&mut self) -> bool {
        let mut carried = 0;
        for index in 0..self.counts.len() {
            if carried > 0 && self.counts[index] < self.regions[index].len() {
                self.counts[index] += 1;
                self.pour(carried - 1);
                return true;
            }
            carried += std::mem::take(&mut self.counts[index]);
        }
        false
    }

    fn cells(&self) -> impl Iterator<Item = usize> {
        self.regions.iter().zip(&self.counts).flat_map(|(region, &count)| &region[..count]).copied()
    }
}
