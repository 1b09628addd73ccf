//! The tuned exact search: IDA*, as a batched search over tables or as a plain walk.

mod bracket;
mod deepen;
mod distance;
mod tally;
mod walk;

pub(crate) use bracket::{Bracket, Narrowed};
pub(crate) use deepen::{Halt, Search};
pub(crate) use distance::Distance;
pub(crate) use tally::Tally;
pub(crate) use walk::walk;
