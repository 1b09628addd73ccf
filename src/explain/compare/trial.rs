//! The figures of one search on one board.

use serde::Serialize;

use crate::puzzle::Metric;
use crate::search::Cost;
use crate::solver::{Outcome, Status};

/// One search on one board: an [`Outcome`]'s figures, without its path.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Trial {
    pub id: String,
    /// The plain form, unless the board could not be read.
    pub board: Option<String>,
    /// The contender, as it displays.
    pub with: String,
    pub algorithm: Option<String>,
    pub heuristic: Option<String>,
    pub status: Status,
    pub cost: Option<Cost>,
    pub optimal: bool,
    pub lower_bound: Option<Cost>,
    pub expanded: u64,
    pub generated: u64,
    pub max_depth: u32,
    /// The effective branching factor: that of a uniform tree as deep as the path, with as many nodes.
    pub branching: Option<f64>,
    pub seconds: f64,
    pub table_seconds: f64,
    pub reason: Option<String>,
    pub max_frontier: Option<u64>,
}

impl Trial {
    pub(super) fn new(with: String, outcome: &Outcome) -> Self {
        let has_long_moves =
            outcome.puzzle.as_ref().is_some_and(|puzzle| puzzle.rules().metric != Metric::Tile);
        let depth = if has_long_moves {
            outcome.cost.map(|cost| cost as usize)
        } else {
            outcome.steps.as_ref().map(Vec::len)
        };
        Self {
            id: outcome.id.clone(),
            board: outcome.puzzle.as_ref().map(|puzzle| puzzle.start().to_string()),
            with,
            algorithm: outcome.algorithm.clone(),
            heuristic: outcome.heuristic.clone(),
            status: outcome.status,
            cost: outcome.cost,
            optimal: outcome.optimal,
            lower_bound: outcome.lower_bound,
            expanded: outcome.expanded,
            generated: outcome.generated,
            max_depth: outcome.max_depth,
            branching: depth.and_then(|depth| branching_factor(outcome.generated, depth)),
            seconds: outcome.seconds,
            table_seconds: outcome.table_seconds,
            reason: outcome.reason.clone(),
            max_frontier: outcome.max_frontier,
        }
    }
}

/// The b with b + b² + … + b^depth = generated, by bisection.
fn branching_factor(generated: u64, depth: usize) -> Option<f64> {
    if depth == 0 || generated < depth as u64 {
        return None;
    }
    let (mut low, mut high) = (1.0, generated as f64);
    while high - low > 1e-9 * high {
        let b = f64::midpoint(low, high);
        let nodes = b * (b.powf(depth as f64) - 1.0) / (b - 1.0);
        *if nodes < generated as f64 { &mut low } else { &mut high } = b;
    }
    Some(high)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_branching_factor_is_that_of_a_uniform_tree() {
        for (generated, depth, factor) in [(14, 3, 2.0), (5, 5, 1.0), (4, 1, 4.0), (100_000, 100_000, 1.0)] {
            assert!((branching_factor(generated, depth).unwrap() - factor).abs() < 1e-6);
        }
        assert_eq!(branching_factor(0, 0), None);
    }
}
