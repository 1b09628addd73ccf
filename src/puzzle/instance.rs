//! One puzzle to solve: a start, a goal and the rules.

use super::{Board, Goal, PartialGoal, Rules, Shape, Tile, TileCosts};
use crate::search::Cost;

/// A start board, a goal with the same tiles, and rules that fit them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) start: Board,
    /// A board or a partial goal on the start's shape, never a name. `None` is the hop row's own goal.
    pub(super) goal: Option<Goal>,
    pub(super) rules: Rules,
    pub(super) tile_costs: TileCosts,
}

impl Puzzle {
    /// The puzzle from the goal back to the start, if the goal is one board of different tiles. Every move can be
    /// undone at its own cost, so its solutions are this one's, backwards.
    pub(crate) fn inverse(&self) -> Option<Self> {
        let goal = self.goal().filter(|goal| self.allows().distances && goal.is_distinct())?;
        Some(Self { start: goal.clone(), goal: Some(Goal::Board(self.start.clone())), ..self.clone() })
    }

    /// The board to solve.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The board to reach. `None` where many boards will do: under a [partial goal](Self::partial_goal), and under
    /// the hop row's own, which has every W left of every B, wherever E is.
    pub fn goal(&self) -> Option<&Board> {
        if let Some(Goal::Board(board)) = &self.goal { Some(board) } else { None }
    }

    /// The goal, if it leaves cells open.
    pub fn partial_goal(&self) -> Option<&PartialGoal> {
        if let Some(Goal::Partial(partial)) = &self.goal { Some(partial) } else { None }
    }

    /// The puzzle's shape.
    pub fn shape(&self) -> &Shape {
        self.start.shape()
    }

    /// The puzzle's rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// What it costs to move each tile.
    pub fn tile_costs(&self) -> &TileCosts {
        &self.tile_costs
    }

    #[inline]
    pub(crate) fn tile_cost(&self, tile: Tile) -> Cost {
        self.tile_costs.of(tile)
    }

    /// What the goal asks of each cell, with `None` for a `?`. The hop row's own goal asks nothing of any one cell.
    pub(crate) fn wanted_tiles(&self) -> Vec<Option<Tile>> {
        match &self.goal {
            Some(Goal::Board(board)) => board.tiles().iter().copied().map(Some).collect(),
            Some(Goal::Partial(partial)) => partial.cells().to_vec(),
            _ => vec![None; self.shape().cells()],
        }
    }

    /// The same goal and rules from `tiles`, which must be this puzzle's tiles in some order.
    pub(crate) fn starting_from(&self, tiles: impl Into<Box<[Tile]>>) -> Self {
        Self { start: self.start.rearranged(tiles), ..self.clone() }
    }
}
