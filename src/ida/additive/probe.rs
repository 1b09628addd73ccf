//! Quick looks at the most promising part of an iteration, before the whole of it.
//!
//! The last iteration is the largest by far, but it may stop at the first solution. Most of its nodes have used up
//! their slack early, while a solution spends it along its whole length. So a *probe* keeps only the nodes with the
//! most slack for their depth. A path that it finds is as short as the proven bound; finding none proves nothing.

use std::sync::Mutex;

use super::node::Slacks;

/// A histogram caps reserves below this.
const RESERVES: usize = 128;
/// The widest probe is this many times narrower than the iteration before, and each other one than the next.
const NARROWING: u64 = 8;
const MOST_PROBES: usize = 3;
const NARROWEST: u64 = 4;

/// What one pass over the tree looks for.
#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub threshold: u16,
    /// Empty unless the pass is a probe.
    pub floors: &'a [u16],
    /// Where the nodes are counted, unless it is.
    pub histogram: &'a Mutex<Histogram>,
}

impl Pass<'_> {
    /// For one thread. A probe's counts nothing.
    pub fn new_histogram(&self) -> Histogram {
        Histogram(vec![[0; RESERVES]; if self.floors.is_empty() { self.threshold.into() } else { 0 }])
    }
}

/// How many nodes of an iteration had each reserve at each depth.
#[derive(Default)]
pub(super) struct Histogram(Vec<[u32; RESERVES]>);

/// For each depth, the least reserve that a probe keeps. Deeper nodes are all kept.
pub(super) type Floors = Vec<u16>;

impl Histogram {
    /// An empty histogram counts nothing.
    #[inline(always)]
    pub fn count(&mut self, depth: u16, reserve: u16, nodes: u32) {
        if let Some(counts) = self.0.get_mut(usize::from(depth)) {
            let count = &mut counts[usize::from(reserve).min(RESERVES - 1)];
            *count = count.saturating_add(nodes);
        }
    }

    pub fn add(&mut self, mut other: Self) {
        if self.0.is_empty() {
            return std::mem::swap(self, &mut other);
        }
        let pairs = self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened());
        pairs.for_each(|(count, more)| *count = count.saturating_add(*more));
    }

    pub fn nodes(&self) -> u64 {
        self.0.iter().map(nodes).sum()
    }

    /// The probes for the next iteration, narrowest first. There every node's reserve is greater by `rise`.
    pub fn probes(&self, rise: u16) -> Vec<Floors> {
        let widest = self.0.iter().map(nodes).max().unwrap_or(0);
        let widths = std::iter::successors(Some(widest / NARROWING), |width| Some(width / NARROWING));
        let mut probes: Vec<Floors> = widths
            .take(MOST_PROBES)
            .take_while(|&width| width >= NARROWEST)
            .map(|width| {
                self.0.iter().map(|counts| floor(counts, width).map_or(0, |floor| floor + rise)).collect()
            })
            .collect();
        probes.dedup();
        probes.reverse();
        probes
    }
}

/// A node's reserve is half the sum of its slacks.
#[inline(always)]
pub(super) fn reserve(slacks: &Slacks) -> u16 {
    slacks.iter().fold(0u16, |sum, &slack| sum.wrapping_add(slack as u16)) / 2
}

fn nodes(counts: &[u32; RESERVES]) -> u64 {
    counts.iter().map(|&count| u64::from(count)).sum()
}

/// The greatest reserve that `width` of the nodes reach, if there are so many.
fn floor(counts: &[u32; RESERVES], width: u64) -> Option<u16> {
    let mut reached = 0;
    let is_enough = |count: &u32| {
        reached += u64::from(*count);
        reached >= width
    };
    counts.iter().rposition(is_enough).map(|reserve| reserve as u16)
}
