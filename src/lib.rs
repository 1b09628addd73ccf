//! Shortest solutions to sliding-tile puzzles of any shape, and the search behind them.

mod anytime;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod explain;
mod generate;
mod heuristic;
mod notation;
mod optimal;
mod puzzle;
pub mod search;
#[cfg(feature = "server")]
mod server;
mod solver;
mod tables;

pub use generate::{GenerateError, Generation};
pub use heuristic::{CallbackError, Heuristic};
pub use notation::{Entry, Notation, ReadError, Reader};
pub use puzzle::PuzzleAction;
pub use puzzle::{Board, Direction, Goal, HopCost, Metric, Puzzle, PuzzleError, Rules, Shape, Step, Tile};
pub use puzzle::{Scrambler, Solvability};
pub use search::{NameError, TieBreak};
pub use solver::{Algorithm, Candidate, CustomPriority, MoveOrder};
pub use solver::{Effort, Options, Outcome, Progress, Settings, Solver, Status, Tables, Watch};
