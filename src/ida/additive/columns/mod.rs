//! The search of a large iteration: a vector of nodes at a time, over a memo of the tables.
//!
//! A large tree meets the same placements of a group again and again. So the tables are asked once which moves lead
//! uphill from a placement, and a node carries those *slopes* for each of its groups. It searches the same nodes as the
//! batched search does.

mod block;
mod children;
mod expand;
mod memo;
mod moves;
#[cfg(test)]
mod tests;

use super::node::{Instance, MOST_PARTITIONS};
use super::probe::Pass;
use crate::ida::ancestry::Ancestry;
use crate::ida::iteration::Iteration;
use crate::ida::pass::{self, Interrupt, Task};
use crate::pdb::{Class, Cover};
use crate::platform::{Avx2, Avx512, Vector, Vectors};
use crate::pruning::{Automaton, REFUSED};
use crate::puzzle::Shape;
use crate::store::Lease;
use block::{Block, CELLS, GROUPS, Groups, TURNS};
use expand::ColumnExpander;
use memo::{Memo, Placements};

/// An iteration repays a memo once the one before had a node for so many entries of a table.
const ENTRIES_A_NODE: u64 = 128;
/// For each node of the iteration before, the memo gets this many bytes if they can be spared.
const BYTES_A_NODE: u64 = 24;
/// Half a slack has seven bits.
const MOST_THRESHOLD: u16 = 255;

/// For each class, what its move means to one partition.
#[derive(Default)]
#[repr(C, align(64))]
struct Roles {
    /// Which of the partition's groups has it.
    groups: [u32; CELLS],
    /// Its first bit among that group's slopes.
    bits: [u32; CELLS],
    /// What the group's key gains when it moves to the next cell.
    strides: [u32; CELLS],
}

/// What stays the same throughout a search with one choice of partitions.
pub(super) struct Columns<'a> {
    board: Vec<Class>,
    blank: usize,
    /// Each partition's at the start.
    estimates: Vec<u16>,
    /// For each cell, a byte for each turn: the neighbour, and above it that one's turn back.
    neighbours: [u32; CELLS],
    /// As `Block::state` has them: the start's, and for each state those that its turns lead to.
    first_state: u32,
    states: Vec<u32>,
    roles: Vec<Roles>,
    memo: Memo<'a>,
    narrow: Avx2,
    wide: Option<Avx512>,
    _memory: Lease<'a>,
}

impl<'a> Columns<'a> {
    /// Whether the processor and the kind of puzzle allow columns, and an iteration after one of `previous` nodes is
    /// large enough to gain by them.
    pub fn may_suit(Instance { puzzle, tables, .. }: &Instance, previous: u64) -> bool {
        previous >= tables.most_entries().div_ceil(ENTRIES_A_NODE)
            && puzzle.allows().parity
            && Avx2::detect().is_some()
    }

    /// `None` unless they suit, and the partitions and the memory allow them too.
    pub fn new(
        task: &Task,
        instance: &Instance<'a>,
        covers: &[&Cover],
        estimates: Vec<u16>,
        previous: u64,
    ) -> Option<Self> {
        let Instance { puzzle, board, tables, automaton, spare } = instance;
        if !Self::may_suit(instance, previous) || covers.iter().any(|cover| cover.len() > GROUPS) {
            return None;
        }
        let memory = spare.lease(previous.saturating_mul(BYTES_A_NODE), task.cores);
        // A memo that is too small forgets more than it saves.
        if memory.bytes < previous.min(2 * tables.most_entries() / ENTRIES_A_NODE) * BYTES_A_NODE {
            return None;
        }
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
            memo: Memo::new(groups, memory.bytes)?,
            narrow: Avx2::detect()?,
            wide: Avx512::detect(),
            _memory: memory,
        })
    }

    /// `None` if the threshold is too high for columns.
    pub fn search(
        &self,
        task: &Task,
        iteration: &mut Iteration,
        pass: Pass,
    ) -> Option<Result<(), Interrupt>> {
        (pass.threshold <= MOST_THRESHOLD).then(|| match self.wide {
            Some(wide) => pass::run(task, iteration, || ColumnExpander::new(wide, self, pass)),
            None => pass::run(task, iteration, || ColumnExpander::new(self.narrow, self, pass)),
        })
    }

    /// The start in every lane, unless a partition puts it over the threshold.
    fn root<S: Vectors>(&self, s: S, threshold: u16) -> Option<Block<S::Vector>> {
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
