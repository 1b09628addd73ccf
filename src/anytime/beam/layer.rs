//! One depth of the beam: making boards of the moves that pass, and ranking their own moves.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::ranking::{DIRECTIONS, PaddedBoard, Ranking};
use super::selection::{RankedMove, Selection, crowd, strain};

/// A move's code is its direction in two bits and, for a slide, the number of further tiles in seven more.
pub const fn code_bits(slides: bool) -> usize {
    if slides { 9 } else { 2 }
}

/// A board in the beam. Its tiles are kept beside it.
#[derive(Clone, Copy)]
pub struct BeamNode {
    /// The codes of the last moves, the latest in the lowest bits.
    pub trail: u64,
    /// Where the earlier moves are kept.
    pub earlier: u32,
    pub manhattan: u16,
    pub blank: u8,
}

/// The part of a layer that one thread makes at a time.
#[derive(Default)]
pub struct Shard {
    pub nodes: Vec<BeamNode>,
    pub goals: Vec<u8>,
    pub children: Vec<RankedMove>,
    /// The Manhattan distance and index of the node that is nearest to the goal.
    pub nearest: Option<(u16, usize)>,
}

/// Fingerprints of recent boards. A newcomer overwrites its slot, and threads may race: either only lets a
/// duplicate through.
pub struct DuplicateFilter(Vec<AtomicU32>);

impl DuplicateFilter {
    pub fn new(width: usize) -> Self {
        Self((0..(2 * width).next_power_of_two().max(1 << 14)).map(|_| AtomicU32::new(0)).collect())
    }

    pub fn is_new(&self, hash: u64) -> bool {
        let (slot, print) = (&self.0[hash as usize & (self.0.len() - 1)], (hash >> 32) as u32);
        let known = slot.load(Relaxed);
        slot.store(print, Relaxed);
        known != print
    }
}

/// A board's hash is the exclusive or of this over the tiles, relative to the start.
pub fn key(cell: usize, goal: usize) -> u64 {
    let product =
        u128::from((cell as u64) << 16 ^ goal as u64 ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
    let product = u128::from(product as u64 ^ (product >> 64) as u64) * 0xd6e8_feb8_6659_fd93;
    product as u64 ^ (product >> 64) as u64
}

/// What the threads share while they make a layer.
pub struct Expansion<'a> {
    pub ranking: &'a Ranking<'a>,
    /// The ranking is not the one that ranked the parents.
    pub rank_afresh: bool,
    /// For each cell and direction, the next cell.
    pub exits: &'a [[Option<u8>; 4]],
    pub seen: &'a DuplicateFilter,
    pub selection: &'a Selection,
    /// Children whose Manhattan distance is greater cannot beat the best known path.
    pub most_manhattan: i32,
}

impl Shard {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.goals.clear();
        self.children.clear();
        self.nearest = None;
    }
}

