//! A puzzle as a search problem over whole boards.

use super::{Board, Direction, Move, Puzzle};
use crate::search::{Cost, Problem, Reversible};

/// One legal move on a board: an action of a [`Puzzle`] as a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleAction(Move);

/// On a tray, pieces that are alike trade names so that they keep their reading order.
impl Problem for Puzzle {
    type State = Board;
    type Action = PuzzleAction;

    fn initial(&self) -> Board {
        self.start().clone()
    }

    fn is_goal(&self, board: &Board) -> bool {
        self.is_solved(board.tiles())
    }

    fn actions(&self, board: &Board, actions: &mut Vec<PuzzleAction>) {
        self.for_each_move(board.tiles(), &Direction::ALL, |legal| actions.push(PuzzleAction(legal)));
    }

    fn result(&self, board: &Board, PuzzleAction(legal): PuzzleAction) -> (Board, Cost) {
        (board.rearranged(self.alike().renamed(self.after(board.tiles(), legal))), legal.cost)
    }

    fn heap_bytes(&self) -> usize {
        super::packed::allocated(size_of_val(self.start().tiles()))
    }

    fn order_states(&self, one: &Board, other: &Board) -> std::cmp::Ordering {
        self.order_tiles(one.tiles(), other.tiles())
    }
}

impl Reversible for Puzzle {
    fn goals(&self) -> impl Iterator<Item = Board> {
        self.kind().goals(self)
    }
}
