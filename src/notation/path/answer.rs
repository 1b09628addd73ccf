//! The text in which a path is sought, and what is found in it.

use std::ops::Range;

use crate::notation::error::{Passage, ReadError};
use crate::notation::moves::Notation;
use crate::puzzle::{Puzzle, Step};
use crate::search::{Limits, Stop};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ReadFor {
    /// The text is meant to reach the goal, and may hold counts that look like moves.
    Marking,
    Playing,
    /// The moves are taken back, the last first.
    Undoing,
}

#[derive(Clone, Copy)]
pub(super) struct Answer<'a> {
    pub puzzle: &'a Puzzle,
    pub text: &'a str,
    pub notation: Notation,
    pub limits: &'a Limits,
    pub read_for: ReadFor,
}

impl<'a> Answer<'a> {
    /// The bytes of each line, and its number. They end early at a limit, and `find` then throws away what was read.
    pub fn lines(&self) -> impl Iterator<Item = (Range<usize>, usize)> + use<'a> {
        let limits = self.limits;
        line_spans(self.text)
            .zip(1..)
            .take_while(move |(_, number)| number % 256 != 0 || limits.check().is_ok())
    }

    /// An error that points at the bytes `span`.
    pub fn error(&self, span: Range<usize>, cause: String) -> ReadError {
        let (line, number) = self.lines().find(|(line, _)| span.start <= line.end).unwrap_or_default();
        let shown = &self.text[line.start..self.text.ceil_char_boundary(span.end + 100)];
        Passage::new(number, shown).error(&(span.start - line.start..span.end - line.start), cause)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct FoundPath {
    /// They end with the first that cannot be made.
    pub steps: Vec<Step>,
    /// What had to be assumed.
    pub remark: Option<&'static str>,
    /// Whether the text says that there is no solution, in place of giving one.
    pub denies_solution: bool,
    /// The line of each board of the path, with the number of steps before it.
    pub board_lines: Vec<(usize, usize)>,
    /// The limit that ended the reading.
    pub stop: Option<Stop>,
    /// Whether the steps certainly solve the puzzle.
    pub(super) is_solution: bool,
    /// The first line that goes on after the goal was reached.
    pub(super) line_after_goal: Option<usize>,
}

impl FoundPath {
    pub(super) fn denial() -> Self {
        Self { denies_solution: true, ..Self::default() }
    }

    pub fn into_steps(self) -> Result<Vec<Step>, ReadError> {
        match self.stop {
            Some(stop) => Err(ReadError::new(format!("{stop} before all the moves were read"))),
            None if self.denies_solution => Err(ReadError::new("it says that there is no solution")),
            None => Ok(self.steps),
        }
    }
}

/// The bytes of each line, whatever ends it.
pub(crate) fn line_spans(text: &str) -> impl Iterator<Item = Range<usize>> + Clone {
    let lines = text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'));
    lines.map(|line| {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        start..start + line.len()
    })
}
