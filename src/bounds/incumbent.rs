//! The incumbent, which is the best path so far, and the proven bound, shared by every search on one board.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::watch::{Progress, Watch};
use crate::platform::locked;
use crate::puzzle::{Puzzle, Step};
use crate::search::{Cancel, Cost};

/// Holds `lower_bound ≤ optimum ≤ best_cost`. A path is replayed before it is accepted.
pub(crate) struct Bounds<'a> {
    puzzle: &'a Puzzle,
    bound: AtomicU32,
    best: Mutex<Option<(Cost, Vec<Step>)>>,
    closed: Cancel,
    watch: &'a Watch,
}

impl<'a> Bounds<'a> {
    /// `closed` is raised once the two sides meet, which stops the searches whose limits hold it.
    pub fn new(puzzle: &'a Puzzle, closed: Cancel, watch: &'a Watch) -> Self {
        Self { puzzle, bound: AtomicU32::new(0), best: Mutex::new(None), closed, watch }
    }

    /// Keeps `steps` if they are cheaper than the best so far, and says whether they solve the puzzle at all.
    pub fn offer(&self, steps: Vec<Step>) -> bool {
        let Some(cost) = self.puzzle.cost_of(&steps) else { return false };
        let mut best = locked(&self.best);
        if best.as_ref().is_none_or(|(known, _)| cost < *known) {
            self.watch.report_path(cost, &steps);
            *best = Some((cost, steps));
        }
        drop(best);
        self.stop_if_closed();
        true
    }

    /// Records a proof that no solution costs less than `bound`.
    pub fn raise(&self, bound: Cost) {
        if self.bound.fetch_max(bound, Relaxed) < bound {
            self.watch.report(Progress::Bound(bound));
        }
        self.stop_if_closed();
    }

    pub fn lower_bound(&self) -> Cost {
        self.bound.load(Relaxed)
    }

    pub fn best_cost(&self) -> Option<Cost> {
        locked(&self.best).as_ref().map(|(cost, _)| *cost)
    }

    pub fn best_steps(&self) -> Option<Vec<Step>> {
        locked(&self.best).as_ref().map(|(_, steps)| steps.clone())
    }

    /// Whether the best path is proven shortest.
    pub fn is_closed(&self) -> bool {
        self.best_cost().is_some_and(|cost| cost <= self.lower_bound())
    }

    pub fn into_best(self) -> Option<(Cost, Vec<Step>)> {
        self.best.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn stop_if_closed(&self) {
        if self.is_closed() {
            self.closed.cancel();
        }
    }
}
