//! The one reader that every command shares: bytes in, a puzzle or an error out for each board.

use std::io::Read;

use super::board::{ReadOptions, Reading};
use super::context::arrange;
use super::entry::Entry;
use super::error::ReadError;
use super::find::{Expected, Fields, Fragment, Scanner, Symbol};
use super::goal::WrittenGoal;
use super::group::{Grouper, not_a_board};
use super::names::named_goal;
use super::roles::{Case, Cases, ReadAs};
use super::single::{NO_BOARD, rows_in};
use super::tray::{NO_TRAY, PuzzleKind, TrayFinder, TrayText};
use super::tray_input::{TrayTest, next_tray};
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
        let cases = Cases::new(Grouper::new(Scanner::new(source, options.expected(None))), options.read_as);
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

    fn entry(&mut self, line: usize, has_own_goal: bool, reading: Result<Reading, ReadError>) -> Entry {
        let id = format!("{}:{line}", self.name);
        let Reading { puzzle, id: own_id, assumed_shape, mut notices } = match reading {
            Ok(reading) => reading,
            Err(error) => return Entry::failed(id, error),
        };
        let kind = puzzle.kind().name();
        if !puzzle.allows().rigid_pieces {
            self.recent_shape = Some(puzzle.shape().clone());
        } else if self.options.tray.kind.is_none() && !self.told_kinds.contains(&kind) {
            self.told_kinds.push(kind);
            notices
                .push(format!("this is read as a tray for --puzzle {kind}; that option picks another kind"));
        }
        let (has_own_id, assumed_goal) = (
            own_id.is_some(),
            !has_own_goal && self.options.goal.is_none() && self.options.tray.goal.is_none(),
        );
        Entry {
            id: own_id.unwrap_or(id),
            puzzle: Ok(puzzle),
            assumed_shape,
            assumed_goal,
            notices,
            has_own_id,
            has_own_goal,
            fields: None,
        }
    }

    fn read_fields(&mut self, fields: &Fields) -> Result<Reading, ReadError> {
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
        let is_tray = |tray: &TrayText| {
            (tray.board.contains(['.', 'o']) || tray.board.contains(' '))
                && options.read_tray(&tray.board, tray.goal.as_deref()).is_ok()
        };
        let test = TrayTest { is_demanded: options.demands_trays(), is_tray: &is_tray, is_tiles: &is_tiles };
        if test.has_trays(&mut self.cases.boards.scanner.lines) {
            self.trays = Some(TrayFinder::new(
                (options.read_as != ReadAs::Auto).then_some(options.read_as == ReadAs::Pairs),
            ));
        }
    }

    fn read_pair(
        &self,
        start: Fragment,
        goal: Option<Fragment>,
        notice: Option<String>,
    ) -> Result<Reading, ReadError> {
        let mut notices = Vec::from_iter(notice);
        // A goal of one number a line is as long as its start.
        let cells = goal.as_ref().filter(|goal| {
            start.rows.iter().any(|row| row.width() > 1) && goal.rows.iter().all(|row| row.width() == 1)
        });
        let expected =
            Expected { cells: cells.map(Fragment::width).filter(|&cells| cells > 3), ..Expected::default() };
        let read_goal = |goal: Fragment| match named_goal(goal.rows[0].text(&goal.rows[0].cells[0])) {
            Some(named) => Ok(WrittenGoal::Known(named)),
            None => {
                // With `/` between all its cells, it shows no more of the shape than its start does.
                let is_list = goal.rows[0].slashed
                    && goal.rows.iter().all(|row| row.width() == 1)
                    && start.rows[0].slashed;
                let found = arrange(goal, &expected, None, &mut notices)?;
                if is_list
                    && !found.rows.iter().flat_map(|row| &row.cells).any(|cell| cell.symbol == Symbol::Dot)
                {
                    Ok(WrittenGoal::Flat(found.tiles))
                } else {
                    WrittenGoal::of(found)
                }
            }
        };
        let goal = goal.map(read_goal).transpose().map_err(|error| error.about("the goal"))?;
        let mut reading = self.options.read(start, goal.as_ref(), self.recent_shape.as_ref())?;
        reading.notices.append(&mut notices);
        Ok(reading)
    }

    fn next_entry(&mut self) -> Option<Entry> {
        if !self.has_given_any && self.options.tray.kind != Some(PuzzleKind::Tiles) {
            self.look_for_trays();
        }
        let (case, assumed_pair) = match &mut self.trays {
            Some(finder) => next_tray(finder, &mut self.cases.boards.scanner.lines)
                .map(|(tray, assumed)| (Case::Fields(tray), assumed))
                .unzip(),
            None => (self.cases.next(), None),
        };
        Some(match case {
            Some(Case::Board { start, goal, notice }) => {
                let (line, has_goal) = (start.rows[0].source.number, goal.is_some());
                self.entry(line, has_goal, self.read_pair(start, goal, notice))
            }
            Some(Case::Fields(fields)) => {
                let reading = fields.error.clone().map_or_else(|| self.read_fields(&fields), Err);
                let has_goal = fields.get("goal").is_some_and(|goal| !goal.is_empty());
                let mut entry = self.entry(fields.source.number, has_goal, reading);
                if let Some(id) = fields.get("id").filter(|id| !id.is_empty()) {
                    (entry.id, entry.has_own_id) = (id.to_string(), true);
                }
                if assumed_pair == Some(true) {
                    entry.notices.push(
                        "the second tray is taken as the goal of the first; --read batch solves both".into(),
                    );
                }
                Entry { fields: Some(fields), ..entry }
            }
            Some(Case::Failed(error, line)) => self.entry(line, false, Err(error)),
            None if self.has_given_any => return None,
            None => {
                let error = match &self.cases.boards.first_words {
                    _ if self.cases.boards.scanner.is_table() => ReadError::new("the table has no rows"),
                    _ if self.trays.is_some() => ReadError::new(NO_TRAY),
                    Some(line) => not_a_board(line),
                    None => ReadError::new(NO_BOARD),
                };
                self.entry(1, false, Err(error))
            }
        })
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
