//! The one reader that every command shares: bytes in, a puzzle or an error out for each board.

use std::collections::VecDeque;
use std::io::Read;

use super::board::{Given, GivenGoal, Reading};
use super::error::{Fault, ReadError};
use super::glance::Role;
use super::json;
use super::split::{Chunk, Found, Splitter};
use super::table::{Record, Table};
use crate::puzzle::{Puzzle, Shape};

/// One board of the input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The input's own id, or else `NAME:LINE`.
    pub id: String,
    /// The puzzle, or why it could not be read.
    pub puzzle: Result<Puzzle, ReadError>,
    /// Whether the shape is a square only because a flat list has a square length.
    pub assumed_shape: bool,
    /// Whether neither the settings nor the input gave a goal.
    pub assumed_goal: bool,
    pub(crate) has_own_id: bool,
    record: Option<Record>,
}

impl Entry {
    /// The value in column `name` of the board's table row, or under that key of its JSON object.
    pub fn column(&self, name: &str) -> Option<&str> {
        self.record.as_ref()?.get(name)
    }

    /// The entry of an input that must hold exactly one board.
    pub(crate) fn only(mut entries: impl Iterator<Item = Self>) -> Result<Self, ReadError> {
        let first = entries.next().ok_or_else(|| ReadError::new("there is no board"))?;
        match entries.next() {
            Some(second) if first.puzzle.is_ok() => Err(second
                .puzzle
                .err()
                .unwrap_or_else(|| ReadError::new("there are several boards, but this takes one"))),
            _ => Ok(first),
        }
    }

    /// The entry for an input that could not be read at all.
    pub(crate) fn failed(id: String, error: ReadError) -> Self {
        Self {
            id,
            puzzle: Err(error),
            assumed_shape: false,
            assumed_goal: false,
            has_own_id: false,
            record: None,
        }
    }
}

/// Streams the boards of one input, in any form, going on past bad ones. Made by
/// [`Settings::reader`](crate::Settings::reader).
///
/// It reads no further ahead than it must. A source may fail a read with [`std::io::ErrorKind::TimedOut`] to say
/// that its writer has paused; a board that looks finished is then given out, and reading goes on.
pub struct Reader<R> {
    splitter: Splitter<R>,
    table: Option<Box<Table>>,
    /// The rest of a JSON list.
    records: VecDeque<Record>,
    given: Given,
    name: String,
    recent_shape: Option<Shape>,
    /// The last goal read from a column, with its text, since a table tends to repeat it.
    recent_goal: Option<(String, GivenGoal)>,
    /// A board titled as the goal of those after it, and whether one has come.
    leading_goal: Option<(Chunk, bool)>,
    has_given_any: bool,
}

impl<R: Read> Reader<R> {
    pub(crate) fn new(source: R, name: &str, given: Given) -> Self {
        Self {
            splitter: Splitter::new(source, &given),
            table: None,
            records: VecDeque::new(),
            given,
            name: name.to_string(),
            recent_shape: None,
            recent_goal: None,
            leading_goal: None,
            has_given_any: false,
        }
    }

    fn entry(&mut self, line: usize, has_goal: bool, reading: Result<Reading, ReadError>) -> Entry {
        let id = format!("{}:{line}", self.name);
        let Reading { puzzle, id: own_id, assumed_shape, .. } = match reading {
            Ok(reading) => reading,
            Err(error) => return Entry::failed(id, error),
        };
        self.recent_shape = Some(puzzle.shape().clone());
        let (has_own_id, assumed_goal) = (own_id.is_some(), !has_goal && self.given.goal.is_none());
        Entry {
            id: own_id.unwrap_or(id),
            puzzle: Ok(puzzle),
            assumed_shape,
            assumed_goal,
            has_own_id,
            record: None,
        }
    }

    fn read_record(&mut self, record: &Record) -> Result<Reading, ReadError> {
        let locate = |fault: Fault, value: &str| match record.source.find(value).filter(|_| !value.is_empty())
        {
            Some(offset) => fault.shifted(offset).locate(&record.source, record.number),
            None => fault.locate(value, record.number),
        };
        let board = record.get("board").ok_or_else(|| ReadError::new("the JSON object has no \"board\""))?;
        let goal = record.get("goal").filter(|goal| !goal.is_empty() && self.given.goal.is_none());
        if let Some(text) = goal
            && self.recent_goal.as_ref().is_none_or(|(recent, _)| recent != text)
        {
            let read = GivenGoal::parse(text).map_err(|fault| locate(fault, text).about("the goal"))?;
            self.recent_goal = Some((text.to_string(), read));
        }
        let goal = goal.and(self.recent_goal.as_ref()).map(|(_, goal)| goal);
        self.given.read(board, goal, self.recent_shape.as_ref()).map_err(|fault| locate(fault, board))
    }

