//! Grouping a stream's rows into boards, each with its title and size line.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use super::error::{Passage, ReadError, quoted};
use super::find::{CellRow, Element, Fields, Fragment, Patience, Role, Scanner, Title};
use crate::puzzle::counted;

/// How many lines of prose may part a start from its goal.
const MOST_LINES_AHEAD: usize = 1000;

pub(super) enum Found {
    Board(Fragment),
    Fields(Fields),
    /// An error, and the line that it is about.
    Failed(ReadError, usize),
}

pub(super) fn not_a_board(line: &Arc<Passage>) -> ReadError {
    let cause = match line.text.contains('\0') {
        true => "this is not text, or it is UTF-16 without a byte-order mark; save it as UTF-8".into(),
        false => format!("{} is not a board, such as \"1 2 3/4 0 5/7 8 6\"", quoted(line.text.trim())),
    };
    line.error(&(0..line.text.len()), cause)
}

pub(super) struct Grouper<R> {
    pub scanner: Scanner<R>,
    pub ready: VecDeque<Found>,
    /// How many boards it has given out.
    pub boards: usize,
    /// How many boards in a row took one line each, without a title.
    pub bare_lines: usize,
    /// The first line of words, for an input that has no board.
    pub first_words: Option<Arc<Passage>>,
    /// A first line that says how many boards follow.
    pub announced: Option<(usize, CellRow)>,
}

pub(super) fn cells(element: Option<&Element>) -> Option<&Fragment> {
    if let Some(Element::Cells(fragment)) = element { Some(fragment) } else { None }
}

impl<R: Read> Grouper<R> {
    pub fn new(scanner: Scanner<R>) -> Self {
        Self { scanner, ready: VecDeque::new(), boards: 0, bare_lines: 0, first_words: None, announced: None }
    }

    /// The index of the next element that is no gap and no comment, nor words unless `stops_at_words`.
    pub(super) fn next_telling(
        &mut self,
        from: usize,
        stops_at_words: bool,
        patience: Patience,
    ) -> Option<usize> {
        for index in from.. {
            match self.scanner.peek(index, patience)? {
                Element::Gap | Element::Comment(_) => {}

                Element::Words(..) if !stops_at_words && index < MOST_LINES_AHEAD => {}
                _ => return Some(index),
            }
        }
        None
    }

    /// Whether more than words is left.
    pub fn has_more(&mut self, patience: Patience) -> bool {
        let mut from = 0;
        while let Some(index) = self
            .next_telling(from, false, patience)
            .filter(|&index| self.ready.is_empty() && index < MOST_LINES_AHEAD)
        {
            if cells(self.scanner.peek(index, patience))
                .is_none_or(|next| !next.is_doubtful || next.title.role().is_some())
            {
                return true;
            }
            from = index + 1;
        }
        !self.ready.is_empty()
    }

    /// The number of a line ahead that names a goal, and gives none that can be read.
    pub fn unread_goal(&mut self) -> Option<usize> {
        let is_goal = |title: &Title| title.role() >= Some(Role::MentionsGoal) && title.words()[0] == "goal";
        (0..MOST_LINES_AHEAD)
            .map_while(|index| match self.scanner.peek(index, Patience::None)? {
                Element::Words(title, line) => Some(is_goal(title).then_some(line.number)),
                Element::Gap | Element::Comment(_) => Some(None),
                _ => None,
            })
            .flatten()
            .next()
    }

    /// Whether the words that come next are `title` again.
    pub fn is_followed_by(&mut self, title: &Title) -> bool {
        let next = self.next_telling(0, true, Patience::None);
        matches!(next.and_then(|next| self.scanner.peek(next, Patience::None)), Some(Element::Words(words, _)) if words == title)
    }

    pub fn next(&mut self) -> Option<Found> {
        let mut title = Title::default();
        while self.ready.is_empty() {
            if self.boards > 0 {
                self.scanner.bytes = 0;
            }
            match self.scanner.next(Patience::UntilEnd) {
                None => return self.miscount(),
                Some(Element::Gap) => self.bare_lines = 0,
                Some(Element::Comment(words)) => title = title.or(words),
                Some(Element::Words(words, line)) if self.is_bad_board(&words, &line.text) => {
                    self.ready.push_back(Found::Failed(not_a_board(&line), line.number));
                }
                Some(Element::Words(words, line)) => {
                    self.first_words.get_or_insert(line);
                    (title, self.bare_lines) = (title.or(words), 0);
                }
                Some(Element::Cells(first)) => self.gather(first, &mut title),
                Some(Element::Fields(fields)) => self.ready.push_back(Found::Fields(fields)),
                Some(Element::Failed(error, line)) => self.ready.push_back(Found::Failed(error, line)),
            }
        }
        (self.boards, self.scanner.bytes) = (self.boards + 1, 0);
        self.ready.pop_front()
    }

    fn miscount(&mut self) -> Option<Found> {
        let (count, row) = self.announced.take().filter(|&(count, _)| count > 1 && count != self.boards)?;
        let cause = format!(
            "this line announces {count} boards, but the input has {}",
            counted(self.boards, "board")
        );
        Some(Found::Failed(row.error(cause), row.line))
    }

    /// Among boards of one line each, a line of words is more likely a bad board than a title.
    fn is_bad_board(&mut self, words: &Title, line: &str) -> bool {
        let is_prose = line.contains([':', '='])
            || line.trim_end().ends_with(['.', '?', '!'])
            || words.words().len() > 5
            || ["v", "V", "↓"].contains(&line.trim());
        if self.bare_lines == 0 || is_prose || words.role().is_some() || words.ends_the_input() {
            return false;
        }
        match self.scanner.peek(0, Patience::UntilPause) {
            Some(next) => {
                cells(Some(next)).is_some_and(|next| next.is_closed || next.width() >= 8)
                    || self.bare_lines > 1
            }
            None => self.bare_lines > 1 || !self.scanner.has_ended(),
        }
    }
}
