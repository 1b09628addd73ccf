//! Finding the path in whatever a program printed.

mod apply;
mod boards;
mod choice;
mod directions;
mod found;
mod lists;
mod own;
mod piece_moves;
mod pieces;
mod player;
mod playing;
mod walk;

use super::error::ReadError;
use super::moves::Notation;
use crate::puzzle::Puzzle;
use crate::search::Limits;
use boards::boards_in;
use found::denies_solution;
pub(crate) use found::{FoundPath, line_spans};
use playing::{MoveReader, ReadFor};

impl Notation {
    pub(crate) fn find_path(
        self,
        puzzle: &Puzzle,
        text: &str,
        limits: &Limits,
    ) -> Result<FoundPath, ReadError> {
        MoveReader { puzzle, text, notation: self, limits, read_for: ReadFor::Marking }.find()
    }
}

impl MoveReader<'_> {
    fn find(&self) -> Result<FoundPath, ReadError> {
        let Self { puzzle, text, limits, .. } = *self;
        let found = match self.own_forms()? {
            Some(path) => Ok(path),
            None if puzzle.allows().rigid_pieces => self.on_tray(),
            None => boards_in(puzzle, text, limits).map_or_else(
                |stop| Ok(FoundPath { stop: Some(stop), ..FoundPath::default() }),
                |boards| self.among(&boards),
            ),
        };
        limits
            .check()
            .map_or_else(|stop| Ok(FoundPath { stop: Some(stop), ..FoundPath::default() }), |()| found)
    }

    fn on_tray(&self) -> Result<FoundPath, ReadError> {
        match pieces::play(self.puzzle, self.text, self.limits, self.read_for == ReadFor::Undoing) {
            found
                if !found.as_ref().is_ok_and(|(player, _)| player.solves())
                    && self.text.lines().any(denies_solution) =>
            {
                Ok(FoundPath { denies_solution: true, ..FoundPath::default() })
            }
            found => found.map(|(player, is_reversed)| FoundPath { is_reversed, ..player.into() }),
        }
    }
}
