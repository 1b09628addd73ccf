//! Turning a search's events into a tree.

use rustc_hash::FxHashMap;

use super::nodes::{Fate, Tree, TreeCut, TreeNode};
use crate::explain::words::name_move;
use crate::notation::Notation;
use crate::options::{Algorithm, Options};
use crate::puzzle::{Board, Puzzle};
use crate::search::{Cost, Duplicates, Event, GoalTest, NodeId, Problem, TieBreak};
use crate::solver::{Outcome, TreeObserver};

const CELLS_WHEN_TIME_IS_UP: usize = 1_000_000;

pub(super) struct Recorder<'a> {
    pub puzzle: &'a Puzzle,
    pub options: &'a Options,
    notation: Notation,
    /// The most nodes to record.
    pub room: usize,
    wants_whole_frontier: bool,
    nodes: Vec<TreeNode>,
    depths: Vec<u32>,
    /// Where each of the search's nodes is in `nodes`.
    places: FxHashMap<NodeId, usize>,
    omitted: u64,
    turn: u64,
    round: u32,
    limit: Option<Cost>,
}

impl TreeObserver for Recorder<'_> {
    fn see<P: Problem>(&mut self, problem: &P, event: Event<'_, P>, board: impl Fn(&P::State) -> Board) {
        let is_full = self.nodes.len() >= self.room;
        match event {
            Event::Generated { parent, .. } if is_full => self.omit(parent),
            Event::Duplicate { parent, .. } if is_full => self.omit(Some(parent)),
            Event::Generated { id, parent, node, priority } => {
                self.places.insert(id, self.nodes.len());
                self.add(parent, board(node.state()), node.cost(), node.estimate()).priority = Some(priority);
            }
            Event::Duplicate { parent, state, cost } => {
                let node = self.add(Some(parent), board(state), cost, problem.estimate(state));
                (node.fate, node.dropped_at) = (Fate::Duplicate, Some(node.made_at));
            }
            Event::Expanded(id) => {
                self.turn += 1;
                if let Some(&place) = self.places.get(&id) {
                    (self.nodes[place].fate, self.nodes[place].expanded) = (Fate::Expanded, Some(self.turn));
                }
            }
            Event::Replaced(id) => self.drop_node(id, Fate::Replaced),
            Event::Skipped(id) => self.drop_node(id, Fate::Duplicate),
            Event::Pruned(id) => self.drop_node(id, Fate::Pruned),
            Event::Round(limit) => (self.round, self.limit) = (self.round + 1, Some(limit)),
            Event::OnPath(id) => {
                if let Some(&place) = self.places.get(&id) {
                    let node = &mut self.nodes[place];
                    node.on_path = true;
                    node.fate = if node.expanded.is_some() { Fate::Expanded } else { Fate::Reached };
                }
            }
            Event::Bound(_) => {}
        }
    }

    fn wants_whole_frontier(&self) -> bool {
        self.wants_whole_frontier
    }
}

impl<'a> Recorder<'a> {
    pub fn new(puzzle: &'a Puzzle, options: &'a Options, notation: Notation, room: usize) -> Self {
        let (nodes, depths, places) = Default::default();
        Self {
            puzzle,
            options,
            notation,
            room,
            wants_whole_frontier: false,
            nodes,
            depths,
            places,
            omitted: 0,
            turn: 0,
            round: 0,
            limit: None,
        }
    }

    pub fn with_whole_frontier(self) -> Self {
        Self { wants_whole_frontier: true, ..self }
    }

