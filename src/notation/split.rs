//! Cutting a stream into the text of one board after another.

use std::collections::VecDeque;
use std::io::Read;

use super::ReadError;
use super::board::Given;
use super::glance::{Kind, Role};
use super::lines::{MAX_TEXT, Next, too_much_text};
use super::pieces::{Piece, Pieces};
use super::survey::{Block, Survey, Verdict, joined};
use super::table::Table;

/// The text of one board.
pub(super) struct Chunk {
    /// The number of the text's first line.
    pub number: usize,
    /// The number of the line where the board itself starts.
    pub board_line: usize,
    pub text: String,
    pub role: Option<Role>,
}

pub(super) enum Found {
    Board(Chunk),
    /// The rest of the input is this table's rows.
    Table(Box<Table>),
    Failed(ReadError),
    End,
}

pub(super) struct Splitter<R> {
    pub pieces: Pieces<R>,
    /// Pieces that were read but not yet used.
    ahead: VecDeque<Piece>,
    is_batch: bool,
    /// Whether the last board took one line, so that an odd line is a bad board rather than a first row.
    after_line: bool,
    /// The first word of the last title; a line that starts alike is another title.
    title_word: Option<String>,
    failure: Option<ReadError>,
}

impl Chunk {
    fn of(pieces: Vec<Piece>, title: Option<Role>) -> Self {
        let board = pieces.iter().position(|piece| piece.glance.has_cells()).unwrap_or(0);
        let role = pieces.iter().take(board + 1).rev().find_map(|piece| piece.glance.role).or(title);
        let line = |index: usize| pieces.get(index).map_or(1, |piece| piece.number);
        Self { number: line(0), board_line: line(board), text: joined(&pieces), role }
    }
}

fn first_word(text: &str) -> Option<String> {
    text.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).map(str::to_lowercase)
}

impl<R: Read> Splitter<R> {
    pub fn new(source: R, given: &Given) -> Self {
        let pieces = Pieces::new(source, given.cells_of_a_whole_line());
        Self {
            pieces,
            ahead: VecDeque::new(),
            is_batch: false,
            after_line: false,
            title_word: None,
            failure: None,
        }
    }

    /// The next board. With `may_be_empty` unset, an input without one gives its text, to be refused.
    pub fn next(&mut self, given: &Given, may_be_empty: bool) -> Found {
        if self.is_batch { self.board_after(None, given) } else { self.survey(given, may_be_empty) }
    }

    /// Whether a goal's title comes next. Unless `wait` is set, only what has been read anyway counts.
    pub fn goal_follows(&mut self, wait: bool) -> bool {
        let is_telling = |piece: &&Piece| !matches!(piece.glance.kind, Kind::Gap | Kind::Decoration);
        loop {
            if let Some(piece) = self.ahead.iter().find(is_telling) {
                return piece.glance.role == Some(Role::Goal);
            }
            if !wait {
                return false;
            }
            self.ahead.truncate(1);
            match self.pieces.next() {
                Next::Item(piece) => self.ahead.push_back(piece),
                Next::Failed(error) => self.failure = Some(error),
                Next::Paused | Next::End => return false,
            }
            if self.failure.is_some() {
                return false;
            }
        }
    }

    fn pull(&mut self) -> Next<Piece> {
        let waiting =
            self.ahead.pop_front().map(Next::Item).or_else(|| self.failure.take().map(Next::Failed));
        waiting.unwrap_or_else(|| self.pieces.next())
    }

    /// Gives up on an input in which the next board's start cannot be found.
    fn abandon(&mut self, error: ReadError) -> Found {
        self.pieces.lines.close();
        Found::Failed(error)
    }

