//! Making a given solution cheaper, and saying where.

mod stretches;
mod windows;

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use crate::bounds::Watch;
use crate::heuristic::lower_bound;
use crate::notation::{FoundPath, Notation, ReadError};
use crate::options::{DEFAULT_TIME, Effort, Options};
use crate::platform::Instant;
use crate::puzzle::{Puzzle, abridged, counted};
use crate::search::{Cost, Stop};
use crate::solver::{Outcome, Solver, Status};
pub use stretches::Replacement;
use stretches::{GivenPath, without_loops};

/// The share of the time that goes to solving the board anew; the rest goes to stretches of the best path.
const SOLVING_SHARE: f64 = 0.8;
const FAST_WINDOWS: Duration = Duration::from_millis(200);
/// A step is held in several lists, and its board as a hash in a map.
const BYTES_A_STEP: u64 = 96;

/// A solution that is never dearer than the one given. It serialises to the object that `shorten --json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Shortened {
    /// The result, as from [`Solver::solve`].
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The cost of the solution that was given; 0 if a limit came before it was taken in.
    pub given_cost: Cost,
    /// The stretches of it that were replaced, in order. Their savings add up to the whole.
    pub replaced: Vec<Replacement>,
}

/// What was saved, and a line for each stretch.
impl fmt::Display for Shortened {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let saved: Cost = self.replaced.iter().map(|stretch| stretch.saved).sum();
        match saved {
            0 => writeln!(f, "Nothing was saved on the cost of {} given", self.given_cost)?,
            _ => writeln!(f, "Saved {saved} of the cost of {} given", self.given_cost)?,
        }
        self.replaced.iter().try_for_each(|Replacement { first, last, steps, saved }| match steps.len() {
            0 if first == last => writeln!(f, "  step {first} is left out, which saves {saved}"),
            0 => writeln!(f, "  steps {first} to {last} are left out, which saves {saved}"),
            count => writeln!(
                f,
                "  steps {first} to {last} become {}, which saves {saved}",
                counted(count, "step")
            ),
        })
    }
}

impl Solver {
    /// Shortens `solution`, which may be in any form that [`check`](Self::check) reads, with the effort that
    /// `options` give to solving. It is an error if that is no solution.
    ///
    /// ```
    /// use slidewise::{Notation, Options, Puzzle, Solver, Watch};
    ///
    /// let puzzle = Puzzle::new("1 2 3/4 0 5/7 8 6".parse()?)?;
    /// let short = Solver::new().shorten(&puzzle, "LDUU", Notation::Tile, &Options::default(), &Watch::default())?;
    /// assert_eq!((short.outcome.cost, short.replaced[0].first, short.replaced[0].saved), (Some(2), 2, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shorten(
        &self,
        puzzle: &Puzzle,
        solution: &str,
        notation: Notation,
        options: &Options,
        watch: &Watch,
    ) -> Result<Shortened, ReadError> {
        let (started, mut limits) = (Instant::now(), options.limits_for(puzzle, watch));
        let cut_short = |stop: Stop| {
            let reason = format!("{stop} before the solution could be shortened");
            let outcome =
                Outcome { status: Status::Limit, puzzle: Some(puzzle.clone()), ..Outcome::invalid(reason) };
            Ok(Shortened { outcome, given_cost: 0, replaced: Vec::new() })
        };
        let given = match notation.find_path(puzzle, solution, &limits) {
            Ok(FoundPath { stop: Some(stop), .. }) => return cut_short(stop),
            found => found.and_then(FoundPath::into_steps).map_err(|error| error.about("the solution"))?,
        };
        let end = puzzle.board_after(&given)?;
        let given_cost = puzzle.cost_of(&given).ok_or_else(|| {
            ReadError::new(format!("the moves end at {}, which is not the goal", abridged(&end)))
        })?;
        let held = BYTES_A_STEP * given.len() as u64;
        if let Err(stop) = limits.afford(held) {
            return cut_short(stop);
        }

        let given_path = GivenPath::new(puzzle, &given);
        let mut best = without_loops(puzzle, &given);
        let is_open_ended = options.effort == Effort::Auto && !puzzle.shape().is_proven_by_default();
        if is_open_ended && options.time_limit.is_none() {
            limits = limits.time(DEFAULT_TIME);
        }
        let is_least = puzzle.cost_of(&best) == Some(lower_bound(puzzle));
        let share = if options.effort == Effort::Auto { SOLVING_SHARE } else { 1.0 };
        let solving = Options {
            effort: if is_least { Effort::Fast } else { options.effort },
            time_limit: limits.time_left().map(|time| time.mul_f64(share)),
            max_memory: options.max_memory.map(|most| most.saturating_sub(held)),
            ..options.clone()
        };
        let mut outcome = self.solve_watched(puzzle, &solving, watch);
        if outcome.status == Status::Invalid {
            return Err(ReadError::new(outcome.reason.unwrap_or_default()));
        }
        best = outcome.steps.take().filter(|_| outcome.cost < puzzle.cost_of(&best)).unwrap_or(best);
        let bound = outcome.lower_bound.unwrap_or(0).max(lower_bound(puzzle));
        if puzzle.cost_of(&best) > Some(bound) && options.effort != Effort::Optimal {
            let is_hurried = options.effort == Effort::Fast || limits.time_left().is_none();
            best = windows::shorten(
                puzzle,
                best,
                options,
                &if is_hurried { limits.time(FAST_WINDOWS) } else { limits },
            );
        }

        let (steps, mut replaced) = given_path.compare(best);
        let cost = puzzle.cost_of(&steps);
        assert!(cost.is_some_and(|cost| cost <= given_cost), "a shortened path does not replay");
        (outcome.optimal, outcome.lower_bound) = (cost == Some(bound), Some(bound));
        match outcome.optimal || options.effort != Effort::Optimal {
            true => {
                (outcome.status, outcome.reason, outcome.cost, outcome.steps) =
                    (Status::Solved, None, cost, Some(steps))
            }
            false => replaced.clear(),
        }
        outcome.stop_clock(started);
        Ok(Shortened { outcome, given_cost, replaced })
    }
}
