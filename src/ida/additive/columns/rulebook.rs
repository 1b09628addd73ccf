//! What stays the same throughout a search in columns, laid out for vectors.

use std::sync::Arc;

use super::block::{Block, CELLS, GROUP_BITS, GROUPS, Groups, SLACK_WORDS, TURNS};
use super::memo::{Memo, Placements};
use crate::ida::additive::node::{Instance, MOST_PARTITIONS};
use crate::ida::ancestry::Ancestry;
use crate::pdb::{Class, Cover};
use crate::platform::{SharedWords, Vector, Vectors};
use crate::puzzle::Shape;

/// A word for each class.
#[derive(Clone, Default)]
#[repr(C, align(64))]
pub(super) struct ByClass(pub [u32; CELLS]);

pub(super) struct Rulebook<'a> {
    board: Vec<Class>,
    pub blank: usize,
    /// Each partition's at the start.
    estimates: Vec<u16>,
    /// For each cell, a byte for each turn: the neighbour, and above it that one's turn back.
    pub neighbours: [u32; CELLS],
    /// As `Block::state` has them: the start's, and for each state those that its turns lead to.
    first_state: u32,
    pub states: &'a [u32],
    /// A byte for each partition, as in the slacks: the class's group, and above it its first bit among the slopes.
    pub seats: [ByClass; SLACK_WORDS],
    /// For each partition: the class's group, and above it what the key gains when it moves to the next cell.
    pub strides: Vec<ByClass>,
    pub memo: Memo<'a>,
}

impl<'a> Rulebook<'a> {
    /// `words` gives the memo's, for the tables' numbers of its groups. `None` without them, or if a partition has too
    /// many groups, or a group is too large.
    pub fn new(
        instance: &Instance<'a>,
        covers: &[&Cover],
        estimates: Vec<u16>,
        words: impl FnOnce(&[usize]) -> Option<Arc<SharedWords>>,
    ) -> Option<Self> {
        if covers.iter().any(|cover| cover.len() > GROUPS) {
            return None;
        }
        let Instance { puzzle, board, tables, automaton, .. } = instance;
        let (shape, blank) = (puzzle.shape(), puzzle.start().blank());
        let (mut seats, mut strides) =
            (<[ByClass; SLACK_WORDS]>::default(), vec![ByClass::default(); covers.len()]);
        // A partition with fewer groups never moves those that fill it up.
        let numbers: Vec<usize> =
            covers.iter().flat_map(|cover| cover.iter().copied().cycle().take(GROUPS)).collect();
        let placements = |&group: &usize| Placements::new(tables.slopes(group)?, shape.cells());
        let groups = numbers.iter().map(placements).collect::<Option<Vec<_>>>()?;
        for (partition, cover) in covers.iter().enumerate() {
            for (placements, group) in groups[partition * GROUPS..][..cover.len()].iter().zip(0..) {
                for ((class, stride), tile) in placements.strides().zip(0..) {
                    let (class, seat) = (usize::from(class), (TURNS * tile) << GROUP_BITS | group);
                    seats[partition / 4].0[class] |= seat << (8 * (partition % 4));
                    strides[partition].0[class] = stride << GROUP_BITS | group;
                }
            }
        }
        let memo = Memo::new(groups, words(&numbers)?);
        Some(Self {
            board: board.clone(),
            blank,
            estimates,
            neighbours: neighbours(shape),
            first_state: automaton.with_turns(blank as u32),
            states: automaton.next_with_turns(),
            seats,
            strides,
            memo,
        })
    }

    pub fn partitions(&self) -> usize {
        self.strides.len()
    }

    /// The start in every lane, unless a partition puts it over the threshold.
    pub fn root<S: Vectors>(&self, s: S, threshold: u16) -> Option<Block<S::Vector>> {
        let mut slacks = [0; MOST_PARTITIONS];
        for (slack, &estimate) in slacks.iter_mut().zip(&self.estimates) {
            *slack = (threshold.checked_sub(estimate)? / 2) as u8;
        }
        let zeros = [s.splat(0); GROUPS];
        let mut partitions = [Groups { keys: zeros, slopes: zeros }; MOST_PARTITIONS];
        for (group, placements) in self.memo.groups.iter().enumerate() {
            let (key, Groups { keys, slopes }) =
                (placements.key(&self.board), &mut partitions[group / GROUPS]);
            let place = self.memo.places(s, s.splat(group as u32), s.splat(key)).lanes()[0];
            (keys[group % GROUPS], slopes[group % GROUPS]) =
                (s.splat(key), s.splat(self.memo.learn(place, key)));
        }
        let tiles = || self.board.iter().enumerate().filter(|&(cell, _)| cell != self.blank);
        Some(Block {
            state: s.splat(self.first_state),
            link: s.splat(Ancestry::START),
            depth: s.splat(0),
            blank: s.splat(self.blank as u32),
            board: std::array::from_fn(|bit| {
                s.splat(tiles().map(|(cell, &class)| u32::from(class >> bit & 1) << cell).sum())
            }),
            slacks: std::array::from_fn(|word| s.splat(u32::from_le_bytes(slacks.as_chunks().0[word]))),
            partitions,
        })
    }
}

fn neighbours(shape: &Shape) -> [u32; CELLS] {
    let mut words = [0; CELLS];
    for (cell, word) in words.iter_mut().enumerate().take(shape.cells()) {
        for (turn, &next) in shape.neighbours(cell).iter().enumerate() {
            let back = shape.neighbours(next).iter().take_while(|&&other| other != cell).count();
            *word |= ((back * CELLS + next) as u32) << (8 * turn);
        }
    }
    words
}
