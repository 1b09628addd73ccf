//! True distances, by uniform cost search outwards from the goals.
//!
//! Every move can be undone at the same cost, so the distance from a goal is the distance to it. States come
//! nearest first, which makes the first counterexample the smallest.

use super::tally::AuditTally;
use crate::bounds::{Progress, Watch};
use crate::heuristic::{Estimator, Fault};
use crate::puzzle::{Board, Direction, Move, Packer, Puzzle, Step, Tile, Words};
use crate::search::{BucketQueue, Limits, Meter, NodeStatus, NodeStore, Stop, StoredNode, TieBreak};

/// Estimates are asked for in bulk, which spares a user's program most of its waiting.
const BATCH_CELLS: usize = 8192;

pub(super) struct Sweep<'a, W> {
    puzzle: &'a Puzzle,
    limits: &'a Limits,
    packer: Packer<'a, W>,
    meter: Meter,
    seen: NodeStore<W>,
    frontier: BucketQueue,
    /// Each node's estimate, or NaN until it has been checked.
    estimates: Vec<f64>,
    moves: Vec<Move>,
}

impl<'a, W: Words> Sweep<'a, W> {
    pub fn new(puzzle: &'a Puzzle, limits: &'a Limits) -> Self {
        let packer = Packer::new(puzzle, Direction::ALL);
        let (meter, seen) = (Meter::new(limits.clone()), NodeStore::new(packer.heap_bytes()));
        let frontier = BucketQueue::new(TieBreak::Fifo);
        Self { puzzle, limits, packer, meter, seen, frontier, estimates: Vec::new(), moves: Vec::new() }
    }

    /// Checks states until none is left, or about `quota` have been, or no more fit in memory.
    pub fn run(
        mut self,
        quota: u64,
        estimator: &Estimator,
        tally: &mut AuditTally,
        watch: &Watch,
    ) -> Result<(), Fault> {
        match self.spread(quota, estimator, tally, watch) {
            Err(Fault::Stopped(Stop::Memory, _)) if tally.audit.states > 0 => Ok(()),
            ended => ended,
        }
    }

    fn spread(
        &mut self,
        quota: u64,
        estimator: &Estimator,
        tally: &mut AuditTally,
        watch: &Watch,
    ) -> Result<(), Fault> {
        for goal in self.puzzle.kind().goals_within(self.puzzle, self.limits)? {
            self.meter.tick()?;
            self.open(StoredNode::root(self.packer.pack(goal.tiles())))?;
        }
        let batch_size = BATCH_CELLS.div_ceil(self.puzzle.shape().cells());
        let (mut batch, mut expanded) = (Vec::new(), 0);
        // Where each state has very many moves, the states waiting are the work, so they count too.
        while tally.audit.states <= quota && u64::from(self.seen.len()) <= 8 * quota || expanded == 0 {
            let mut spent = Ok(());
            while batch.len() < batch_size && spent.is_ok() {
                let Some((id, _)) = self.frontier.pop() else { break };
                if self.seen[id].status != NodeStatus::Dropped {
                    batch.push(id);
                    spent = self.meter.allow_expansion(expanded).and_then(|()| self.expand(id));
                    expanded += 1;
                }
            }
            let Some(&farthest) = batch.last() else {
                tally.audit.radius = Some(tally.audit.radius.map_or(0, |short| short + 1));
                tally.audit.exhaustive = true;
                break;
            };
            self.check(&batch, estimator, tally)?;
            tally.audit.radius = self.seen[farthest].cost.checked_sub(1);
            spent?;
            batch.clear();
            watch.report(Progress::Expanded(expanded));
        }
        Ok(())
    }

    fn open(&mut self, stored: StoredNode<W>) -> Result<(), Stop> {
        let distance = stored.cost;
        self.meter.push(&mut self.estimates, f64::NAN)?;
        let id = self.seen.add(stored, &mut self.meter)?;
        self.frontier.push(id, distance.into(), 0.0, &mut self.meter)
    }

    fn expand(&mut self, id: u32) -> Result<(), Stop> {
        self.packer.moves(&self.seen[id].state, &mut self.moves);
        while let Some(legal) = self.moves.pop() {
            self.meter.tick()?;
            let child = StoredNode::child(
                self.packer.after(&self.seen[id].state, legal),
                id,
                &self.seen[id],
                legal.cost,
            );
            match self.seen.find(&child.state) {
                Some(rival) if self.seen[rival].cost <= child.cost => continue,
                Some(rival) => self.seen[rival].status = NodeStatus::Dropped,
                None => {}
            }
            self.open(child)?;
        }
        Ok(())
    }

    /// Checks each state of `batch`, and each move between it and a state checked before.
    fn check(&mut self, batch: &[u32], estimator: &Estimator, tally: &mut AuditTally) -> Result<(), Fault> {
        let mut tiles = Vec::new();
        batch.iter().for_each(|&id| {
            self.packer.with_tiles(&self.seen[id].state, |board| tiles.extend_from_slice(board))
        });
        let boards: Vec<&[Tile]> = tiles.chunks(self.puzzle.shape().cells()).collect();
        let mut moves = Vec::new();
        for (&id, h) in batch.iter().zip(estimator.of_many(&boards)?) {
            tally.check_state(h, self.seen[id].cost, || (self.board(id), self.path_from(id)));
            self.estimates[id as usize] = h;
            self.packer.moves(&self.seen[id].state, &mut moves);
            for legal in moves.drain(..) {
                self.meter.tick()?;
                let Some(other) = self.seen.find(&self.packer.after(&self.seen[id].state, legal)) else {
                    continue;
                };
                let there = self.estimates[other as usize];
                if !there.is_nan() {
                    tally.check_moves([h, there], legal.cost, || [self.board(id), self.board(other)]);
                }
            }
        }
        Ok(())
    }

    fn board(&self, id: u32) -> Board {
        self.packer.with_tiles(&self.seen[id].state, |tiles| self.puzzle.start().rearranged(tiles))
    }

    fn path_from(&self, id: u32) -> Vec<Step> {
        let boards: Vec<Board> = self.seen.lineage(id).map(|id| self.board(id)).collect();
        boards.windows(2).flat_map(|pair| self.puzzle.steps_between(&pair[0], &pair[1])).collect()
    }
}
