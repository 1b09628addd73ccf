//! The cheapest solutions of a board, when all are asked for.

use crate::puzzle::Step;

/// What `--all` adds to an outcome.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AllSolutions {
    /// How many different cheapest sequences of positions there are, unless a limit came before all were found.
    pub count: Option<u64>,
    /// The steps of the first of them, up to [`max_solutions`](crate::Options::max_solutions).
    pub solutions: Vec<Vec<Step>>,
}
