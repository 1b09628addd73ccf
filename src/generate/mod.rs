//! Sets of distinct solvable boards, at random or at a given distance from the goal.
//!
//! The boards depend only on the seed and on true distances, never on which path a search happens to find or on how
//! fast the machine is. A limit can end the list early, but cannot change it.

mod budget;
mod climb;
mod layers;
mod request;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashSet;

use crate::bounds::Watch;
use crate::options::Options;
use crate::puzzle::{Board, Dice, Puzzle, Scrambler};
use crate::search::Cost;
use crate::solver::{Solver, Status};
use budget::Budget;
use climb::Climber;
pub use request::{GenerateError, Generation};

enum Method<'a> {
    Random(Scrambler),
    /// Every board at the distance, shuffled.
    Listed(std::vec::IntoIter<Board>),
    Climbed(Climber<'a>),
}

impl Solver {
    /// Distinct boards that can reach the goal of `puzzle` under its rules; its start plays no part, except on a tray,
    /// where they are positions that it can reach.
    ///
    /// The boards come one at a time, and an error ends them. The limits in `options` are for each board, and the
    /// time limit is 60 s by default.
    ///
    /// ```
    /// use slidewise::{Generation, Goal, Options, Puzzle, Shape, Solver, Watch};
    ///
    /// let solved = Puzzle::new(Goal::BlankLast.on(&Shape::rectangle(3, 3)?)?)?;
    /// let mut wanted = Generation::default();
    /// (wanted.count, wanted.distance) = (2, Some(31));
    /// let (solver, options, watch) = (Solver::new(), Options::default(), Watch::default());
    /// let hardest = solver.generate(&solved, &wanted, &options, &watch)?.collect::<Result<Vec<_>, _>>()?;
    /// assert!(hardest.contains(&"8 6 7/2 5 4/3 0 1".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate<'a>(
        &'a self,
        puzzle: &Puzzle,
        wanted: &Generation,
        options: &Options,
        watch: &Watch,
    ) -> Result<impl Iterator<Item = Result<Board, GenerateError>> + use<'a>, GenerateError> {
        let Generation { count, seed, distance, max_distance } = *wanted;
        let budget = Budget { options: options.clone(), watch: watch.clone() };
        let stopped = move |found, reason| GenerateError::Limit { found, wanted: count, reason };
        let total = self.count_boards(puzzle, &budget.limits());
        let is_tray = puzzle.allows().rigid_pieces;
        let origin = if is_tray {
            self.solved_tray(puzzle, &budget).map_err(|reason| stopped(0, reason))?
        } else {
            Some(puzzle.clone())
        };
        // A tray has no rule to draw its positions by, so they are listed where that can be done.
        let distances = wanted.distances().or((is_tray && total.is_some()).then_some(0..=Cost::MAX));
        let (exist, mut source) = match (distances, origin) {
            (None, Some(_)) => (total, Method::Random(Scrambler::new(puzzle, seed))),
            (Some(range), Some(origin)) if !range.is_empty() => {
                match layers::boards_at(puzzle, &range, total, &budget.limits_for(puzzle)) {
                    Ok(Some(mut boards)) => {
                        Dice::new(seed).shuffle(&mut boards);
                        (Some(boards.len() as u64), Method::Listed(boards.into_iter()))
                    }
                    Ok(None) => (None, Method::Climbed(Climber::new(self, &origin, range, seed))),
                    Err(stop) => return Err(stopped(0, stop.to_string())),
                }
            }
            _ => (Some(0), Method::Listed(Vec::new().into_iter())),
        };
        if let Some(exist) = exist.filter(|&exist| exist < count) {
            return Err(GenerateError::TooFew { exist, wanted: count, distance, max_distance });
        }

        let mut given = Digests::default();
        let mut ended = false;
        Ok((0..count).map_while(move |found| {
            let next = (!ended).then(|| source.next_new(&mut given, &budget))?;
            ended = next.is_err();
            Some(next.map_err(|reason| stopped(found, reason)))
        }))
    }

    /// The tray as a shortest solution leaves it, if it has one. The error names a limit.
    fn solved_tray(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Option<Puzzle>, String> {
        let options = Options { time_limit: budget.limits().time_left(), ..budget.options.tuned() };
        let outcome = self.solve_watched(puzzle, &options, &budget.watch);
        match outcome.status {
            Status::Limit => Err(outcome.reason.unwrap_or_default()),
            _ => Ok(outcome
                .goal()
                .map(|solved| puzzle.starting_from(puzzle.alike().renamed(solved.tiles().to_vec())))),
        }
    }
}

impl Method<'_> {
    fn next_new(&mut self, given: &mut Digests, budget: &Budget) -> Result<Board, String> {
        let mut limits = budget.limits();
        loop {
            limits.afford(given.growth_bytes()).map_err(|stop| stop.to_string())?;
            let board = match self {
                Self::Random(scrambler) => scrambler.board(),
                Self::Listed(boards) => return Ok(boards.next().expect("the list was counted")),
                Self::Climbed(climber) => climber.climb(&mut limits, budget)?,
            };
            if given.insert(&board) {
                return Ok(board);
            }
        }
    }
}

/// The boards given so far, as digests, since a board may have 40,000 cells.
#[derive(Default)]
struct Digests(FxHashSet<u128>);

impl Digests {
    fn insert(&mut self, board: &Board) -> bool {
        let bytes: Vec<u8> = board.tiles().iter().flat_map(|tile| tile.to_le_bytes()).collect();
        self.0.insert(xxhash_rust::xxh3::xxh3_128(&bytes))
    }

    /// What the next insertion may need at once.
    fn growth_bytes(&self) -> u64 {
        // While the set doubles, the old and new tables hold three slots for each digest, and some spare.
        if self.0.len() == self.0.capacity() { self.0.len() as u64 * 60 } else { 0 }
    }
}
