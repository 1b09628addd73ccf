//! The beam search, a layer at a time, so that the caller sets the pace.

use std::sync::Mutex;

use super::features::GridShape;
use super::layer::{BeamNode, DuplicateFilter, Expansion, Shard, code_bits};
use super::ranking::{DIRECTIONS, Ranking};
use super::selection::{RankedMove, Selection, crowd};
use crate::platform::{Cores, locked};

/// How many sets of weights there are. What matters on a board changes as its tiles near their goals.
pub const STAGES: usize = 4;

/// The stage of a board with this Manhattan distance.
fn stage_of(shape: GridShape, manhattan: u16) -> usize {
    let tenths_a_tile = usize::from(manhattan) * 10 / shape.cells();
    let thresholds = if shape.is_large() { [60, 35, 15] } else { [45, 26, 13] };
    thresholds.into_iter().filter(|&threshold| tenths_a_tile < threshold).count()
}

/// A thread is worth starting for this many nodes.
const NODES_A_THREAD: usize = 1500;

/// How many moves a node's `trail` holds.
fn trail_length(shape: GridShape) -> usize {
    64 / code_bits(shape.slides)
}

/// A beam search in progress. It looks only for paths shorter than a given length.
pub struct LayeredBeam<'a> {
    rankings: &'a [Ranking<'a>; STAGES],
    exits: Vec<[Option<u8>; 4]>,
    start: usize,
    shorter_than: usize,
    pub stage: usize,
    pub depth: usize,
    pub layer: Vec<Shard>,
    spare: Vec<Shard>,
    seen: (usize, DuplicateFilter),
    selection: Selection,
    /// For each layer at which the trails are full, each node's `trail` and `earlier`.
    history: Vec<Vec<(u64, u32)>>,
    /// The node that came nearest to the goal, and its depth.
    nearest: (BeamNode, usize),
}

