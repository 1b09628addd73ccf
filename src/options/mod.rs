//! Each option's name, values, default and help, once, for every front end. `table` is where one is added.

mod algorithm;
mod environment;
mod limits;
mod move_order;
mod reading;
mod spec;
mod table;
mod units;

pub use algorithm::{Algorithm, Candidate, CustomPriority};
pub(crate) use environment::{cache_folder, cache_in};
pub use move_order::MoveOrder;
#[cfg(feature = "cli")]
pub(crate) use spec::groups;
pub(crate) use table::OPTIONS;
pub use table::{Effort, Options, Settings, Tables};
#[cfg(any(unix, windows))]
pub(crate) use units::{one_of, time};
