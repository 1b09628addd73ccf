//! The tuned exact search: IDA*, as a batched search over tables or as a plain walk.

mod batched;
mod brood;
mod deepen;
mod distance;
mod engine;
mod expand;
mod guide;
mod probe;
mod sample;
mod select;
mod share;
mod shortlist;
mod walk;
mod whole;

pub(crate) use batched::{Batched, Gear};
pub(crate) use deepen::{Halt, Search};
pub(crate) use distance::Distance;
pub(crate) use walk::{Estimator, walk};
pub(crate) use whole::{Classes, Whole};
