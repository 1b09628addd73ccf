//! What stays the same throughout a batched search, and the nodes that it works on.

use std::sync::Arc;

use crate::ida::ancestry::Ancestry;
use crate::pdb::{Class, Cover, Cursor, Lookup, MOST_CELLS, Mask, TableSet};
use crate::pruning::Automaton;
use crate::puzzle::Puzzle;
use crate::store::Spare;

pub(super) const MOST_PARTITIONS: usize = 8;
/// The most groups, over all partitions, that a node has room for.
pub(super) const MOST_LOOKUPS: usize = 64;
pub(super) const NO_CELL: u8 = u8::MAX;

/// What the search of one board reads.
pub(super) struct Instance<'a> {
    pub puzzle: &'a Puzzle,
    /// The class of each of the start's tiles.
    pub board: Vec<Class>,
    pub tables: &'a Arc<TableSet>,
    pub automaton: &'a Automaton,
    pub spare: &'a Spare,
}

/// For each partition, the moves left less its estimate.
pub(super) type Slacks = [i16; MOST_PARTITIONS];

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct OpenNode<M, const CELLS: usize, const LOOKUPS: usize> {
    pub board: [Class; CELLS],
    /// A node with any below 0 is never made.
    pub slacks: Slacks,
    /// Its link in the expander's ancestry.
    pub link: u32,
    pub state: u32,
    pub depth: u16,
    pub blank: u8,
    pub cursors: [Cursor<M>; LOOKUPS],
}

/// The partitions in use, laid out for the hot loops.
pub(super) struct Partitions<'a, M, const BITS: bool> {
    pub automaton: &'a Automaton,
    /// Each cell's neighbours by turn, padded with `NO_CELL`.
    pub neighbours: [[u8; 8]; MOST_CELLS],
    pub lookups: Vec<Lookup<'a, M, BITS>>,
    /// For each partition, the lookup that has each class.
    pub owners: Vec<[u8; MOST_CELLS]>,
}

impl<'a, M: Mask, const BITS: bool> Partitions<'a, M, BITS> {
    pub fn new(
        Instance { puzzle, board, tables, automaton, .. }: &Instance<'a>,
        partitions: &[&Cover],
    ) -> Self {
        let shape = puzzle.shape();
        let mut neighbours = [[NO_CELL; 8]; MOST_CELLS];
        for (cell, row) in neighbours.iter_mut().enumerate().take(shape.cells()) {
            row.iter_mut().zip(shape.neighbours(cell)).for_each(|(slot, &next)| *slot = next as u8);
        }
        let mut numbers = 0..;
        let owners = partitions.iter().map(|partition| {
            let mut owners = [u8::MAX; MOST_CELLS];
            for (&group, lookup) in partition.iter().zip(&mut numbers) {
                tables.groups[group].iter().for_each(|&class| owners[usize::from(class)] = lookup);
            }
            let is_unowned =
                |&&class: &&Class| owners.get(usize::from(class)).is_none_or(|&owner| owner == u8::MAX);
            assert_eq!(board.iter().filter(is_unowned).count(), 1, "only the blank is in no group");
            owners
        });
        Self {
            automaton,
            neighbours,
            owners: owners.collect(),
            lookups: partitions.iter().copied().flatten().map(|&group| tables.lookup(group)).collect(),
        }
    }

    /// The node for a board under a threshold of 0, unless a table is wrong.
    pub fn root<const CELLS: usize, const LOOKUPS: usize>(
        &self,
        board: &[Class],
        blank: usize,
    ) -> Option<OpenNode<M, CELLS, LOOKUPS>> {
        // The hot loops rely on this, and skip their bounds checks.
        assert!(
            self.lookups.len() <= LOOKUPS && self.owners.len() <= MOST_PARTITIONS && board.len() <= CELLS
        );
        let mut node = OpenNode {
            board: std::array::from_fn(|cell| board.get(cell).copied().unwrap_or_default()),
            slacks: Slacks::default(),
            link: Ancestry::START,
            state: blank as u32,
            depth: 0,
            blank: blank as u8,
            cursors: [Cursor::default(); LOOKUPS],
        };
        for (number, lookup) in self.lookups.iter().enumerate() {
            let (cursor, distance) = lookup.start(board, blank)?;
            node.cursors[number] = cursor;
            for (owners, slack) in self.owners.iter().zip(&mut node.slacks) {
                if owners.contains(&(number as u8)) {
                    *slack = slack.saturating_sub_unsigned(distance.try_into().unwrap_or(u16::MAX));
                }
            }
        }
        Some(node)
    }
}
