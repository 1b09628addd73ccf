//! One thread's share of a lazy iteration. The children of a batch ask for one entry each, round after round.

use super::node::{LANES, LazyNode, Rulebook};
use super::transpositions::Transpositions;
use crate::ida::ancestry::Ancestry;
use crate::ida::iteration::Route;
use crate::ida::pass::{Done, Expander, SHARED_NODES};
use crate::platform::with_fast_instructions;
use crate::search::Stop;

/// A batch grows from the first size to the second.
const BATCH: (usize, usize) = (4, 24);

/// A child that waits for an entry.
#[derive(Clone, Copy)]
struct Read {
    entry: usize,
    child: u32,
    lookup: u8,
    sum: u8,
}

pub(super) struct LazyExpander<'a, const CELLS: usize> {
    rules: &'a Rulebook<'a>,
    opened: Option<&'a Transpositions>,
    root: LazyNode<CELLS>,
    open: Vec<LazyNode<CELLS>>,
    children: Vec<LazyNode<CELLS>>,
    reads: Vec<Read>,
    ancestry: Ancestry,
    batches: usize,
}

impl<const CELLS: usize> Expander for LazyExpander<'_, CELLS> {
    fn open(&mut self, route: Route, done: &mut Done) {
        let mut node = self.root;
        for step in route {
            node.link = self.link(&node);
            self.rules.add_children(&node, &mut self.children);
            match self.children.drain(..).find(|child| usize::from(child.blank) == step.from()) {
                Some(child) => node = child,
                None => return,
            }
        }
        self.children.push(node);
        self.settle(done);
    }

    fn is_idle(&self) -> bool {
        self.open.is_empty()
    }

    fn step(&mut self, most: usize, done: &mut Done) -> Result<(), Stop> {
        self.batches += 1;
        let kept = self.open.len().saturating_sub((BATCH.0 + self.batches / 4).min(BATCH.1).min(most));
        with_fast_instructions(
            #[inline(always)]
            || {
                for parent in &self.open[kept..] {
                    self.rules.add_children(parent, &mut self.children);
                    done.max_depth = done.max_depth.max(u32::from(parent.depth) + 1);
                }
            },
        );
        done.expanded += (self.open.len() - kept) as u64;
        done.generated += self.children.len() as u64;
        self.open.truncate(kept);
        if let Some(opened) = self.opened {
            self.children.iter().for_each(|child| opened.prefetch(child.key));
            self.children.retain(|child| !opened.has(child.key, child.depth));
        }
        self.settle(done);
        if let Some(opened) = self.opened {
            self.open.extract_if(kept.., |node| !opened.claim(node.key, node.depth)).for_each(drop);
        }
        if self.ancestry.is_crowded() {
            let numbers = self.ancestry.sweep(self.open.iter().map(|node| node.link));
            self.open.iter_mut().for_each(|node| node.link = numbers[node.link as usize]);
        }
        Ok(())
    }

    fn split(&mut self) -> Vec<Route> {
        let (mut gives, shared) = ([false, true].into_iter().cycle(), self.open.len().min(SHARED_NODES));
        let given = self.open.extract_if(..shared, |_| gives.next() == Some(true));
        given.map(|node| self.ancestry.route(node.link)).collect()
    }

    fn into_subtrees(self) -> Vec<Route> {
        self.open.iter().map(|node| self.ancestry.route(node.link)).collect()
    }
}

impl<'a, const CELLS: usize> LazyExpander<'a, CELLS> {
    pub fn new(
        rules: &'a Rulebook<'a>,
        opened: Option<&'a Transpositions>,
        blank: u8,
        threshold: u16,
    ) -> Self {
        let (mut root, ancestry) = (rules.root(blank), Ancestry::new(blank.into()));
        root.left = threshold;
        Self {
            rules,
            opened,
            root,
            open: Vec::new(),
            children: Vec::new(),
            reads: Vec::new(),
            ancestry,
            batches: 0,
        }
    }

    #[inline(always)]
    fn link(&mut self, node: &LazyNode<CELLS>) -> u32 {
        if node.depth == 0 { Ancestry::START } else { self.ancestry.add(node.link, node.blank) }
    }

    /// Opens or drops each of the children.
    #[inline(never)]
    fn settle(&mut self, done: &mut Done) {
        with_fast_instructions(
            #[inline(always)]
            || {
                let mut reads = std::mem::take(&mut self.reads);
                for child in 0..self.children.len() {
                    reads.extend(self.next_read(child, done));
                }
                while !reads.is_empty() {
                    done.lookups += reads.len() as u64;
                    let mut waiting = 0;
                    for at in 0..reads.len() {
                        let Read { entry, child, lookup, sum } = reads[at];
                        let value = self.rules.lookups[usize::from(lookup)].read(entry) as u16;
                        let node = &mut self.children[child as usize];
                        let bound = std::mem::replace(&mut node.values[usize::from(lookup) % LANES], value);
                        let total = &mut node.sums[usize::from(sum) % LANES];
                        *total = total.wrapping_sub(bound).wrapping_add(value);
                        node.stale &= !(1 << lookup);
                        let is_over = *total > node.left
                            && node.stale & self.rules.members[usize::from(sum) % LANES] == 0;
                        if !is_over && let Some(read) = self.next_read(child as usize, done) {
                            (reads[waiting], waiting) = (read, waiting + 1);
                        }
                    }
                    reads.truncate(waiting);
                }
                self.reads = reads;
                self.children.clear();
            },
        );
    }

    /// Asks for the entry that is likeliest to put the child over the threshold. If none can, the child is opened.
    #[inline(always)]
    fn next_read(&mut self, child: usize, done: &mut Done) -> Option<Read> {
        let node = &self.children[child];
        let highest =
            (0..LANES).map(|sum| u32::from(node.sums[sum]) * LANES as u32 + sum as u32).fold(0, u32::max);
        if highest / LANES as u32 > u32::from(node.left) {
            let sum = highest as usize % LANES;
            let lookup = (node.stale & self.rules.members[sum]).trailing_zeros() as usize;
            let entry = self.rules.lookups.get(lookup)?.request(&node.cells, node.blank);
            return Some(Read { entry, child: child as u32, lookup: lookup as u8, sum: sum as u8 });
        }
        let mut node = *node;
        node.link = self.link(&node);
        match self.rules.is_goal(&node) {
            true => done.solutions.push(self.ancestry.route(node.link)),
            false => self.open.push(node),
        }
        None
    }
}
