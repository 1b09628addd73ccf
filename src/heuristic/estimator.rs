//! A heuristic bound to one puzzle, ready to be asked.

use std::fmt;

use super::formula::{Formula, Term};
use super::{Callback, Heuristic};
use crate::puzzle::{Board, Puzzle, Tile, abridged};
use crate::search::Stop;

/// Why there is no estimate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The heuristic does not fit the puzzle, or it failed.
    Invalid(String),
    /// A limit came first; the text says so, and what was being waited for.
    Stopped(Stop, String),
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop, stop.to_string())
    }
}

/// Something that puts a number on boards.
pub(crate) trait Estimate {
    fn of(&self, tiles: &[Tile]) -> Result<f64, Fault>;

    /// For estimates that are quicker in bulk.
    fn of_many(&self, boards: &[&[Tile]]) -> Result<Vec<f64>, Fault> {
        boards.iter().map(|tiles| self.of(tiles)).collect()
    }

    /// Fails if the answers given so far turn out not to belong to their boards.
    fn confirm(&self, _: Confirmation) -> Result<(), Fault> {
        Ok(())
    }
}

/// How to make sure that a user's program printed no more lines than it was given boards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Confirmation {
    /// Listen for a little longer than its answers took, and keep it for the next search.
    Quick,
    /// End its input and read its output to the end, as a proof needs.
    Certain,
}

impl<F: Fn(&[Tile]) -> Result<f64, Fault>> Estimate for F {
    fn of(&self, tiles: &[Tile]) -> Result<f64, Fault> {
        self(tiles)
    }
}

/// One term of a formula, bound to a puzzle.
pub(crate) struct TermEstimate<'a> {
    name: String,
    is_admissible: bool,
    estimate: Box<dyn Estimate + 'a>,
}

impl<'a> TermEstimate<'a> {
    pub fn new(name: impl Into<String>, is_admissible: bool, estimate: impl Estimate + 'a) -> Self {
        Self { name: name.into(), is_admissible, estimate: Box::new(estimate) }
    }

    fn custom(callback: Callback<Board>, puzzle: &'a Puzzle) -> Self {
        Self::new(callback.name().to_string(), false, move |tiles: &[Tile]| {
            let board = puzzle.start().rearranged(tiles);
            let problem = match callback.call(&board) {
                Ok(estimate) if is_estimate(estimate) => return Ok(estimate),
                Ok(other) => format!("it returned {other}, not a number from 0 up"),
                Err(error) => error.to_string(),
            };
            Err(Fault::Invalid(format!(
                "the heuristic {} failed on {}: {problem}",
                callback.name(),
                abridged(&board)
            )))
        })
    }
}

impl fmt::Display for TermEstimate<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// Whether a user's heuristic may answer `number`.
pub(crate) fn is_estimate(number: f64) -> bool {
    number.is_finite() && number >= 0.0
}

/// A whole formula, bound to a puzzle. It displays as the formula, with each table's partition.
pub(crate) struct Estimator<'a> {
    puzzle: &'a Puzzle,
    formula: Formula<TermEstimate<'a>>,
    is_admissible: bool,
}

/// A term that only the solver can provide.
pub(crate) enum ExternalTerm<'t> {
    Patterns(Option<&'t [Vec<Tile>]>),
    Command,
}

impl<'a> Estimator<'a> {
    pub fn new(
        heuristic: &Heuristic,
        puzzle: &'a Puzzle,
        mut provide: impl FnMut(ExternalTerm) -> Result<TermEstimate<'a>, Fault>,
    ) -> Result<Self, Fault> {
        let formula = heuristic.0.try_map(&mut |term| match term {
            Term::BuiltIn(built_in) => built_in.on(puzzle),
            Term::Custom(callback) => Ok(TermEstimate::custom(callback.clone(), puzzle)),
            Term::Patterns(groups) => provide(ExternalTerm::Patterns(groups.as_deref())),
            Term::Command => provide(ExternalTerm::Command),
        })?;
        Ok(Self { puzzle, is_admissible: formula.picks_among(&|term| term.is_admissible), formula })
    }

    pub(super) fn known_admissible(self) -> Self {
        Self { is_admissible: true, ..self }
    }

    /// Whether the estimate is known never to be too high on this puzzle.
    pub fn is_admissible(&self) -> bool {
        self.is_admissible
    }

    #[inline]
    pub fn of(&self, tiles: &[Tile]) -> Result<f64, Fault> {
        match &self.formula {
            Formula::Term(term) => term.estimate.of(tiles),
            formula => self.checked(formula.evaluate(&|term| term.estimate.of(tiles))?, tiles),
        }
    }

    pub fn of_many(&self, boards: &[&[Tile]]) -> Result<Vec<f64>, Fault> {
        let columns = self.formula.try_map(&mut |term| term.estimate.of_many(boards))?;
        let of_row = |(row, tiles): (usize, &&[Tile])| {
            self.checked(columns.evaluate::<Fault>(&|column| Ok(column[row]))?, tiles)
        };
        boards.iter().enumerate().map(of_row).collect()
    }

    /// To be asked after the last estimate, before anything is concluded from them.
    pub fn confirm(&self, how: Confirmation) -> Result<(), Fault> {
        self.formula.try_map(&mut |term| term.estimate.confirm(how)).map(drop)
    }

    /// No cost is negative, so a formula that goes below 0 is read as 0.
    fn checked(&self, value: f64, tiles: &[Tile]) -> Result<f64, Fault> {
        if value.is_finite() {
            return Ok(if value > 0.0 { value } else { 0.0 });
        }
        let board = abridged(&self.puzzle.start().rearranged(tiles));
        Err(Fault::Invalid(format!("the formula {self} is not a finite number on {board}")))
    }
}

impl fmt::Display for Estimator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.formula.fmt(f)
    }
}
