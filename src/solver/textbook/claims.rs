//! Saying no more of a textbook search's answer than it proves.

use super::run::{Textbook, TextbookRun};
use crate::heuristic::{Estimator, Fault, lower_bound};
use crate::options::Algorithm;
use crate::search::{Cost, End, GoalTest, Stats, round_up};
use crate::solver::{Outcome, Status};

impl Textbook<'_> {
    fn is_trusted(&self) -> bool {
        self.estimator.is_none_or(Estimator::is_admissible)
    }

    /// The least cost that a solution can have, once the search has got as far as `bound`.
    pub fn proven_by(&self, bound: f64) -> Cost {
        // Where goals are tested as they are generated, no waiting node is one, so each is a move short.
        let is_tested = self.options.goal_test == Some(GoalTest::Generated);
        let one_move = Cost::from(is_tested && !self.puzzle.is_solved(self.puzzle.start().tiles()));
        match *self.algorithm {
            _ if !self.is_trusted() => 0,
            // A bound on the depth is one on the cost, since no move costs less than 1.
            Algorithm::IterativeDeepening | Algorithm::DepthLimited(_) => round_up(bound),
            Algorithm::BreadthFirst | Algorithm::UniformCost => round_up(bound).saturating_add(one_move),
            Algorithm::Bidirectional | Algorithm::AStar | Algorithm::IdaStar => round_up(bound),
            // A node of a cheapest path is always waiting, at g + wh, which is at most w times the optimum.
            Algorithm::WeightedAStar(weight) => round_up(bound / weight.max(1.0)),
            Algorithm::Greedy | Algorithm::DepthFirst | Algorithm::Beam(_) | Algorithm::BestFirst(_) => 0,
        }
    }

    pub fn conclude(&self, run: TextbookRun, mut outcome: Outcome) -> Outcome {
        let Stats { expanded, generated, max_depth, max_frontier } = run.stats;
        outcome.max_frontier = Some(max_frontier);
        (outcome.expanded, outcome.generated, outcome.max_depth) = (expanded, generated, max_depth);
        let trusted = self.estimator.filter(|estimator| estimator.is_admissible());
        let at_start = trusted.and_then(|estimator| estimator.of(self.puzzle.start().tiles()).ok());
        let mut bound = run.lower_bound.max(lower_bound(self.puzzle)).max(at_start.map_or(0, round_up));

        let cost = run.steps.as_ref().and_then(|steps| self.puzzle.cost_of(steps));
        let (status, reason) = match (run.fault, run.end) {
            (Some(fault), _) => return failed(outcome, fault, bound),
            (None, End::Stopped(stop)) => return failed(outcome, stop.into(), bound),
            (None, End::Found) if cost == Some(Cost::MAX) => {
                return failed(
                    outcome,
                    Fault::Invalid("the path found costs more than 2³² − 1".into()),
                    bound,
                );
            }
            (None, End::Found) => (Status::Solved, None),
            (None, End::Exhausted) => {
                (Status::Unsolvable, Some("a complete search found no way to the goal".into()))
            }
            (None, End::Abandoned) => (Status::Limit, Some(self.why_abandoned(run.lower_bound))),
        };
        outcome.cost = cost;
        if let Some(cost) = outcome.cost.filter(|_| !self.is_trusted()) {
            // "Optimal" beside a doubtful heuristic would read as a verdict on it, even when true by luck.
            bound = bound.min(cost.saturating_sub(1));
        }
        outcome.optimal = outcome.cost == Some(bound);
        outcome.lower_bound = (status != Status::Unsolvable).then_some(bound);
        Outcome { status, reason, steps: run.steps, ..outcome }
    }

    fn why_abandoned(&self, proven: Cost) -> String {
        match *self.algorithm {
            Algorithm::DepthLimited(limit) if proven > limit => {
                format!("no solution is within the depth limit of {limit}")
            }
            Algorithm::DepthLimited(limit) => format!(
                "no solution was found within the depth limit of {limit}, but this rule for duplicates can miss one"
            ),
            _ => "the beam ran out of states; try a wider one".into(),
        }
    }
}

pub(super) fn failed(outcome: Outcome, fault: Fault, bound: Cost) -> Outcome {
    let (status, reason, lower_bound) = match fault {
        Fault::Invalid(reason) => (Status::Invalid, reason, None),
        Fault::Stopped(_, reason) => (Status::Limit, reason, Some(bound)),
    };
    Outcome { status, reason: Some(reason), lower_bound, ..outcome }
}
