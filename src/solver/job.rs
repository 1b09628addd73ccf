//! One board on its way through the tuned searches.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use crate::bounds::{Bounds, Counters, Watch};
use crate::ida::{Interrupt, Iteration};
use crate::options::Options;
use crate::platform::locked;
use crate::puzzle::Puzzle;
use crate::search::Stop;
use crate::store::TableStore;

/// What every search on one board shares.
pub(super) struct Job<'a> {
    pub store: &'a TableStore,
    pub puzzle: &'a Puzzle,
    pub options: &'a Options,
    pub watch: &'a Watch,
    pub bounds: &'a Bounds<'a>,
    pub counters: &'a Counters,
    pub methods: Mutex<Methods>,
    /// Where the exact search has got to.
    pub iteration: Mutex<Option<Iteration>>,
}

/// Why the bounds have not met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Limit(Stop),
    /// A complete search found no solution.
    Exhausted,
    /// The exact search has caught itself out.
    Fault,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Limit(stop)
    }
}

impl From<Interrupt> for Halt {
    fn from(interrupt: Interrupt) -> Self {
        match interrupt {
            Interrupt::Limit(stop) => Self::Limit(stop),
            Interrupt::WrongTables => Self::Fault,
        }
    }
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
