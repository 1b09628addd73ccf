//! Several searches on the same boards, side by side.

mod chart;
mod table;

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::bounds::Watch;
use crate::heuristic::Heuristic;
use crate::options::{Algorithm, Options};
use crate::puzzle::{Metric, Puzzle};
use crate::search::{Cost, NameError};
use crate::solver::{Outcome, Solver, Status};

/// One search to compare: `ALGORITHM[:HEURISTIC]`, or `auto` for what the solver does unasked.
#[derive(Clone, Debug, PartialEq)]
pub struct Contender(Option<(Algorithm, Option<Heuristic>)>);

impl Contender {
    /// A textbook search. Without a heuristic of its own, it takes the one in the comparison's options.
    pub fn new(algorithm: Algorithm, heuristic: Option<Heuristic>) -> Self {
        Self(Some((algorithm, heuristic)))
    }

    fn options(&self, shared: &Options) -> Options {
        let Some((algorithm, own)) = self.0.clone() else { return shared.tuned() };
        let heuristic = own.or_else(|| shared.heuristic.clone());
        Options { algorithm: Some(algorithm), heuristic, ..shared.clone() }
    }
}

impl FromStr for Contender {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        Ok(match text.split_once(':') {
            Some((algorithm, heuristic)) => Self::new(algorithm.parse()?, Some(heuristic.parse()?)),
            None if text.trim().eq_ignore_ascii_case("auto") => Self(None),
            None => Self::new(text.parse()?, None),
        })
    }
}

impl fmt::Display for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some((algorithm, Some(heuristic))) => f.pad(&format!("{algorithm}:{heuristic}")),
            Some((algorithm, None)) => algorithm.fmt(f),
            None => f.pad("auto"),
        }
    }
}

/// The results of several searches on the same boards. It displays as a table, with the means below.
#[derive(Clone, Debug)]
pub struct Comparison {
    contenders: Vec<Contender>,
    trials: Vec<Trial>,
}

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
    #[serde(skip)]
    contender: usize,
}

/// One contender's results on all boards. The means are over the boards that it solved.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The contender, as it displays.
    pub with: String,
    /// How many boards it was given.
    pub boards: usize,
    /// How many it solved.
    pub solved: usize,
    /// How many it solved with a proof.
    pub optimal: usize,
    /// The mean cost.
    pub cost: Option<f64>,
    /// The mean number of states expanded.
    pub expanded: Option<f64>,
    /// The mean number of successors made.
    pub generated: Option<f64>,
    /// The mean effective branching factor.
    pub branching: Option<f64>,
    /// The mean time spent searching.
    pub seconds: Option<f64>,
}

impl Solver {
    /// Runs each contender of `comparison` on `puzzle`, one at a time so that their times can be compared.
    ///
    /// Each step of the iterator runs one search, adds its figures to `comparison` and yields its outcome.
    ///
    /// ```
    /// use slidewise::explain::Comparison;
    /// use slidewise::{Options, Puzzle, Solver, Watch};
    ///
    /// let puzzle = Puzzle::new("0 1 2/4 5 3/7 8 6".parse()?)?;
    /// let mut comparison = Comparison::new(["bfs".parse()?, "greedy:misplaced".parse()?]);
    /// for outcome in Solver::new().compare("easy", &puzzle, &mut comparison, &Options::default(), &Watch::default()) {
    ///     assert_eq!(outcome.cost, Some(4));
    /// }
    /// println!("{comparison}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn compare(
        &self,
        id: &str,
        puzzle: &Puzzle,
        comparison: &mut Comparison,
        options: &Options,
        watch: &Watch,
    ) -> impl Iterator<Item = Outcome> {
        (0..comparison.contenders.len()).take_while(|_| !watch.cancel.is_cancelled()).map(move |contender| {
            let options = comparison.contenders[contender].options(options);
            let outcome = Outcome { id: id.into(), ..self.solve_watched(puzzle, &options, watch) };
            comparison.record(contender, &outcome);
            outcome
        })
    }
}

impl Comparison {
    /// A comparison with no results yet; [`Solver::compare`] adds them.
    pub fn new(contenders: impl IntoIterator<Item = Contender>) -> Self {
        Self { contenders: contenders.into_iter().collect(), trials: Vec::new() }
    }

    /// The results so far, in the order in which they were made.
    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    /// Each contender's counts and means.
    pub fn summaries(&self) -> Vec<Summary> {
        let summary = |(index, contender): (usize, &Contender)| {
            let own = || self.trials.iter().filter(|trial| trial.contender == index);
            let solved = || own().filter(|trial| trial.status == Status::Solved);
            let mean = |of: fn(&Trial) -> Option<f64>| {
                let (count, sum) =
                    solved().filter_map(of).fold((0.0, 0.0), |(n, sum), value| (n + 1.0, sum + value));
                (count > 0.0).then(|| sum / count)
            };
            Summary {
                with: contender.to_string(),
                boards: own().count(),
                solved: solved().count(),
                optimal: solved().filter(|trial| trial.optimal).count(),
                cost: mean(|trial| trial.cost.map(f64::from)),
                expanded: mean(|trial| Some(trial.expanded as f64)),
                generated: mean(|trial| Some(trial.generated as f64)),
                branching: mean(|trial| trial.branching),
                seconds: mean(|trial| Some(trial.seconds)),
            }
        };
        self.contenders.iter().enumerate().map(summary).collect()
    }

    /// Adds the figures of `outcome`, which is the result of the contender with that index.
    pub(crate) fn record(&mut self, contender: usize, outcome: &Outcome) {
        let slides = outcome.puzzle.as_ref().is_some_and(|puzzle| puzzle.rules().metric == Metric::Slide);
        let depth = if slides {
            outcome.cost.map(|cost| cost as usize)
        } else {
            outcome.steps.as_ref().map(Vec::len)
        };
        self.trials.push(Trial {
            id: outcome.id.clone(),
            board: outcome.puzzle.as_ref().map(|puzzle| puzzle.start().to_string()),
            with: self.contenders[contender].to_string(),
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
            contender,
        });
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
