//! What the exact searches share: the deepening loop, and when to pause.

use crate::bounds::{Bounds, Counters};
use crate::platform::Cores;
use crate::puzzle::{Puzzle, Step};
use crate::search::{Cost, Stop};

/// Why an exact search came back without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Limit(Stop),
    /// Stronger tables are worth their cost now.
    Outgrown,
    /// The search is complete, and there is no solution.
    Exhausted,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Limit(stop)
    }
}

/// One board's exact search.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub puzzle: &'a Puzzle,
    pub bounds: &'a Bounds<'a>,
    pub counters: &'a Counters,
    pub cores: &'a Cores,
    /// Asked before each lot of expansions.
    pub go_on: &'a (dyn Fn() -> Result<(), Halt> + Sync),
    /// Called before each iteration. A path that it offers may spare the search its last and largest one.
    pub scout: &'a (dyn Fn() + Sync),
}

impl Search<'_> {
    /// Raises the bound from `estimate` until the bounds closes. `within(bound)` must find a path of cost `bound`
    /// if there is one, and may assume that there is no cheaper one.
    pub(super) fn deepen(
        &self,
        estimate: Cost,
        mut within: impl FnMut(Cost) -> Result<Option<Vec<Step>>, Halt>,
    ) -> Result<(), Halt> {
        let parity = self.puzzle.solution_parity();
        let round_up = |bound: Cost| parity.map_or(bound, |parity| bound + (bound + parity) % 2);
        self.bounds.raise(round_up(estimate.max(self.bounds.lower_bound())));
        let is_open = || !self.bounds.is_closed();
        while is_open() {
            (self.scout)();
            if !is_open() {
                break;
            }
            let bound = round_up(self.bounds.lower_bound());
            match within(bound)? {
                Some(steps) => {
                    self.bounds.offer(steps);
                    break;
                }
                None => self.bounds.raise(round_up(bound + 1)),
            }
        }
        Ok(())
    }
}

/// One thread's counts, settled with the counters in lots so that the hot loop touches nothing shared.
pub(super) struct Allowance<'a> {
    search: &'a Search<'a>,
    lot: u64,
    unspent: u64,
    pub generated: u64,
    pub lookups: u64,
    pub max_depth: u32,
}

impl<'a> Allowance<'a> {
    pub fn new(search: &'a Search<'a>, lot: u64) -> Self {
        Self { search, lot, unspent: 0, generated: 0, lookups: 0, max_depth: 0 }
    }

    /// Grants between 1 and `wanted` expansions.
    #[inline]
    pub fn take(&mut self, wanted: usize) -> Result<usize, Halt> {
        if self.unspent == 0 {
            (self.search.go_on)()?;
            self.unspent = self.search.counters.claim(self.lot)?;
        }
        let granted = self.unspent.min(wanted as u64);
        self.unspent -= granted;
        Ok(granted as usize)
    }
}

impl Drop for Allowance<'_> {
    fn drop(&mut self) {
        self.search.counters.refund(self.unspent);
        self.search.counters.record_lookups(self.lookups);
        self.search.counters.record(self.generated, self.max_depth);
    }
}
