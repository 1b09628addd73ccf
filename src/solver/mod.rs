//! The one front door: a puzzle and options in, the method chosen, an outcome out.

mod all;
mod batch;
mod checkpoint;
mod effort;
mod estimate;
mod front;
mod job;
mod outcome;
mod patterns;
mod proof;
mod prove;
mod prover;
mod resume;
mod space;
#[cfg(test)]
mod tests;
mod textbook;
mod tray;

pub use checkpoint::CheckpointError;
pub(crate) use estimate::TableCost;
pub use front::Solver;
pub(crate) use outcome::LONE_ID;
pub use outcome::{Outcome, Status};
pub(crate) use textbook::{TreeObserver, astar};
