//! A puzzle and a heuristic as a search problem over packed boards.

use std::cell::{OnceCell, RefCell};
use std::cmp::Ordering;

use crate::heuristic::{Estimator, Fault};
use crate::options::{Candidate, CustomPriority, MoveOrder};
use crate::puzzle::{Board, Move, Packer, Puzzle, Tile, Words, abridged};
use crate::search::{Cost, Limits, Node, Priority, Problem, Reversible};

pub(super) struct StateSpace<'a, W> {
    puzzle: &'a Puzzle,
    packer: Packer<'a, W>,
    goal: Option<W>,
    estimator: Option<&'a Estimator<'a>>,
    /// The searches know nothing of failure, so the first one is kept here and the switch of `limits` stops them.
    fault: OnceCell<Fault>,
    limits: Limits,
    /// Room for the first of two boards that are compared.
    compared: RefCell<Vec<Tile>>,
}

impl<'a, W: Words> StateSpace<'a, W> {
    pub fn new(
        puzzle: &'a Puzzle,
        order: MoveOrder,
        estimator: Option<&'a Estimator<'a>>,
        limits: Limits,
    ) -> Self {
        let packer = Packer::new(puzzle, order.0);
        let goal = puzzle.goal().map(|goal| packer.pack(goal.tiles()));
        Self { puzzle, packer, goal, estimator, fault: OnceCell::new(), limits, compared: RefCell::default() }
    }

    pub fn board(&self, state: &W) -> Board {
        self.packer.with_tiles(state, |tiles| self.puzzle.start().rearranged(tiles))
    }

    pub fn fault(&self) -> Option<Fault> {
        self.fault.get().cloned()
    }

    #[inline]
    fn unless_failed(&self, number: impl FnOnce() -> Result<f64, Fault>) -> f64 {
        if self.fault.get().is_some() {
            return 0.0;
        }
        number().unwrap_or_else(|fault| {
            self.fail(fault);
            0.0
        })
    }

    fn fail(&self, fault: Fault) {
        self.fault.get_or_init(|| fault);
        self.limits.cancel.cancel();
    }
}

impl<W: Words> Problem for StateSpace<'_, W> {
    type State = W;
    type Action = Move;

    fn initial(&self) -> W {
        self.packer.pack(self.puzzle.start().tiles())
    }

    fn is_goal(&self, state: &W) -> bool {
        match &self.goal {
            Some(goal) => state == goal,
            None => self.packer.with_tiles(state, |tiles| self.puzzle.is_solved(tiles)),
        }
    }

    fn actions(&self, state: &W, moves: &mut Vec<Move>) {
        self.packer.moves(state, moves);
    }

    fn result(&self, state: &W, legal: Move) -> (W, Cost) {
        (self.packer.after(state, legal), legal.cost)
    }

    fn estimate(&self, state: &W) -> f64 {
        let Some(estimator) = self.estimator else { return 0.0 };
        self.unless_failed(|| self.packer.with_tiles(state, |tiles| estimator.of(tiles)))
    }

    fn heap_bytes(&self) -> usize {
        self.packer.heap_bytes()
    }

    fn order_states(&self, one: &W, other: &W) -> Ordering {
        let first = &mut *self.compared.borrow_mut();
        self.packer.with_tiles(one, |tiles| tiles.clone_into(first));
        self.packer.with_tiles(other, |second| self.puzzle.order_tiles(first, second))
    }
}

impl<W: Words> Reversible for StateSpace<'_, W> {
    fn goals(&self) -> impl Iterator<Item = W> {
        let goals = self.puzzle.kind().goals_within(self.puzzle, &self.limits);
        goals
            .map_err(|stop| self.fail(stop.into()))
            .into_iter()
            .flatten()
            .map(|goal| self.packer.pack(goal.tiles()))
    }
}

impl<'a, W: Words> Priority<StateSpace<'a, W>, f64> for &CustomPriority {
    fn of(&self, space: &StateSpace<'a, W>, node: &Node<StateSpace<'a, W>>) -> f64 {
        space.unless_failed(|| {
            let board = space.board(node.state());
            let candidate = Candidate { board, depth: node.depth(), g: node.cost(), h: node.estimate() };
            let problem = match self.0.call(&candidate) {
                Ok(priority) if !priority.is_nan() => return Ok(priority),
                Ok(_) => "it returned NaN".to_string(),
                Err(error) => error.to_string(),
            };
            let (name, board) = (self.0.name(), abridged(&candidate.board));
            Err(Fault::Invalid(format!("the priority {name} failed on {board}: {problem}")))
        })
    }
}
