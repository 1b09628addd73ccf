//! The tree that a textbook search grows, recorded by observing it.

mod dot;
mod layout;
mod picture;
mod record;
mod text;

use serde::Serialize;

use super::words::{counted, decimal, describe, grouped, plain_number};
use crate::bounds::Watch;
use crate::notation::Notation;
use crate::options::Options;
use crate::platform::Instant;
use crate::puzzle::{Board, Puzzle, Step};
use crate::search::Cost;
use crate::solver::{Outcome, Solver};
use record::Recorder;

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

impl Solver {
    /// Runs the textbook search that `options` name, by default A*, and records its first `draw_nodes` nodes.
    ///
    /// ```
    /// use slidewise::{Notation, Options, Puzzle, Solver, Watch};
    ///
    /// let puzzle = Puzzle::new("EWBWBWB".parse()?)?;
    /// let tree = Solver::new().tree(&puzzle, &Options::default(), 200, Notation::Tile, &Watch::default());
    /// assert_eq!(tree.nodes.iter().filter(|node| node.on_path).count(), 4);
    /// assert!(tree.to_svg().starts_with("<svg"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tree(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        draw_nodes: usize,
        notation: Notation,
        watch: &Watch,
    ) -> Tree {
        if !puzzle.solvability().is_solvable() {
            return Tree {
                outcome: self.solve_watched(puzzle, options, watch),
                nodes: Vec::new(),
                omitted: 0,
            };
        }
        let started = Instant::now();
        // The record may take up to half of the memory, and the search has the rest.
        let node_bytes = (2 * size_of::<TreeNode>() + size_of_val(puzzle.start().tiles())) as u64;
        let room = (draw_nodes as u64).min(options.working_memory() / 2 / node_bytes);
        let limits = options.limits(watch).memory(options.working_memory() - room * node_bytes);

        let mut recorder = Recorder::new(puzzle, options, notation, room as usize);
        let mut outcome = self.textbook(puzzle, options, &limits, watch, &mut recorder);
        outcome.id = "arg:1".into();
        outcome.seconds = (started.elapsed().as_secs_f64() - outcome.table_seconds).max(0.0);
        recorder.finish(outcome)
    }
}

impl Tree {
    /// The ids of each node's children, and of the roots.
    fn family(&self) -> (Vec<Vec<usize>>, Vec<usize>) {
        let (mut children, mut roots) = (vec![Vec::new(); self.nodes.len()], Vec::new());
        for (id, node) in self.nodes.iter().enumerate() {
            node.parent.map_or(&mut roots, |parent| &mut children[parent]).push(id);
        }
        (children, roots)
    }

    /// What ran, on what, and what came of it: a line each.
    fn caption(&self) -> Vec<String> {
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
            lines.push(format!("The tree is cut at {drawn}, which leaves out {omitted}; see --draw-nodes."));
        }
        lines
    }

    /// `g=2 h=2 f=4`, and the priority where it is none of these.
    fn numbers(&self, node: &TreeNode) -> String {
        let mut numbers = format!("g={} h={} f={}", node.g, decimal(node.h), decimal(node.f));
        let is_own = |name: &String| name.starts_with("astar(") || name.starts_with("best-first(");
        if let Some(priority) = node.priority.filter(|_| self.outcome.algorithm.as_ref().is_some_and(is_own))
        {
            numbers += &format!(" p={}", decimal(priority));
        }
        numbers
    }

    /// The node's turn, or what happened to it instead.
    fn standing(&self, node: &TreeNode) -> String {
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
    fn arrival(&self) -> String {
        match (&self.move_name, self.limit) {
            (Some(name), _) => format!("{name} +{}", self.move_cost),
            (None, Some(limit)) => format!("limit {limit}"),
            (None, None) => if self.backward { "goal" } else { "start" }.into(),
        }
    }
}
