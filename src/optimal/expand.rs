//! One thread's share of a batched iteration.
//!
//! A table read misses the cache, but many misses can be under way at once. So the deepest nodes are expanded
//! together, and their children face one partition at a time: all the reads are requested, then all are judged.

use super::automaton::{Automaton, REFUSED};
use super::deepen::{Allowance, Halt};
use crate::tables::{Class, Cursor, Lookup, MOST_CELLS};

pub(crate) const MOST_PARTITIONS: usize = 16;
pub(super) const NO_CELL: u8 = u8::MAX;
/// Room for the children of a batch.
const CHILDREN: usize = 512;

/// The integer that holds a mask of a shape's cells.
pub(super) trait Mask: Copy + Default + Into<u64> + TryFrom<u64> + Send + Sync {}
impl Mask for u32 {}
impl Mask for u64 {}

/// What stays the same throughout a search.
pub(super) struct Guide<'a> {
    pub automaton: &'a Automaton,
    /// Each cell's neighbours by turn, padded with `NO_CELL`.
    pub neighbours: [[u8; 8]; MOST_CELLS],
    pub lookups: Vec<Lookup<'a>>,
    /// For each partition, the lookup that has each class.
    pub owners: Vec<[u8; MOST_CELLS]>,
    /// The bits of `Node::route` that a turn takes.
    pub turn_bits: u32,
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
struct Verdict<M> {
    cursor: Cursor<M>,
    slack: i16,
    lookup: u8,
}

pub(super) struct Expander<'a, M, const CELLS: usize, const LOOKUPS: usize> {
    guide: &'a Guide<'a>,
    /// The open nodes and the spare ones are places in `nodes`, so that a batch's places are reused while cached.
    nodes: Vec<Node<M, CELLS, LOOKUPS>>,
    open: Vec<u32>,
    spare: Vec<u32>,
    children: Box<[Child; CHILDREN]>,
    verdicts: Vec<[Verdict<M>; CHILDREN]>,
    alive: Box<[u16; CHILDREN]>,
    places: Box<[usize; CHILDREN]>,
}

impl<'a, M: Mask, const CELLS: usize, const LOOKUPS: usize> Expander<'a, M, CELLS, LOOKUPS> {
    pub fn new(guide: &'a Guide<'a>) -> Self {
        Self {
            guide,
            nodes: Vec::new(),
            open: Vec::new(),
            spare: Vec::new(),
            children: Box::new([Child::default(); CHILDREN]),
            verdicts: vec![[Verdict::default(); CHILDREN]; guide.owners.len()],
            alive: Box::new([0; CHILDREN]),
            places: Box::new([0; CHILDREN]),
        }
    }

    pub fn open_nodes(&self) -> usize {
        self.open.len()
    }

    /// Replaces the open nodes. The last is expanded first.
    pub fn restart(&mut self, nodes: Vec<Node<M, CELLS, LOOKUPS>>) {
        self.open = (0..nodes.len() as u32).collect();
        self.spare.clear();
        self.nodes = nodes;
    }

    /// Gives up every second open node, which is about half of the work.
    pub fn split(&mut self) -> Vec<Node<M, CELLS, LOOKUPS>> {
        let mut gives = false;
        let given: Vec<u32> = self.open.extract_if(.., |_| (gives = !gives, gives).1).collect();
        self.spare.extend(&given);
        given.into_iter().map(|place| self.nodes[place as usize]).collect()
    }

