//! A puzzle as a search problem over whole boards.

use super::{BLACK, BLANK, Board, Direction, Move, Puzzle, Step, Tile, WHITE};
use crate::search::{Cost, Problem, Reversible};

/// One legal move on a board: an action of a [`Puzzle`] as a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleAction(Move);

impl Puzzle {
    /// The steps of the one legal move that turns `before` into `after`.
    pub(crate) fn steps_between(&self, before: &Board, after: &Board) -> Vec<Step> {
        let emptied = |from: &Board, to: &Board| {
            from.tiles().iter().zip(to.tiles()).position(|(&was, &is)| was != BLANK && is == BLANK)
        };
        let ends = emptied(after, before).zip(emptied(before, after));
        ends.into_iter().flat_map(|(blank, lands)| self.steps_of(Move { blank, lands, cost: 0 })).collect()
    }
}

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
        let mut tiles: Box<[Tile]> = board.tiles().into();
        self.apply(&mut tiles, legal);
        (board.rearranged(tiles), legal.cost)
    }

    fn heap_bytes(&self) -> usize {
        super::packed::allocated(size_of_val(self.start().tiles()))
    }
}

impl Reversible for Puzzle {
    fn goals(&self) -> impl Iterator<Item = Board> {
        let (start, cells) = (self.start(), self.shape().cells());
        let whites = start.count(WHITE);
        let sorted_row = move |empty| {
            let mut tiles: Vec<Tile> =
                (1..cells).map(|rank| if rank <= whites { WHITE } else { BLACK }).collect();
            tiles.insert(empty, BLANK);
            start.rearranged(tiles)
        };
        let sorted_rows = if self.goal().is_none() { 0..cells } else { 0..0 };
        self.goal().cloned().into_iter().chain(sorted_rows.map(sorted_row))
    }
}
