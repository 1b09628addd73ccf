//! Running the contenders, and keeping their figures and means.

use serde::Serialize;

use super::contender::Contender;
use super::trial::Trial;
use crate::bounds::Watch;
use crate::options::Options;
use crate::puzzle::Puzzle;
use crate::solver::{Outcome, Solver, Status};

/// The results of several searches on the same boards. It displays as a table, with the means below.
#[derive(Clone, Debug)]
pub struct Comparison {
    contenders: Vec<Contender>,
    totals: Vec<Totals>,
    trials: Vec<Trial>,
}

/// One contender's counts, and the sums for its means.
#[derive(Clone, Debug, Default)]
struct Totals {
    boards: usize,
    solved: usize,
    optimal: usize,
    /// How many solved boards have each figure of a [`Summary`], and its sum over them.
    sums: [(f64, f64); 5],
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
        let contenders: Vec<_> = contenders.into_iter().collect();
        Self { totals: vec![Totals::default(); contenders.len()], contenders, trials: Vec::new() }
    }

    /// The results so far, in the order in which they were made.
    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    /// Drops the results so far, so that a long batch takes no more memory than a short one. They stay in the means.
    pub fn forget_trials(&mut self) {
        self.trials.clear();
    }

    /// Each contender's counts and means.
    pub fn summaries(&self) -> Vec<Summary> {
        let summary = |(contender, &Totals { boards, solved, optimal, sums }): (&Contender, &Totals)| {
            let [cost, expanded, generated, branching, seconds] =
                sums.map(|(count, sum)| (count > 0.0).then(|| sum / count));
            let with = contender.to_string();
            Summary { with, boards, solved, optimal, cost, expanded, generated, branching, seconds }
        };
        self.contenders.iter().zip(&self.totals).map(summary).collect()
    }

    /// Adds the figures of `outcome`, which is the result of the contender with that index.
    pub(crate) fn record(&mut self, contender: usize, outcome: &Outcome) {
        let trial = Trial::new(self.contenders[contender].to_string(), outcome);
        let totals = &mut self.totals[contender];
        totals.boards += 1;
        if trial.status == Status::Solved {
            totals.solved += 1;
            totals.optimal += usize::from(trial.optimal);
            let [expanded, generated] = [trial.expanded, trial.generated].map(|count| Some(count as f64));
            let figures =
                [trial.cost.map(f64::from), expanded, generated, trial.branching, Some(trial.seconds)];
            for (sum, figure) in totals.sums.iter_mut().zip(figures) {
                *sum = figure.map_or(*sum, |figure| (sum.0 + 1.0, sum.1 + figure));
            }
        }
        self.trials.push(trial);
    }
}
