//! IDA* by making and undoing moves on one board. It serves every grid puzzle, with or without tables.

use super::iteration::{Iteration, Route};
use super::pass::{self, Done, Engine, Expander, Interrupt, Task};
use crate::heuristic::IncrementalEstimate;
use crate::puzzle::{BLANK, Metric, Move, Puzzle, Step, Tile};
use crate::search::{Cost, Stop};

/// One step ends after about this many tiles have moved. A single slide can move thousands.
const TILES_A_STEP: usize = 256;
/// Routes of more moves than this in all are not listed; the subtree that holds them is searched again.
const MOST_MOVES_LISTED: usize = 1 << 18;

pub(super) struct Walk<'a, E> {
    puzzle: &'a Puzzle,
    at_start: E,
}

impl<'a, E> Walk<'a, E> {
    pub fn new(puzzle: &'a Puzzle, at_start: E) -> Self {
        Self { puzzle, at_start }
    }
}

impl<E: IncrementalEstimate> Engine for Walk<'_, E> {
    fn heuristic(&self) -> String {
        self.at_start.to_string()
    }

    fn expansion_cost(&self) -> u64 {
        self.at_start.expansion_cost()
    }

    fn estimate(&self) -> Cost {
        self.at_start.estimate(self.puzzle.start().tiles(), Cost::MAX)
    }

    fn search(&mut self, task: &Task, iteration: &mut Iteration) -> Result<(), Interrupt> {
        let (tiles, threshold) = (self.puzzle.start().tiles(), iteration.threshold);
        let memory = task.limits.memory.map_or(u64::MAX, |bytes| bytes / 4 / task.cores.count() as u64);
        pass::run(task, iteration, || Walker {
            puzzle: self.puzzle,
            threshold,
            may_search_twice: task.listing.is_none(),
            most_pending: memory / size_of::<(usize, Move)>() as u64,
            estimate: self.at_start.clone(),
            tiles: tiles.to_vec(),
            blanks: (0..tiles.len()).filter(|&cell| tiles[cell] == BLANK).collect(),
            path: Vec::new(),
            cost: 0,
            tiles_moved: 0,
            root_depth: 0,
            pending: Vec::new(),
            waiting: Vec::new(),
        })
    }
}

struct Walker<'a, E> {
    puzzle: &'a Puzzle,
    threshold: Cost,
    /// Not where solutions are counted.
    may_search_twice: bool,
    most_pending: u64,
    estimate: E,
    tiles: Vec<Tile>,
    blanks: Vec<usize>,
    path: Vec<Move>,
    cost: Cost,
    tiles_moved: usize,
    /// The depth of the subtree in hand.
    root_depth: usize,
    /// Its moves still to try, each with the depth of its parent.
    pending: Vec<(usize, Move)>,
    /// The other subtrees.
    waiting: Vec<Route>,
}

impl<E: IncrementalEstimate> Expander for Walker<'_, E> {
    fn open(&mut self, route: Route, _: &mut Done) {
        self.waiting.push(route);
    }

    fn is_idle(&self) -> bool {
        self.pending.is_empty() && self.waiting.is_empty()
    }

    fn step(&mut self, most: usize, done: &mut Done) -> Result<(), Stop> {
        let (last_expansion, last_tile) = (done.expanded + most as u64, self.tiles_moved + TILES_A_STEP);
        while done.expanded < last_expansion && self.tiles_moved < last_tile && done.solutions.is_empty() {
            if let Some((parent_depth, next)) = self.pending.pop() {
                self.back_up_to(parent_depth);
                self.make(next);
            } else if let Some(route) = self.waiting.pop() {
                self.enter(&route);
            } else {
                break;
            }
            done.generated += u64::from(!self.path.is_empty());
            done.max_depth = done.max_depth.max(self.path.len() as u32);
            let Some(left) = self.threshold.checked_sub(self.cost) else { continue };
            match self.estimate.estimate(&self.tiles, left) {
                0 if self.puzzle.is_solved(&self.tiles) => done.solutions.push(self.route(self.path.len())),
                estimate if estimate <= left && left > 0 => {
                    done.expanded += 1;
                    self.expand();
                }
                _ => {}
            }
        }
        // A move of the path takes about twice the room of a pending one, with its copies in routes.
        if (self.pending.len() + 2 * self.path.len()) as u64 > self.most_pending {
            Err(Stop::Memory)
        } else {
            Ok(())
        }
    }

    fn split(&mut self) -> Vec<Route> {
        if !self.waiting.is_empty() {
            return self.waiting.drain(..self.waiting.len().div_ceil(2)).collect();
        }
        let shallowest = (self.pending.len() > 1).then(|| self.pending.remove(0));
        shallowest.into_iter().map(|pending| self.route_through(pending)).collect()
    }

    fn into_subtrees(mut self) -> Vec<Route> {
        let mut subtrees = std::mem::take(&mut self.waiting);
        match self.pending.len() * (self.path.len() + 1) <= MOST_MOVES_LISTED || !self.may_search_twice {
            true => subtrees.extend(self.pending.iter().map(|&pending| self.route_through(pending))),
            false => subtrees.push(self.route(self.root_depth)),
        }
        subtrees
    }
}

impl<E: IncrementalEstimate> Walker<'_, E> {
    fn route(&self, depth: usize) -> Route {
        self.path[..depth].iter().map(|made| Step::new(made.lands, made.blank)).collect()
    }

    fn route_through(&self, (depth, next): (usize, Move)) -> Route {
        [self.route(depth), vec![Step::new(next.lands, next.blank)]].concat()
    }

    fn enter(&mut self, route: &[Step]) {
        let shared = self.route(self.path.len()).iter().zip(route).take_while(|(a, b)| a == b).count();
        self.back_up_to(shared);
        for step in &route[shared..] {
            let cost = self.puzzle.step_cost(&self.tiles, None, *step).unwrap_or(1);
            self.make(Move { blank: step.to(), lands: step.from(), cost });
        }
        self.root_depth = route.len();
    }

    fn expand(&mut self) {
        let (depth, shape) = (self.path.len(), self.puzzle.shape());
        for &blank in &self.blanks {
            for &first in shape.neighbours(blank) {
                let is_needless = |&last| is_needless(self.puzzle, last, blank, first);
                if self.tiles[first] != BLANK && !self.path.last().is_some_and(is_needless) {
                    let cost = self.puzzle.tile_cost(self.tiles[first]);
                    let mut add = |next| self.pending.push((depth, Move { cost, ..next }));
                    self.puzzle.for_each_move_through(blank, first, &mut add);
                }
            }
        }
    }

    fn make(&mut self, legal: Move) {
        self.shift(legal);
        self.path.push(legal);
        self.cost += legal.cost;
    }

    fn back_up_to(&mut self, depth: usize) {
        while let Some(made) = (self.path.len() > depth).then(|| self.path.pop()).flatten() {
            self.shift(Move { blank: made.lands, lands: made.blank, ..made });
            self.cost -= made.cost;
        }
    }

    fn shift(&mut self, legal: Move) {
        for step in self.puzzle.steps_of(legal) {
            self.tiles.swap(step.from(), step.to());
            self.estimate.follow(&self.tiles, step);
            self.tiles_moved += 1;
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
