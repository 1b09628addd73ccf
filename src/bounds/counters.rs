//! The node counts of all the searches on one board, and the cap on them.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use crate::search::Stop;

/// Threads take expansions from here in lots before they spend them, so the cap is never passed.
#[derive(Debug)]
pub(crate) struct Counters {
    cap: u64,
    expanded: AtomicU64,
    generated: AtomicU64,
    lookups: AtomicU64,
    max_depth: AtomicU32,
}

impl Counters {
    pub fn new(cap: Option<u64>) -> Self {
        Self {
            cap: cap.unwrap_or(u64::MAX),
            expanded: 0.into(),
            generated: 0.into(),
            lookups: 0.into(),
            max_depth: 0.into(),
        }
    }

    /// Grants between 1 and `wanted` expansions, which count as made until they are refunded.
    pub fn claim(&self, wanted: u64) -> Result<u64, Stop> {
        let granted = |spent: u64| wanted.min(self.cap.saturating_sub(spent));
        let claim = |spent| (spent < self.cap).then(|| spent + granted(spent));
        self.expanded.fetch_update(Relaxed, Relaxed, claim).map(granted).map_err(|_| Stop::Nodes)
    }

    pub fn refund(&self, unspent: u64) {
        self.expanded.fetch_sub(unspent, Relaxed);
    }

    pub fn record(&self, generated: u64, depth: u32) {
        self.generated.fetch_add(generated, Relaxed);
        self.max_depth.fetch_max(depth, Relaxed);
    }

    pub fn record_lookups(&self, lookups: u64) {
        self.lookups.fetch_add(lookups, Relaxed);
    }

    /// The table reads of the batched search.
    pub fn lookups(&self) -> u64 {
        self.lookups.load(Relaxed)
    }

    /// The expansions that may still be claimed.
    pub fn left(&self) -> u64 {
        self.cap.saturating_sub(self.expanded())
    }

    pub fn expanded(&self) -> u64 {
        self.expanded.load(Relaxed)
    }

    pub fn generated(&self) -> u64 {
        self.generated.load(Relaxed)
    }

    pub fn max_depth(&self) -> u32 {
        self.max_depth.load(Relaxed)
    }
}
