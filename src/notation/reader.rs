//! The one reader that every command shares: bytes in, a puzzle or an error out for each board.

use std::io::Read;

use super::board::{ReadAs, ReadOptions, WrittenGoal, rows_in};
use super::entry::Entry;
use super::error::ReadError;
use super::find::{Expected, Fields, Fragment, Scanner};
use super::group::{Case, Cases, has_trays, next_tray};
use super::tray::{NO_TRAY, PuzzleKind, TrayFinder};
use crate::puzzle::Shape;

/// Streams the boards of one input, in any form, going on past bad ones. Made by
/// [`Settings::reader`](crate::Settings::reader).
///
/// It reads no further ahead than it must. A source may fail a read with [`std::io::ErrorKind::TimedOut`] to say
/// that its writer has paused; a board that looks finished is then given out, and reading goes on.
pub struct Reader<R> {
    cases: Cases<R>,
    options: ReadOptions,
    name: String,
    recent_shape: Option<Shape>,
    /// The last goal read from a column, with its text, since a table tends to repeat it.
    recent_goal: Option<(String, WrittenGoal)>,
    /// Set once the input has turned out to hold trays.
    trays: Option<TrayFinder>,
    /// The kinds of tray that the input has been said to hold.
    told_kinds: Vec<&'static str>,
    has_given_any: bool,
    has_told_of_garbling: bool,
}

impl<R: Read> Reader<R> {
    pub(crate) fn new(source: R, name: &str, options: ReadOptions) -> Self {
        let cases = Cases::new(Scanner::new(source, options.expected(None)), options.read_as);
        Self {
            cases,
            options,
            name: name.into(),
            recent_shape: None,
            recent_goal: None,
            trays: None,
            told_kinds: Vec::new(),
            has_given_any: false,
            has_told_of_garbling: false,
        }
    }

    /// Completes the entry of the board on `line`.
    fn entry(&mut self, line: usize, has_own_goal: bool, read: Result<Entry, ReadError>) -> Entry {
        let mut entry = read.unwrap_or_else(|error| Entry::of(Err(error)));
        entry.has_own_id = !entry.id.is_empty();
        if !entry.has_own_id {
            entry.id = format!("{}:{line}", self.name);
        }
        let Ok(puzzle) = &entry.puzzle else { return entry };
        let (kind, options) = (puzzle.kind().name(), &self.options);
        if !puzzle.allows().rigid_pieces {
            self.recent_shape = Some(puzzle.shape().clone());
        } else if options.tray.kind.is_none() && !self.told_kinds.contains(&kind) {
            self.told_kinds.push(kind);
            entry
                .notices
                .push(format!("this is read as a tray for --puzzle {kind}; that option picks another kind"));
        }
        let assumed_goal = !has_own_goal && options.goal.is_none() && options.tray.goal.is_none();
        Entry { has_own_goal, assumed_goal, ..entry }
    }

    fn read_fields(&mut self, fields: &Fields) -> Result<Entry, ReadError> {
        let Self { options, trays, recent_goal, recent_shape, .. } = self;
        let lists_positions = options.read_as == ReadAs::Positions;
        let rows = |text, expected: &Expected| {
            Ok(Fragment { lists_positions, ..rows_in(text, Some(&fields.source), expected)? })
        };
        let board = fields.get("board").ok_or_else(|| ReadError::new("the JSON object has no \"board\""))?;
        let goal = fields.get("goal").filter(|goal| !goal.is_empty() && options.goal.is_none());
        options.read_either(board, goal, trays.is_some(), || {
            if let Some(text) = goal
                && recent_goal.as_ref().is_none_or(|(recent, _)| recent != text)
            {
                let read = WrittenGoal::from_rows(text, rows(text, &Expected::default()));
                *recent_goal = Some((text.to_string(), read.map_err(|error| error.about("the goal"))?));
            }
            let goal = goal.and(recent_goal.as_ref()).map(|(_, goal)| goal);
            options.read(rows(board, &options.expected(goal))?, goal, recent_shape.as_ref())
        })
    }

    /// Turns to reading trays, if the first lines are those of one.
    fn look_for_trays(&mut self) {
        let options = &self.options;
        let is_tiles = |text: &str| {
            let mut options = options.clone();
            options.tray.kind = Some(PuzzleKind::Tiles);
            Reader::new(text.as_bytes(), "", options).next().is_some_and(|entry| entry.puzzle.is_ok())
        };
        if has_trays(&mut self.cases.boards.scanner.lines, options, &is_tiles) {
            let pairs = (options.read_as != ReadAs::Auto).then_some(options.read_as == ReadAs::Pairs);
            self.trays = Some(TrayFinder::new(pairs));
        }
    }

    fn read_pair(
        &self,
        start: Fragment,
        goal: Option<Fragment>,
        notice: Option<String>,
    ) -> Result<Entry, ReadError> {
        let goal = goal.map(|goal| WrittenGoal::beside(&start, goal)).transpose();
        let (goal, notices) = goal.map_err(|error| error.about("the goal"))?.unzip();
        let mut entry = self.options.read(start, goal.as_ref(), self.recent_shape.as_ref())?;
        entry.notices.extend(notice.into_iter().chain(notices.unwrap_or_default()));
        Ok(entry)
    }

    fn next_entry(&mut self) -> Option<Entry> {
        if !self.has_given_any && self.options.tray.kind != Some(PuzzleKind::Tiles) {
            self.look_for_trays();
        }
        let case = match &mut self.trays {
            Some(finder) => next_tray(finder, &mut self.cases.boards.scanner.lines),
            None => self.cases.next(),
        };
        Some(match case.or_else(|| (!self.has_given_any).then(|| Case::Failed(self.why_empty(), 1)))? {
            Case::Board { start, goal, notice } => {
                self.entry(start.line(), goal.is_some(), self.read_pair(start, goal, notice))
            }
            Case::Fields(mut fields, notice) => {
                let notice = notice.or_else(|| self.options.goal.is_none().then(|| fields.adopt_goal())?);
                let read = fields.error.clone().map_or_else(|| self.read_fields(&fields), Err);
                let has_goal = fields.get("goal").is_some_and(|goal| !goal.is_empty());
                let mut entry = self.entry(fields.source.number, has_goal, read);
                if let Some(id) = fields.get("id").filter(|id| !id.is_empty()) {
                    (entry.id, entry.has_own_id) = (id.to_string(), true);
                }
                entry.notices.extend(notice);
                Entry { fields: Some(fields), ..entry }
            }
            Case::Failed(error, line) => self.entry(line, false, Err(error)),
        })
    }

    fn why_empty(&self) -> ReadError {
        match &self.cases.boards.first_words {
            _ if self.cases.boards.scanner.is_table() => ReadError::new("the table has no rows"),
            _ if self.trays.is_some() => ReadError::new(NO_TRAY),
            Some(line) => line.not_a_board(&line.span()),
            None => ReadError::no_board(),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let mut entry = self.next_entry()?;
        self.has_given_any = true;
        if let Some(line) = self.cases.boards.scanner.garbled_line.filter(|_| !self.has_told_of_garbling) {
            self.has_told_of_garbling = true;
            entry.notices.push(format!(
                "line {line} has bytes that are not UTF-8, which are read as \u{fffd}; save the file as UTF-8"
            ));
        }
        Some(entry)
    }
}
