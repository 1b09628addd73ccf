//! A small weighted sample of an iteration's nodes, with the value of every group at each.
//!
//! The sample grows a depth at a time. A child is kept with a chance that rises with the size of the tree below it,
//! and then stands for those that were not (Chen, 1992; priority sampling, Duffield, Lund and Thorup, 2007).

use super::candidates::Candidates;
use super::node::Instance;
use crate::ida::pass::Task;
use crate::pdb::{Class, Cover, Cursor, Lookup, MOST_CELLS, Mask, PendingEntry, Shifted};
use crate::platform::with_fast_instructions;
use crate::pruning::{Automaton, REFUSED};
use crate::puzzle::Dice;
use crate::search::Stop;

/// Sampling ends at a depth that has less than this part of the nodes so far.
const TAIL: f32 = 0.02;

/// The likely size of the tree below a node, against that of one with no slack. A node a little over the threshold still
/// counts, since other partitions than those in use may let it through.
fn potential(slack: i32) -> f32 {
    match slack {
        0.. => (1 << slack.min(24)) as f32,
        -6..0 => 1.0 / (1 << (-2 * slack)) as f32,
        _ => 0.0,
    }
}

/// The nodes kept, in no order that matters.
#[derive(Default)]
pub(super) struct Sample {
    /// How many nodes of the tree each stands for.
    pub weights: Vec<f32>,
    /// The moves that each has left.
    pub rooms: Vec<u8>,
    /// Node after node, each group's value.
    pub values: Vec<u8>,
}

#[derive(Clone, Copy)]
struct SampledNode {
    board: [Class; MOST_CELLS],
    blank: u8,
    state: u32,
    weight: f32,
}

struct SampledChild {
    parent: usize,
    from: u8,
    state: u32,
    potential: f32,
    /// Uniform between 0 and 1.
    luck: f32,
}

pub(super) struct TreeSampler<'a, M, const BITS: bool> {
    task: &'a Task<'a>,
    automaton: &'a Automaton,
    lookups: Vec<Lookup<'a, M, BITS>>,
    /// For each class, the groups that have it.
    holders: Vec<Vec<usize>>,
    nodes: Vec<SampledNode>,
    /// Node after node, each group's cursor.
    cursors: Vec<Cursor<M>>,
}

impl<'a, M: Mask, const BITS: bool> TreeSampler<'a, M, BITS> {
    /// `None` if a table is wrong.
    pub fn new(
        task: &'a Task<'a>,
        Instance { board, tables, automaton, .. }: &Instance<'a>,
        groups: &[usize],
    ) -> Option<Self> {
        let lookups: Vec<Lookup<M, BITS>> = groups.iter().map(|&group| tables.lookup(group)).collect();
        let mut holders = vec![Vec::new(); MOST_CELLS];
        for (number, &group) in groups.iter().enumerate() {
            tables.groups[group].iter().for_each(|&class| holders[usize::from(class)].push(number));
        }
        let blank = task.puzzle.start().blank();
        let cursors =
            lookups.iter().map(|lookup| Some(lookup.start(board, blank)?.0)).collect::<Option<_>>()?;
        let board = std::array::from_fn(|cell| board.get(cell).copied().unwrap_or_default());
        let nodes = vec![SampledNode { board, blank: blank as u8, state: blank as u32, weight: 1.0 }];
        Some(Self { task, automaton, lookups, holders, nodes, cursors })
    }

    /// Samples the nodes in and around the tree that the partitions in use leave under `threshold`.
    pub fn take(mut self, candidates: &Candidates, threshold: u16, seed: u64) -> Result<Sample, Stop> {
        let (in_use, width) = (&candidates.covers[..candidates.in_use], candidates.width);
        let (mut sample, mut dice, mut total) = (Sample::default(), Dice::new(seed), 0.0);
        for room in (0..threshold).rev() {
            self.task.limits.check()?;
            let mut children = with_fast_instructions(
                #[inline(always)]
                || self.children(in_use, room, &mut dice),
            );
            let priority = |child: &SampledChild| self.nodes[child.parent].weight * child.potential;
            let mass: f32 =
                children.iter().map(|child| self.nodes[child.parent].weight * child.potential.min(1.0)).sum();
            total += mass;
            if mass <= total * TAIL || sample.weights.len() + width > candidates.most_nodes {
                break;
            }
            let mut cutoff = 0.0;
            if children.len() > width {
                let key = |child: &SampledChild| priority(child) / child.luck;
                cutoff = key(children.select_nth_unstable_by(width, |a, b| key(b).total_cmp(&key(a))).1);
                children.truncate(width);
            }
            with_fast_instructions(
                #[inline(always)]
                || self.descend(&children, cutoff),
            );
            sample.weights.extend(self.nodes.iter().map(|node| node.weight));
            sample.rooms.resize(sample.weights.len(), room.min(255) as u8);
            sample.values.extend(self.cursors.iter().map(Cursor::value));
        }
        Ok(sample)
    }

