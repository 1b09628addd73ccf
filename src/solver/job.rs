//! One board on its way through the tuned searches.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{Options, Solver, Watch};
use crate::optimal::{Bracket, Tally};
use crate::puzzle::Puzzle;

/// What every search on one board shares.
pub(super) struct Job<'a> {
    pub solver: &'a Solver,
    pub puzzle: &'a Puzzle,
    pub options: &'a Options,
    pub watch: &'a Watch,
    pub bracket: &'a Bracket<'a>,
    pub tally: &'a Tally,
    pub record: Mutex<Record>,
}

/// What the outcome says of the work, beside the counts.
#[derive(Default)]
pub(super) struct Record {
    pub algorithm: Option<String>,
    pub heuristic: Option<String>,
    pub table_time: Duration,
}

impl Job<'_> {
    pub fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
