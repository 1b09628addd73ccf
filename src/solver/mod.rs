//! The one front door: a puzzle and options in, an outcome out.

mod algorithm;
mod batch;
mod cache;
mod effort;
mod estimate;
mod front;
mod job;
mod library;
mod machine;
mod move_order;
mod options;
mod outcome;
mod patterns;
mod program;
mod prove;
mod settings;
mod space;
mod textbook;
mod units;
mod watch;

pub use algorithm::{Algorithm, Candidate, CustomPriority};
#[cfg(feature = "cli")]
pub(crate) use cache::{Cache, TableFile};
pub(crate) use estimate::TableCost;
pub use front::Solver;
pub use move_order::MoveOrder;
pub use options::{Effort, Options, Tables};
pub use outcome::{Outcome, Status};
pub use settings::Settings;
pub(crate) use textbook::{Onlooker, astar};
pub use watch::{Progress, Watch};
