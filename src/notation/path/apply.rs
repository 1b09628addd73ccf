//! The ways in: the path in a text, and the board that it leads to or comes from.

use super::answer::{Answer, FoundPath, ReadFor};
use crate::notation::error::ReadError;
use crate::notation::moves::Notation;
use crate::puzzle::{Board, Puzzle, Step};
use crate::search::Limits;

/// What a reading without limits may hold.
const MOST_BYTES: u64 = 4 << 30;

impl Puzzle {
    /// The board that `steps` lead to from the start. The error names the first that is illegal.
    pub fn board_after(&self, steps: &[Step]) -> Result<Board, ReadError> {
        let replay = self.replay(steps);
        let board = self.start().rearranged(&replay.tiles[..]);
        let Some(index) = replay.first_illegal else { return Ok(board) };
        let shown = if board.tiles().len() <= 100 { board.to_string() } else { "that board".into() };
        let why = self.kind().why_illegal(self, &replay.tiles, steps[index], &shown);
        let why = why.unwrap_or_else(|| format!("no such move can be made on {shown}"));
        Err(ReadError::new(format!("step {} is illegal: {why}", index + 1)))
    }
}

impl Notation {
    pub(crate) fn find_path(
        self,
        puzzle: &Puzzle,
        text: &str,
        limits: &Limits,
    ) -> Result<FoundPath, ReadError> {
        Answer { puzzle, text, notation: self, limits, read_for: ReadFor::Marking }.find()
    }

    fn read_for(self, read_for: ReadFor, puzzle: &Puzzle, text: &str) -> Result<Vec<Step>, ReadError> {
        let limits = &Limits::none().memory(MOST_BYTES);
        Answer { puzzle, text, notation: self, limits, read_for }.find()?.into_steps()
    }

    /// Finds a solution of `puzzle` in `text`: letters (with or without run lengths), tile numbers, `FROM>TO`
    /// cells, or the boards along the way. The first move that cannot be made ends the list, as an illegal step.
    pub fn read(self, puzzle: &Puzzle, text: &str) -> Result<Vec<Step>, ReadError> {
        self.read_for(ReadFor::Playing, puzzle, text)
    }

    /// The board that `moves` lead to from the start of `puzzle`.
    ///
    /// ```
    /// use slidewise::{Notation, Puzzle};
    ///
    /// let solved = Puzzle::new("1 2 3/4 5 6/7 8 0".parse()?)?;
    /// assert_eq!(Notation::Tile.apply(&solved, "DR")?.to_string(), "1 2 3/4 0 5/7 8 6");
    /// assert_eq!(Notation::Tile.undo(&solved, "LU")?.to_string(), "1 2 3/4 0 5/7 8 6");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn apply(self, puzzle: &Puzzle, moves: &str) -> Result<Board, ReadError> {
        puzzle.board_after(&self.read(puzzle, moves)?)
    }

    /// The board from which `moves` lead to the start of `puzzle`.
    pub fn undo(self, puzzle: &Puzzle, moves: &str) -> Result<Board, ReadError> {
        let backwards = self.read_for(ReadFor::Undoing, puzzle, moves)?;
        let board =
            puzzle.board_after(&backwards).map_err(|error| error.about("undoing the moves from the last"))?;
        // A tile's number does not always say where the tile came from.
        match self.apply(&puzzle.starting_from(board.tiles()), moves) {
            Ok(end) if end == *puzzle.start() => Ok(board),
            _ => Err(ReadError::new(
                "these moves do not say where each tile came from; give letters or FROM>TO cells",
            )),
        }
    }
}
