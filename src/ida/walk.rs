//! IDA* by making and undoing moves on one board. It serves every grid puzzle, with or without tables.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::deepen::{Allowance, Halt, Search};
use crate::puzzle::{BLANK, Metric, Move, Puzzle, Step, Tile};
use crate::search::Cost;

/// An admissible estimate that follows the board as it changes.
pub(crate) trait Estimator: Clone + Sync {
    /// Hears of a step once it has been made on `tiles`.
    fn follow(&mut self, tiles: &[Tile], step: Step);

    /// The estimate, or any value above `enough` once the estimate is known to be.
    fn estimate(&self, tiles: &[Tile], enough: Cost) -> Cost;
}

/// An iteration is shared among threads once the one before it took this many expansions.
const WORTH_SHARING: u64 = 20_000;
/// Threads share out the nodes at the first depth where the iteration before had this many.
const SUBTREES: u64 = 512;

pub(crate) fn walk(search: &Search, estimator: &impl Estimator) -> Result<(), Halt> {
    let mut widths: Vec<u64> = Vec::new();
    search.deepen(estimator.estimate(search.puzzle.start().tiles(), Cost::MAX), |bound| {
        let is_large = widths.iter().sum::<u64>() >= WORTH_SHARING;
        let split_depth = widths.iter().position(|&width| width >= SUBTREES).filter(|_| is_large);
        let round = Round { bound, split_depth, tickets: 0.into(), end: OnceLock::new() };
        let run = || {
            let mut walker = Walker::new(search.puzzle, estimator.clone());
            if let Some(end) = walker.run(&round, &mut Allowance::new(search, 512)).transpose() {
                let _ = round.end.set(end);
            }
            walker.widths
        };
        match split_depth {
            Some(_) => search.cores.share(|| drop(run())),
            None => widths = run(),
        }
        round.end.into_inner().transpose()
    })
}

/// One iteration. Every thread walks the top of the tree, and enters only the subtrees whose ticket it draws.
struct Round {
    bound: Cost,
    split_depth: Option<usize>,
    tickets: AtomicUsize,
    end: OnceLock<Result<Vec<Step>, Halt>>,
}

struct Walker<'a, E> {
    puzzle: &'a Puzzle,
    estimator: E,
    tiles: Vec<Tile>,
    blanks: Vec<usize>,
    path: Vec<Move>,
    /// Moves still to try, each with the depth of its parent.
    pending: Vec<(usize, Move)>,
    /// The nodes expanded at each depth.
    widths: Vec<u64>,
}

impl<'a, E: Estimator> Walker<'a, E> {
    fn new(puzzle: &'a Puzzle, estimator: E) -> Self {
        let tiles = puzzle.start().tiles().to_vec();
        let blanks = (0..tiles.len()).filter(|&cell| tiles[cell] == BLANK).collect();
        Self { puzzle, estimator, tiles, blanks, path: Vec::new(), pending: Vec::new(), widths: Vec::new() }
    }

    fn run(&mut self, round: &Round, allowance: &mut Allowance) -> Result<Option<Vec<Step>>, Halt> {
        let (mut subtree, mut ticket) = (0, round.tickets.fetch_add(1, Relaxed));
        let mut within_bound = true;
        while round.end.get().is_none() {
            let depth = self.path.len();
            if within_bound && round.split_depth == Some(depth) {
                within_bound = subtree == ticket;
                if within_bound {
                    ticket = round.tickets.fetch_add(1, Relaxed);
                }
                subtree += 1;
            }
            if within_bound && depth < round.bound as usize {
                allowance.take(1)?;
                self.expand();
            } else if within_bound && self.puzzle.is_solved(&self.tiles) {
                return Ok(Some(self.path.iter().flat_map(|&made| self.puzzle.steps_of(made)).collect()));
            }

            let Some((parent_depth, next)) = self.pending.pop() else { break };
            while let Some(made) = (self.path.len() > parent_depth).then(|| self.path.pop()).flatten() {
                self.make(Move { blank: made.lands, lands: made.blank, ..made });
            }
            self.make(next);
            self.path.push(next);
            allowance.generated += 1;
            allowance.max_depth = allowance.max_depth.max(self.path.len() as u32);
            let left = round.bound - self.path.len() as Cost;
            within_bound = self.estimator.estimate(&self.tiles, left) <= left;
        }
        Ok(None)
    }

    fn expand(&mut self) {
        let (depth, shape) = (self.path.len(), self.puzzle.shape());
        self.widths.resize(self.widths.len().max(depth + 1), 0);
        self.widths[depth] += 1;
        for &blank in &self.blanks {
            for &first in shape.neighbours(blank) {
                let is_needless = |&last| is_needless(self.puzzle, last, blank, first);
                if self.tiles[first] != BLANK && !self.path.last().is_some_and(is_needless) {
                    self.puzzle
                        .for_each_move_through(blank, first, &mut |next| self.pending.push((depth, next)));
                }
            }
        }
    }

    fn make(&mut self, legal: Move) {
        for step in self.puzzle.steps_of(legal) {
            self.tiles.swap(step.from(), step.to());
            self.estimator.follow(&self.tiles, step);
        }
        if let Some(blank) = self.blanks.iter_mut().find(|blank| **blank == legal.blank) {
            *blank = legal.lands;
        }
    }
}

/// Whether some other path, no longer, does what `last` and a move from `blank` through `first` do.
fn is_needless(puzzle: &Puzzle, last: Move, blank: usize, first: usize) -> bool {
    if puzzle.rules().metric == Metric::Slide {
        // Two slides along one line are one slide or none.
        let is_level = |from, to| puzzle.shape().position(from).0 == puzzle.shape().position(to).0;
        return is_level(last.blank, last.lands) == is_level(blank, first);
    }
    // Moves on four different cells can be made in either order, so one order is enough.
    let commutes = blank != last.lands && first != last.blank;
    (blank, first) == (last.lands, last.blank) || (commutes && blank < last.blank)
}
