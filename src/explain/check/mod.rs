//! Is a solution legal, complete and shortest?

mod waste;

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use crate::bounds::Watch;
use crate::heuristic::{lower_bound, quote};
use crate::notation::Notation;
use crate::options::{Effort, Options};
use crate::puzzle::{BLANK, Puzzle, Step, Tile};
use crate::search::Cost;
use crate::solver::{Solver, Status};
use waste::Waste;

/// The time for finding the first wasted step where nobody asked for a proof at any price.
const UNASKED_EFFORT: Duration = Duration::from_secs(10);

/// The mark for one solution.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The input's own id, or where it came from.
    pub id: String,
    /// Whether every step is legal.
    pub legal: bool,
    /// Whether the steps are legal and end at the goal.
    pub solves: bool,
    /// What is wrong or unproven, unless the solution is a shortest one.
    pub reason: Option<String>,
    /// The cost of the steps, if they are legal.
    pub cost: Option<Cost>,
    /// The least cost of any solution, if it is proven.
    pub optimum: Option<Cost>,
    /// The best proven bound on that.
    pub lower_bound: Option<Cost>,
    /// The first illegal step, counted from 1.
    pub first_illegal: Option<usize>,
    /// The first step that leaves every shortest path, counted from 1, if there is one and it is proven.
    pub first_wasted: Option<usize>,
    /// The mark in one word.
    pub verdict: Verdict,
}

/// A [`Check`] in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// It reaches the goal, and nothing cheaper does.
    Shortest,
    /// It reaches the goal, and no cheaper way was found or ruled out.
    Unproven,
    /// It reaches the goal, and a cheaper way exists.
    Longer,
    /// It is legal, but does not end at the goal.
    Incomplete,
    /// It breaks the rules.
    Illegal,
    /// The board or the solution could not be read.
    Unreadable,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl Check {
    pub(crate) fn unreadable(reason: String) -> Self {
        Self {
            id: "arg:1".into(),
            legal: false,
            solves: false,
            reason: Some(reason),
            cost: None,
            optimum: None,
            lower_bound: None,
            first_illegal: None,
            first_wasted: None,
            verdict: Verdict::Unreadable,
        }
    }
}

/// One line, without the id.
impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.cost.filter(|_| self.solves), &self.reason) {
            (Some(cost), None) => write!(f, "solves it at cost {cost}, which is proven least"),
            (Some(cost), Some(reason)) => write!(f, "solves it at cost {cost}, but {reason}"),
            (None, reason) => f.write_str(reason.as_deref().unwrap_or_default()),
        }?;
        self.first_wasted
            .iter()
            .try_for_each(|step| write!(f, "; step {step} is the first that leaves every shortest path"))
    }
}

impl Solver {
    /// Marks `solution`: move letters in `notation`, tile numbers, or the boards that a program printed.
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
        let steps = match notation.read(puzzle, solution) {
            Ok(steps) => steps,
            Err(error) => return Check::unreadable(format!("the solution cannot be read: {error}")),
        };
        let (limits, replay) = (options.limits(watch), puzzle.replay(&steps));
        let legal = replay.first_illegal.is_none();
        let solves = legal && puzzle.is_solved(&replay.tiles);

        let quick_bound = lower_bound(puzzle);
        let needs_search = !solves || replay.cost > quick_bound;
        let best = needs_search.then(|| self.solve_watched(puzzle, options, watch));
        let bound = best.as_ref().map_or(Some(quick_bound), |best| best.lower_bound);
        let cheapest = best.iter().flat_map(|best| best.cost).chain(solves.then_some(replay.cost)).min();
        let optimum = cheapest.filter(|&cost| Some(cost) == bound);

        let (verdict, mut reason) = match (replay.first_illegal, cheapest) {
            (Some(index), _) => {
                let why = why_illegal(puzzle, &replay.tiles, steps[index]);
                (Verdict::Illegal, Some(format!("step {} is illegal: {why}", index + 1)))
            }
            _ if !solves => {
                let end = quote(&puzzle.start().rearranged(&replay.tiles[..]));
                (
                    Verdict::Incomplete,
                    Some(format!("the steps are legal, but end at {end}, which is not the goal")),
                )
            }
            (_, Some(cost)) if cost < replay.cost => {
                let known =
                    if optimum.is_some() { "the least cost is" } else { "there is a solution of cost" };
                (Verdict::Longer, Some(format!("{known} {cost}")))
            }
            _ if optimum.is_some() => (Verdict::Shortest, None),
            _ if best.as_ref().is_some_and(|best| best.status == Status::Invalid) => {
                return Check::unreadable(best.and_then(|best| best.reason).unwrap_or_default());
            }
            _ => (
                Verdict::Unproven,
                Some(format!("only a bound of {} is proven", bound.unwrap_or(quick_bound))),
            ),
        };
        if let Some(reason) = reason.as_mut().filter(|_| !solves) {
            let unsolvable = best.as_ref().filter(|best| best.status == Status::Unsolvable);
            reason.extend(
                unsolvable.and_then(|best| Some(format!("; no solution exists: {}", best.reason.as_ref()?))),
            );
            reason.extend(other_convention(puzzle, solution, notation));
        }

        let played = &steps[..replay.first_illegal.unwrap_or(steps.len())];
        let first_wasted =
            optimum.zip(best).filter(|_| verdict != Verdict::Shortest).and_then(|(optimum, best)| {
                let is_asked = options.effort == Effort::Optimal || options.time_limit.is_some();
                let limits = if is_asked || puzzle.shape().is_proven_by_default() {
                    limits
                } else {
                    limits.time(UNASKED_EFFORT)
                };
                Waste { solver: self, puzzle, options, limits, watch, optimum }.first(played, &best)
            });
        Check {
            id: "arg:1".into(),
            legal,
            solves,
            reason,
            cost: legal.then_some(replay.cost),
            optimum,
            lower_bound: bound,
            first_illegal: replay.first_illegal.map(|index| index + 1),
            first_wasted,
            verdict,
        }
    }
}

fn why_illegal(puzzle: &Puzzle, tiles: &[Tile], step: Step) -> String {
    let board = quote(&puzzle.start().rearranged(tiles));
    match (tiles.get(step.from()), tiles.get(step.to())) {
        (Some(&tile), Some(&BLANK)) if tile != BLANK && puzzle.shape().is_hop_row() => {
            let (hopped, most) = (step.from().abs_diff(step.to()) - 1, puzzle.rules().max_hop);
            format!("on {board} it hops {hopped} tiles, and the most allowed is {most}")
        }
        (Some(&tile), Some(&BLANK)) if tile != BLANK => {
            format!("on {board}, tile {tile} is not next to the blank")
        }
        _ => format!("no such move can be made on {board}"),
    }
}

/// A hint, if the letters solve the puzzle when they are read the other way round.
fn other_convention(puzzle: &Puzzle, solution: &str, notation: Notation) -> Option<&'static str> {
    let (other, hint) = match notation {
        Notation::Blank => {
            (Notation::Tile, "; the letters do solve it as the tile's moves: use --notation tile")
        }
        _ => (Notation::Blank, "; the letters do solve it as the blank's moves: use --notation blank"),
    };
    puzzle.cost_of(&other.read(puzzle, solution).ok()?).map(|_| hint)
}
