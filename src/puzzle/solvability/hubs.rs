//! The orbits of a part that has several blanks and is neither a line nor a ring.
//!
//! Two blanks let tiles swap at any fork, so parity is gone and only corridors keep tiles apart. A *hub* is a set of
//! forks and round trips, and tiles that can enter one take any order there.
//!
//! ```text
//!   hub ─ a ─ · ─ T ─ · ─ z ─ hub        a corridor of length 4, with T at distance 2 from a
//! ```
//!
//! While T is in the corridor, the blanks on its left less its distance from `a` stay the same. It can enter the left
//! hub exactly when that number is positive, and likewise on the right. So a corridor at least two shorter than the
//! number of blanks joins its hubs into one, and a tile that can enter neither keeps its place in the queue for ever.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::forest::Forest;
use super::orbit::{Freedom, Orbit};
use crate::puzzle::{BLANK, Shape, Tile};

/// Where a tile belongs, whatever moves are made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Home {
    /// The hub that has this cell.
    Hub(usize),
    Queue {
        corridor: usize,
        place: usize,
    },
}

pub(super) fn orbits(shape: &Shape, forest: &Forest, part: &[usize], tiles: &[Tile]) -> Vec<Orbit> {
    let in_hub = |cell: usize| {
        let around = shape.neighbours(cell);
        around.len() > 2 || around.iter().any(|&next| !forest.is_bridge(cell, next))
    };
    let blanks_below = blanks_below(forest, part, tiles);
    let blanks = blanks_below[&part[0]];

    let mut hubs = Hubs::default();
    let mut homes = FxHashMap::default();
    let mut corridors = 0;
    for &cell in part.iter().filter(|&&cell| in_hub(cell)) {
        for &next in shape.neighbours(cell) {
            if !forest.is_bridge(cell, next) {
                hubs.join(cell, next);
                continue;
            }
            let corridor = corridor(shape, [cell, next], in_hub);
            let length = corridor.len() - 1;
            let far_hub = Some(corridor[length]).filter(|&end| in_hub(end));
            match far_hub {
                Some(end) if end < cell => continue, // It is walked from its other end.
                Some(end) if length + 2 <= blanks => hubs.join(cell, end),
                _ => {}
            }
            let mut behind =
                if forest.parent[next] == cell { blanks - blanks_below[&next] } else { blanks_below[&cell] };
            for (distance, &here) in corridor.iter().enumerate() {
                if tiles[here] == BLANK {
                    behind += usize::from(distance > 0);
                    continue;
                }
                let home = match far_hub {
                    _ if behind > distance => Home::Hub(cell),
                    Some(end) if blanks - behind > length - distance => Home::Hub(end),
                    _ => Home::Queue { corridor: corridors, place: distance - behind },
                };
                // A fork ends several corridors, and only one that has every blank can claim its tile.
                if home != Home::Hub(here) {
                    homes.insert(here, home);
                }
            }
            corridors += 1;
        }
    }

    let mut orbits = BTreeMap::<Home, Vec<usize>>::new();
    for &cell in part.iter().filter(|&&cell| tiles[cell] != BLANK) {
        let home = match homes.get(&cell).copied().unwrap_or(Home::Hub(cell)) {
            Home::Hub(member) => Home::Hub(hubs.leader(member)),
            queue => queue,
        };
        orbits.entry(home).or_default().push(cell);
    }
    orbits.into_values().map(|cells| Orbit { freedom: Freedom::Any, cells }).collect()
}

/// The blanks in each cell's subtree.
fn blanks_below(forest: &Forest, part: &[usize], tiles: &[Tile]) -> FxHashMap<usize, usize> {
    let mut below: FxHashMap<_, _> =
        part.iter().map(|&cell| (cell, usize::from(tiles[cell] == BLANK))).collect();
    for &cell in part[1..].iter().rev() {
        *below.entry(forest.parent[cell]).or_default() += below[&cell];
    }
    below
}

/// The cells from a hub to the next hub or dead end, both ends included.
fn corridor(shape: &Shape, [mut before, mut here]: [usize; 2], in_hub: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut cells = vec![before, here];
    while !in_hub(here)
        && let Some(&next) = shape.neighbours(here).iter().find(|&&next| next != before)
    {
        (before, here) = (here, next);
        cells.push(here);
    }
    cells
}

/// Disjoint sets of cells, each led by its least cell.
#[derive(Default)]
struct Hubs {
    towards_leader: FxHashMap<usize, usize>,
}

impl Hubs {
    fn leader(&mut self, mut cell: usize) -> usize {
        while let Some(&next) = self.towards_leader.get(&cell) {
            let skip = self.towards_leader.get(&next).copied().unwrap_or(next);
            self.towards_leader.insert(cell, skip);
            cell = skip;
        }
        cell
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.leader(one), self.leader(other));
        if one != other {
            self.towards_leader.insert(one.max(other), one.min(other));
        }
    }
}