    fn record_entry(&mut self, record: Record, error: Option<ReadError>) -> Entry {
        let reading = error.map_or_else(|| self.read_record(&record), Err);
        let has_goal = record.get("goal").is_some_and(|goal| !goal.is_empty());
        let mut entry = self.entry(record.number, has_goal, reading);
        if let Some(id) = record.get("id").filter(|id| !id.is_empty()) {
            (entry.id, entry.has_own_id) = (id.to_string(), true);
        }
        Entry { record: Some(record), ..entry }
    }

    /// The entry for `chunk`, or `None` when it has become `self.records` or a goal.
    fn chunk_entry(&mut self, chunk: Chunk) -> Option<Entry> {
        if json::has_objects(&chunk.text) {
            return match json::records(&chunk.text, chunk.number) {
                Ok(records) => self.queue(records),
                Err(error) => Some(self.entry(chunk.board_line, false, Err(error))),
            };
        }
        if chunk.role == Some(Role::Goal) {
            self.leading_goal = Some((chunk, false));
            return None;
        }
        let follows =
            self.leading_goal.is_none() && self.splitter.goal_follows(chunk.role == Some(Role::Start));
        let trailing = match follows.then(|| self.splitter.next(&self.given, true)) {
            Some(Found::Board(goal)) => Some(goal),
            Some(Found::Failed(error)) => return Some(self.entry(chunk.board_line, true, Err(error))),
            _ => None,
        };
        self.leading_goal.iter_mut().for_each(|(_, used)| *used = true);
        let goal = trailing.as_ref().or(self.leading_goal.as_ref().map(|(goal, _)| goal));
        let has_goal = goal.is_some();
        let read_goal = |goal: &Chunk| {
            GivenGoal::parse(&goal.text)
                .map_err(|fault| fault.locate(&goal.text, goal.number).about("the goal"))
        };
        let reading = goal.map(read_goal).transpose().and_then(|goal| self.read_chunk(&chunk, goal.as_ref()));
        if reading.is_err()
            && let Some(records) = self.list_of_boards(&chunk)
        {
            return self.queue(records);
        }
        Some(self.entry(chunk.board_line, has_goal, reading))
    }

    fn read_chunk(&self, chunk: &Chunk, goal: Option<&GivenGoal>) -> Result<Reading, ReadError> {
        let reading = self.given.read(&chunk.text, goal, self.recent_shape.as_ref());
        reading.map_err(|fault| fault.locate(&chunk.text, chunk.number))
    }

    /// The items of a JSON list, if most of them are boards.
    fn list_of_boards(&self, chunk: &Chunk) -> Option<Vec<Record>> {
        let records = chunk
            .text
            .trim_start()
            .starts_with('[')
            .then(|| json::records(&chunk.text, chunk.number).ok())??;
        let is_board = |record: &&Record| {
            let reading = record.get("board").and_then(|board| self.given.read(board, None, None).ok());
            reading.is_some_and(|reading| reading.puzzle.shape().cells() >= 4)
        };
        (2 * records.iter().filter(is_board).count() > records.len()).then_some(records)
    }

    fn queue(&mut self, records: Vec<Record>) -> Option<Entry> {
        self.records = records.into();
        None
    }

    /// What is left to say at the end of the input.
    fn last_entry(&mut self) -> Option<Entry> {
        match self.leading_goal.take() {
            // Alone in its input, a goal is just a board.
            Some((goal, false)) if !self.has_given_any => {
                let reading = self.read_chunk(&goal, None);
                Some(self.entry(goal.board_line, false, reading))
            }
            Some((goal, false)) => {
                let cause =
                    "this goal came too late for the board above; title that board \"Start:\", or use --goal";
                Some(self.entry(goal.board_line, true, Err(ReadError::new(cause))))
            }
            _ if self.has_given_any => None,
            _ => Some(self.entry(1, false, Err(ReadError::new("the table has no rows")))),
        }
    }

    fn next_entry(&mut self) -> Option<Entry> {
        loop {
            if let Some(record) = self.records.pop_front() {
                return Some(self.record_entry(record, None));
            }
            if let Some(table) = &mut self.table {
                return match table.next(&mut self.splitter.pieces.lines) {
                    Some((record, error)) => Some(self.record_entry(record, error)),
                    None => self.last_entry(),
                };
            }
            match self.splitter.next(&self.given, self.has_given_any || self.leading_goal.is_some()) {
                Found::Board(chunk) => {
                    if let Some(entry) = self.chunk_entry(chunk) {
                        return Some(entry);
                    }
                }
                Found::Table(table) => self.table = Some(table),
                Found::Failed(error) => {
                    return Some(self.entry(self.splitter.pieces.lines.number.max(1), false, Err(error)));
                }
                Found::End => return self.last_entry(),
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let entry = self.next_entry();
        self.has_given_any = true;
        entry
    }
}
