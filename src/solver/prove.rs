//! Raises a board's bound by exact search: which search, and from which end.

use super::job::{Halt, Job};
use super::prover::Prover;
use crate::heuristic::Estimator;
use crate::options::Tables;
use crate::platform::{Cores, locked};
use crate::puzzle::BLANK;
use crate::search::{Limits, Stop};

/// What an expansion of an earlier run cost, in the nanoseconds in which tables are priced.
const EARLIER_COST: u64 = 180;

impl Job<'_> {
    /// Raises the lower bound until it meets the best path. A later call carries on where this one stopped.
    pub fn prove(&self, limits: &Limits, cores: &Cores) -> Result<(), Halt> {
        self.prove_with(limits, cores, |_| ())
    }

    /// The same, with a turn for `between` before each iteration. It is told the nodes of the one before.
    pub fn prove_with(
        &self,
        limits: &Limits,
        cores: &Cores,
        mut between: impl FnMut(u64),
    ) -> Result<(), Halt> {
        if !self.puzzle.allows().distances {
            return self.astar(&Estimator::strongest(self.puzzle), limits);
        }
        let earlier = locked(&self.iteration)
            .as_ref()
            .map(|begun| begun.notes.expanded.saturating_add(begun.notes.previous));
        let mut prover = Prover::new(self, self.is_from_goal(), limits, cores);
        // The next board will want these tables, so they stay while this one is searched from its other end.
        let _first_tables = prover.slot.clone();
        // Several blanks reach one board in so many ways that only a search which remembers boards gets far. So does
        // one blank among tiles that the goal leaves out, unless there are tables to steer it.
        let has_many_ways =
            self.puzzle.start().count(BLANK) > 1 || (prover.slot.is_none() && self.puzzle.goal().is_none());
        let mut astar_nodes = (has_many_ways && earlier.is_none()).then_some(1 << 12);
        if let Some((slot, earlier)) = prover.slot.as_ref().zip(earlier).filter(|_| self.resume.is_some()) {
            // The earlier runs have shown which tables are worth having, but this one must not go on them alone.
            let most = limits.time_left().map_or(u64::MAX, |left| left.as_nanos() as u64 / 8);
            slot.charge_up_to(earlier.saturating_mul(EARLIER_COST).min(most));
            prover.borrow_tables()?;
        }
        if self.options.tables == Tables::Largest {
            prover.upgrade()?;
        }
        loop {
            match astar_nodes.map(|nodes| prover.remember(nodes)) {
                None => prover.deepen(&mut between)?,
                Some(Err(Halt::Limit(Stop::Nodes))) if self.counters.left() > 0 => {
                    astar_nodes = astar_nodes.map(|nodes| nodes * 4);
                }
                Some(Err(Halt::Limit(Stop::Memory))) => astar_nodes = None,
                Some(end) => return end,
            }
            if self.bounds.is_closed() {
                return Ok(());
            }
            if prover.from_goal != self.is_from_goal() {
                prover = Prover::new(self, self.is_from_goal(), limits, cores);
            }
            prover.upgrade()?;
        }
    }

    fn is_from_goal(&self) -> bool {
        locked(&self.iteration).as_ref().is_some_and(|iteration| iteration.from_goal)
    }
}
