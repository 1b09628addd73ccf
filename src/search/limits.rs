//! What a search may spend, and why it stopped early.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::platform::{Instant, OutOfMemory};

/// A switch that stops a search from another thread. Clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    raised: Arc<AtomicBool>,
    parent: Option<Arc<Cancel>>,
}

impl Cancel {
    /// A switch that is off.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every search that holds this switch to stop.
    pub fn cancel(&self) {
        self.raised.store(true, Ordering::Relaxed);
    }

    /// Whether the searches have been asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.raised.load(Ordering::Relaxed) || self.parent.as_ref().is_some_and(|p| p.is_cancelled())
    }

    /// A switch that follows this one, and can also be raised alone.
    pub(crate) fn child(&self) -> Self {
        Self { raised: Arc::default(), parent: Some(Arc::new(self.clone())) }
    }
}

/// The limit that ended a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// Time was up.
    Time,
    /// The allowed number of expansions was spent.
    Nodes,
    /// Going on would have needed more memory than allowed.
    Memory,
    /// The [`Cancel`] switch was raised.
    Cancelled,
}

impl From<OutOfMemory> for Stop {
    fn from(_: OutOfMemory) -> Self {
        Self::Memory
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Stop::Time => "the time limit was reached",
            Stop::Nodes => "the limit on expanded nodes was reached",
            Stop::Memory => "the memory limit was reached",
            Stop::Cancelled => "the search was interrupted",
        })
    }
}

/// What a search may spend. The default is no limit, and a [`Duration`] converts into a time limit.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub(crate) deadline: Option<Instant>,
    pub(crate) nodes: Option<u64>,
    pub(crate) memory: Option<u64>,
    pub(crate) cancel: Cancel,
}

impl Limits {
    /// No limit.
    pub fn none() -> Self {
        Self::default()
    }

    /// Stops once `time` has passed from now, or at the time limit already set if that is sooner.
    #[must_use]
    pub fn time(mut self, time: Duration) -> Self {
        self.deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        self
    }

    /// Stops after `count` expansions.
    #[must_use]
    pub fn nodes(mut self, count: u64) -> Self {
        self.nodes = Some(count);
        self
    }

    /// Stops before the search holds more than `bytes`.
    #[must_use]
    pub fn memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Stops when `switch` is raised.
    #[must_use]
    pub fn cancel(mut self, switch: Cancel) -> Self {
        self.cancel = switch;
        self
    }

    /// Checks the switch and the clock. Reading the clock is slow beside an expansion, so loops ask now and then.
    pub(crate) fn check(&self) -> Result<(), Stop> {
        if self.cancel.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// Asks before `bytes` are held at once. A search that grows piece by piece keeps a [`Meter`](super::Meter).
    pub(crate) fn afford(&self, bytes: u64) -> Result<(), Stop> {
        if self.memory.is_some_and(|most| bytes > most) { Err(Stop::Memory) } else { self.check() }
    }

    /// What is left while something else holds `bytes`.
    #[must_use]
    pub(crate) fn less_memory(self, bytes: u64) -> Self {
        Self { memory: self.memory.map(|most| most.saturating_sub(bytes)), ..self }
    }

    /// The time until the deadline, if there is one.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }
}

impl From<Duration> for Limits {
    fn from(time: Duration) -> Self {
        Self::none().time(time)
    }
}
