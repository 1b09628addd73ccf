//! The path from the root of a depth-first search, kept off the call stack so that any depth is safe.

use std::hash::Hash;

use super::node_store::hash_of;
use super::{Cost, Meter, NodeId, Stop};

const CHAINS: usize = 4096;

/// A node of a depth-first search.
pub(super) struct Visit<S> {
    pub id: NodeId,
    pub state: S,
    pub cost: Cost,
    pub depth: u32,
    /// What a limit is held against: the depth, or cost plus estimate.
    pub priority: f64,
}

pub(super) struct Ancestor<S> {
    pub visit: Visit<S>,
    /// Where this node's actions begin in the search's stack of untried ones.
    pub first_untried: usize,
    chain: u16,
    /// The depth of the ancestor before it in its chain.
    previous: Option<u32>,
}

/// Ancestors whose states hash alike are chained, so a state is found without a scan of the path.
pub(super) struct CurrentPath<S> {
    ancestors: Vec<Ancestor<S>>,
    /// The depth of each chain's deepest ancestor.
    deepest: Vec<Option<u32>>,
}

impl<S: Eq + Hash> CurrentPath<S> {
    pub fn new() -> Self {
        Self { ancestors: Vec::new(), deepest: vec![None; CHAINS] }
    }

    /// The path, from the root.
    pub fn ancestors(&self) -> &[Ancestor<S>] {
        &self.ancestors
    }

    pub fn push(&mut self, visit: Visit<S>, first_untried: usize, meter: &mut Meter) -> Result<(), Stop> {
        let chain = chain_of(&visit.state);
        let previous = self.deepest[usize::from(chain)].replace(visit.depth);
        meter.push(&mut self.ancestors, Ancestor { visit, first_untried, chain, previous })
    }

    pub fn pop(&mut self) {
        if let Some(last) = self.ancestors.pop() {
            self.deepest[usize::from(last.chain)] = last.previous;
        }
    }

    pub fn contains(&self, state: &S) -> bool {
        let at = |depth: Option<u32>| Some(&self.ancestors[depth? as usize]);
        std::iter::successors(at(self.deepest[usize::from(chain_of(state))]), |last| at(last.previous))
            .any(|ancestor| ancestor.visit.state == *state)
    }
}

fn chain_of(state: &impl Hash) -> u16 {
    (hash_of(state) as usize % CHAINS) as u16
}
