//! Estimates of the cost still to pay, one a file, and formulas of them. Each says where it is admissible.

mod callback;
mod formula;
mod parse;

pub(crate) use callback::Callback;
pub use callback::CallbackError;
pub use formula::Heuristic;
