//! One thread's share of a batched iteration: the open nodes, of which the deepest are expanded together.

use super::node::{NO_CELL, OpenNode, Partitions};
use super::probe::{Histogram, Pass, reserve};
use super::successors::{CHILDREN, Successor, Successors};
use crate::ida::ancestry::Ancestry;
use crate::ida::iteration::Route;
use crate::ida::pass::{Done, Expander, SHARED_NODES};
use crate::pdb::{MOST_CELLS, Mask};
use crate::platform::{locked, with_fast_instructions};
use crate::pruning::REFUSED;
use crate::search::Stop;

/// A batch grows from this size to the most that the successors have room for.
const FIRST_BATCH: usize = 8;

/// A move that the automaton allows.
#[derive(Clone, Copy, Default)]
struct AllowedMove {
    /// The parent's place, times 8, plus the turn.
    origin: u32,
    state: u32,
}

/// Nodes enter only as the root or as legal moves from one, which is what the unchecked reads rely on.
pub(super) struct BatchExpander<'a, M, const BITS: bool, const CELLS: usize, const LOOKUPS: usize> {
    partitions: &'a Partitions<'a, M, BITS>,
    root: OpenNode<M, CELLS, LOOKUPS>,
    pass: Pass<'a>,
    /// The open nodes and the spare ones are places in `nodes`, so that a batch's places are reused while cached.
    nodes: Vec<OpenNode<M, CELLS, LOOKUPS>>,
    open: Vec<u32>,
    spare: Vec<u32>,
    ancestry: Ancestry,
    moves: [AllowedMove; CHILDREN],
    successors: Box<Successors<'a, M, BITS>>,
    histogram: Histogram,
    batches: usize,
}

impl<M: Mask, const BITS: bool, const CELLS: usize, const LOOKUPS: usize> Expander
    for BatchExpander<'_, M, BITS, CELLS, LOOKUPS>
{
    fn open(&mut self, route: Route, done: &mut Done) {
        if self.root.slacks.iter().any(|&slack| slack < 0) {
            return;
        }
        let place = self.spare.pop().unwrap_or(self.nodes.len() as u32);
        self.nodes.resize(self.nodes.len().max(place as usize + 1), self.root);
        self.nodes[place as usize] = self.root;
        self.open.push(place);
        let (others, histogram) = (self.open.len() - 1, std::mem::take(&mut self.histogram));
        let mut uncounted = Done::default();
        for step in route {
            if self.open.len() > others {
                self.expand(1, Some(step.from()), &mut uncounted);
            }
        }
        self.histogram = histogram;
        done.solutions.append(&mut uncounted.solutions);
    }

    fn is_idle(&self) -> bool {
        self.open.is_empty()
    }

    fn step(&mut self, most: usize, done: &mut Done) -> Result<(), Stop> {
        // A wide batch overlaps more reads, but on an easy board it does work that a narrow one is spared.
        self.batches += 1;
        let widest = (FIRST_BATCH + self.batches / 4).min((CHILDREN - 1) / self.partitions.automaton.turns);
        self.expand(widest.min(most).min(self.open.len()), None, done);
        if self.ancestry.is_crowded() {
            let numbers = self.ancestry.sweep(self.open.iter().map(|&place| self.nodes[place as usize].link));
            for &place in &self.open {
                let link = &mut self.nodes[place as usize].link;
                *link = numbers[*link as usize];
            }
        }
        Ok(())
    }

    fn split(&mut self) -> Vec<Route> {
        let (mut gives, shared) = ([false, true].into_iter().cycle(), self.open.len().min(SHARED_NODES));
        let given: Vec<u32> = self.open.extract_if(..shared, |_| gives.next() == Some(true)).collect();
        self.spare.extend(&given);
        self.routes(&given)
    }

    fn into_subtrees(self) -> Vec<Route> {
        let subtrees = self.routes(&self.open);
        locked(self.pass.histogram).add(self.histogram);
        subtrees
    }
}