    /// Expands up to `batch` nodes. Returns the route of a child at depth `bound`, which can only be the goal.
    pub fn step(
        &mut self,
        batch: usize,
        bound: u16,
        allowance: &mut Allowance,
    ) -> Result<Option<u128>, Halt> {
        let batch = allowance.take(batch.min(self.open.len()).min(CHILDREN / self.guide.automaton.turns))?;
        #[cfg(target_arch = "x86_64")]
        if crate::tables::has_fast_instructions() {
            // SAFETY: the processor has the features, as was just checked.
            return Ok(unsafe { self.expand_avx2(batch, bound, allowance) });
        }
        Ok(self.expand(batch, bound, allowance))
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn expand_avx2(&mut self, batch: usize, bound: u16, allowance: &mut Allowance) -> Option<u128> {
        self.expand(batch, bound, allowance)
    }

    #[inline(always)]
    fn expand(&mut self, batch: usize, bound: u16, allowance: &mut Allowance) -> Option<u128> {
        let kept = self.open.len() - batch;
        let mut count = self.generate(kept, allowance);
        for partition in 0..self.guide.owners.len() {
            count = self.judge(partition, count);
        }
        let first_parent = self.spare.len();
        self.spare.extend(self.open.drain(kept..));
        self.adopt(count, first_parent, bound)
    }

    /// Lists the moves that the automaton allows from the open nodes after the first `kept`.
    #[inline(always)]
    fn generate(&mut self, kept: usize, allowance: &mut Allowance) -> usize {
        let (mut count, mut deepest) = (0, 0);
        for &parent in &self.open[kept..] {
            let node = &self.nodes[parent as usize];
            let neighbours = &self.guide.neighbours[usize::from(node.blank) % MOST_CELLS];
            for ((&next, &from), turn) in self.guide.automaton.row(node.state).iter().zip(neighbours).zip(0..)
            {
                let (state, class) = (u32::from_le_bytes(next), node.board[usize::from(from) % CELLS]);
                // Writing every child and counting only the allowed ones avoids a branch that cannot be predicted.
                self.children[count % CHILDREN] = Child { parent, state, from, to: node.blank, class, turn };
                count += usize::from((state != REFUSED) & (from != NO_CELL));
            }
            deepest = deepest.max(node.depth);
        }
        self.alive[..count].iter_mut().zip(0..).for_each(|(alive, child)| *alive = child);
        allowance.generated += count as u64;
        allowance.max_depth = allowance.max_depth.max(u32::from(deepest) + 1);
        count
    }

    /// Drops those of the `count` living children that one partition puts over the bound.
    #[inline(always)]
    fn judge(&mut self, partition: usize, count: usize) -> usize {
        let (owners, verdicts) = (&self.guide.owners[partition], &mut self.verdicts[partition]);
        let (lookups, nodes, children) = (&self.guide.lookups[..], &self.nodes[..], &*self.children);
        let (alive, places) = (&mut self.alive[..count], &mut self.places[..count]);
        for (&index, place) in alive.iter().zip(&mut *places) {
            let child = children[usize::from(index) % CHILDREN];
            let (parent, lookup) =
                (&nodes[child.parent as usize], owners[usize::from(child.class) % MOST_CELLS]);
            let cursor = parent.cursors[usize::from(lookup) % LOOKUPS].widen();
            // SAFETY: the cursor is the parent's for the group that owns the tile at `from`, and `to` is its blank.
            let (cursor, record) =
                unsafe { lookups[usize::from(lookup)].shift(cursor, child.from, child.to) };
            let slack = parent.slacks[partition % MOST_PARTITIONS];
            verdicts[usize::from(index) % CHILDREN] =
                Verdict { cursor: Cursor::narrow(cursor), slack, lookup };
            *place = record;
        }
        for (&index, place) in alive.iter().zip(&mut *places) {
            let (verdict, blank) =
                (&verdicts[usize::from(index) % CHILDREN], children[usize::from(index) % CHILDREN].from);
            // SAFETY: the loop above got this cursor and record from this lookup.
            *place = unsafe {
                lookups[usize::from(verdict.lookup)].request(verdict.cursor.widen(), *place, blank)
            };
        }
        let mut survivors = 0;
        for at in 0..count {
            let verdict = &mut verdicts[usize::from(alive[at]) % CHILDREN];
            verdict.slack -= 1 + lookups[usize::from(verdict.lookup)].read(&mut verdict.cursor, places[at]);
            alive[survivors] = alive[at];
            survivors += usize::from(verdict.slack >= 0);
        }
        survivors
    }

    /// Makes open nodes of the survivors. The spare places from `first_parent` on still hold their parents.
    #[inline(always)]
    fn adopt(&mut self, count: usize, first_parent: usize, bound: u16) -> Option<u128> {
        let mut first_parent = first_parent;
        if first_parent < count {
            let fresh = self.nodes.len()..self.nodes.len() + count - first_parent;
            self.nodes.resize(fresh.end, self.nodes[0]);
            self.spare.splice(..0, fresh.map(|place| place as u32));
            first_parent = count;
        }
        for (&index, place) in
            self.alive[..count].iter().zip(self.spare.drain(first_parent - count..first_parent))
        {
            let child = self.children[usize::from(index) % CHILDREN];
            let Ok([node, parent]) = self.nodes.get_disjoint_mut([place as usize, child.parent as usize])
            else {
                unreachable!("a parent's place is not spare yet")
            };
            copy(node, parent);
            for (partition, verdicts) in self.verdicts.iter().enumerate() {
                let verdict = verdicts[usize::from(index) % CHILDREN];
                node.cursors[usize::from(verdict.lookup) % LOOKUPS] = verdict.cursor;
                node.slacks[partition % MOST_PARTITIONS] = verdict.slack;
            }
            node.board[usize::from(child.to) % CELLS] = child.class;
            let turn = u128::from(child.turn).unbounded_shl(u32::from(parent.depth) * self.guide.turn_bits);
            (node.route, node.state, node.depth, node.blank) =
                (parent.route | turn, child.state, parent.depth + 1, child.from);
            if parent.depth + 1 == bound {
                return Some(node.route);
            }
            self.guide.automaton.prefetch(child.state);
            self.open.push(place);
        }
        None
    }
}

/// Copies field by field, which compiles to a few vector moves where a whole node would go through `memcpy`.
#[inline(always)]
fn copy<M: Copy, const CELLS: usize, const LOOKUPS: usize>(
    to: &mut Node<M, CELLS, LOOKUPS>,
    from: &Node<M, CELLS, LOOKUPS>,
) {
    (to.cursors, to.board, to.slacks) = (from.cursors, from.board, from.slacks);
}
