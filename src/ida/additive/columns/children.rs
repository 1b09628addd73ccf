//! The second half of a step: the surviving moves become nodes, with new slopes for the groups that have moved.

use super::block::{Block, CELL_BITS, CELLS, Choice, GROUP_BITS, GROUPS, Nodes, TURNS, lanes_of};
use super::moves::{CLASS_SHIFT, FROM_SHIFT, Moves, TURN_SHIFT};
use super::rulebook::Rulebook;
use crate::ida::ancestry::Ancestry;
use crate::platform::{Vector, Vectors};

/// For one block and partition, the groups that have moved.
#[derive(Clone, Copy)]
struct Read<V> {
    groups: V,
    keys: V,
    /// In the memo.
    places: V,
}

pub(super) struct Children<'a, S: Vectors> {
    vectors: S,
    rules: &'a Rulebook<'a>,
    pub ancestry: Ancestry,
    /// Block after block, one for each partition.
    reads: Vec<Read<S::Vector>>,
    /// What the memo has at their places.
    entries: Vec<[u32; 2]>,
}

impl<'a, S: Vectors> Children<'a, S> {
    pub fn new(vectors: S, rules: &'a Rulebook<'a>) -> Self {
        Self { vectors, rules, ancestry: Ancestry::new(rules.blank), reads: Vec::new(), entries: Vec::new() }
    }

    /// Begins `child` from the moves at `first` and after, as many as have their parents in two blocks. Returns how many.
    #[inline(always)]
    pub fn begin(
        &mut self,
        batch: &[Nodes<S::Vector>],
        moves: &Moves,
        first: usize,
        child: &mut Block<S::Vector>,
    ) -> usize {
        let (s, place_mask) = (self.vectors, (1 << FROM_SHIFT) - 1);
        let (words, at) =
            (s.load(&moves.words[first..]), (moves.words[first] & place_mask) as usize / S::LANES);
        let (left, right) = (&*batch[at].block, &*batch.get(at + 1).unwrap_or(&batch[at]).block);
        let parents = (words & s.splat(place_mask)) - s.splat((at * S::LANES) as u32);
        let is_near = (parents & s.splat(!(2 * S::LANES as u32 - 1))).equals(s.splat(0));
        let count = (S::Vector::passed(is_near).trailing_ones() as usize).min(moves.count - first);
        let (from, class) =
            (words >> s.splat(FROM_SHIFT) & s.splat(CELLS as u32 - 1), words >> s.splat(CLASS_SHIFT));
        let (to, one) = (parents.pick_lanes(left.blank, right.blank), s.splat(1));

        // Until `read`, this is where the state is found.
        child.state = parents.pick_lanes(left.state, right.state) >> s.splat(TURNS) << s.splat(TURNS.ilog2())
            | words >> s.splat(TURN_SHIFT);
        let links = parents.pick_lanes(left.link, right.link) * s.splat(Ancestry::CELLS) + from;
        child.link = s.numbers() + s.splat(self.ancestry.append(links.lanes(), count));
        (child.depth, child.blank) = (parents.pick_lanes(left.depth, right.depth) + one, from);
        for bit in 0..CELL_BITS {
            let cells = parents.pick_lanes(left.board[bit], right.board[bit]);
            child.board[bit] =
                (cells ^ (one << from | one << to)).or_where((cells & one << from).equals(s.splat(0)), cells);
        }
        child.slacks = [s.load(&moves.slacks[0][first..]), s.load(&moves.slacks[1][first..])];

        let partitions = left.partitions.iter().zip(&right.partitions).zip(&mut child.partitions);
        for ((strides, ((left, right), child)), first_group) in
            self.rules.strides.iter().zip(partitions).zip((0..).step_by(GROUPS))
        {
            for group in 0..GROUPS {
                child.keys[group] = parents.pick_lanes(left.keys[group], right.keys[group]);
                child.slopes[group] = parents.pick_lanes(left.slopes[group], right.slopes[group]);
            }
            let strides = class.pick(&strides.0);
            let groups = strides & s.splat(GROUPS as u32 - 1);
            let moved = Choice::new(s, groups);
            moved.add(s, &mut child.keys, (strides >> s.splat(GROUP_BITS)) * (to - from));
            let keys = moved.get(&child.keys);
            self.reads.push(Read {
                groups,
                keys,
                places: self.rules.memo.places(s, groups + s.splat(first_group), keys),
            });
        }
        count
    }

    /// Makes all the reads for the blocks just begun, in loops that do nothing else, so that many are under way at once.
    #[inline(always)]
    pub fn read(&mut self, children: &mut [Nodes<S::Vector>]) {
        let states = self.rules.states;
        for nodes in children {
            for state in nodes.block.state.lanes_mut() {
                *state = states[*state as usize];
            }
        }
        self.entries.resize(self.entries.len().max(self.reads.len() * S::LANES), [0; 2]);
        for (read, entries) in self.reads.iter().zip(self.entries.chunks_exact_mut(S::LANES)) {
            // SAFETY: `begin` had the places from the memo, which has all groups of every partition.
            unsafe { self.rules.memo.read(read.places.lanes(), entries) };
        }
    }

    /// Gives those blocks their slopes.
    #[inline(always)]
    pub fn finish(&mut self, children: &mut [Nodes<S::Vector>]) {
        let (s, rules) = (self.vectors, self.rules);
        let mut reads = self.reads.iter().zip(self.entries.as_flattened().chunks_exact(2 * S::LANES));
        for Nodes { block, lanes } in children {
            for (groups, (read, entries)) in block.partitions[..rules.partitions()].iter_mut().zip(&mut reads)
            {
                let (first, second, even) =
                    (s.load(entries), s.load(&entries[S::LANES..]), s.numbers() + s.numbers());
                let (keys, mut slopes) =
                    (even.pick_lanes(first, second), (even + s.splat(1)).pick_lanes(first, second));
                for lane in lanes_of(*lanes & !S::Vector::passed(keys.equals(read.keys))) {
                    let learnt = rules.memo.learn(read.places.lanes()[lane], read.keys.lanes()[lane]);
                    slopes = slopes.or_where(s.numbers().equals(s.splat(lane as u32)), s.splat(learnt));
                }
                let moved = Choice::new(s, read.groups);
                let change = slopes - moved.get(&groups.slopes);
                moved.add(s, &mut groups.slopes, change);
            }
        }
        self.reads.clear();
    }
}
