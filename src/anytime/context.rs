//! What the searches for a good solution may spend, and where their paths go.

use std::sync::OnceLock;
use std::time::Duration;

use super::partial::cut_at_goal;
use crate::bounds::{Bounds, Counters};
use crate::heuristic::PdbEstimate;
use crate::pdb::Partition;
use crate::platform::Cores;
use crate::puzzle::{Puzzle, Step};
use crate::search::{Limits, Stop};

/// A path is held as a route, as steps, and as the best so far, each with room to grow.
const BYTES_A_MOVE: u64 = 16;

/// How long before the deadline a path has to be ready, so that it is replayed and printed soon after it.
pub(crate) fn delivery_time(moves: usize) -> Duration {
    Duration::from_nanos(80 * moves as u64).saturating_sub(Duration::from_millis(200))
}

#[derive(Clone)]
pub(crate) struct SearchContext<'a> {
    pub puzzle: &'a Puzzle,
    pub bounds: &'a Bounds<'a>,
    pub counters: &'a Counters,
    pub limits: Limits,
    pub threads: usize,
    /// Told the method behind each path that is the best so far.
    pub credit: &'a (dyn Fn(&str) + Sync),
    /// Builds or loads additive tables for a partition, if the limits allow.
    pub tables: &'a (dyn Fn(Partition, &Limits) -> Option<PdbEstimate> + Sync),
}

impl SearchContext<'_> {
    pub(super) fn offer(&self, mut steps: Vec<Step>, method: &str) {
        if let Some(goal) = self.puzzle.partial_goal() {
            cut_at_goal(self.puzzle, goal, &mut steps);
        }
        let before = self.bounds.best_cost();
        let replays = self.bounds.offer(steps);
        debug_assert!(replays, "{method} offered a path that does not solve the puzzle");
        if self.bounds.best_cost() != before {
            (self.credit)(method);
        }
    }

    /// Asks leave to expand `nodes` nodes.
    pub(super) fn spend(&self, nodes: usize) -> Result<(), Stop> {
        self.limits.check()?;
        let granted = self.counters.claim(nodes as u64)?;
        if granted < nodes as u64 {
            self.counters.refund(granted);
            return Err(Stop::Nodes);
        }
        Ok(())
    }

    pub(super) fn memory(&self) -> usize {
        self.limits.memory.map_or(usize::MAX, |bytes| usize::try_from(bytes).unwrap_or(usize::MAX))
    }

    /// Whether a construction that has made this many moves may go on.
    pub(super) fn check_path(&self, moves: usize) -> Result<(), Stop> {
        // A cost has 32 bits, and a hop costs more than 1.
        if moves > 1 << 30 {
            return Err(Stop::Memory);
        }
        self.limits.afford(moves as u64 * BYTES_A_MOVE)?;
        if self.time_left() < delivery_time(moves) { Err(Stop::Time) } else { Ok(()) }
    }

    /// The limits for a search that runs while a path of this many moves is held.
    pub(super) fn limits_beside_path(&self, moves: usize) -> Limits {
        self.limits.clone().less_memory(moves as u64 * BYTES_A_MOVE)
    }

    pub(super) fn time_left(&self) -> Duration {
        self.limits.time_left().unwrap_or(Duration::from_secs(3600))
    }

    /// Runs `task` for a share of the time that is left. Only the end of all the time is an error.
    pub(super) fn for_share(
        &self,
        share: f64,
        task: impl FnOnce(&SearchContext) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let limits = self.limits.clone().time(self.time_left().mul_f64(share));
        match task(&SearchContext { limits, ..self.clone() }) {
            Ok(()) | Err(Stop::Time) => self.limits.check(),
            stopped => stopped,
        }
    }

    /// The same for a stage that does some good even if it is cut short, and after which no nodes are needed.
    pub(super) fn stage(
        &self,
        share: f64,
        task: impl FnOnce(&SearchContext) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.for_share(share, task).or_else(|stop| if stop == Stop::Nodes { Ok(()) } else { Err(stop) })
    }

    /// Runs `task` on every thread, and returns the first error.
    pub(super) fn on_all_threads(
        &self,
        task: impl Fn(&SearchContext) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let limits = self.limits.clone().memory((self.memory() / self.threads) as u64);
        let (alone, stop) = (SearchContext { limits, threads: 1, ..self.clone() }, OnceLock::new());
        Cores::new(self.threads).share(|| {
            if let Err(reason) = task(&alone) {
                stop.get_or_init(|| reason);
            }
        });
        stop.into_inner().map_or(Ok(()), Err)
    }
}
