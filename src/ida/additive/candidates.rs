//! How many partitions to rate before an iteration, and on how large a sample.

use crate::pdb::{Cover, TableSet};
use crate::platform::Cores;

/// For each node of the iteration before, a depth of the sample may cost this much, in units of one group. That is
/// about a tenth of the iteration to come.
const BUDGET_A_NODE: f64 = 0.5;
/// What a sampled node costs beside its groups, in the same unit.
const SAMPLED_NODE_COST: f64 = 70.0;
/// Rating so many covers costs as much as following one group.
const COVERS_A_GROUP: usize = 32;
const FEWEST_GROUPS: usize = 32;
const NARROWEST: usize = 32;
/// A sample may always take this many bytes, and else its thread's part of `TableSet::SAMPLE_SHARE`.
const FEWEST_BYTES: f64 = 1e6;
/// About how many depths hold most of an iteration's nodes.
const DEPTHS: usize = 50;

/// The partitions to be rated, with their groups numbered afresh.
#[derive(Default)]
pub(super) struct Candidates {
    /// The tables' number for each group.
    pub groups: Vec<usize>,
    /// Those in use come first.
    pub covers: Vec<Cover>,
    pub in_use: usize,
    /// The tables' number for each cover.
    pub numbers: Vec<usize>,
    /// How many nodes each core samples at each depth, and at most in all.
    pub width: usize,
    pub most_nodes: usize,
}

impl Candidates {
    /// `None` if the iteration before, which had `nodes` nodes, was too small to pay for a sample.
    pub fn affordable(tables: &TableSet, in_use: &[usize], nodes: u64, cores: &Cores) -> Option<Self> {
        let budget = nodes as f64 * BUDGET_A_NODE;
        let width_for = |groups: usize| (budget / (groups as f64 + SAMPLED_NODE_COST)) as usize;
        if tables.covers.len() == 1 || width_for(FEWEST_GROUPS.min(tables.groups.len())) < NARROWEST {
            return None;
        }
        // As many groups as nodes at a depth. With more, the best of them would only be the luckiest.
        let most_groups = (SAMPLED_NODE_COST.powi(2) / 4.0 + budget).sqrt() - SAMPLED_NODE_COST / 2.0;
        let mut list = Self::with_groups(tables, in_use, FEWEST_GROUPS.max(most_groups as usize));
        let bytes = FEWEST_BYTES.max(tables.bytes() as f64 * TableSet::SAMPLE_SHARE / cores.count() as f64);
        list.most_nodes = bytes as usize / (list.groups.len() * 4 / 3 + list.covers.len() / 8 + 24);
        let work = list.groups.len() + list.covers.len() / COVERS_A_GROUP;
        list.width = (width_for(work) / cores.available()).min(list.most_nodes / DEPTHS).max(8);
        Some(list)
    }

    /// The first covers, until they have about `most` groups, and the later ones that need no others.
    fn with_groups(tables: &TableSet, in_use: &[usize], most: usize) -> Self {
        let mut list = Self { in_use: in_use.len(), ..Self::default() };
        let mut renumbered = vec![None; tables.groups.len()];
        let others = (0..tables.covers.len()).filter(|number| !in_use.contains(number));
        for number in in_use.iter().copied().chain(others) {
            let cover = &tables.covers[number];
            let has_room = list.covers.len() < in_use.len() || list.groups.len() < most;
            if has_room || cover.iter().all(|&group| renumbered[group].is_some()) {
                let renumber = |&group: &usize| {
                    *renumbered[group].get_or_insert_with(|| {
                        list.groups.push(group);
                        list.groups.len() - 1
                    })
                };
                list.covers.push(cover.iter().map(renumber).collect());
                list.numbers.push(number);
            }
        }
        list
    }
}
