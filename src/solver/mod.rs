//! The one front door: a puzzle and options in, an outcome out.

mod options;
mod outcome;
mod watch;

pub use options::{Effort, Options, Tables};
pub use outcome::{Outcome, Status};
pub use watch::{Progress, Watch};
