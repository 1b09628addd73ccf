//! Taking one tile to a cell by a best-first search that knows only the blank, that tile and the solved tiles.
//!
//! It may disturb solved tiles if it brings them back, which is how a tile gets into a corner or along an arm.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::anytime::assignment::BlankPath;
use crate::puzzle::Shape;
use crate::search::{Limits, Meter, Stop};

/// What a node, or a known distance, takes in collections that may be in the middle of doubling.
const NODE_BYTES: usize = 240;
const DISTANCE_BYTES: usize = 20;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Displacement {
    blank: u16,
    /// The target and the cell of each tile that is not where it has to end, in order.
    tiles: Rc<[(u16, u16)]>,
}

impl Displacement {
    /// After the blank has gone to `cell`. `is_kept` says which cells hold a tile that has to end there.
    fn after(&self, cell: u16, is_kept: impl Fn(u16) -> bool) -> Self {
        let displaced = self.tiles.iter().find(|tile| tile.1 == cell).map(|tile| tile.0);
        let is_in_place = is_kept(cell) && self.tiles.iter().all(|tile| tile.0 != cell);
        let Some(moved) = displaced.or(is_in_place.then_some(cell)) else {
            return Self { blank: cell, tiles: self.tiles.clone() };
        };
        let mut tiles: Vec<_> = self.tiles.iter().copied().filter(|tile| tile.0 != moved).collect();
        tiles.extend((moved != self.blank).then_some((moved, self.blank)));
        tiles.sort_unstable();
        Self { blank: cell, tiles: tiles.into() }
    }
}

/// A breadth-first search from each cell that is asked about, which goes only as far as the questions need.
struct LazyDistances<'a> {
    shape: &'a Shape,
    searches: FxHashMap<u16, (FxHashMap<u16, u16>, VecDeque<u16>)>,
}

impl LazyDistances<'_> {
    fn between(&mut self, from: u16, to: u16, meter: &mut Meter) -> Result<u32, Stop> {
        let (known, queue) =
            self.searches.entry(to).or_insert_with(|| (FromIterator::from_iter([(to, 0)]), [to].into()));
        loop {
            if let Some(&distance) = known.get(&from) {
                return Ok(distance.into());
            }
            let Some(cell) = queue.pop_front() else { return Ok(u16::MAX.into()) };
            meter.charge(DISTANCE_BYTES)?;
            let distance = known[&cell] + 1;
            for next in self.shape.neighbours(cell.into()).iter().map(|&next| next as u16) {
                known.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    distance
                });
            }
        }
    }

    /// About how many moves are left: it takes the blank several to move a tile one cell.
    fn estimate(&mut self, state: &Displacement, meter: &mut Meter) -> Result<u32, Stop> {
        let (mut carrying, mut nearest) = (0u32, None::<u32>);
        for &(target, cell) in state.tiles.iter() {
            carrying = carrying.saturating_add(5 * self.between(cell, target, meter)? + 2);
            let walk = self.between(state.blank, cell, meter)?;
            nearest = Some(nearest.map_or(walk, |nearest| nearest.min(walk)));
        }
        Ok(carrying.min(1 << 28) + nearest.unwrap_or(0))
    }
}

/// The blank's moves that take the tile in `cell` to `target`, and leave the `solved` cells as they are.
pub(super) fn find_manoeuvre(
    shape: &Shape,
    solved: &[bool],
    blank: usize,
    (cell, target): (usize, usize),
    most_nodes: usize,
    limits: Limits,
) -> Result<Option<BlankPath>, Stop> {
    let (mut meter, mut distances) =
        (Meter::new(limits), LazyDistances { shape, searches: FxHashMap::default() });
    let start = Displacement { blank: blank as u16, tiles: Rc::new([(target as u16, cell as u16)]) };
    let mut seen = FxHashSet::from_iter([start.clone()]);
    // Each state with its parent's index.
    let mut nodes = vec![(start, 0)];
    let mut frontier = BinaryHeap::from([(Reverse(0), 0u32, 0)]);
    while let Some((_, depth, index)) = frontier.pop().filter(|_| nodes.len() < most_nodes) {
        let state: Displacement = nodes[index].0.clone();
        if state.tiles.is_empty() {
            let lineage = std::iter::successors(Some(index), |&index| Some(nodes[index].1));
            let mut route: BlankPath =
                lineage.take(depth as usize).map(|index| nodes[index].0.blank).collect();
            route.reverse();
            return Ok(Some(route));
        }
        meter.tick()?;
        for &cell in shape.neighbours(state.blank.into()) {
            let next =
                state.after(cell as u16, |cell| usize::from(cell) == target || solved[usize::from(cell)]);
            if seen.insert(next.clone()) {
                meter.charge(NODE_BYTES + size_of_val(&*next.tiles))?;
                let priority = depth + 3 * distances.estimate(&next, &mut meter)?;
                frontier.push((Reverse(priority), depth + 1, nodes.len()));
                nodes.push((next, index));
            }
        }
    }
    Ok(None)
}
