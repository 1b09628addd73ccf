//! As many open nodes as a vector has lanes, with a vector for each of their fields.

use crate::ida::additive::node::MOST_PARTITIONS;
use crate::pdb::Slopes;
use crate::platform::{Vector, Vectors};

/// Cells and classes have five bits.
pub(super) const CELL_BITS: usize = CELLS.ilog2() as usize;
pub(super) const CELLS: usize = Slopes::CELLS;
/// The most groups in a partition.
pub(super) const GROUPS: usize = 1 << GROUP_BITS;
pub(super) const GROUP_BITS: u32 = 2;
/// Below a node's state are the turns that it allows, a bit each.
pub(super) const TURNS: u32 = Slopes::TURNS as u32;
/// Four partitions share a word of slacks.
pub(super) const SLACK_WORDS: usize = MOST_PARTITIONS / 4;

/// A lane without a node holds leftovers, but always a state of the automaton.
#[derive(Clone)]
#[repr(C)]
pub(super) struct Block<V> {
    pub state: V,
    /// In the expander's ancestry.
    pub link: V,
    pub depth: V,
    pub blank: V,
    /// For each bit of a class, the cells whose tiles have it.
    pub board: [V; CELL_BITS],
    /// A byte for each partition, with half of the moves left less its estimate.
    pub slacks: [V; SLACK_WORDS],
    pub partitions: [Groups<V>; MOST_PARTITIONS],
}

/// Where the groups of one partition are, and which of their moves lead uphill.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Groups<V> {
    pub keys: [V; GROUPS],
    pub slopes: [V; GROUPS],
}

/// A block, and the set of its lanes that hold nodes.
pub(super) struct Nodes<V> {
    pub block: Box<Block<V>>,
    pub lanes: u32,
}

/// One group of a partition in each lane.
pub(super) struct Choice<V: Vector>([V::Test; GROUPS]);

impl<V: Vector> Choice<V> {
    #[inline(always)]
    pub fn new<S: Vectors<Vector = V>>(s: S, groups: V) -> Self {
        Self([
            groups.equals(s.splat(0)),
            groups.equals(s.splat(1)),
            groups.equals(s.splat(2)),
            groups.equals(s.splat(3)),
        ])
    }

    #[inline(always)]
    pub fn get(&self, [first, second, third, fourth]: &[V; GROUPS]) -> V {
        first.or_where(self.0[1], *second).or_where(self.0[2], *third).or_where(self.0[3], *fourth)
    }

    /// Overwriting a group would be compiled to masked stores, which AMD's processors are slow at.
    #[inline(always)]
    pub fn add<S: Vectors<Vector = V>>(&self, s: S, groups: &mut [V; GROUPS], amount: V) {
        for (group, &test) in groups.iter_mut().zip(&self.0) {
            *group = *group + s.splat(0).or_where(test, amount);
        }
    }
}

/// The lanes of a set, lowest first.
#[inline(always)]
pub(super) fn lanes_of(lanes: u32) -> impl Iterator<Item = usize> {
    crate::pdb::cells_of(lanes.into())
}
