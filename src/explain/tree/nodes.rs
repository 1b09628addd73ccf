//! A tree and its nodes, and the words for them that every format shares.

use serde::Serialize;

use crate::explain::words::{counted, decimal, describe, grouped, plain_number};
use crate::puzzle::{Board, Step};
use crate::search::Cost;
use crate::solver::Outcome;

/// A search, with the first nodes that it made.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tree {
    /// What the whole search found; it goes on after the tree is cut.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The nodes in the order in which they were made. There are none if no search ran.
    pub nodes: Vec<TreeNode>,
    /// How many later nodes were left out.
    pub omitted: u64,
    #[serde(skip)]
    pub(super) cut_by: TreeCut,
}

/// What decided how many nodes a tree has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TreeCut {
    DrawNodes,
    Memory,
    /// The time was up or the search interrupted, and the user waits for the end.
    TimeUp,
}

/// One node of a [`Tree`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TreeNode {
    /// Its place in [`Tree::nodes`].
    pub id: usize,
    /// The node that it came from. A root has none; each round and each end of a search has its own root.
    pub parent: Option<usize>,
    /// Its state.
    pub board: Board,
    /// The cost from its root.
    pub g: Cost,
    /// The estimate; 0 if the algorithm uses none.
    #[serde(serialize_with = "plain_number")]
    pub h: f64,
    /// `g + h`.
    #[serde(serialize_with = "plain_number")]
    pub f: f64,
    /// Its turn to be expanded, from 1.
    pub expanded: Option<u64>,
    /// Whether the solution passes through it.
    pub on_path: bool,
    /// What became of it.
    pub fate: Fate,
    /// The move from its parent, for a reader.
    #[serde(rename = "move")]
    pub move_name: Option<String>,
    /// The steps of that move.
    pub steps: Vec<Step>,
    /// The cost of that move.
    pub move_cost: Cost,
    /// The number by which the algorithm ranked it. A duplicate has none.
    pub priority: Option<f64>,
    /// Of the nodes waiting at any one time, the search takes the one of lowest rank first.
    pub rank: usize,
    /// How many expansions had begun when it was made.
    pub made_at: u64,
    /// How many expansions had begun when it was dropped, replaced or pruned.
    pub dropped_at: Option<u64>,
    /// The round of iterative deepening, from 1; always 1 for other algorithms.
    pub round: u32,
    /// That round's limit.
    pub limit: Option<Cost>,
    /// Whether it belongs to the tree that a bidirectional search grows from the goal.
    pub backward: bool,
    /// How many of its children were left out.
    pub omitted: u64,
}

/// What became of a [`TreeNode`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Fate {
    /// Its successors were made.
    Expanded,
    /// The search ended at it: a goal, or where a bidirectional search met itself.
    Reached,
    /// It was still waiting at the end.
    Frontier,
    /// It was dropped because its state had been reached already: at once, or when its turn came.
    Duplicate,
    /// A cheaper way to its state was found while it waited.
    Replaced,
    /// It was past the round's limit, or fell out of the beam.
    Pruned,
}

impl Tree {
    /// The tree of a board that was not searched.
    pub(crate) fn bare(outcome: Outcome) -> Self {
        Self { outcome, nodes: Vec::new(), omitted: 0, cut_by: TreeCut::DrawNodes }
    }

    /// If the time is up, keeps only as many nodes as have `cells` together, so that they are printed at once.
    pub(crate) fn cut_if_time_is_up(&mut self, cells: usize) {
        let Some(root) = self.nodes.first().filter(|_| self.cut_by == TreeCut::TimeUp) else { return };
        // A node's numbers take about as long to write as this many cells.
        let kept = (cells / (root.board.tiles().len() + 16)).max(1);
        for late in self.nodes.split_off(kept.min(self.nodes.len())) {
            self.omitted += 1;
            late.parent
                .and_then(|parent| self.nodes.get_mut(parent))
                .into_iter()
                .for_each(|parent| parent.omitted += 1);
        }
    }

    /// The ids of each node's children, and of the roots.
    pub(super) fn children_and_roots(&self) -> (Vec<Vec<usize>>, Vec<usize>) {
        let (mut children, mut roots) = (vec![Vec::new(); self.nodes.len()], Vec::new());
        for (id, node) in self.nodes.iter().enumerate() {
            node.parent.map_or(&mut roots, |parent| &mut children[parent]).push(id);
        }
        (children, roots)
    }

    /// What ran, on what, and what came of it: a line each.
    pub(super) fn caption(&self) -> Vec<String> {
        let outcome = &self.outcome;
        let search = [&outcome.algorithm, &outcome.heuristic].into_iter().flatten().cloned();
        let search = search.reduce(|algorithm, heuristic| format!("{algorithm} with {heuristic}"));
        let puzzle = outcome.puzzle.as_ref().map(describe).unwrap_or_default();
        let answer = match (outcome.cost, outcome.optimal) {
            (Some(cost), true) => format!("Cost {cost}, proven least"),
            (Some(cost), false) => format!("Cost {cost}, not proven least"),
            (None, _) => format!("No solution: {}", outcome.reason.as_deref().unwrap_or_default()),
        };
        let mut lines = vec![
            format!("{} on {puzzle}", search.as_deref().unwrap_or("No search")),
            format!(
                "{answer}. {} expanded, {} generated.",
                grouped(outcome.expanded),
                grouped(outcome.generated)
            ),
        ];
        if self.omitted > 0 {
            let (drawn, omitted) = (counted(self.nodes.len() as u64, "node"), grouped(self.omitted));
            let option = match self.cut_by {
                TreeCut::DrawNodes => "--draw-nodes",
                TreeCut::Memory => "--max-memory",
                TreeCut::TimeUp => "--draw-nodes and --time-limit",
            };
            lines.push(format!("The tree is cut at {drawn}, which leaves out {omitted}; see {option}."));
        }
        lines
    }

    /// `g=2 h=2 f=4`, and the priority where it is none of these.
    pub(super) fn numbers(&self, node: &TreeNode) -> String {
        let mut numbers = format!("g={} h={} f={}", node.g, decimal(node.h), decimal(node.f));
        let is_own = |name: &String| name.starts_with("astar(") || name.starts_with("best-first(");
        if let Some(priority) = node.priority.filter(|_| self.outcome.algorithm.as_ref().is_some_and(is_own))
        {
            numbers += &format!(" p={}", decimal(priority));
        }
        numbers
    }

    /// The node's turn, or what happened to it instead.
    pub(super) fn standing(&self, node: &TreeNode) -> String {
        let meets = || self.outcome.algorithm.as_deref() == Some("bidirectional");
        match (node.expanded, node.fate) {
            (Some(turn), _) if node.omitted > 0 => format!("#{turn} ({} cut)", node.omitted),
            (Some(turn), _) => format!("#{turn}"),
            (None, Fate::Reached) if meets() => "meeting".into(),
            (None, Fate::Reached) => "goal".into(),
            (None, Fate::Duplicate) => "duplicate".into(),
            (None, Fate::Replaced) => "replaced".into(),
            (None, Fate::Pruned) => "pruned".into(),
            (None, Fate::Frontier | Fate::Expanded) => "frontier".into(),
        }
    }
}

impl TreeNode {
    /// The move and its cost, or for a root what kind it is.
    pub(super) fn arrival(&self) -> String {
        match (&self.move_name, self.limit) {
            (Some(name), _) => format!("{name} +{}", self.move_cost),
            (None, Some(limit)) => format!("limit {limit}"),
            (None, None) => if self.backward { "goal" } else { "start" }.into(),
        }
    }
}
