//! The tuned exact search: IDA*, as a batched search over tables or as a plain walk.

mod automaton;
mod batched;
mod bracket;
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
mod tally;
mod walk;
mod whole;

pub(crate) use automaton::{Automaton, Survey};
pub(crate) use batched::{Batched, Gear};
pub(crate) use bracket::{Bracket, Narrowed};
pub(crate) use deepen::{Halt, Search};
pub(crate) use distance::Distance;
pub(crate) use tally::Tally;
pub(crate) use walk::{Estimator, walk};
pub(crate) use whole::{Classes, Whole};
