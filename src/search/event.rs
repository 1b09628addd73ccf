//! What a search tells its observer.

use super::{Cost, Node, Problem};

/// Names a node within one run of a search.
pub type NodeId = u64;

/// One thing that a search did.
#[non_exhaustive]
pub enum Event<'a, P: Problem> {
    /// A node was made and kept.
    #[non_exhaustive]
    Generated {
        /// The node's name in later events.
        id: NodeId,
        /// The node that it came from; a root has none.
        parent: Option<NodeId>,
        /// The node.
        node: Node<'a, P>,
        /// The number by which the search ranks it.
        priority: f64,
    },
    /// A successor was made and dropped, because its state had been reached already.
    #[non_exhaustive]
    Duplicate {
        /// The node that it came from.
        parent: NodeId,
        /// Its state.
        state: &'a P::State,
        /// The cost of this way to it.
        cost: Cost,
    },
    /// The node's successors are about to be made.
    Expanded(NodeId),
    /// A cheaper way to the node's state was found, and a new node takes its place.
    Replaced(NodeId),
    /// The node's turn came, but another node with its state had been expanded while it waited.
    Skipped(NodeId),
    /// The node is past this round's limit, or fell out of the beam.
    Pruned(NodeId),
    /// Iterative deepening starts again from a new root, with this limit.
    Round(Cost),
    /// The search's [bound](super::Report::bound) rose to this.
    Bound(f64),
    /// The path found passes through this node. It is the last thing told, once for each such node.
    OnPath(NodeId),
}
