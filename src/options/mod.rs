//! Each option's name, values, default and help, once, for every front end. `table` is where one is added.

mod algorithm;
mod environment;
mod limits;
mod method;
mod move_order;
mod reading;
mod spec;
mod table;
mod units;

pub use algorithm::{Algorithm, Candidate, CustomPriority};
pub(crate) use environment::{cache_folder, cache_in};
pub(crate) use limits::DEFAULT_TIME;
pub use move_order::MoveOrder;
#[cfg(feature = "cli")]
pub(crate) use spec::groups;
pub use table::{Effort, Options, Settings, Tables};
pub(crate) use table::{NOTATIONS, OPTIONS};
#[cfg(any(unix, windows))]
pub(crate) use units::{one_of, time};