    fn survey(&mut self, given: &Given, may_be_empty: bool) -> Found {
        let mut survey = Survey::default();
        let verdict = loop {
            match self.pull() {
                Next::Item(piece) => {
                    if let Some(table) = Table::with_header(&piece.text) {
                        return Found::Table(Box::new(table));
                    }
                    if let Some(verdict) = survey.add(piece, given) {
                        break verdict;
                    }
                    if survey.bytes > MAX_TEXT + 1 {
                        return self.abandon(too_much_text());
                    }
                }
                Next::Paused if survey.is_finished_at_pause(given) => break survey.finish(given),
                Next::Paused => {}
                Next::Failed(error) => return self.abandon(error),
                Next::End if !survey.has_cells() && may_be_empty => return Found::End,
                Next::End => break survey.finish(given),
            }
        };
        if verdict == Verdict::OneBoard {
            return Found::Board(Chunk::of(survey.pieces, None));
        }
        let titles = survey.pieces.iter().take_while(|piece| !piece.glance.has_cells());
        let title = titles.filter(|piece| piece.glance.kind == Kind::Title).last();
        self.title_word = title.and_then(|title| first_word(&title.text));
        let role = title.and_then(|title| title.glance.role);
        let unused = survey.pieces.into_iter().skip_while(|piece| !piece.glance.has_cells());
        self.ahead = unused.chain(std::mem::take(&mut self.ahead)).collect();
        (self.is_batch, self.after_line) = (true, verdict == Verdict::BoardPerLine);
        self.board_after(role, given)
    }

    fn board_after(&mut self, mut role: Option<Role>, given: &Given) -> Found {
        let mut after_gap = false;
        let first = loop {
            match self.pull() {
                Next::Item(piece) if piece.glance.has_cells() => break piece,
                Next::Item(piece) if piece.glance.kind == Kind::Title => {
                    // Among boards of one line each, a line of words is more likely a bad board than a title.
                    let is_heading = piece.text.trim_end().ends_with(':')
                        || piece.glance.role.is_some()
                        || first_word(&piece.text) == self.title_word;
                    if self.after_line && !after_gap && !is_heading {
                        break piece;
                    }
                    (role, after_gap) = (piece.glance.role, true);
                }
                Next::Item(piece) => after_gap |= piece.glance.kind == Kind::Gap,
                Next::Paused => {}
                Next::Failed(error) => return Found::Failed(error),
                Next::End => return Found::End,
            }
        };
        let stands_alone = match first.glance.kind {
            Kind::Flat => self.after_line,
            Kind::Part => {
                self.after_line && !after_gap && first.glance.area.is_none() && first.glance.role.is_none()
            }
            _ => true,
        };
        if stands_alone {
            self.after_line = true;
            let (number, role) = (first.number, first.glance.role.or(role));
            return Found::Board(Chunk { number, board_line: number, text: first.text, role });
        }
        self.block(first, role, given)
    }

    fn block(&mut self, first: Piece, role: Option<Role>, given: &Given) -> Found {
        let (mut block, mut bytes) = (Block::default(), first.text.len());
        block.add(&first);
        let mut pieces = vec![first];
        loop {
            match self.pull() {
                Next::Item(piece) => {
                    let is_line = matches!(piece.glance.kind, Kind::Whole | Kind::Closed)
                        || piece.glance.kind == Kind::Flat && self.after_line && piece.glance.cells >= 9;
                    let is_announced = block.rows == 1 && block.area == Some(piece.glance.cells);
                    if block.ends_before(&piece) || is_line && !is_announced {
                        self.ahead.push_front(piece);
                        break;
                    }
                    block.add(&piece);
                    bytes += piece.text.len() + 1;
                    pieces.push(piece);
                    if bytes > MAX_TEXT {
                        return self.abandon(too_much_text());
                    } else if is_line {
                        break;
                    }
                }
                Next::Paused
                    if given.read(&joined(&pieces), None, None).is_ok_and(|read| read.looks_finished) =>
                {
                    break;
                }
                Next::Paused => {}
                Next::Failed(error) => return Found::Failed(error),
                Next::End => break,
            }
        }
        self.after_line &= block.rows == 1;
        Found::Board(Chunk::of(pieces, role))
    }
}
