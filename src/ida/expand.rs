//! One thread's share of a batched iteration: the open nodes, of which the deepest are expanded together.

use super::brood::{Brood, CHILDREN, Child};
use super::deepen::{Allowance, Halt};
use super::guide::{Guide, NO_CELL, Node};
use super::probe::{Census, promise};
use crate::pdb::{MOST_CELLS, Mask};
use crate::platform::with_fast_instructions;
use crate::pruning::REFUSED;

/// What one pass over the tree looks for.
#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub bound: u16,
    /// Empty unless the pass is a probe.
    pub floors: &'a [u16],
}

/// A move that the automaton allows.
#[derive(Clone, Copy, Default)]
struct Move {
    /// The parent's place, times 8, plus the turn.
    origin: u32,
    state: u32,
}

pub(super) struct Expander<'a, M, const BITS: bool, const CELLS: usize, const LOOKUPS: usize> {
    guide: &'a Guide<'a, M, BITS>,
    /// The open nodes and the spare ones are places in `nodes`, so that a batch's places are reused while cached.
    nodes: Vec<Node<M, CELLS, LOOKUPS>>,
    open: Vec<u32>,
    spare: Vec<u32>,
    moves: [Move; CHILDREN],
    brood: Box<Brood<'a, M, BITS>>,
    pub census: Census,
}

impl<'a, M: Mask, const BITS: bool, const CELLS: usize, const LOOKUPS: usize>
    Expander<'a, M, BITS, CELLS, LOOKUPS>
{
    pub fn new(guide: &'a Guide<'a, M, BITS>) -> Self {
        Self {
            guide,
            nodes: Vec::new(),
            open: Vec::new(),
            spare: Vec::new(),
            moves: [Move::default(); CHILDREN],
            brood: Brood::new(),
            census: Census::default(),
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
        Ok(with_fast_instructions(
            #[inline(always)]
            || self.expand(batch, pass, allowance),
        ))
    }

    #[inline(always)]
    fn expand(&mut self, batch: usize, pass: Pass, allowance: &mut Allowance) -> Option<u128> {
        let kept = self.open.len() - batch;
        let count = self.list_moves(kept, allowance);
        self.make_children(count);
        // SAFETY: the children were just made from legal moves of these nodes.
        let (count, reads) = unsafe { self.brood.judge(self.guide, &self.nodes, count) };
        allowance.lookups += reads as u64;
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
    fn list_moves(&mut self, kept: usize, allowance: &mut Allowance) -> usize {
        let (mut count, mut deepest, nodes, automaton) = (0, 0, &self.nodes[..], self.guide.automaton);
        for &parent in &self.open[kept..] {
            let node = &nodes[parent as usize];
            for (&next, turn) in
                automaton.row(node.state)[..if BITS { 4 } else { automaton.turns }].iter().zip(0..)
            {
                // Writing every move and counting only the allowed ones avoids a branch that cannot be predicted.
                let state = u32::from_le_bytes(next);
                self.moves[count % CHILDREN] = Move { origin: parent * 8 + turn, state };
                count += usize::from(state != REFUSED);
            }
            deepest = deepest.max(node.depth);
        }
        allowance.generated += count as u64;
        allowance.max_depth = allowance.max_depth.max(u32::from(deepest) + 1);
        count
    }

    #[inline(always)]
    fn make_children(&mut self, count: usize) {
        let (neighbours, nodes) = (&self.guide.neighbours, &self.nodes[..]);
        for (&Move { origin, state }, child) in self.moves[..count].iter().zip(&mut self.brood.children) {
            let (parent, turn) = (origin / 8, (origin % 8) as u8);
            let node = &nodes[parent as usize];
            let from = neighbours[usize::from(node.blank) % MOST_CELLS][usize::from(turn)];
            assert!(from != NO_CELL, "the automaton allows only moves that exist");
            let class = node.board[usize::from(from) % CELLS];
            *child = Child { slacks: node.slacks, parent, state, from, to: node.blank, class, turn };
        }
    }

    /// Makes open nodes of the survivors.
    #[inline(always)]
    fn adopt(&mut self, count: usize, pass: Pass) -> Option<u128> {
        let (guide, brood, nodes) = (self.guide, &*self.brood, &mut self.nodes[..]);
        let (first_spare, first_open) = (self.spare.len() - count, self.open.len());
        for (&number, &place) in brood.alive[..count].iter().zip(&self.spare[first_spare..]) {
            let child = &brood.children[usize::from(number)];
            let Ok([node, parent]) = nodes.get_disjoint_mut([place as usize, child.parent as usize]) else {
                unreachable!("a parent's place is not spare yet")
            };
            // Field by field, this is a few vector moves; a whole node would go through `memcpy`.
            (node.cursors, node.board, node.slacks) = (parent.cursors, parent.board, child.slacks);
            for (owners, moved) in guide.owners.iter().zip(&brood.moved) {
                // SAFETY: as in `Brood::judge`.
                unsafe {
                    let lookup = *owners.get_unchecked(usize::from(child.class));
                    *node.cursors.get_unchecked_mut(usize::from(lookup)) = moved[usize::from(number)];
                }
            }
            node.board[usize::from(child.to) % CELLS] = child.class;
            let turn = u128::from(child.turn).unbounded_shl(u32::from(parent.depth) * guide.turn_bits);
            (node.route, node.state, node.depth, node.blank) =
                (parent.route | turn, child.state, parent.depth + 1, child.from);
            if node.depth == pass.bound {
                return Some(node.route);
            }
            self.census.count(node.depth, promise(&child.slacks));
            guide.automaton.prefetch(child.state);
        }
        self.open.extend(self.spare.drain(first_spare..));
        if !pass.floors.is_empty() {
            let is_low = |&mut place: &mut u32| {
                let node = &nodes[place as usize];
                pass.floors.get(usize::from(node.depth)).is_some_and(|&floor| promise(&node.slacks) < floor)
            };
            self.spare.extend(self.open.extract_if(first_open.., is_low));
        }
        None
    }
}
