//! The one front door: a puzzle and options in, an outcome out.

mod algorithm;
mod move_order;
mod options;
mod outcome;
mod watch;

pub use algorithm::{Algorithm, Candidate, CustomPriority};
pub use move_order::MoveOrder;
pub use options::{Effort, Options, Tables};
pub use outcome::{Outcome, Status};
pub use watch::{Progress, Watch};