impl Expansion<'_> {
    /// Makes the first layer.
    pub fn start<const SLIDES: bool>(&self, goals: &[u8], into: &mut Shard) {
        let home = self.ranking.shape.home;
        let blank = goals.iter().position(|&goal| usize::from(goal) == home).unwrap_or(home);
        let tiles = goals.iter().enumerate().filter(|&(cell, _)| cell != blank);
        let manhattan = tiles.map(|(cell, &goal)| self.ranking.distance(cell, goal)).sum::<i32>() as u16;
        into.goals.extend(goals);
        into.goals.resize(self.ranking.shape.stride(), 0);
        let node = BeamNode { trail: 0, earlier: 0, manhattan, blank: blank as u8 };
        self.admit::<SLIDES>(
            node,
            RankedMove { hash: u64::MAX, rank: 0, origin: 0, crowd: 0, strain: 0 },
            None,
            &mut self.ranking.padded(),
            into,
        );
    }

    /// Makes nodes of those `children` of `parents` that pass, and ranks their own children.
    pub fn grow<const SLIDES: bool>(&self, parents: &Shard, children: &[RankedMove], into: &mut Shard) {
        let (stride, mut padded) = (self.ranking.shape.stride(), self.ranking.padded());
        // Filtering a batch without branches lets the reads of `seen`, which miss the cache, overlap.
        for batch in children.chunks(128) {
            let (mut passed, mut count, mut fresh) = ([0u8; 129], 0, 0);
            for (index, child) in batch.iter().enumerate() {
                passed[count] = index as u8;
                count += usize::from(self.selection.passes(child));
            }
            for index in 0..count {
                passed[fresh] = passed[index];
                fresh += usize::from(self.seen.is_new(batch[usize::from(passed[index])].hash));
            }
            for &index in &passed[..fresh] {
                let child = batch[usize::from(index)];
                let (origin, bits) = (child.origin as usize, code_bits(SLIDES));
                let (parent, code) = (origin >> bits, origin % (1 << bits));
                let (mut node, start) = (parents.nodes[parent], into.goals.len());
                into.goals.extend_from_slice(&parents.goals[parent * stride..][..stride]);
                for _ in 0..=code / 4 {
                    let blank = usize::from(node.blank);
                    let Some(cell) = self.exits[blank][code % 4] else { break };
                    let goal = into.goals[start + usize::from(cell)];
                    into.goals.swap(start + usize::from(cell), start + blank);
                    let change =
                        self.ranking.distance(blank, goal) - self.ranking.distance(cell.into(), goal);
                    (node.manhattan, node.blank) = (node.manhattan.wrapping_add_signed(change as i16), cell);
                }
                node.trail = node.trail << bits | code as u64;
                self.admit::<SLIDES>(node, child, Some(code % 4), &mut padded, into);
            }
        }
    }

    /// Adds `node`, whose tiles are already the last in `into`.
    #[inline]
    fn admit<const SLIDES: bool>(
        &self,
        node: BeamNode,
        made: RankedMove,
        last: Option<usize>,
        padded: &mut PaddedBoard,
        into: &mut Shard,
    ) {
        let (ranking, index) = (self.ranking, into.nodes.len());
        let goals = &into.goals[index * ranking.shape.stride()..];
        into.nodes.push(node);
        if into.nearest.is_none_or(|(least, _)| node.manhattan < least) {
            into.nearest = Some((node.manhattan, index));
        }
        ranking.load(padded, goals, self.rank_afresh);
        let rank = if self.rank_afresh { padded.rank } else { made.rank };
        let crowd = crowd(node.blank, node.trail);
        // A move never undoes the last one, and a slide never carries it on.
        let is_useful =
            |&direction: &usize| Some(direction ^ 1) != last && !(SLIDES && Some(direction) == last);
        for direction in (0..DIRECTIONS.len()).filter(is_useful) {
            let mut child =
                RankedMove { rank, crowd, origin: (index << code_bits(SLIDES) | direction) as u32, ..made };
            let (mut blank, mut manhattan) = (usize::from(node.blank), i32::from(node.manhattan));
            while let Some(cell) = self.exits[blank][direction].map(usize::from) {
                let goal = goals[cell];
                manhattan += ranking.distance(blank, goal) - ranking.distance(cell, goal);
                if !SLIDES && manhattan > self.most_manhattan {
                    break;
                }
                child.hash ^= key(cell, goal.into()) ^ key(blank, goal.into());
                child.rank += ranking.change(padded, blank, cell, direction, goal);
                child.strain = strain(node.manhattan.into(), manhattan);
                if manhattan <= self.most_manhattan {
                    into.children.push(child);
                }
                if !SLIDES {
                    break;
                }
                ranking.slide(padded, blank, cell);
                (blank, child.origin) = (cell, child.origin + 4);
            }
            if SLIDES {
                ranking.load(padded, goals, false);
            }
        }
    }
}
