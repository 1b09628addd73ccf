//! The interface that each kind of puzzle fills in.

use super::error::unfit;
use super::goal::check_same_tiles;
use super::{Board, Direction, Goal, Metric, Move, Puzzle, PuzzleError, Shape, Step, Tile};
use crate::search::{Cost, Limits, Stop};

/// Which shortcuts keep the optimum on a puzzle. Searches ask here and never guess from the shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Allows {
    /// Single tiles go from cell to neighbouring cell, so distances and pattern databases say something.
    pub distances: bool,
    /// A move shifts one tile by one cell, at that tile's cost, so the distances of disjoint groups add up.
    pub additive: bool,
    /// All solutions have lengths of one parity, so a bound may rise by 2. Each move takes one tile to the other
    /// colour of a chequerboard, so this holds for repeated tiles and several blanks too.
    pub parity: bool,
    /// The blank's route alone says what a move sequence does, so repeated sequences may be pruned.
    pub route_pruning: bool,
    /// Every move costs 1, so a cost is a number of moves.
    pub counting_moves: bool,
    /// Two colours stand in a row, so a solution is a way to sort them.
    pub sorting: bool,
    /// Tiles in a line can pass one another.
    pub passing: bool,
    /// Pieces are rigid shapes in a small tray, so bit masks hold a position. Only a search can tell what one reaches.
    pub rigid_pieces: bool,
}

pub(crate) type Boards<'a> = Box<dyn Iterator<Item = Board> + 'a>;

impl Puzzle {
    /// The goal board, or every completion of a partial goal.
    pub(super) fn given_goals(&self) -> Boards<'_> {
        let completions = self.partial_goal().into_iter().flat_map(|goal| goal.completions(self.start()));
        Box::new(self.goal().cloned().into_iter().chain(completions))
    }
}

/// The rules of one kind of puzzle, and its words for them. Every move can be undone at its own cost.
pub(crate) trait Kind: Sync {
    /// The value of `--puzzle` for the kind.
    fn name(&self) -> &'static str {
        "tiles"
    }

    /// The metrics that the kind takes, the default first.
    fn metrics(&self, start: &Board) -> &'static [Metric];

    /// The built-in heuristics that mean something here, the default first.
    fn heuristics(&self) -> &'static [&'static str];

    /// The most that the default heuristic can fall for each unit of cost.
    fn steepest_fall(&self, puzzle: &Puzzle) -> usize;

    fn allows(&self, puzzle: &Puzzle) -> Allows;

    /// Refuses tiles that make no board of this kind.
    fn check_board(&self, _: &Board) -> Result<(), PuzzleError> {
        Ok(())
    }

    /// The named goal that holds when none is given.
    fn default_goal(&self, _: &Shape) -> Option<Goal> {
        None
    }

    fn lay_named_goal(&self, named: &Goal, shape: &Shape) -> Result<Board, PuzzleError>;

    /// The board or partial goal that `goal` means for `start`; `None` for a goal that the kind tests by itself.
    fn resolve_goal(&self, start: &Board, goal: Option<&Goal>) -> Result<Option<Goal>, PuzzleError> {
        let Some(goal) = goal else { return Ok(None) };
        if let Goal::Partial(partial) = goal {
            return partial.check(start).map(|()| Some(goal.clone()));
        }
        let board = self.lay_goal(goal, start.shape())?;
        check_same_tiles(start, &board)?;
        Ok(Some(Goal::Board(board)))
    }

    fn lay_goal(&self, goal: &Goal, shape: &Shape) -> Result<Board, PuzzleError> {
        match goal {
            Goal::Board(board) if board.shape() == shape => Ok(board.clone()),
            Goal::Board(board) => unfit(format!("the board is {shape}, but the goal is {}", board.shape())),
            Goal::Partial(_) => unfit("a goal with ? stands for many boards, and one is needed here"),
            named => self.lay_named_goal(named, shape),
        }
    }

    /// A solved board of a shape that tells which tiles it takes.
    fn solved_board(&self, shape: &Shape) -> Result<Board, PuzzleError>;

    /// Whether `tiles` meet a goal that is not one board.
    fn meets_goal(&self, puzzle: &Puzzle, tiles: &[Tile]) -> bool {
        puzzle.partial_goal().is_some_and(|goal| goal.is_met_by(tiles))
    }

    /// The goal that holds without a board or a name, in words.
    fn own_goal(&self) -> Option<&'static str> {
        None
    }

    /// Every solved board.
    fn goals<'a>(&self, puzzle: &'a Puzzle) -> Boards<'a> {
        puzzle.given_goals()
    }

    /// The same within limits, for a kind that has to search for them.
    fn goals_within<'a>(&self, puzzle: &'a Puzzle, _: &Limits) -> Result<Boards<'a>, Stop> {
        Ok(self.goals(puzzle))
    }

    /// Groups of tiles that have names of their own, but that neither the rules nor the goal tell apart.
    fn alike(&self, _: &Puzzle) -> Vec<Vec<Tile>> {
        Vec::new()
    }

    /// Visits the legal moves, trying the directions in `order`.
    fn for_each_move(
        &self,
        puzzle: &Puzzle,
        tiles: &[Tile],
        order: &[Direction; 4],
        visit: &mut dyn FnMut(Move),
    );

    /// The steps of a move that is legal on `tiles`.
    fn steps_of(&self, puzzle: &Puzzle, tiles: &[Tile], legal: Move) -> Vec<Step>;

    /// Makes a legal move.
    fn apply(&self, _: &Puzzle, tiles: &mut [Tile], legal: Move) {
        tiles.swap(legal.lands, legal.blank);
    }

    /// What `step` adds to the cost after `previous`, or `None` if it is illegal on `tiles`.
    fn step_cost(&self, puzzle: &Puzzle, tiles: &[Tile], previous: Option<Step>, step: Step) -> Option<Cost>;

    /// Makes a legal step.
    fn take_step(&self, _: &Shape, tiles: &mut [Tile], step: Step) {
        tiles.swap(step.from(), step.to());
    }

    /// Why `step` is illegal on `tiles`, where there is more to say than that. `board` is how to refer to them.
    fn why_illegal(&self, puzzle: &Puzzle, tiles: &[Tile], step: Step, board: &str) -> Option<String>;

    /// The tile's character, in a kind that writes a character a cell. Others write numbers.
    fn letter(&self, _: Tile) -> Option<char> {
        None
    }

    /// Whether pictures fill the tile with ink.
    fn is_dark(&self, _: Tile) -> bool {
        false
    }

    /// Whether a board is one short word, so that a path is best shown as its boards.
    fn is_one_word(&self) -> bool {
        false
    }

    /// One move from `tiles` in words, in a kind that has words for it.
    fn name_move(&self, _: &Shape, _tiles: &[Tile], _: &[Step]) -> Option<String> {
        None
    }
}