impl<'a> LayeredBeam<'a> {
    pub fn new(rankings: &'a [Ranking<'a>; STAGES], goals: &[u8], shorter_than: usize) -> Self {
        let shape = rankings[0].shape;
        let exits = |cell| DIRECTIONS.map(|way| shape.shifted(cell, way).map(|next| next as u8));
        let exits: Vec<_> = (0..shape.cells()).map(exits).collect();
        let (mut root, seen) = (Shard::default(), DuplicateFilter::new(0));
        let (ranking, selection, most_manhattan) = (&rankings[0], Selection::default(), i32::MAX);
        let first = Expansion {
            ranking,
            rank_afresh: true,
            exits: &exits,
            seen: &seen,
            selection: &selection,
            most_manhattan,
        };
        (if shape.slides { Expansion::start::<true> } else { Expansion::start::<false> })(
            &first, goals, &mut root,
        );
        let (start, nearest) = (root.nodes[0].blank.into(), (root.nodes[0], 0));
        let (layer, spare, history) = (vec![root], Vec::new(), Vec::new());
        Self {
            rankings,
            exits,
            start,
            shorter_than,
            stage: 0,
            depth: 0,
            layer,
            spare,
            seen: (0, seen),
            selection,
            history,
            nearest,
        }
    }

    /// The most memory that a unit of width takes on a path of `length` moves, spare capacity included.
    pub fn bytes_a_node(shape: GridShape, length: usize) -> usize {
        let moves = shape.longest_move().max(3) * size_of::<RankedMove>();
        4 * (shape.stride() + size_of::<BeamNode>() + moves) + 16 * (length / trail_length(shape) + 2)
    }

    pub fn nodes(&self) -> usize {
        self.layer.iter().map(|shard| shard.nodes.len()).sum()
    }

    pub fn children(&self) -> usize {
        self.layer.iter().map(|shard| shard.children.len()).sum()
    }

    pub fn is_solved(&self) -> bool {
        self.nearest.0.manhattan == 0
    }

    /// Whether the beam has long stopped coming nearer to the goal.
    pub fn is_lost(&self) -> bool {
        self.depth > self.nearest.1 + 60 + self.exits.len()
    }

    pub fn is_over(&self) -> bool {
        self.is_solved() || self.children() == 0 || self.is_lost()
    }

    /// Goes one move deeper, keeping about `width` boards.
    pub fn advance(&mut self, width: usize, threads: usize) {
        let total = self.children();
        self.select(width, total);
        if width.min(total) > self.seen.0 {
            let room = width.min(total).next_power_of_two();
            self.seen = (room, DuplicateFilter::new(room));
        }
        let shape = self.rankings[0].shape;
        let stage = stage_of(shape, self.nearest.0.manhattan);
        self.depth += 1;
        let moves_after_next = self.shorter_than.min(1 << 20) as i32 - self.depth as i32 - 2;
        let expansion = Expansion {
            ranking: &self.rankings[stage],
            rank_afresh: stage != std::mem::replace(&mut self.stage, stage),
            exits: &self.exits,
            seen: &self.seen.1,
            selection: &self.selection,
            most_manhattan: moves_after_next * shape.longest_move() as i32,
        };
        let threads = threads.min(width.min(total) / NODES_A_THREAD).max(1);
        // Several shards a thread, since some pass far more children than others.
        let shards = if threads == 1 { 1 } else { threads * 8 };
        self.spare.resize_with(shards, Shard::default);
        let (share, parents) = (total.div_ceil(shards), &self.layer);
        let jobs = Mutex::new(self.spare.iter_mut().enumerate());
        let next_job = || locked(&jobs).next();
        let grow = if shape.slides { Expansion::grow::<true> } else { Expansion::grow::<false> };
        let take_jobs = || {
            while let Some((index, slot)) = next_job() {
                // On the stack, where no other thread's shard shares its cache line.
                let mut shard = std::mem::take(slot);
                shard.clear();
                let (mut from, mut to) = (index * share, (index + 1) * share);
                for parent in parents {
                    let count = parent.children.len();
                    if from < count && to > 0 {
                        grow(&expansion, parent, &parent.children[from..to.min(count)], &mut shard);
                    }
                    (from, to) = (from.saturating_sub(count), to.saturating_sub(count));
                }
                *slot = shard;
            }
        };
        Cores::new(threads).share(take_jobs);
        std::mem::swap(&mut self.layer, &mut self.spare);
        self.record_layer();
    }

    /// Sets the selection from samples of the layer. Their strides are odd, so as not to keep step with siblings.
    fn select(&mut self, width: usize, total: usize) {
        let stride = (self.nodes() / 8192) | 1;
        let nodes = self.layer.iter().flat_map(|shard| shard.nodes.iter().step_by(stride));
        self.selection.count(nodes.map(|node| crowd(node.blank, node.trail)), self.rankings[0].shape, width);
        let stride = (width / 1024) | 1;
        let children = self.layer.iter().flat_map(|shard| shard.children.iter().step_by(stride));
        self.selection.set_cutoff(children, width, total);
    }

    fn record_layer(&mut self) {
        if self.depth.is_multiple_of(trail_length(self.rankings[0].shape)) {
            let mut kept = Vec::with_capacity(self.nodes());
            for node in self.layer.iter_mut().flat_map(|shard| &mut shard.nodes) {
                kept.push((node.trail, node.earlier));
                node.earlier = kept.len() as u32 - 1;
            }
            self.history.push(kept);
        }
        for shard in &self.layer {
            if let Some((_, index)) = shard.nearest.filter(|&(least, _)| least < self.nearest.0.manhattan) {
                self.nearest = (shard.nodes[index], self.depth);
            }
        }
    }

    /// The cells that the blank enters on the way to the board that came nearest to the goal.
    pub fn route(&self) -> Vec<u16> {
        let (BeamNode { mut trail, mut earlier, .. }, depth) = self.nearest;
        let (shape, mut directions) = (self.rankings[0].shape, Vec::with_capacity(depth));
        for depth in (1..=depth).rev() {
            if depth.is_multiple_of(trail_length(shape)) {
                (trail, earlier) = self.history[depth / trail_length(shape) - 1][earlier as usize];
            }
            let code = trail as usize % (1 << code_bits(shape.slides));
            directions.extend(std::iter::repeat_n(code % 4, 1 + code / 4));
            trail >>= code_bits(shape.slides);
        }
        let step = |blank: &mut usize, direction: usize| {
            *blank = self.exits[*blank][direction]?.into();
            Some(*blank as u16)
        };
        directions.into_iter().rev().scan(self.start, step).collect()
    }
}
