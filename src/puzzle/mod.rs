//! The rules: shapes, boards, goals and moves.
//!
//! What differs between kinds of puzzle is behind [`Kind`], and each kind has a folder. `dispatch` alone knows them all.

mod alike;
pub(crate) mod blocks;
mod board;
mod completions;
mod costs;
mod dice;
mod dispatch;
mod error;
mod goal;
pub(crate) mod hop;
mod instance;
mod kind;
mod moves;
mod named;
mod packed;
mod permutation;
mod problem;
mod replay;
mod rules;
mod scramble;
mod shape;
mod solvability;
mod tile;
mod tiles;
mod wording;

pub(crate) use alike::AlikePieces;
pub use board::Board;
pub use costs::TileCosts;
pub(crate) use dice::Dice;
pub(crate) use error::MAX_CELLS;
pub use error::PuzzleError;
pub use goal::{Goal, PartialGoal};
pub(crate) use hop::{BLACK, WHITE};
pub use instance::Puzzle;
pub(crate) use kind::{Allows, Kind};
pub(crate) use moves::Move;
pub use moves::Step;
pub(crate) use packed::{Packer, Words, with_words};
pub(crate) use permutation::is_odd;
pub use problem::PuzzleAction;
pub(crate) use replay::Replay;
pub use rules::{HopCost, Metric, Rules};
pub use scramble::Scrambler;
pub(crate) use shape::Lattice;
pub use shape::{Direction, Shape};
pub use solvability::Solvability;
pub(crate) use tile::BLANK;
pub use tile::Tile;
pub(crate) use wording::{abridged, counted};
