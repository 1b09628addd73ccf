//! The rules: shapes, boards, goals and moves.

mod board;
mod error;
mod goal;
mod instance;
mod moves;
mod named;
mod rules;
mod shape;

pub(crate) use board::{BLACK, BLANK, WHITE};
pub use board::{Board, Tile};
pub use error::PuzzleError;
pub use goal::Goal;
pub use instance::Puzzle;
pub use moves::Step;
pub(crate) use moves::{Move, Replay};
pub use rules::{HopCost, Metric, Rules};
pub use shape::{Direction, Shape};
pub(crate) use shape::{Lattice, MAX_CELLS};
