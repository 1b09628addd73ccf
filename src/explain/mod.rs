//! Showing the search and judging work: [`Solver::tree`], [`Solver::audit`], [`Solver::check`],
//! [`Solver::mark`], [`Solver::shorten`] and [`Solver::compare`].
//!
//! Each result displays as the text that its command prints, and serialises to that command's JSON.
//!
//! [`Solver::tree`]: crate::Solver::tree
//! [`Solver::audit`]: crate::Solver::audit
//! [`Solver::check`]: crate::Solver::check
//! [`Solver::mark`]: crate::Solver::mark
//! [`Solver::shorten`]: crate::Solver::shorten
//! [`Solver::compare`]: crate::Solver::compare

mod audit;
mod check;
mod compare;
pub(crate) mod escape;
#[cfg(any(unix, windows))]
mod mark;
mod picture;
mod shorten;
mod svg;
mod tree;
mod words;

pub use audit::{Audit, AuditError, Counterexample, Inconsistency, Sampling, Tightness};
pub use check::{Check, Verdict};
#[cfg(feature = "cli")]
pub(crate) use check::{csv_line, tally};
pub use compare::{Comparison, Contender, Summary, Trial};
#[cfg(any(unix, windows))]
pub use mark::{Assignment, Mark, MarkSheet};
pub use shorten::{Replacement, Shortened};
pub use tree::{Fate, Trace, Tree, TreeLayout, TreeNode};
