//! The best path and the best bound so far, shared by every search on one board.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::puzzle::{Puzzle, Step};
use crate::search::{Cancel, Cost};

/// The side of a bracket that has just moved.
pub(crate) enum Narrowed {
    Bound(Cost),
    Best(Cost),
}

/// Holds `lower_bound ≤ optimum ≤ best_cost`. A path is replayed before it is accepted.
pub(crate) struct Bracket<'a> {
    puzzle: &'a Puzzle,
    bound: AtomicU32,
    best: Mutex<Option<(Cost, Vec<Step>)>>,
    closed: Cancel,
    listener: &'a (dyn Fn(Narrowed) + Sync),
}

impl<'a> Bracket<'a> {
    /// `closed` is raised once the two sides meet, which stops the searches whose limits hold it.
    pub fn new(puzzle: &'a Puzzle, closed: Cancel, listener: &'a (dyn Fn(Narrowed) + Sync)) -> Self {
        Self { puzzle, bound: AtomicU32::new(0), best: Mutex::new(None), closed, listener }
    }

    /// Keeps `steps` if they solve the puzzle more cheaply than the best so far.
    pub fn offer(&self, steps: Vec<Step>) {
        let cost = self.puzzle.cost_of(&steps);
        debug_assert!(cost.is_some(), "a search offered a path that does not solve the puzzle");
        let Some(cost) = cost else { return };
        let mut best = self.lock();
        if best.as_ref().is_none_or(|(known, _)| cost < *known) {
            *best = Some((cost, steps));
            (self.listener)(Narrowed::Best(cost));
        }
        drop(best);
        self.stop_if_closed();
    }

    /// Records a proof that no solution costs less than `bound`.
    pub fn raise(&self, bound: Cost) {
        if self.bound.fetch_max(bound, Relaxed) < bound {
            (self.listener)(Narrowed::Bound(bound));
        }
        self.stop_if_closed();
    }

    pub fn lower_bound(&self) -> Cost {
        self.bound.load(Relaxed)
    }

    pub fn best_cost(&self) -> Option<Cost> {
        self.lock().as_ref().map(|(cost, _)| *cost)
    }

    pub fn best_steps(&self) -> Option<Vec<Step>> {
        self.lock().as_ref().map(|(_, steps)| steps.clone())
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

    fn lock(&self) -> MutexGuard<'_, Option<(Cost, Vec<Step>)>> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
