//! An automaton that refuses routes of the blank which some earlier route does as well (Taylor and Korf, 1993).
//!
//! Routes are ordered by length, then by their turns. A route is *needless* if an earlier one from the same cell
//! leaves the tiles just as it does. The earliest shortest solution contains no needless route, or swapping that
//! route for its rival would give an earlier one. So refusing them all keeps the optimum.

use crate::platform::{MappedBytes, prefetch};
use crate::puzzle::Shape;

pub(crate) const REFUSED: u32 = u32::MAX;

/// Which routes may stand in for a later one that ends in the same board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rivals {
    /// Only shorter ones, so that every shortest solution is kept.
    pub are_shorter: bool,
    /// Only those that move no tile more often, so that they cost no more whatever the tiles cost.
    pub spare_each_tile: bool,
}

/// State `cell` is that of a blank which starts at `cell`. A *turn* is an index into a cell's neighbours.
pub(crate) struct Automaton {
    pub(crate) turns: usize,
    /// For each state and turn, the next state or `REFUSED`.
    next: MappedBytes,
    #[cfg(target_arch = "x86_64")]
    next_with_turns: std::sync::OnceLock<Vec<u32>>,
}

impl Automaton {
    pub fn new(shape: &Shape, next: MappedBytes) -> Self {
        Self {
            turns: most_turns(shape),
            next,
            #[cfg(target_arch = "x86_64")]
            next_with_turns: Default::default(),
        }
    }

    pub fn data(&self) -> &[u8] {
        &self.next
    }

    /// A state, and below it a bit for each turn that it allows.
    #[cfg(target_arch = "x86_64")]
    pub fn with_turns(&self, state: u32) -> u32 {
        if state == REFUSED {
            return 0;
        }
        let allowed = self.row(state).iter().enumerate().filter(|(_, next)| **next != REFUSED.to_le_bytes());
        allowed.fold(state << self.turns, |word, (turn, _)| word | 1 << turn)
    }

    /// For each state and turn, the next state `with_turns`.
    #[cfg(target_arch = "x86_64")]
    pub fn next_with_turns(&self) -> &[u32] {
        let with_turns = |&next| self.with_turns(u32::from_le_bytes(next));
        self.next_with_turns.get_or_init(|| self.next.as_chunks().0.iter().map(with_turns).collect())
    }

    #[inline(always)]
    pub(crate) fn row(&self, state: u32) -> &[[u8; 4]] {
        &self.next.as_chunks().0[state as usize * self.turns..][..self.turns]
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, state: u32) {
        prefetch(self.next.as_chunks::<4>().0, state as usize * self.turns);
    }

    /// Whether `bytes` could be the size of an automaton for `shape`.
    pub fn could_take(shape: &Shape, bytes: u64) -> bool {
        let row = (most_turns(shape) * size_of::<u32>()) as u64;
        bytes.is_multiple_of(row) && (shape.cells() as u64..1 << 26).contains(&(bytes / row))
    }

    /// Whether every state that it names exists, and a blank that has not yet moved may go every way.
    pub fn is_plausible(&self, shape: &Shape) -> bool {
        let entries = self.next.as_chunks().0;
        let is_state = |&next: &[u8; 4]| (u32::from_le_bytes(next) as usize) < entries.len() / self.turns;
        let starts_freely = |cell: usize| {
            let ways = shape.neighbours(cell).len();
            self.row(cell as u32).iter().enumerate().all(|(turn, next)| is_state(next) == (turn < ways))
        };
        entries.iter().all(|next| is_state(next) || *next == REFUSED.to_le_bytes())
            && (0..shape.cells()).all(starts_freely)
    }

    /// The greatest depth, of at least 2, for which a build meets at most `budget` routes.
    pub fn depth_within(shape: &Shape, budget: f64) -> usize {
        const DEEPEST: usize = 60;
        route_totals(shape).take(DEEPEST).take_while(|&total| total <= budget).count().max(2)
    }

    /// The most routes that a build to `depth` can meet.
    pub fn routes_up_to(shape: &Shape, depth: usize) -> f64 {
        route_totals(shape).take(depth).last().unwrap_or(0.0)
    }
}

/// How many routes that never step straight back have a length of up to 1, up to 2, and so on.
fn route_totals(shape: &Shape) -> impl Iterator<Item = f64> {
    // `routes[cell][turn]` counts those that end by entering `cell` from its neighbour `turn`.
    let first: Vec<Vec<f64>> =
        (0..shape.cells()).map(|cell| vec![1.0; shape.neighbours(cell).len()]).collect();
    let longer = move |routes: &Vec<Vec<f64>>| {
        let onwards = |from: usize, to: usize| {
            let arrivals = shape.neighbours(from).iter().zip(&routes[from]);
            arrivals.filter(|&(&before, _)| before != to).map(|(_, count)| count).sum()
        };
        Some(
            (0..shape.cells())
                .map(|to| shape.neighbours(to).iter().map(|&from| onwards(from, to)).collect())
                .collect(),
        )
    };
    std::iter::successors(Some(first), longer).scan(0.0, |total, routes| {
        *total += routes.iter().flatten().sum::<f64>();
        Some(*total)
    })
}

pub(super) fn most_turns(shape: &Shape) -> usize {
    if shape.is_bipartite() { 4 } else { 6 }
}
