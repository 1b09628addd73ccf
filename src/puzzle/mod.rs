//! The rules: shapes, boards, goals and moves.

mod board;
mod error;
mod goal;
mod instance;
mod moves;
mod named;
mod packed;
mod problem;
mod rules;
mod scramble;
mod shape;
mod solvability;

pub(crate) use board::{BLACK, BLANK, WHITE};
pub use board::{Board, Tile};
pub use error::PuzzleError;
pub use goal::Goal;
pub use instance::Puzzle;
pub(crate) use moves::Move;
pub use moves::Step;
pub(crate) use packed::{Packer, Words, with_words};
pub use problem::PuzzleAction;
pub use rules::{HopCost, Metric, Rules};
pub(crate) use scramble::Dice;
pub use scramble::Scrambler;
pub use shape::{Direction, Shape};
pub(crate) use shape::{Lattice, MAX_CELLS};
pub use solvability::Solvability;
