//! Picks the partitions that suit one board.
//!
//! Each partition costs a read for every node, and which of them prune well differs from board to board. A small
//! trial pass with all of them notes, for each node, which are close to pruning it. The nodes that none of a
//! subset is close to pruning are about those that it would search under a lower bound, so one trial rates them all.

/// A partition with less slack than this is close to pruning.
const MARGIN: i16 = 4;
/// What a node costs beside its partitions, in units of one partition.
const NODE_COST: f64 = 1.6;
const NEAR_TIE: f64 = 1.15;

/// For each set of partitions, how many nodes just those were close to pruning. An empty trial counts nothing.
#[derive(Default)]
pub(super) struct Trial(Vec<u32>);

impl Trial {
    pub fn new(partitions: usize) -> Self {
        Self(vec![0; 1 << partitions])
    }

    #[inline(always)]
    pub fn count(&mut self, slacks: &[i16]) {
        if !self.0.is_empty() {
            let close = slacks.iter().rev().fold(0, |set, &slack| set << 1 | usize::from(slack < MARGIN));
            self.0[close] = self.0[close].saturating_add(1);
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(count, more)| *count = count.saturating_add(*more));
    }

    /// The cheapest subset that adding the best partition in turn finds, in the order of adding.
    pub fn best(&self) -> Vec<usize> {
        let mut open: Vec<(usize, u32)> =
            self.0.iter().copied().enumerate().filter(|&(_, count)| count > 0).collect();
        let (mut chosen, mut least) = (Vec::new(), f64::INFINITY);
        while !open.is_empty() {
            let left = |partition: usize| -> u64 {
                open.iter()
                    .filter(|(close, _)| close >> partition & 1 == 0)
                    .map(|&(_, count)| u64::from(count))
                    .sum()
            };
            let unchosen =
                (0..self.0.len().trailing_zeros() as usize).filter(|partition| !chosen.contains(partition));
            let Some((nodes, next)) = unchosen.map(|partition| (left(partition), partition)).min() else {
                return chosen;
            };
            let cost = nodes as f64 * (NODE_COST + chosen.len() as f64 + 1.0);
            // The trial cannot see the nodes that only a partition outside the subset prunes, so it flatters small
            // subsets, and a near tie goes to the larger.
            if cost >= least * NEAR_TIE {
                return chosen;
            }
            least = least.min(cost);
            chosen.push(next);
            open.retain(|(close, _)| close >> next & 1 == 0);
        }
        chosen
    }
}
