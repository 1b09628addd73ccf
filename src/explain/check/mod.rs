//! Is a solution legal, complete and shortest?

mod claims;
mod examiner;
#[cfg(any(unix, windows))]
mod rows;
mod verdict;
mod waste;

use crate::bounds::Watch;
use crate::notation::Notation;
use crate::options::Options;
use crate::puzzle::Puzzle;
use crate::solver::Solver;
pub(crate) use examiner::Examiner;
#[cfg(any(unix, windows))]
pub(crate) use rows::{csv_line, tally};
pub use verdict::{Check, Verdict};

impl Solver {
    /// Marks the path in `solution`: move letters in `notation`, tile numbers, or whatever a program printed.
    ///
    /// `options` say how much effort the optimum is worth.
    ///
    /// ```
    /// use slidewise::{Notation, Options, Puzzle, Solver, Watch};
    ///
    /// let puzzle = Puzzle::new("1 2 3/4 0 5/7 8 6".parse()?)?;
    /// let check = Solver::new().check(&puzzle, "LDUU", Notation::Tile, &Options::default(), &Watch::default());
    /// assert_eq!((check.solves, check.optimum, check.first_wasted), (true, Some(2), Some(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(
        &self,
        puzzle: &Puzzle,
        solution: &str,
        notation: Notation,
        options: &Options,
        watch: &Watch,
    ) -> Check {
        Examiner::new(self, puzzle, notation, options, watch).check(solution)
    }
}