    fn add(&mut self, parent: Option<NodeId>, board: Board, g: Cost, h: f64) -> &mut TreeNode {
        // A parent is older than its children, so it was recorded before the tree was full.
        let above = parent.map(|parent| &self.nodes[self.places[&parent]]);
        let steps = above.map(|above| self.puzzle.steps_between(&above.board, &board)).unwrap_or_default();
        // The search renames pieces that are alike, and the reader wants each to keep its name.
        let board = above.map_or(board, |above| {
            let mut tiles = above.board.tiles().to_vec();
            steps.iter().for_each(|&step| self.puzzle.take_step(&mut tiles, step));
            above.board.rearranged(tiles)
        });
        let id = self.nodes.len();
        self.depths.push(above.map_or(0, |above| self.depths[above.id] + 1));
        self.nodes.push(TreeNode {
            id,
            parent: above.map(|above| above.id),
            board,
            g,
            h,
            f: f64::from(g) + h,
            expanded: None,
            on_path: false,
            fate: Fate::Frontier,
            move_name: above.map(|above| name_move(self.puzzle, &above.board, &steps, self.notation)),
            steps,
            move_cost: above.map_or(0, |above| g - above.g),
            priority: None,
            rank: 0,
            made_at: self.turn,
            dropped_at: None,
            round: self.round.max(1),
            limit: self.limit,
            backward: above.map_or(id > 0 && self.round == 0, |above| above.backward),
            omitted: 0,
        });
        &mut self.nodes[id]
    }

    fn omit(&mut self, parent: Option<NodeId>) {
        self.omitted += 1;
        if let Some(&place) = parent.and_then(|parent| self.places.get(&parent)) {
            self.nodes[place].omitted += 1;
        }
    }

    fn drop_node(&mut self, id: NodeId, fate: Fate) {
        if let Some(&place) = self.places.get(&id)
            && self.nodes[place].fate == Fate::Frontier
        {
            (self.nodes[place].fate, self.nodes[place].dropped_at) = (fate, Some(self.turn));
        }
    }

    pub fn finish(mut self, outcome: Outcome, cut_by: TreeCut) -> Tree {
        let mut tree =
            Tree { outcome, nodes: std::mem::take(&mut self.nodes), omitted: self.omitted, cut_by };
        tree.cut_if_time_is_up(CELLS_WHEN_TIME_IS_UP);
        self.rank(&mut tree.nodes);
        tree
    }

    /// Orders the nodes as the algorithm's frontier does.
    fn rank(&self, nodes: &mut [TreeNode]) {
        use Algorithm::*;
        let Options { tie_break: ties, duplicates, goal_test, .. } = *self.options;
        let is_stacked = self.wants_whole_frontier
            || duplicates == Some(Duplicates::Generated)
            || goal_test == Some(GoalTest::Generated);
        let mut places: Vec<usize> = (0..nodes.len()).collect();
        if ties == TieBreak::State {
            let mut sorted = places.clone();
            sorted.sort_by(|&a, &b| self.puzzle.order_tiles(nodes[a].board.tiles(), nodes[b].board.tiles()));
            sorted.into_iter().enumerate().for_each(|(place, id)| places[id] = place);
        }
        let key = |node: &TreeNode| {
            let tie = places[node.id] as f64 * if ties == TieBreak::Lifo { -1.0 } else { 1.0 };
            let priority = node.priority.unwrap_or(f64::INFINITY);
            match self.options.algorithm {
                Some(DepthFirst | DepthLimited(_) | IterativeDeepening | IdaStar) => {
                    [if is_stacked { -f64::from(self.depths[node.id]) } else { 0.0 }, 0.0, node.id as f64]
                }
                Some(Beam(_)) => [self.depths[node.id].into(), priority, tie],
                Some(Bidirectional) => [priority, node.backward.into(), tie],
                _ => [priority, if ties == TieBreak::LowH { node.h } else { 0.0 }, tie],
            }
        };
        let mut order: Vec<_> = nodes.iter().map(|node| (key(node), node.id)).collect();
        order.sort_by(|a, b| a.partial_cmp(b).expect("no priority is NaN"));
        for (rank, (_, id)) in order.into_iter().enumerate() {
            nodes[id].rank = rank;
        }
    }
}
