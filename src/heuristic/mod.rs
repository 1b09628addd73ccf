//! Estimates of the cost still to pay, one a file, and formulas of them. Each says where it is admissible.

mod built_in;
mod callback;
mod estimator;
mod euclidean;
mod formula;
mod gaschnig;
mod incremental;
mod inversions;
mod linear_conflict;
mod manhattan;
mod misplaced;
mod parse;
mod pdb;
mod program;
mod targets;
mod tray;

pub(crate) use built_in::{fitting, lower_bound, unfit};
pub(crate) use callback::Callback;
pub use callback::CallbackError;
pub(crate) use estimator::{Confirmation, Estimator, ExternalTerm, Fault, TermEstimate};
pub use formula::Heuristic;
pub(crate) use incremental::{IncrementalEstimate, SlideEstimate, TravelEstimate};
pub(crate) use pdb::PdbEstimate;
pub(crate) use program::Programs;
