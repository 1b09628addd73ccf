//! The routes to a batched search's open nodes, as a tree in which a node takes four bytes.

use super::iteration::Route;
use crate::pdb::MOST_CELLS;
use crate::puzzle::Step;

/// Dead links are swept out once there are about this many, which the processor's cache still holds.
const SWEEP_AFTER: usize = 1 << 14;

/// Each link has its parent's number and the blank's cell. Link 0 is the start.
pub(super) struct Ancestry {
    links: Vec<u32>,
    sweep_at: usize,
}

impl Ancestry {
    pub const START: u32 = 0;
    /// A link is its parent's number times this, plus the blank's cell.
    pub const CELLS: u32 = MOST_CELLS as u32;

    pub fn new(blank: usize) -> Self {
        let mut links = Vec::with_capacity(256);
        links.push(blank as u32);
        Self { links, sweep_at: SWEEP_AFTER }
    }

    #[inline(always)]
    pub fn add(&mut self, parent: u32, blank: u8) -> u32 {
        self.links.push(parent * Self::CELLS + u32::from(blank));
        self.links.len() as u32 - 1
    }

    /// Adds the first `count` of a vector's `links`, and returns the number of the first.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn append(&mut self, links: &[u32], count: usize) -> u32 {
        let first = self.links.len();
        self.links.extend_from_slice(links);
        self.links.truncate(first + count);
        first as u32
    }

    pub fn route(&self, tip: u32) -> Route {
        let parent = |&link: &u32| (link != Self::START).then(|| self.links[link as usize] / Self::CELLS);
        let blanks = std::iter::successors(Some(tip), parent)
            .map(|link| (self.links[link as usize] % Self::CELLS) as usize);
        let mut route: Route =
            blanks.clone().zip(blanks.skip(1)).map(|(lands, leaves)| Step::new(lands, leaves)).collect();
        route.reverse();
        route
    }

    pub fn is_crowded(&self) -> bool {
        self.links.len() >= self.sweep_at
    }

    /// Keeps only the routes to `tips`, and returns the new number of each link that is kept.
    pub fn sweep(&mut self, tips: impl Iterator<Item = u32>) -> Vec<u32> {
        let mut numbers = vec![0; self.links.len()];
        for mut link in tips {
            while link != Self::START && std::mem::replace(&mut numbers[link as usize], 1) == 0 {
                link = self.links[link as usize] / Self::CELLS;
            }
        }
        let mut kept = 1;
        for link in 1..numbers.len() {
            if numbers[link] != 0 {
                let own = self.links[link];
                self.links[kept] = numbers[(own / Self::CELLS) as usize] * Self::CELLS + own % Self::CELLS;
                (numbers[link], kept) = (kept as u32, kept + 1);
            }
        }
        self.links.truncate(kept);
        self.sweep_at = SWEEP_AFTER + 4 * kept;
        numbers
    }
}