impl<'a, M: Mask, const BITS: bool, const CELLS: usize, const LOOKUPS: usize>
    BatchExpander<'a, M, BITS, CELLS, LOOKUPS>
{
    /// # Safety
    /// `root` must come from `partitions.root`.
    pub unsafe fn new(
        partitions: &'a Partitions<'a, M, BITS>,
        mut root: OpenNode<M, CELLS, LOOKUPS>,
        pass: Pass<'a>,
    ) -> Self {
        root.slacks[..partitions.owners.len()].iter_mut().for_each(|slack| *slack += pass.threshold as i16);
        Self {
            partitions,
            root,
            pass,
            nodes: Vec::with_capacity(CHILDREN / 2),
            open: Vec::with_capacity(CHILDREN / 2),
            spare: Vec::with_capacity(CHILDREN / 2),
            ancestry: Ancestry::new(root.blank.into()),
            moves: [AllowedMove::default(); CHILDREN],
            successors: Successors::new(),
            histogram: pass.new_histogram(),
            batches: 0,
        }
    }

    fn routes(&self, places: &[u32]) -> Vec<Route> {
        places.iter().map(|&place| self.ancestry.route(self.nodes[place as usize].link)).collect()
    }

    /// Replaces the last `batch` open nodes by their children, or by the one whose blank lands in `only`.
    #[inline(never)]
    fn expand(&mut self, batch: usize, only: Option<usize>, done: &mut Done) {
        with_fast_instructions(
            #[inline(always)]
            || {
                let kept = self.open.len() - batch;
                let mut count = self.list_moves(kept, done);
                self.make_children(count);
                if let Some(cell) = only {
                    let children = &mut self.successors.children;
                    let wanted = children[..count].iter().position(|child| usize::from(child.from) == cell);
                    (children[0], count) = (children[wanted.unwrap_or(0)], usize::from(wanted.is_some()));
                }
                // SAFETY: the children were just made from legal moves of these nodes.
                let (count, reads) = unsafe { self.successors.prune(self.partitions, &self.nodes, count) };
                (done.expanded, done.lookups) = (done.expanded + batch as u64, done.lookups + reads as u64);
                if self.spare.len() < count {
                    let fresh = self.nodes.len()..self.nodes.len() + count - self.spare.len();
                    self.nodes.resize(fresh.end, self.root);
                    self.spare.extend(fresh.map(|place| place as u32));
                }
                self.adopt(count, done);
                self.spare.extend(self.open.drain(kept..kept + batch));
            },
        );
    }

    /// Lists the moves that the automaton allows from the open nodes after the first `kept`.
    #[inline(always)]
    fn list_moves(&mut self, kept: usize, done: &mut Done) -> usize {
        let (mut count, mut deepest, nodes, automaton) = (0, 0, &self.nodes[..], self.partitions.automaton);
        for &parent in &self.open[kept..] {
            let node = &nodes[parent as usize];
            for (&next, turn) in
                automaton.row(node.state)[..if BITS { 4 } else { automaton.turns }].iter().zip(0..)
            {
                // Writing every move and counting only the allowed ones avoids a branch that cannot be predicted.
                let state = u32::from_le_bytes(next);
                self.moves[count % CHILDREN] = AllowedMove { origin: parent * 8 + turn, state };
                count += usize::from(state != REFUSED);
            }
            deepest = deepest.max(node.depth);
        }
        done.generated += count as u64;
        done.max_depth = done.max_depth.max(u32::from(deepest) + 1);
        count
    }

    #[inline(always)]
    fn make_children(&mut self, count: usize) {
        let (neighbours, nodes) = (&self.partitions.neighbours, &self.nodes[..]);
        for (&AllowedMove { origin, state }, child) in
            self.moves[..count].iter().zip(&mut self.successors.children)
        {
            let (parent, turn) = (origin / 8, (origin % 8) as u8);
            let node = &nodes[parent as usize];
            let from = neighbours[usize::from(node.blank) % MOST_CELLS][usize::from(turn)];
            assert!(from != NO_CELL, "the automaton allows only moves that exist");
            let class = node.board[usize::from(from) % CELLS];
            *child = Successor { slacks: node.slacks, parent, state, from, to: node.blank, class };
        }
    }

    /// Makes open nodes of the survivors.
    #[inline(always)]
    fn adopt(&mut self, count: usize, done: &mut Done) {
        let (pass, mut has_solution) = (self.pass, false);
        let (partitions, successors, nodes) = (self.partitions, &*self.successors, &mut self.nodes[..]);
        let (first_spare, first_open) = (self.spare.len() - count, self.open.len());
        for (&number, &place) in successors.alive[..count].iter().zip(&self.spare[first_spare..]) {
            let child = &successors.children[usize::from(number)];
            let Ok([node, parent]) = nodes.get_disjoint_mut([place as usize, child.parent as usize]) else {
                unreachable!("a parent's place is not spare yet")
            };
            // Field by field, this is a few vector moves; a whole node would go through `memcpy`.
            (node.cursors, node.board, node.slacks) = (parent.cursors, parent.board, child.slacks);
            for (owners, moved) in partitions.owners.iter().zip(&successors.moved) {
                // SAFETY: as in `Successors::prune`.
                unsafe {
                    let lookup = *owners.get_unchecked(usize::from(child.class));
                    *node.cursors.get_unchecked_mut(usize::from(lookup)) = moved[usize::from(number)];
                }
            }
            node.board[usize::from(child.to) % CELLS] = child.class;
            (node.link, node.state, node.depth, node.blank) =
                (self.ancestry.add(parent.link, child.from), child.state, parent.depth + 1, child.from);
            has_solution |= node.depth == pass.threshold;
            self.histogram.count(node.depth, reserve(&child.slacks), 1);
            partitions.automaton.prefetch(child.state);
        }
        self.open.extend(self.spare.drain(first_spare..));
        if has_solution {
            // No partition has a move left to make at this depth, so the node can only be the goal.
            let is_goal = |&mut place: &mut u32| nodes[place as usize].depth == pass.threshold;
            for place in self.open.extract_if(first_open.., is_goal) {
                done.solutions.push(self.ancestry.route(nodes[place as usize].link));
                self.spare.push(place);
            }
        }
        if !pass.floors.is_empty() {
            let is_low = |&mut place: &mut u32| {
                let node = &nodes[place as usize];
                pass.floors.get(usize::from(node.depth)).is_some_and(|&floor| reserve(&node.slacks) < floor)
            };
            self.spare.extend(self.open.extract_if(first_open.., is_low));
        }
    }
}
