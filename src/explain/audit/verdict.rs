//! What an audit is asked, and what it finds.

use serde::Serialize;

use crate::explain::words::plain_number;
use crate::puzzle::{Board, Puzzle, Step};
use crate::search::Cost;

/// The verdict on a heuristic.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// Whether every state that can reach the goal, and every move, was checked. Only then is a pass a proof.
    pub exhaustive: bool,
    /// How many states had their estimate held against their true distance.
    pub states: u64,
    /// True when proven, false with a counterexample, and otherwise unknown.
    pub admissible: Option<bool>,
    /// True when proven, false with an inconsistency, and otherwise unknown.
    pub consistent: Option<bool>,
    /// The overestimated state nearest to the goal.
    pub counterexample: Option<Counterexample>,
    /// A move, as near to the goal as was found, across which the estimate falls by more than the cost.
    pub inconsistency: Option<Inconsistency>,
    /// The heuristic, with its partitions.
    pub heuristic: String,
    /// Whether the puzzle has few enough states for an exhaustive audit.
    pub enumerable: bool,
    /// How many moves were checked.
    pub moves: u64,
    /// How many of the states are overestimated.
    pub overestimated: u64,
    /// Every state up to this distance from the goal was checked.
    pub radius: Option<Cost>,
    /// How many boards further out were solved optimally, and checked along their whole path.
    pub sampled: u64,
    /// The estimates at each true distance.
    pub tightness: Vec<Tightness>,
    /// The limit that cut the audit short, if one did.
    pub reason: Option<String>,
    /// The puzzle whose goal and rules were used.
    #[serde(skip)]
    pub puzzle: Puzzle,
}

/// A state whose estimate is too high.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The state.
    pub board: Board,
    /// Its estimate.
    #[serde(serialize_with = "plain_number")]
    pub h: f64,
    /// Its true distance.
    pub optimum: Cost,
    /// A path of that cost.
    pub steps: Vec<Step>,
}

/// A move with `h_from > cost + h_to`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Inconsistency {
    /// The state before the move.
    pub from: Board,
    /// The state after it.
    pub to: Board,
    /// The estimate before.
    #[serde(serialize_with = "plain_number")]
    pub h_from: f64,
    /// The estimate after.
    #[serde(serialize_with = "plain_number")]
    pub h_to: f64,
    /// The move's cost.
    pub cost: Cost,
}

/// The estimates of the checked states at one true distance.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tightness {
    /// The true distance.
    pub distance: Cost,
    /// How many states.
    pub states: u64,
    /// Their lowest estimate.
    pub min: f64,
    /// Their mean estimate.
    pub mean: f64,
    /// Their highest estimate.
    pub max: f64,
}

/// How to sample a puzzle that is too large to check in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sampling {
    /// How many boards to try to solve; by default 100.
    pub samples: u32,
    /// The seed of the random choices; by default 0.
    pub seed: u64,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { samples: 100, seed: 0 }
    }
}

/// Why there is no [`Audit`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AuditError {
    /// The heuristic does not fit the puzzle, or it failed.
    #[error("{0}")]
    Invalid(String),
    /// A limit came before the heuristic was ready.
    #[error("{0}")]
    Limit(String),
}

impl Audit {
    /// Whether a counterexample or an inconsistency was found.
    pub fn is_refuted(&self) -> bool {
        self.counterexample.is_some() || self.inconsistency.is_some()
    }
}
