//! What stays the same throughout a search in columns, laid out for vectors.

use super::block::{Block, CELLS, GROUPS, Groups, TURNS};
use super::memo::{Memo, Placements};
use crate::ida::additive::node::{Instance, MOST_PARTITIONS};
use crate::ida::ancestry::Ancestry;
use crate::pdb::{Class, Cover};
use crate::platform::{Vector, Vectors};
use crate::pruning::{Automaton, REFUSED};
use crate::puzzle::Shape;

/// For each class, what its move means to one partition.
#[derive(Default)]
#[repr(C, align(64))]
pub(super) struct Roles {
    /// Which of the partition's groups has it.
    pub groups: [u32; CELLS],
    /// Its first bit among that group's slopes.
    pub bits: [u32; CELLS],
    /// What the group's key gains when it moves to the next cell.
    pub strides: [u32; CELLS],
}

pub(super) struct Rulebook<'a> {
    board: Vec<Class>,
    pub blank: usize,
    /// Each partition's at the start.
    estimates: Vec<u16>,
    /// For each cell, a byte for each turn: the neighbour, and above it that one's turn back.
    pub neighbours: [u32; CELLS],
    /// As `Block::state` has them: the start's, and for each state those that its turns lead to.
    first_state: u32,
    pub states: Vec<u32>,
    pub roles: Vec<Roles>,
    pub memo: Memo<'a>,
}

impl<'a> Rulebook<'a> {
    /// With a memo of up to `bytes`. `None` if a partition has too many groups, or a group is too large.
    pub fn new(instance: &Instance<'a>, covers: &[&Cover], estimates: Vec<u16>, bytes: u64) -> Option<Self> {
        if covers.iter().any(|cover| cover.len() > GROUPS) {
            return None;
        }
        let Instance { puzzle, board, tables, automaton, .. } = instance;
        let (shape, blank) = (puzzle.shape(), puzzle.start().blank());
        let (mut roles, mut groups) = (Vec::new(), Vec::new());
        for cover in covers {
            // A partition with fewer groups never moves those that fill it up.
            for &group in cover.iter().cycle().take(GROUPS) {
                groups.push(Placements::new(tables.slopes(group)?, shape.cells())?);
            }
            roles.push(Roles::of(&groups[groups.len() - GROUPS..][..cover.len()]));
        }
        let rows = (0..automaton.states() as u32).flat_map(|state| automaton.row(state));
        Some(Self {
            board: board.clone(),
            blank,
            estimates,
            neighbours: neighbours(shape),
            first_state: with_turns(automaton, blank as u32),
            states: rows.map(|&next| with_turns(automaton, u32::from_le_bytes(next))).collect(),
            roles,
            memo: Memo::new(groups, bytes)?,
        })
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

impl Roles {
    fn of(groups: &[Placements]) -> Self {
        let mut roles = Self::default();
        for (group, number) in groups.iter().zip(0..) {
            for ((class, stride), tile) in group.strides().zip(0..) {
                let class = usize::from(class);
                (roles.groups[class], roles.bits[class], roles.strides[class]) =
                    (number, 1 << (TURNS * tile), stride);
            }
        }
        roles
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

/// A state together with the turns that it allows.
fn with_turns(automaton: &Automaton, state: u32) -> u32 {
    if state == REFUSED {
        return 0;
    }
    let allowed =
        automaton.row(state).iter().enumerate().filter(|(_, next)| u32::from_le_bytes(**next) != REFUSED);
    allowed.fold(state << TURNS, |word, (turn, _)| word | 1 << turn)
}
