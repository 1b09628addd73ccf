//! What a caller can ask of the solver.

use std::time::Duration;

use super::{Algorithm, MoveOrder};
use crate::heuristic::Heuristic;
use crate::search::TieBreak;

/// How much a proof is worth to the caller.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// A proof up to 16 cells and on the cross; elsewhere the best found in the time limit, by default 10 s.
    #[default]
    Auto,
    /// A proven shortest solution or nothing.
    Optimal,
    /// A good solution at once.
    Fast,
}

/// When pattern databases are built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tables {
    /// They grow as the work so far justifies.
    #[default]
    Auto,
    /// The strongest that fit are built or loaded before the first board.
    Largest,
}

/// How to solve. Each field is the command-line option of the same name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// How much a proof is worth.
    pub effort: Effort,
    /// The time for each board, table building included.
    pub time_limit: Option<Duration>,
    /// The expansions for each board.
    pub max_nodes: Option<u64>,
    /// Bytes for the whole process; by default half of what the machine or its container has.
    pub max_memory: Option<u64>,
    /// When pattern databases are built.
    pub tables: Tables,
    /// Threads to use; by default one for each core.
    pub threads: Option<usize>,
    /// The textbook search to run. Naming it, a heuristic or a command turns the tuned searches off.
    pub algorithm: Option<Algorithm>,
    /// The textbook search's estimate.
    pub heuristic: Option<Heuristic>,
    /// A shell command that reads a board a line and answers a number a line: the heuristic `command`.
    pub heuristic_command: Option<String>,
    /// The order in which a textbook search tries the blank's directions.
    pub move_order: MoveOrder,
    /// Which of two nodes of equal priority a textbook search expands first.
    pub tie_break: TieBreak,
}
