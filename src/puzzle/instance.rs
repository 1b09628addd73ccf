//! One puzzle to solve: a start, a goal and the rules.

use super::goal::check_same_tiles;
use super::{BLACK, BLANK, Board, Goal, Lattice, Metric, PuzzleError, Rules, Shape, Tile, WHITE};
use crate::search::Cost;

/// A start board, a goal with the same tiles, and rules that fit them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    start: Board,
    goal: Option<Board>,
    rules: Rules,
}

/// Which shortcuts keep the optimum on a puzzle. Searches ask here and never guess from the shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Allows {
    /// A move shifts one tile by one cell at cost 1, so the distances of disjoint groups add up.
    pub additive: bool,
    /// All solutions have lengths of one parity, so a bound may rise by 2. Each move takes one tile to the other
    /// colour of a chequerboard, so this holds for repeated tiles and several blanks too.
    pub parity: bool,
    /// The blank's route alone says what a move sequence does, so repeated sequences may be pruned.
    pub route_pruning: bool,
}

impl Puzzle {
    /// A puzzle under the default rules and its shape's default goal.
    pub fn new(start: Board) -> Result<Self, PuzzleError> {
        Self::with(start, None, Rules::default())
    }

    /// A puzzle with the given rules and goal; `None` is the shape's default goal.
    pub fn with(start: Board, goal: Option<&Goal>, rules: Rules) -> Result<Self, PuzzleError> {
        let shape = start.shape();
        let goal = goal.or(shape.default_goal().as_ref()).map(|goal| goal.on(shape)).transpose()?;
        if let Some(goal) = &goal {
            check_same_tiles(&start, goal)?;
        }
        if rules.metric == Metric::Slide && (shape.lattice() != Lattice::Square || start.count(BLANK) > 1) {
            let message =
                "the slide metric needs a square grid and one blank; this puzzle takes the tile metric";
            return Err(PuzzleError::Unfit(message.into()));
        }
        Ok(Self { start, goal, rules })
    }

    /// The board to solve.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The board to reach. `None` is the hop row's own goal: every W left of every B, wherever E is.
    pub fn goal(&self) -> Option<&Board> {
        self.goal.as_ref()
    }

    /// The puzzle's shape.
    pub fn shape(&self) -> &Shape {
        self.start.shape()
    }

    /// The puzzle's rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The same goal and rules from `tiles`, which must be this puzzle's tiles in some order.
    pub(crate) fn starting_from(&self, tiles: impl Into<Box<[Tile]>>) -> Self {
        Self { start: self.start.rearranged(tiles), goal: self.goal.clone(), rules: self.rules }
    }

    pub(crate) fn is_solved(&self, tiles: &[Tile]) -> bool {
        match &self.goal {
            Some(goal) => goal.tiles() == tiles,
            None => !tiles.iter().skip_while(|&&tile| tile != BLACK).any(|&tile| tile == WHITE),
        }
    }

    /// The cost of every solution modulo 2, where they all agree.
    pub(crate) fn solution_parity(&self) -> Option<Cost> {
        let goal = self.goal.as_ref().filter(|_| self.allows().parity)?;
        let blanks = [&self.start, goal].into_iter().flat_map(|board| {
            board.tiles().iter().enumerate().filter(|&(_, &tile)| tile == BLANK).map(|(cell, _)| cell)
        });
        let colours = blanks.map(|cell| self.shape().position(cell)).map(|(row, column)| (row + column) % 2);
        Some((colours.sum::<usize>() % 2) as Cost)
    }

    pub(crate) fn allows(&self) -> Allows {
        let additive = !self.shape().is_hop_row() && self.rules.metric == Metric::Tile;
        Allows {
            additive,
            parity: additive && self.shape().is_bipartite(),
            route_pruning: additive && self.start.count(BLANK) == 1,
        }
    }
}
