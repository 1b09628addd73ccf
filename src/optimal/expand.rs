//! One thread's share of a batched iteration.
//!
//! A table read misses the cache, but many misses can be under way at once. So the deepest nodes are expanded
//! together, and their children face one partition at a time: all the reads are requested, then all are judged.

use super::automaton::{Automaton, REFUSED};
use super::deepen::{Allowance, Halt};
use super::probe::Census;
use super::select::Trial;
use crate::puzzle::Shape;
use crate::tables::{Class, Cursor, Lookup, MOST_CELLS, Mask, Shifted, TableSet};

pub(crate) const MOST_PARTITIONS: usize = 16;
/// The most groups, over all partitions, that a node has room for.
pub(crate) const MOST_LOOKUPS: usize = 64;
const NO_CELL: u8 = u8::MAX;
/// Room for the children of a batch, which a `u8` numbers.
const CHILDREN: usize = 256;
/// How many children later a cursor's record is read than it was requested.
const LAG: usize = 16;

/// What stays the same throughout a search.
pub(super) struct Guide<'a, M, const BITS: bool> {
    pub automaton: &'a Automaton,
    /// Each cell's neighbours by turn, padded with `NO_CELL`.
    pub neighbours: [[u8; 8]; MOST_CELLS],
    pub lookups: Vec<Lookup<'a, M, BITS>>,
    /// For each partition, the lookup that has each class.
    pub owners: Vec<[u8; MOST_CELLS]>,
    /// The bits of `Node::route` that a turn takes.
    pub turn_bits: u32,
    pub touching: &'a [u64],
}

impl<'a, M: Mask, const BITS: bool> Guide<'a, M, BITS> {
    pub fn new(
        shape: &Shape,
        board: &[Class],
        tables: &'a TableSet,
        partitions: &[usize],
        automaton: &'a Automaton,
    ) -> Self {
        let mut neighbours = [[NO_CELL; 8]; MOST_CELLS];
        for (cell, row) in neighbours.iter_mut().enumerate().take(shape.cells()) {
            row.iter_mut().zip(shape.neighbours(cell)).for_each(|(slot, &next)| *slot = next as u8);
        }
        let mut numbers = 0..;
        let owners = partitions.iter().map(|&partition| {
            let mut owners = [u8::MAX; MOST_CELLS];
            for (group, lookup) in tables.partitions[partition].iter().zip(&mut numbers) {
                group.iter().for_each(|&class| owners[usize::from(class)] = lookup);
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
            lookups: partitions.iter().flat_map(|&partition| tables.lookups(partition)).collect(),
            turn_bits: automaton.turns.next_power_of_two().ilog2(),
            touching: tables.touching(),
        }
    }
}

/// What one pass over the tree looks for.
#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub bound: u16,
    /// Empty unless the pass is a probe.
    pub floors: &'a [u16],
}

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Node<M, const CELLS: usize, const LOOKUPS: usize> {
    pub cursors: [Cursor<M>; LOOKUPS],
    pub board: [Class; CELLS],
    /// For each partition, the moves left less its estimate. A node with any below 0 is never made.
    pub slacks: [i16; MOST_PARTITIONS],
    /// The turns that led here, the first in the lowest bits, as far as they fit.
    pub route: u128,
    pub state: u32,
    pub depth: u16,
    pub blank: u8,
}

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Child {
    parent: u32,
    state: u32,
    from: u8,
    to: u8,
    class: Class,
    turn: u8,
}

/// What one partition says of a child.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
struct Verdict<M> {
    cursor: Cursor<M>,
    slack: i16,
    lookup: u8,
}

/// The children of the batch in hand.
struct Brood<'a> {
    children: [Child; CHILDREN],
    /// The children still alive, and for each the state of its read.
    alive: [u8; CHILDREN],
    shifted: [Shifted; CHILDREN],
    entries: [&'a u8; CHILDREN],
}

pub(super) struct Expander<'a, M, const BITS: bool, const CELLS: usize, const LOOKUPS: usize> {
    guide: &'a Guide<'a, M, BITS>,
    /// The open nodes and the spare ones are places in `nodes`, so that a batch's places are reused while cached.
    nodes: Vec<Node<M, CELLS, LOOKUPS>>,
    open: Vec<u32>,
    spare: Vec<u32>,
    brood: Box<Brood<'a>>,
    verdicts: Vec<[Verdict<M>; CHILDREN]>,
    pub census: Census,
    pub trial: Trial,
}