    #[inline(always)]
    fn children(&self, in_use: &[Cover], room: u16, dice: &mut Dice) -> Vec<SampledChild> {
        let (mut children, mut reads, mut rests) = (Vec::new(), Reads::new(&self.lookups), Vec::new());
        for (parent, (node, cursors)) in
            self.nodes.iter().zip(self.cursors.chunks(self.lookups.len())).enumerate()
        {
            let neighbours = self.task.puzzle.shape().neighbours(node.blank.into());
            for (&from, &next) in neighbours.iter().zip(self.automaton.row(node.state)) {
                let state = u32::from_le_bytes(next);
                if state == REFUSED {
                    continue;
                }
                let luck = (1 + dice.below(1 << 24)) as f32 / (1 << 24) as f32;
                children.push(SampledChild { parent, from: from as u8, state, potential: 0.0, luck });
                let holders = &self.holders[usize::from(node.board[from])];
                for cover in in_use {
                    let mut rest = i32::from(room);
                    for group in cover {
                        match holders.binary_search(group) {
                            // SAFETY: the group has the tile at `from`, and the cursor is its own on this board.
                            Ok(_) => unsafe { reads.add(*group, cursors[*group], from as u8, node.blank) },
                            Err(_) => rest -= i32::from(cursors[*group].value()),
                        }
                    }
                    rests.push(rest);
                }
            }
        }
        let mut slacks = reads.finish().zip(rests).map(|(cursor, rest)| rest - i32::from(cursor.value()));
        for child in &mut children {
            let slack = slacks.by_ref().take(in_use.len()).min().unwrap_or(0);
            child.potential = potential(slack);
        }
        children.retain(|child| child.potential > 0.0);
        children
    }

    /// Makes `children` the nodes. Those with a priority below `cutoff` were kept by luck.
    #[inline(always)]
    fn descend(&mut self, children: &[SampledChild], cutoff: f32) {
        let groups = self.lookups.len();
        let (mut nodes, mut cursors) = (Vec::new(), Vec::with_capacity(children.len() * groups));
        let mut reads = Reads::new(&self.lookups);
        for &SampledChild { parent, from, state, potential, .. } in children {
            let (mut node, first) = (self.nodes[parent], cursors.len());
            cursors.extend_from_slice(&self.cursors[parent * groups..][..groups]);
            let (cursors, holders) =
                (&mut cursors[first..], &self.holders[usize::from(node.board[usize::from(from)])]);
            for &group in holders {
                // SAFETY: the group has the tile at `from`, and the cursor is its own on this board.
                unsafe { reads.add(group, cursors[group], from, node.blank) };
            }
            holders.iter().zip(reads.finish()).for_each(|(&group, cursor)| cursors[group] = cursor);
            node.board.swap(from.into(), node.blank.into());
            nodes.push(SampledNode {
                blank: from,
                state,
                weight: node.weight.max(cutoff / potential),
                ..node
            });
        }
        (self.nodes, self.cursors) = (nodes, cursors);
    }
}

/// Table reads that overlap.
struct Reads<'a, 'b, M, const BITS: bool> {
    lookups: &'b [Lookup<'a, M, BITS>],
    moves: Vec<(Cursor<M>, Shifted<'a, BITS>)>,
    entries: Vec<PendingEntry<'a, BITS>>,
}

impl<'a, 'b, M: Mask, const BITS: bool> Reads<'a, 'b, M, BITS> {
    fn new(lookups: &'b [Lookup<'a, M, BITS>]) -> Self {
        Self { lookups, moves: Vec::new(), entries: Vec::new() }
    }

    /// # Safety
    /// As for `Lookup::shift`.
    #[inline(always)]
    unsafe fn add(&mut self, group: usize, cursor: Cursor<M>, from: u8, to: u8) {
        let mut moved = cursor;
        // SAFETY: the caller's promise.
        let shifted = unsafe { self.lookups[group].shift(&cursor, from, to, &mut moved) };
        self.moves.push((moved, shifted));
    }

    /// The cursors after their moves, in the order of adding.
    #[inline(always)]
    fn finish(&mut self) -> impl Iterator<Item = Cursor<M>> {
        self.entries.extend(self.moves.iter().map(|(_, shifted)| shifted.request()));
        self.moves.drain(..).zip(self.entries.drain(..)).map(|((mut cursor, _), entry)| {
            entry.read(&mut cursor);
            cursor
        })
    }
}
