//! Is a heuristic admissible and consistent on a puzzle?

mod sample;
mod sweep;
mod tally;
mod text;
mod verdict;

pub use verdict::{Audit, AuditError, Counterexample, Inconsistency, Sampling, Tightness};

use crate::bounds::Watch;
use crate::heuristic::{Confirmation, Fault};
use crate::options::Options;
use crate::puzzle::{Puzzle, with_words};
use crate::search::Stop;
use crate::solver::{Solver, TableCost};
use sample::FarSample;
use sweep::Sweep;
use tally::AuditTally;

/// A puzzle with at most this many states has them all checked, memory allowing.
const MOST_STATES: u64 = 5_000_000;
/// Otherwise about this many near the goal are, or as many as hold this many cells together.
const NEAR_STATES: u64 = 200_000;
const NEAR_CELLS: u64 = 8_000_000;

impl Solver {
    /// Checks the heuristic of `options` against the true distances to the goal of `puzzle`.
    ///
    /// ```
    /// use slidewise::explain::Sampling;
    /// use slidewise::{Options, Puzzle, Solver, Watch};
    ///
    /// let puzzle = Puzzle::new("EWBWBWB".parse()?)?;
    /// let mut options = Options::default();
    /// options.heuristic = Some("inversions".parse()?);
    /// let audit = Solver::new().audit(&puzzle, &options, Sampling::default(), &Watch::default())?;
    /// assert_eq!((audit.states, audit.admissible), (140, Some(true)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn audit(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        sampling: Sampling,
        watch: &Watch,
    ) -> Result<Audit, AuditError> {
        let (limits, mut tables) = (options.limits_for(puzzle, watch), TableCost::default());
        let estimator =
            self.estimator(puzzle, options, &limits, watch, &mut tables).map_err(|fault| match fault {
                Fault::Invalid(reason) => AuditError::Invalid(reason),
                Fault::Stopped(_, reason) => AuditError::Limit(reason),
            })?;
        let limits = limits.less_memory(tables.bytes);
        let enumerable = self.count_boards(puzzle, &limits).is_some_and(|states| states <= MOST_STATES);
        let near = NEAR_STATES.min(NEAR_CELLS / puzzle.shape().cells() as u64);
        let quota = if enumerable { MOST_STATES } else { near };

        let mut tally = AuditTally::new(puzzle, estimator.to_string(), enumerable);
        // Distances from only some of the goals would be too high, so without them all there is only the sample.
        let swept = match !enumerable && (puzzle.has_countless_goals() || puzzle.allows().rigid_pieces) {
            true => Ok(()),
            false => {
                with_words!(puzzle, W => Sweep::<W>::new(puzzle, &limits).run(quota, &estimator, &mut tally, watch))
            }
        };
        let ended = swept.and_then(|()| match tally.audit.exhaustive {
            true => Ok(()),
            false => {
                FarSample { puzzle, limits: &limits, estimator: &estimator }.run(sampling, &mut tally, watch)
            }
        });
        match ended.and_then(|()| estimator.confirm(Confirmation::Certain)) {
            Err(Fault::Invalid(reason)) => return Err(AuditError::Invalid(reason)),
            Err(Fault::Stopped(_, reason)) => tally.audit.reason = Some(reason),
            Ok(()) if tally.audit.states == 0 && tally.audit.exhaustive => {
                return Err(AuditError::Invalid(
                    "this tray has no solution, so its positions have no distances".into(),
                ));
            }
            Ok(()) if enumerable && !tally.audit.exhaustive => {
                tally.audit.reason = Some(Stop::Memory.to_string());
            }
            Ok(()) => {}
        }
        Ok(tally.conclude())
    }
}
