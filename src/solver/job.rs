//! One board on its way through the tuned searches.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use super::Solver;
use crate::bounds::{Bounds, Counters, Watch};
use crate::options::Options;
use crate::platform::locked;
use crate::puzzle::Puzzle;

/// What every search on one board shares.
pub(super) struct Job<'a> {
    pub solver: &'a Solver,
    pub puzzle: &'a Puzzle,
    pub options: &'a Options,
    pub watch: &'a Watch,
    pub bounds: &'a Bounds<'a>,
    pub counters: &'a Counters,
    pub methods: Mutex<Methods>,
}

/// What the outcome says of the work, beside the counts.
#[derive(Default)]
pub(super) struct Methods {
    pub algorithm: Option<String>,
    pub heuristic: Option<String>,
    pub table_time: Duration,
}

impl Job<'_> {
    pub fn methods(&self) -> MutexGuard<'_, Methods> {
        locked(&self.methods)
    }
}
