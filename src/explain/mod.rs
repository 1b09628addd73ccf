//! Showing the search and judging work: [`Solver::tree`], [`Solver::audit`], [`Solver::check`] and
//! [`Solver::compare`].
//!
//! Each result displays as the text that its command prints, and serialises to that command's JSON.
//!
//! [`Solver::tree`]: crate::Solver::tree
//! [`Solver::audit`]: crate::Solver::audit
//! [`Solver::check`]: crate::Solver::check
//! [`Solver::compare`]: crate::Solver::compare

mod audit;
mod check;
mod compare;
pub(crate) mod escape;
mod picture;
mod svg;
mod tree;
mod words;

pub use audit::{Audit, AuditError, Counterexample, Inconsistency, Sampling, Tightness};
pub use check::{Check, Verdict};
pub use compare::{Comparison, Contender, Summary, Trial};
pub use tree::{Fate, Trace, Tree, TreeLayout, TreeNode};
