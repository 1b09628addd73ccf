//! The two tests of an audit, and the tally of what they found.

use std::collections::BTreeMap;

use super::verdict::{Audit, Counterexample, Inconsistency, Tightness};
use crate::puzzle::{Board, Puzzle, Step};
use crate::search::Cost;

/// Sums of square roots differ from their exact values by far less than this.
const TOLERANCE: f64 = 1e-9;

pub(super) struct AuditTally {
    pub audit: Audit,
    levels: BTreeMap<Cost, Tightness>,
}

impl AuditTally {
    pub fn new(puzzle: &Puzzle, heuristic: String, enumerable: bool) -> Self {
        let audit = Audit {
            exhaustive: false,
            states: 0,
            admissible: None,
            consistent: None,
            counterexample: None,
            inconsistency: None,
            heuristic,
            enumerable,
            moves: 0,
            overestimated: 0,
            radius: None,
            sampled: 0,
            tightness: Vec::new(),
            reason: None,
            puzzle: puzzle.clone(),
        };
        Self { audit, levels: BTreeMap::new() }
    }

    /// Checks a state's estimate. `witness` gives the state and a cheapest path from it.
    pub fn check_state(&mut self, h: f64, optimum: Cost, witness: impl FnOnce() -> (Board, Vec<Step>)) {
        let first = Tightness { distance: optimum, states: 0, min: h, mean: h, max: h };
        let level = self.levels.entry(optimum).or_insert(first);
        level.states += 1;
        level.mean += (h - level.mean) / level.states as f64;
        (level.min, level.max) = (level.min.min(h), level.max.max(h));

        self.audit.states += 1;
        if h > f64::from(optimum) + TOLERANCE {
            self.audit.overestimated += 1;
            if self.audit.counterexample.as_ref().is_none_or(|known| optimum < known.optimum) {
                let (board, steps) = witness();
                self.audit.counterexample = Some(Counterexample { board, h, optimum, steps });
            }
        }
    }

    /// Checks a move and the move back. `boards` gives the states whose estimates are `h`.
    pub fn check_moves(&mut self, h: [f64; 2], cost: Cost, boards: impl FnOnce() -> [Board; 2]) {
        self.audit.moves += 2;
        if (h[0] - h[1]).abs() > f64::from(cost) + TOLERANCE && self.audit.inconsistency.is_none() {
            let [a, b] = boards();
            let ((from, h_from), (to, h_to)) =
                if h[0] > h[1] { ((a, h[0]), (b, h[1])) } else { ((b, h[1]), (a, h[0])) };
            self.audit.inconsistency = Some(Inconsistency { from, to, h_from, h_to, cost });
        }
    }

    pub fn conclude(self) -> Audit {
        let audit = self.audit;
        let verdict =
            |is_refuted: bool| if is_refuted { Some(false) } else { audit.exhaustive.then_some(true) };
        Audit {
            admissible: verdict(audit.counterexample.is_some()),
            consistent: verdict(audit.inconsistency.is_some()),
            tightness: self.levels.into_values().collect(),
            ..audit
        }
    }
}
