//! Boards, batches and moves, to text and back. The only place that reads a board.

mod error;
mod moves;
mod names;
mod plain;
mod write;

pub use error::ReadError;
pub use moves::Notation;
pub(crate) use moves::tile_letters;
