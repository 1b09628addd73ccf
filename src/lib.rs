//! Shortest solutions to sliding-tile puzzles of any shape, and the search behind them.
//!
//! A [`Puzzle`] is a start [`Board`], a goal and the rules. A [`Solver`] turns it into an [`Outcome`], which calls a
//! solution optimal only when that is proven.
//!
//! ```
//! use slidewise::{Options, Puzzle, Solver};
//!
//! let puzzle = Puzzle::new("0 8 6/2 7 5/1 3 4".parse()?)?;
//! let outcome = Solver::new().solve(&puzzle, &Options::default());
//! assert_eq!((outcome.cost, outcome.optimal), (Some(24), true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Settings`] takes the command line's options by name and reads boards in any of its text forms. [`search`] has
//! the textbook algorithms for a problem of your own, and [`explain`] draws trees, audits heuristics, checks
//! solutions and compares searches.

mod anytime;
#[doc(hidden)]
pub mod api;
mod bfs;
mod bounds;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod explain;
mod generate;
mod heuristic;
mod ida;
mod notation;
mod options;
mod pdb;
mod platform;
mod pruning;
mod puzzle;
pub mod search;
#[cfg(feature = "server")]
mod server;
mod solver;
mod store;

pub use bounds::{AllSolutions, Progress, Watch};
pub use generate::{GenerateError, Generation};
pub use heuristic::{CallbackError, Heuristic};
pub use notation::{Entry, Notation, ReadAs, ReadError, Reader};
pub use options::{Algorithm, Candidate, CustomPriority, Effort, MoveOrder, Options, Settings, Tables};
pub use puzzle::{Board, Direction, Goal, HopCost, Metric, Puzzle, PuzzleError, Rules, Shape, Step, Tile};
pub use puzzle::{PartialGoal, PuzzleAction, Scrambler, Solvability, TileCosts};
pub use search::{Duplicates, GoalTest, NameError, TieBreak};
pub use solver::{CheckpointError, Outcome, Solver, Status};
