//! Boards, batches and moves, to text and back. The only place that reads a board.
//!
//! Bytes become `lines`; `split` (or `table`) groups them into the text of one board; `scan` finds that
//! text's rows; `tiles` finds the blank and `layout` the shape; `board` joins the result with its goal.

mod board;
mod cell;
mod error;
mod glance;
mod hop;
mod json;
mod layout;
mod lines;
mod moves;
mod names;
mod pieces;
mod printed;
mod reader;
mod scan;
mod solution;
mod split;
mod survey;
mod table;
mod tiles;
#[cfg(feature = "cli")]
mod typing;
mod write;

pub(crate) use board::{Given, GivenGoal};
pub use error::ReadError;
pub(crate) use error::quoted;
pub use moves::Notation;
pub(crate) use moves::tile_letters;
pub use reader::{Entry, Reader};
pub(crate) use solution::read_solution;
#[cfg(feature = "cli")]
pub(crate) use typing::{Typing, expect_hop_state, loose_cells};
#[cfg(feature = "cli")]
pub(crate) use {lines::MAX_TEXT, names::named_goal};
