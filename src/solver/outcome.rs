//! What became of one board.

use crate::puzzle::{Puzzle, Step};
use crate::search::Cost;

/// The kind of answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// There is a path.
    Solved,
    /// There is proven to be none.
    Unsolvable,
    /// A limit came before the answer.
    Limit,
    /// The input or the options were wrong.
    Invalid,
}

/// The answer for one board. It serialises to the object that `solve --json` prints.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The input's own id, or where it came from.
    pub id: String,
    /// The kind of answer.
    pub status: Status,
    /// Why the status is not `Solved`.
    pub reason: Option<String>,
    /// The puzzle, unless it could not be read.
    pub puzzle: Option<Puzzle>,
    /// The path, replayed against the rules.
    pub steps: Option<Vec<Step>>,
    /// The path's cost under the rules.
    pub cost: Option<Cost>,
    /// Whether the cost is proven least.
    pub optimal: bool,
    /// The best proven bound on the cost.
    pub lower_bound: Option<Cost>,
    /// The search that ran.
    pub algorithm: Option<String>,
    /// The heuristic that it used, with its partitions.
    pub heuristic: Option<String>,
    /// States whose successors were made.
    pub expanded: u64,
    /// Successors made, not counting a move straight back.
    pub generated: u64,
    /// The deepest node generated.
    pub max_depth: u32,
    /// Time spent searching.
    pub seconds: f64,
    /// Time spent building or loading tables.
    pub table_seconds: f64,
}
