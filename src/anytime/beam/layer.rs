//! One depth of the beam: choosing the best children, and making boards of only those.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::ranking::{DIRECTIONS, Ranking, Spread};

/// A board in the beam. Its tiles are kept beside it.
#[derive(Clone, Copy)]
pub struct Node {
    /// The last 32 directions of the blank, the latest in the lowest two bits.
    pub trail: u64,
    /// Where the earlier directions are kept.
    pub earlier: u32,
    pub manhattan: u16,
    pub blank: u8,
}

/// A move that has been ranked but not made.
#[derive(Clone, Copy)]
pub struct Child {
    hash: u64,
    pub rank: i32,
    /// The parent's index, times four, plus the direction.
    origin: u32,
}

/// The part of a layer that one thread makes at a time.
#[derive(Default)]
pub struct Shard {
    pub nodes: Vec<Node>,
    pub goals: Vec<u8>,
    pub children: Vec<Child>,
    /// The Manhattan distance and index of the node that is nearest to the goal.
    pub nearest: Option<(u16, usize)>,
}

/// Fingerprints of recent boards. A newcomer overwrites its slot, and threads may race: either only lets a
/// duplicate through.
pub struct Seen(Vec<AtomicU32>);

impl Seen {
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
pub struct Growth<'a> {
    pub ranking: &'a Ranking<'a>,
    /// The ranking is not the one that ranked the parents.
    pub rank_afresh: bool,
    /// For each cell and direction, the next cell.
    pub exits: &'a [[Option<u8>; 4]],
    pub seen: &'a Seen,
    /// Children that rank worse are dropped.
    pub cutoff: i32,
    /// Nodes of this layer that are further from the goal cannot beat the best known path.
    pub moves_left: i32,
}

impl Shard {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.goals.clear();
        self.children.clear();
        self.nearest = None;
    }
}

impl Growth<'_> {
    /// Makes the first layer.
    pub fn plant(&self, goals: &[u8], into: &mut Shard) {
        let home = self.ranking.frame.home;
        let blank = goals.iter().position(|&goal| usize::from(goal) == home).unwrap_or(home);
        let tiles = goals.iter().enumerate().filter(|&(cell, _)| cell != blank);
        let manhattan = tiles.map(|(cell, &goal)| self.ranking.distance(cell, goal)).sum::<i32>() as u16;
        into.goals.extend(goals);
        into.goals.resize(self.ranking.frame.stride(), 0);
        let node = Node { trail: 0, earlier: 0, manhattan, blank: blank as u8 };
        self.admit(
            node,
            Child { hash: u64::MAX, rank: 0, origin: 0 },
            None,
            &mut self.ranking.spread(),
            into,
        );
    }

    /// Makes nodes of those `children` of `parents` that pass, and ranks their own children.
    pub fn grow(&self, parents: &Shard, children: &[Child], into: &mut Shard) {
        let (stride, mut spread) = (self.ranking.frame.stride(), self.ranking.spread());
        // Filtering a batch without branches lets the reads of `seen`, which miss the cache, overlap.
        for batch in children.chunks(128) {
            let (mut passed, mut count, mut fresh) = ([0u8; 129], 0, 0);
            for (index, child) in batch.iter().enumerate() {
                passed[count] = index as u8;
                count += usize::from(child.rank <= self.cutoff);
            }
            for index in 0..count {
                passed[fresh] = passed[index];
                fresh += usize::from(self.seen.is_new(batch[usize::from(passed[index])].hash));
            }
            for &index in &passed[..fresh] {
                let child = batch[usize::from(index)];
                let (parent, direction) = (child.origin as usize / 4, child.origin as usize % 4);
                let Node { trail, earlier, manhattan, blank } = parents.nodes[parent];
                let Some(cell) = self.exits[usize::from(blank)][direction] else { continue };
                let goals = &parents.goals[parent * stride..][..stride];
                let (goal, start) = (goals[usize::from(cell)], into.goals.len());
                into.goals.extend_from_slice(goals);
                into.goals.swap(start + usize::from(cell), start + usize::from(blank));
                let change =
                    self.ranking.distance(blank.into(), goal) - self.ranking.distance(cell.into(), goal);
                let manhattan = manhattan.wrapping_add_signed(change as i16);
                let node = Node { trail: trail << 2 | direction as u64, earlier, manhattan, blank: cell };
                self.admit(node, child, Some(direction ^ 1), &mut spread, into);
            }
        }
    }

    /// Adds `node`, whose tiles are already the last in `into`.
    #[inline]
    fn admit(&self, node: Node, made: Child, back: Option<usize>, spread: &mut Spread, into: &mut Shard) {
        let (ranking, index, blank) = (self.ranking, into.nodes.len(), usize::from(node.blank));
        let goals = &into.goals[index * ranking.frame.stride()..];
        into.nodes.push(node);
        if into.nearest.is_none_or(|(least, _)| node.manhattan < least) {
            into.nearest = Some((node.manhattan, index));
        }
        ranking.respread(spread, goals, self.rank_afresh);
        let rank = if self.rank_afresh { spread.rank } else { made.rank };
        for direction in (0..DIRECTIONS.len()).filter(|&direction| Some(direction) != back) {
            let Some(cell) = self.exits[blank][direction].map(usize::from) else { continue };
            let goal = goals[cell];
            if i32::from(node.manhattan) + ranking.distance(blank, goal) - ranking.distance(cell, goal)
                < self.moves_left
            {
                into.children.push(Child {
                    hash: made.hash ^ key(cell, goal.into()) ^ key(blank, goal.into()),
                    rank: rank + ranking.change(spread, blank, cell, direction, goal),
                    origin: (index * 4 + direction) as u32,
                });
            }
        }
    }
}

/// The rank that about `width` of the children reach, judged from an even sample of them.
pub fn cutoff(shards: &[Shard], width: usize) -> i32 {
    let total: usize = shards.iter().map(|shard| shard.children.len()).sum();
    if total <= width {
        return i32::MAX;
    }
    let stride = (width / 1024) | 1;
    let sample = shards.iter().flat_map(|shard| shard.children.iter().step_by(stride));
    let mut ranks: Vec<i32> = sample.map(|child| child.rank).collect();
    let place = ranks.len() * width / total;
    *ranks.select_nth_unstable(place).1
}
