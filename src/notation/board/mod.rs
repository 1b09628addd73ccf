//! The rows of one board to a puzzle: `tiles` reads the cells, `arrangement` their shape, and `options` adds the goal
//! and the rules.

mod arrangement;
mod goal;
mod hop_row;
mod margins;
mod options;
mod single;
mod tiles;

pub(super) use arrangement::{Arrangement, Form};
pub(crate) use goal::WrittenGoal;
pub(super) use hop_row::read_hop_row;
pub use options::ReadAs;
pub(crate) use options::ReadOptions;
pub(super) use single::rows_in;
