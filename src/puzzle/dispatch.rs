//! Finds a shape's kind, and puts the questions about a board or puzzle to it.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::blocks::SlidingBlocks;
use super::error::unfit;
use super::hop::HopRow;
use super::tiles::SlidingTiles;
use super::{
    AlikePieces, Allows, BLANK, Board, Direction, Goal, Kind, Lattice, Metric, Move, PartialGoal, Puzzle,
    PuzzleError, Rules, Shape, Step, Tile, TileCosts,
};
use crate::search::Cost;

const MOST_GOALS: usize = 400_000;
const MOST_GOAL_CELLS: usize = 8_000_000;

impl Shape {
    pub(crate) fn kind(&self) -> &'static dyn Kind {
        match self.lattice() {
            Lattice::Square | Lattice::Hexagonal => &SlidingTiles,
            Lattice::Hop { .. } => &HopRow,
            Lattice::Tray { cars: false } => &SlidingBlocks { cars: false },
            Lattice::Tray { cars: true } => &SlidingBlocks { cars: true },
        }
    }

    /// The named goal that holds when none is given, if the kind has one.
    pub(crate) fn default_goal(&self) -> Option<Goal> {
        self.kind().default_goal(self)
    }
}

impl Board {
    /// Lays `tiles` on `shape` in reading order.
    pub fn new(shape: Shape, tiles: impl Into<Vec<Tile>>) -> Result<Self, PuzzleError> {
        let board = Self { shape, tiles: tiles.into().into() };
        if board.tiles.len() != board.shape.cells() {
            return Err(PuzzleError::WrongCount { cells: board.shape.cells(), tiles: board.tiles.len() });
        }
        if board.count(BLANK) == 0 {
            return Err(PuzzleError::NoBlank);
        }
        board.shape.kind().check_board(&board).map(|()| board)
    }

    /// For the Python package, and no part of the interface: the board after a step, under whatever rules allow it.
    #[doc(hidden)]
    pub fn stepped(&self, step: Step) -> Option<Self> {
        let mut next = Some(self.clone()).filter(|_| step.from().max(step.to()) < self.tiles.len())?;
        self.shape.kind().take_step(&self.shape, &mut next.tiles, step);
        Some(next).filter(|next| next.count(BLANK) == self.count(BLANK))
    }
}

impl Goal {
    /// The goal laid on `shape`.
    pub fn on(&self, shape: &Shape) -> Result<Board, PuzzleError> {
        shape.kind().lay_goal(self, shape)
    }
}

impl Puzzle {
    /// A puzzle under the default rules and its shape's default goal.
    pub fn new(start: Board) -> Result<Self, PuzzleError> {
        let metric = start.shape().kind().metrics(&start)[0];
        Self::with(start, None, Rules { metric, ..Rules::default() })
    }

    /// A puzzle with the given rules and goal; `None` is the shape's default goal.
    pub fn with(start: Board, goal: Option<&Goal>, rules: Rules) -> Result<Self, PuzzleError> {
        let kind = start.shape().kind();
        // Several blanks are a mistake under the default goal, and meant under one that was asked for.
        let laid = goal
            .filter(|_| kind.letter(0).is_none())
            .and_then(|named| super::tiles::with_blanks_of(&start, named));
        let goal =
            kind.resolve_goal(&start, laid.as_ref().or(goal).or(start.shape().default_goal().as_ref()))?;
        if !kind.metrics(&start).contains(&rules.metric) {
            return unfit(match rules.metric {
                Metric::Piece => "the piece metric is for trays of sliding blocks, and this puzzle is none",
                _ => "the slide metric needs a square grid and one blank; this puzzle takes the tile metric",
            });
        }
        Ok(Self { start, goal, rules, tile_costs: TileCosts::Unit })
    }

    /// This puzzle with a cost for each tile. They are for numbered tiles under the tile metric.
    pub fn with_tile_costs(self, tile_costs: TileCosts) -> Result<Self, PuzzleError> {
        if !tile_costs.is_unit() {
            if !self.allows().additive {
                return unfit("tile costs are for numbered tiles under the tile metric");
            }
            tile_costs.check(&self.start)?;
        }
        Ok(Self { tile_costs, ..self })
    }

