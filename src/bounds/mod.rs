//! What is known of a board so far: the best path, the proven bound and the counters. Every tuned search reports here.

mod counters;
mod incumbent;
mod solutions;
mod watch;

pub(crate) use counters::Counters;
pub(crate) use incumbent::Bounds;
pub use solutions::AllSolutions;
pub use watch::{Progress, Watch};
