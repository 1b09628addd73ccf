//! Paused work: a threshold, and the move sequences that lead to the subtrees still to be searched under it.
//!
//! Any engine can carry on where another paused. Every rule that prunes moves keeps the same solution, the earliest of
//! the cheapest by length and then by turns, so if that is within the threshold it runs through one of the subtrees.
//! Transpositions may keep another, so no engine has an automaton for a puzzle where they are used.

use serde::{Deserialize, Serialize};

use crate::pdb::Class;
use crate::puzzle::{Direction, Move, Puzzle, Step};
use crate::search::Cost;

/// Moves from the start. Each is the cell where a blank lands and the cell that it leaves, so a slide is one step.
pub(crate) type Route = Vec<Step>;

/// After an iteration of more nodes than this, a new engine does not repeat the earlier ones.
const MOST_NODES_REPEATED: u64 = 1 << 23;
/// Where costs vary, the threshold rises by what should make an iteration this many times the last.
const WANTED_GROWTH: f64 = 3.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Iteration {
    pub threshold: Cost,
    /// Whether the inverse puzzle is searched, so that routes begin at the goal.
    pub from_goal: bool,
    /// The last is searched first.
    pub subtrees: Vec<Route>,
    pub notes: IterationNotes,
    /// Whether a new engine may first repeat the earlier iterations, to learn from them.
    pub may_repeat: bool,
}

/// What makes an iteration quicker, or tells how long it takes. No answer depends on it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct IterationNotes {
    /// The expansions so far, those of the iteration before, and a guess at all of this one's.
    pub expanded: u64,
    pub previous: u64,
    pub expected: u64,
    /// How far the threshold is above the one before.
    pub rise: Cost,
    /// The partitions that were chosen for it, as groups of goal cells.
    pub partitions: Vec<Vec<Vec<Class>>>,
}

impl Iteration {
    /// The whole tree.
    pub fn new(threshold: Cost) -> Self {
        Self {
            threshold,
            from_goal: false,
            subtrees: vec![Route::new()],
            notes: IterationNotes::default(),
            may_repeat: true,
        }
    }

    /// The iteration after this one, once `bound` is proven. Where costs vary so much that a threshold of `bound`
    /// would add only a few nodes, it is higher (after Sarkar, Chakrabarti, Ghose and de Sarkar, 1991).
    pub fn next(&self, bound: Cost, costs_vary: bool) -> Self {
        let IterationNotes { expanded, previous, rise, .. } = self.notes;
        let growth = (expanded as f64 / previous.max(1) as f64).clamp(1.0, 16.0);
        let factor = (WANTED_GROWTH.ln() / growth.ln()).min(2.0);
        let leap = if costs_vary { (f64::from(rise.max(1)) * factor).ceil() as Cost } else { 0 };
        let threshold = bound.max(self.threshold.saturating_add(leap));
        let expected = (expanded as f64 * if costs_vary { WANTED_GROWTH } else { growth.max(2.0) }) as u64;
        let notes = IterationNotes {
            previous: expanded,
            expected,
            rise: threshold - self.threshold,
            ..Default::default()
        };
        Self {
            notes,
            from_goal: self.from_goal,
            may_repeat: expanded <= MOST_NODES_REPEATED,
            ..Self::new(threshold)
        }
    }

    /// Makes an iteration that has not begun start at the other end, where trees have this `share` of the nodes.
    pub fn turn(&mut self, share: f64) {
        let IterationNotes { previous, expected, .. } = &mut self.notes;
        [previous, expected].into_iter().for_each(|nodes| *nodes = (*nodes as f64 * share) as u64);
        (self.from_goal, self.may_repeat) = (!self.from_goal, self.notes.previous <= MOST_NODES_REPEATED);
    }

    pub fn is_done(&self) -> bool {
        self.subtrees.is_empty()
    }
}

pub(super) fn steps_along(puzzle: &Puzzle, route: &[Step]) -> Vec<Step> {
    let mut steps = Vec::with_capacity(route.len());
    for step in route {
        steps.extend(puzzle.steps_of(Move { blank: step.to(), lands: step.from(), cost: 0 }));
    }
    steps
}

/// Whether each move of a route from outside can be made in its turn.
pub(crate) fn is_legal(puzzle: &Puzzle, route: &[Step]) -> bool {
    let mut tiles = puzzle.start().tiles().to_vec();
    route.iter().all(|step| {
        let mut found = None;
        puzzle.for_each_move(&tiles, &Direction::ALL, |legal| {
            found =
                found.or(Some(legal).filter(|legal| (legal.lands, legal.blank) == (step.from(), step.to())));
        });
        found.map(|legal| puzzle.apply(&mut tiles, legal)).is_some()
    })
}
