//! Boards, batches and moves, to text and back. The only place that reads a board.
//!
//! One finder serves every front end, in three stages. `find` picks out rows of cells, wherever they stand. `group`
//! makes boards of them, and says which are starts and which goals. `board` reads a board's rows as tiles on a shape.
//! `path` takes the same rows from a program's output, where the shape is known. Sliding blocks are read by `tray`.

mod board;
mod entry;
mod error;
mod find;
mod group;
mod moves;
mod names;
mod path;
mod reader;
mod tray;
#[cfg(feature = "cli")]
mod typing;
mod write;

pub use board::ReadAs;
pub(crate) use board::{ReadOptions, WrittenGoal};
pub use entry::Entry;
pub use error::ReadError;
pub(crate) use error::quoted;
pub use moves::Notation;
pub(crate) use moves::tile_letters;
pub(crate) use path::{FoundPath, line_spans};
pub use reader::Reader;
pub(crate) use tray::{PuzzleKind, TrayOptions, is_surely_a_tray, may_be_a_goal};
#[cfg(feature = "cli")]
pub(crate) use typing::{Typing, expect_hop_state, loose_cells};
#[cfg(feature = "cli")]
pub(crate) use {find::MAX_TEXT, names::named_goal};