impl<'a, M: Mask, const BITS: bool, const CELLS: usize, const LOOKUPS: usize>
    Expander<'a, M, BITS, CELLS, LOOKUPS>
{
    pub fn new(guide: &'a Guide<'a, M, BITS>) -> Self {
        let brood = Brood {
            children: [Child::default(); CHILDREN],
            alive: [0; CHILDREN],
            shifted: [Shifted::default(); CHILDREN],
            entries: [&0; CHILDREN],
        };
        Self {
            guide,
            nodes: Vec::new(),
            open: Vec::new(),
            spare: Vec::new(),
            brood: Box::new(brood),
            verdicts: vec![[Verdict::default(); CHILDREN]; guide.owners.len()],
            census: Census::default(),
            trial: Trial::default(),
        }
    }

    pub fn open_nodes(&self) -> usize {
        self.open.len()
    }

    /// Replaces the open nodes. The last is expanded first.
    pub fn restart(&mut self, nodes: &[Node<M, CELLS, LOOKUPS>]) {
        self.nodes.clear();
        self.nodes.extend(nodes);
        self.open = (0..nodes.len() as u32).collect();
        self.spare.clear();
    }

    /// Gives up every second open node, which is about half of the work.
    pub fn split(&mut self) -> Vec<Node<M, CELLS, LOOKUPS>> {
        let mut gives = [true, false].into_iter().cycle();
        let given: Vec<u32> = self.open.extract_if(.., |_| gives.next() == Some(true)).collect();
        self.spare.extend(&given);
        given.into_iter().map(|place| self.nodes[place as usize]).collect()
    }

    /// Expands up to `batch` nodes. Returns the route of a child at the bound's depth, which can only be the goal.
    pub fn step(
        &mut self,
        batch: usize,
        pass: Pass,
        allowance: &mut Allowance,
    ) -> Result<Option<u128>, Halt> {
        let batch =
            allowance.take(batch.min(self.open.len()).min((CHILDREN - 1) / self.guide.automaton.turns))?;
        #[cfg(target_arch = "x86_64")]
        if crate::tables::has_fast_instructions() {
            // SAFETY: the processor has the features, as was just checked.
            return Ok(unsafe { self.expand_avx2(batch, pass, allowance) });
        }
        Ok(self.expand(batch, pass, allowance))
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn expand_avx2(&mut self, batch: usize, pass: Pass, allowance: &mut Allowance) -> Option<u128> {
        self.expand(batch, pass, allowance)
    }

    #[inline(always)]
    fn expand(&mut self, batch: usize, pass: Pass, allowance: &mut Allowance) -> Option<u128> {
        let kept = self.open.len() - batch;
        let mut count = self.generate(kept, allowance);
        for partition in 0..self.guide.owners.len() {
            allowance.lookups += count as u64;
            self.request(partition, count);
            count = self.judge(partition, count);
        }
        if self.spare.len() < count {
            let fresh = self.nodes.len()..self.nodes.len() + count - self.spare.len();
            self.nodes.resize(fresh.end, self.nodes[0]);
            self.spare.extend(fresh.map(|place| place as u32));
        }
        let route = self.adopt(count, pass);
        self.spare.extend(self.open.drain(kept..kept + batch));
        route
    }

    /// Lists the moves that the automaton allows from the open nodes after the first `kept`.
    #[inline(always)]
    fn generate(&mut self, kept: usize, allowance: &mut Allowance) -> usize {
        let (mut count, mut deepest) = (0, 0);
        for &parent in &self.open[kept..] {
            let node = &self.nodes[parent as usize];
            let neighbours = &self.guide.neighbours[usize::from(node.blank) % MOST_CELLS];
            let row =
                &self.guide.automaton.row(node.state)[..if BITS { 4 } else { self.guide.automaton.turns }];
            for ((&next, &from), turn) in row.iter().zip(neighbours).zip(0..) {
                let (state, class) = (u32::from_le_bytes(next), node.board[usize::from(from) % CELLS]);
                // Writing every child and counting only the allowed ones avoids a branch that cannot be predicted.
                self.brood.children[count % CHILDREN] =
                    Child { parent, state, from, to: node.blank, class, turn };
                count += usize::from((state != REFUSED) & (from != NO_CELL));
            }
            deepest = deepest.max(node.depth);
        }
        self.brood.alive = const { numbered() };
        allowance.generated += count as u64;
        allowance.max_depth = allowance.max_depth.max(u32::from(deepest) + 1);
        count
    }

    /// Moves one partition's cursor for each of the `count` living children, and asks for its entry.
    #[inline(always)]
    fn request(&mut self, partition: usize, count: usize) {
        let (owners, verdicts) = (&self.guide.owners[partition], &mut self.verdicts[partition]);
        let (lookups, nodes, brood) = (&self.guide.lookups[..], &self.nodes[..], &mut *self.brood);
        for at in 0..count + LAG {
            if at < count {
                let index = usize::from(brood.alive[at % CHILDREN]);
                let child = &brood.children[index];
                // SAFETY: a parent is a place in `nodes`, and its board has a class at `from`. `Guide::new` checked
                // that each class has a lookup, for which nodes have a cursor. That is the cursor of the group with
                // the tile at `from`, and `to` is the parent's blank.
                unsafe {
                    let (parent, lookup) = (
                        nodes.get_unchecked(child.parent as usize),
                        *owners.get_unchecked(usize::from(child.class)),
                    );
                    let cursor = *parent.cursors.get_unchecked(usize::from(lookup));
                    let (cursor, shifted) =
                        lookups.get_unchecked(usize::from(lookup)).shift(cursor, child.from, child.to);
                    verdicts[index] =
                        Verdict { cursor, slack: parent.slacks[partition % MOST_PARTITIONS], lookup };
                    brood.shifted[at % CHILDREN] = shifted;
                }
            }
            if let Some(at) = at.checked_sub(LAG) {
                let (verdict, shifted) =
                    (&verdicts[usize::from(brood.alive[at % CHILDREN])], brood.shifted[at % CHILDREN]);
                // SAFETY: all three were set together above, `LAG` rounds ago.
                brood.entries[at % CHILDREN] = unsafe {
                    lookups.get_unchecked(usize::from(verdict.lookup)).request(&verdict.cursor, shifted)
                };
            }
        }
    }

    /// Drops the children that the partition puts over the bound, and returns how many are left.
    #[inline(always)]
    fn judge(&mut self, partition: usize, count: usize) -> usize {
        let (verdicts, brood, mut survivors) = (&mut self.verdicts[partition], &mut *self.brood, 0);
        for (at, &&entry) in brood.entries[..count].iter().enumerate() {
            let index = brood.alive[at % CHILDREN];
            let verdict = &mut verdicts[usize::from(index)];
            let slack = verdict.slack - 1 - Lookup::<M, BITS>::read(&mut verdict.cursor, entry);
            (verdict.slack, brood.alive[survivors % CHILDREN]) = (slack, index);
            survivors += usize::from(slack >= 0);
        }
        survivors
    }

    /// Makes open nodes of the survivors.
    #[inline(always)]
    fn adopt(&mut self, count: usize, pass: Pass) -> Option<u128> {
        for &index in &self.brood.alive[..count] {
            let (child, place) = (&self.brood.children[usize::from(index)], self.spare[self.spare.len() - 1]);
            let Ok([node, parent]) = self.nodes.get_disjoint_mut([place as usize, child.parent as usize])
            else {
                unreachable!("a parent's place is not spare yet")
            };
            // Field by field, this is a few vector moves; a whole node would go through `memcpy`.
            (node.cursors, node.board) = (parent.cursors, parent.board);
            let mut slacks = 0;
            for (verdicts, slack) in self.verdicts.iter().zip(&mut node.slacks) {
                let verdict = &verdicts[usize::from(index)];
                (node.cursors[usize::from(verdict.lookup) % LOOKUPS], *slack) =
                    (verdict.cursor, verdict.slack);
                slacks += verdict.slack as u32;
            }
            node.board[usize::from(child.to) % CELLS] = child.class;
            let turn = u128::from(child.turn).unbounded_shl(u32::from(parent.depth) * self.guide.turn_bits);
            let (depth, promise) = (parent.depth + 1, (slacks / 2).min(u16::MAX.into()) as u16);
            (node.route, node.state, node.depth, node.blank) =
                (parent.route | turn, child.state, depth, child.from);
            if depth == pass.bound {
                return Some(node.route);
            }
            self.census.count(depth, promise);
            self.trial.count(&node.slacks[..self.verdicts.len().min(MOST_PARTITIONS)]);
            if pass.floors.get(usize::from(depth)).is_none_or(|&floor| promise >= floor) {
                self.guide.automaton.prefetch(child.state);
                self.open.extend(self.spare.pop());
            }
        }
        None
    }
}

const fn numbered() -> [u8; CHILDREN] {
    let (mut numbers, mut next) = ([0; CHILDREN], 0);
    while next < CHILDREN {
        numbers[next] = next as u8;
        next += 1;
    }
    numbers
}
