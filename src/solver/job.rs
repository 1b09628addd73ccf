//! One board on its way through the tuned searches.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use super::proof::Proof;
use crate::bounds::{Bounds, Counters, Watch};
use crate::ida::{Interrupt, Iteration, Listing};
use crate::options::Options;
use crate::platform::{Instant, locked};
use crate::puzzle::Puzzle;
use crate::search::{Limits, Stop};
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
    pub resume: Option<&'a Resume<'a>>,
    /// For a job that lists every solution of its one iteration.
    pub listing: Option<&'a Mutex<Listing>>,
}

/// Where a job starts from, and where it leaves what it has proven.
pub(super) struct Resume<'a> {
    pub from: Proof,
    pub turn: Turn,
    /// The exact search is looked at this often, and a turn that is not `Whole` ends then.
    pub every: Duration,
    pub started: Instant,
    pub save: &'a (dyn Fn(Proof) + Sync),
}

/// How much of a proof one job takes on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn {
    Whole,
    /// Going on from one iteration to the next, until there are subtrees for others to share.
    Lead,
    /// Some of an iteration's subtrees, whose end proves nothing.
    Piece,
}

impl Resume<'_> {
    pub fn slice(&self) -> Limits {
        let spent = if self.turn == Turn::Whole { Duration::ZERO } else { self.started.elapsed() };
        Limits::none().time(self.every.saturating_sub(spent))
    }
}

/// Why the bounds have not met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Limit(Stop),
    /// A complete search found no solution.
    Exhausted,
    /// The exact search has caught itself out.
    Fault,
    /// The job has had its turn.
    TurnOver,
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

impl<'a> Job<'a> {
    pub fn new(
        store: &'a TableStore,
        puzzle: &'a Puzzle,
        options: &'a Options,
        watch: &'a Watch,
        bounds: &'a Bounds<'a>,
        counters: &'a Counters,
    ) -> Self {
        let (methods, iteration, resume, listing) = Default::default();
        Self { store, puzzle, options, watch, bounds, counters, methods, iteration, resume, listing }
    }

    /// Takes up the proof that the job is to carry on with, if there is one.
    pub fn restore(&self) {
        let Some(Resume { from, .. }) = self.resume else { return };
        from.best.iter().for_each(|steps| _ = self.bounds.offer(steps.clone()));
        self.bounds.raise(from.lower_bound);
        locked(&self.iteration).clone_from(&from.iteration);
        let mut methods = self.methods();
        (methods.algorithm, methods.heuristic) = (from.algorithm.clone(), from.heuristic.clone());
    }

    pub fn save(&self) {
        let Some(resume) = self.resume else { return };
        let iteration = locked(&self.iteration).clone().filter(|_| !self.bounds.is_closed());
        let (algorithm, heuristic) = {
            let methods = self.methods();
            (methods.algorithm.clone(), methods.heuristic.clone())
        };
        let (lower_bound, best, cost) =
            (self.bounds.lower_bound(), self.bounds.best_steps(), self.bounds.best_cost());
        (resume.save)(Proof { lower_bound, best, cost, iteration, algorithm, heuristic });
    }

    /// Whether the job ends with the subtrees that it was given.
    pub fn is_piece(&self) -> bool {
        self.listing.is_some() || self.resume.is_some_and(|resume| resume.turn == Turn::Piece)
    }

    /// Saves the proof if that is due, or ends the job's turn.
    pub fn after_slice(&self) -> Result<(), Halt> {
        let is_done = || locked(&self.iteration).as_ref().is_some_and(Iteration::is_done);
        match self.resume {
            _ if self.is_piece() && is_done() => return Err(Halt::TurnOver),
            Some(Resume { turn: Turn::Whole, .. }) => self.save(),
            Some(resume) if resume.slice().check().is_err() => return Err(Halt::TurnOver),
            _ => {}
        }
        Ok(())
    }

    pub fn methods(&self) -> MutexGuard<'_, Methods> {
        locked(&self.methods)
    }
}
