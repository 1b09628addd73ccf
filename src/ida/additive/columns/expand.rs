//! One thread's share of an iteration in columns: a stack of blocks, of which the deepest are expanded together.

use super::block::{Block, CELLS, Nodes, TURNS, lanes_of};
use super::children::Children;
use super::moves::{Moves, reserves};
use super::rulebook::Rulebook;
use crate::ida::additive::probe::{Histogram, Pass};
use crate::ida::iteration::Route;
use crate::ida::pass::{Done, Expander, SHARED_NODES};
use crate::platform::{Vector, Vectors, locked};
use crate::search::Stop;

/// The most nodes that are expanded together.
const BATCH: usize = 128;

pub(super) struct ColumnExpander<'a, S: Vectors> {
    vectors: S,
    rules: &'a Rulebook<'a>,
    pass: Pass<'a>,
    root: Option<Box<Block<S::Vector>>>,
    open: Vec<Nodes<S::Vector>>,
    batch: Vec<Nodes<S::Vector>>,
    /// The latest come back first, while they are still cached.
    spare: Vec<Nodes<S::Vector>>,
    moves: Moves,
    children: Children<'a, S>,
    histogram: Histogram,
    deepest: u32,
    steps: usize,
}

impl<'a, S: Vectors> ColumnExpander<'a, S> {
    pub fn new(vectors: S, rules: &'a Rulebook<'a>, pass: Pass<'a>) -> Self {
        Self {
            vectors,
            rules,
            pass,
            root: rules.root(vectors, pass.threshold).map(Box::new),
            open: Vec::new(),
            batch: Vec::new(),
            spare: Vec::new(),
            moves: Moves::new(BATCH * TURNS as usize + S::LANES),
            children: Children::new(vectors, rules),
            histogram: pass.new_histogram(),
            deepest: 0,
            steps: 0,
        }
    }

    fn route(&self, block: &Block<S::Vector>, lane: usize) -> Route {
        self.children.ancestry.route(block.link.lanes()[lane])
    }

    /// Replaces the open blocks after the first `kept` by their children.
    #[inline(never)]
    fn expand(&mut self, kept: usize, done: &mut Done) {
        let (s, rules) = (self.vectors, self.rules);
        self.batch.extend(self.open.drain(kept..));
        done.expanded += self.batch.iter().map(|nodes| u64::from(nodes.lanes.count_ones())).sum::<u64>();
        let allowed = s.run(
            #[inline(always)]
            || self.moves.list(s, rules, &self.batch, self.pass.floors),
        );
        done.generated += u64::from(allowed);
        done.lookups += (self.moves.count * rules.partitions()) as u64;
        s.run(
            #[inline(always)]
            || {
                self.adopt(done);
                self.children.read(&mut self.open[kept..]);
                self.children.finish(&mut self.open[kept..]);
            },
        );
        self.spare.append(&mut self.batch);
    }

    /// Makes open nodes of the surviving moves.
    #[inline(always)]
    fn adopt(&mut self, done: &mut Done) {
        let (s, mut first) = (self.vectors, 0);
        while first < self.moves.count {
            let mut block = self.spare.pop().map_or_else(|| self.batch[0].block.clone(), |nodes| nodes.block);
            let count = self.children.begin(&self.batch, &self.moves, first, &mut block);
            let mut lanes = (1 << count) - 1;
            if lanes & S::Vector::passed(block.depth.equals(s.splat(self.deepest + 1))) != 0 {
                self.deepest += 1;
            }
            // No partition has a move left to make at this depth, so such a node can only be the goal.
            for lane in
                lanes_of(lanes & S::Vector::passed(block.depth.equals(s.splat(self.pass.threshold.into()))))
            {
                done.solutions.push(self.route(&block, lane));
                lanes ^= 1 << lane;
            }
            self.open.push(Nodes { block, lanes });
            first += count;
        }
    }

    /// Counts one of the step's children for them all.
    fn count(&mut self, kept: usize) {
        let (s, children) = (self.vectors, &self.open[kept..]);
        self.steps += 1;
        if let Some(Nodes { block, lanes }) = children.get(self.steps % children.len().max(1)) {
            let lane = self.steps / 3 % lanes.count_ones().max(1) as usize;
            let reserves = s.run(
                #[inline(always)]
                || reserves(s, block.slacks),
            );
            self.histogram.count(
                block.depth.lanes()[lane] as u16,
                reserves.lanes()[lane] as u16,
                self.moves.count as u32,
            );
        }
    }

    /// Gives one node of the last block a block of its own.
    fn single_out(&mut self) {
        if let Some(last) = self.open.last_mut().filter(|last| last.lanes.count_ones() > 1) {
            let single = Nodes { block: last.block.clone(), lanes: 1 << last.lanes.ilog2() };
            last.lanes ^= single.lanes;
            self.open.push(single);
        }
    }

    fn sweep(&mut self) {
        let links = self
            .open
            .iter()
            .flat_map(|nodes| lanes_of(nodes.lanes).map(|lane| nodes.block.link.lanes()[lane]));
        let numbers = self.children.ancestry.sweep(links);
        for Nodes { block, lanes } in &mut self.open {
            let links = block.link.lanes_mut();
            lanes_of(*lanes).for_each(|lane| links[lane] = numbers[links[lane] as usize]);
        }
        // Opening and singling out add blocks.
        self.spare.truncate(BATCH);
    }
}

impl<S: Vectors> Expander for ColumnExpander<'_, S> {
    fn open(&mut self, route: Route, done: &mut Done) {
        let (Some(root), others) = (&self.root, self.open.len()) else { return };
        self.open.push(Nodes { block: root.clone(), lanes: 1 });
        let mut uncounted = Done::default();
        for step in route {
            let Some(Nodes { block, .. }) = self.open.get_mut(others) else { break };
            let cells = self.rules.neighbours[step.to()].to_le_bytes().map(|byte| usize::from(byte) % CELLS);
            let turn = cells.iter().position(|&cell| cell == step.from());
            block.state.lanes_mut()[0] &= u32::MAX << TURNS | turn.map_or(0, |turn| 1 << turn);
            self.expand(others, &mut uncounted);
        }
        done.solutions.append(&mut uncounted.solutions);
    }

    fn is_idle(&self) -> bool {
        self.open.is_empty()
    }

    fn step(&mut self, most: usize, done: &mut Done) -> Result<(), Stop> {
        if most < S::LANES {
            self.single_out();
        }
        let kept = self.open.len().saturating_sub((BATCH.min(most) / S::LANES).max(1));
        self.expand(kept, done);
        self.count(kept);
        done.max_depth = (self.deepest + 1).min(self.pass.threshold.into());
        if self.children.ancestry.is_crowded() {
            self.sweep();
        }
        Ok(())
    }

    fn split(&mut self) -> Vec<Route> {
        let nodes = self
            .open
            .iter()
            .enumerate()
            .flat_map(|(at, nodes)| lanes_of(nodes.lanes).map(move |lane| (at, lane)));
        let given: Vec<_> = nodes.take(SHARED_NODES).skip(1).step_by(2).collect();
        given.iter().for_each(|&(at, lane)| self.open[at].lanes ^= 1 << lane);
        given.iter().map(|&(at, lane)| self.route(&self.open[at].block, lane)).collect()
    }

    fn into_subtrees(self) -> Vec<Route> {
        let nodes = self
            .open
            .iter()
            .flat_map(|nodes| lanes_of(nodes.lanes).map(|lane| self.route(&nodes.block, lane)));
        let subtrees = nodes.collect();
        locked(self.pass.histogram).add(self.histogram);
        subtrees
    }
}
