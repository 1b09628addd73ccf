//! The rows of one board to a puzzle: `tiles` reads the cells, `arrangement` their shape, and `options` adds the goal
//! and the rules.

mod arrangement;
mod goal;
pub(super) mod hop_row;
mod margins;
mod options;
mod single;
mod tiles;

pub(super) use arrangement::{Arrangement, Form};
pub(crate) use goal::WrittenGoal;
pub use options::ReadAs;
pub(crate) use options::ReadOptions;
pub(super) use single::rows_in;