    pub(crate) fn kind(&self) -> &'static dyn Kind {
        self.shape().kind()
    }

    pub(crate) fn allows(&self) -> Allows {
        self.kind().allows(self)
    }

    pub(crate) fn alike(&self) -> AlikePieces {
        AlikePieces(self.kind().alike(self))
    }

    /// The name under which `--goal` gives this puzzle's goal, if it has one.
    pub(crate) fn goal_name(&self) -> Option<&'static str> {
        let goal = self.goal()?;
        Goal::NAMED.iter().find(|named| named.on(self.shape()).as_ref() == Ok(goal))?.name()
    }

    /// The goal's name, or the words for one that the kind tests by itself.
    pub(crate) fn goal_in_words(&self) -> Option<&'static str> {
        if self.goal.is_none() { self.kind().own_goal() } else { self.goal_name() }
    }

    pub(crate) fn is_solved(&self, tiles: &[Tile]) -> bool {
        self.goal().map_or_else(|| self.kind().meets_goal(self, tiles), |goal| goal.tiles() == tiles)
    }

    /// A solved board. The hop row's own goals reach one another by plain slides, but a partial goal's may not.
    /// On a tray, whose goals only a search can find, the start stands in.
    pub(crate) fn some_goal(&self) -> Cow<'_, Board> {
        if let Some(first) = self.completable_goal().and_then(|goal| goal.completions(self.start()).next()) {
            return Cow::Owned(first);
        }
        let solved =
            || self.kind().solved_board(self.shape()).map_or(Cow::Borrowed(self.start()), Cow::Owned);
        self.goal().map_or_else(solved, Cow::Borrowed)
    }

    /// A partial goal that any order of the other tiles completes, as it does not on a tray.
    pub(super) fn completable_goal(&self) -> Option<&PartialGoal> {
        self.partial_goal().filter(|_| !self.allows().rigid_pieces)
    }

    /// Whether a search that starts from every solved board would have too many to list.
    pub(crate) fn has_countless_goals(&self) -> bool {
        let most = MOST_GOALS.min(MOST_GOAL_CELLS / self.shape().cells());
        self.completable_goal().is_some_and(|goal| goal.completions(self.start()).nth(most).is_some())
    }

    /// The order of two boards as they are written.
    pub(crate) fn order_tiles(&self, one: &[Tile], other: &[Tile]) -> Ordering {
        let written = |tile: Tile| self.kind().letter(tile).map_or(tile.into(), u32::from);
        let differing = one.iter().zip(other).find(|(one, other)| one != other);
        differing.map_or(Ordering::Equal, |(&one, &other)| written(one).cmp(&written(other)))
    }

    /// The cost of every solution modulo 2, where they all agree.
    pub(crate) fn solution_parity(&self) -> Option<Cost> {
        let goal = self.goal().filter(|_| self.allows().parity)?;
        let blanks = [&self.start, goal].into_iter().flat_map(|board| {
            board.tiles().iter().enumerate().filter(|&(_, &tile)| tile == BLANK).map(|(cell, _)| cell)
        });
        let colours = blanks.map(|cell| self.shape().position(cell)).map(|(row, column)| (row + column) % 2);
        Some((colours.sum::<usize>() % 2) as Cost)
    }

    /// Visits the legal moves, trying the directions in `order`.
    pub(crate) fn for_each_move(&self, tiles: &[Tile], order: &[Direction; 4], mut visit: impl FnMut(Move)) {
        self.kind().for_each_move(self, tiles, order, &mut visit);
    }

    /// The steps of a move that is legal on `tiles`.
    pub(crate) fn steps_on(&self, tiles: &[Tile], legal: Move) -> Vec<Step> {
        self.kind().steps_of(self, tiles, legal)
    }

    /// Makes a legal move.
    pub(crate) fn apply(&self, tiles: &mut [Tile], legal: Move) {
        self.kind().apply(self, tiles, legal);
    }

    /// What `step` adds to the cost after `previous`, or `None` if it is illegal on `tiles`.
    pub(crate) fn step_cost(&self, tiles: &[Tile], previous: Option<Step>, step: Step) -> Option<Cost> {
        self.kind().step_cost(self, tiles, previous, step)
    }

    /// Makes a legal step.
    pub(crate) fn take_step(&self, tiles: &mut [Tile], step: Step) {
        self.kind().take_step(self.shape(), tiles, step);
    }
}
