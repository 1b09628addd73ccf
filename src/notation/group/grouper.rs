//! Grouping a stream's rows into boards, each with its title and size line.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use crate::notation::error::Passage;
use crate::notation::find::{CellRow, Element, Fragment, Patience, Role, Scanner, Title};
use crate::puzzle::counted;

/// How many lines of prose may part a start from its goal.
const MOST_LINES_AHEAD: usize = 1000;

/// Gives out each board as one [`Element::Cells`], and passes fields and errors on.
pub(crate) struct Grouper<R> {
    pub scanner: Scanner<R>,
    pub ready: VecDeque<Element>,
    /// How many boards it has given out.
    pub boards: usize,
    /// How many boards in a row took one line each, without a title.
    pub bare_lines: usize,
    /// The first line of words, for an input that has no board.
    pub first_words: Option<Arc<Passage>>,
    /// A first line that says how many boards follow.
    pub announced: Option<(usize, CellRow)>,
}

fn is_prose(element: &Element, index: usize) -> bool {
    matches!(element, Element::Gap | Element::Comment(_))
        || matches!(element, Element::Words(..)) && index < MOST_LINES_AHEAD
}

impl<R: Read> Grouper<R> {
    pub fn new(scanner: Scanner<R>) -> Self {
        Self { scanner, ready: VecDeque::new(), boards: 0, bare_lines: 0, first_words: None, announced: None }
    }

    /// The index of the next element that is no gap and no comment.
    pub fn next_line(&mut self, patience: Patience) -> Option<usize> {
        self.skip(patience, |element, _| matches!(element, Element::Gap | Element::Comment(_)))
    }

    /// The index of the next element that is no prose.
    pub fn after_prose(&mut self, patience: Patience) -> Option<usize> {
        self.skip(patience, is_prose)
    }

    fn skip(&mut self, patience: Patience, is_skipped: impl Fn(&Element, usize) -> bool) -> Option<usize> {
        (0..)
            .map_while(|index| Some(is_skipped(self.scanner.peek(index, patience)?, index)))
            .position(|is| !is)
    }

    /// Whether more than words and remarks is left.
    pub fn has_more(&mut self, patience: Patience) -> bool {
        let is_remark = |cells: &Fragment| cells.is_doubtful && cells.title.role().is_none();
        let is_skipped = |element: &Element, index| {
            index < MOST_LINES_AHEAD && (is_prose(element, index) || element.cells().is_some_and(is_remark))
        };
        !self.ready.is_empty()
            || self.skip(patience, is_skipped).is_some_and(|index| index < MOST_LINES_AHEAD)
    }

    /// The number of a line ahead that names a goal, and gives none that can be read.
    pub fn unread_goal(&mut self) -> Option<usize> {
        let is_goal = |title: &Title| {
            title.role() == Some(Role::Goal)
                || title.role() == Some(Role::MentionsGoal) && title.words()[0] == "goal"
        };
        self.after_prose(Patience::None);
        self.scanner.seen().find_map(|element| match element {
            Element::Words(title, line) if is_goal(title) => Some(line.number),
            _ => None,
        })
    }

    /// The line of words that comes next, if one does.
    pub fn words_ahead(&mut self) -> Option<&Title> {
        match self.next_line(Patience::None).and_then(|next| self.scanner.peek(next, Patience::None))? {
            Element::Words(words, _) => Some(words),
            _ => None,
        }
    }

    pub fn next(&mut self) -> Option<Element> {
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
                    self.ready.push_back(Element::Failed(line.not_a_board(&line.span()), line.number));
                }
                Some(Element::Words(words, line)) => {
                    self.first_words.get_or_insert(line);
                    (title, self.bare_lines) = (title.or(words), 0);
                }
                Some(Element::Cells(first)) => self.gather(first, &mut title),
                Some(other) => self.ready.push_back(other),
            }
        }
        (self.boards, self.scanner.bytes) = (self.boards + 1, 0);
        self.ready.pop_front()
    }

    fn miscount(&mut self) -> Option<Element> {
        let (count, row) = self.announced.take().filter(|&(count, _)| count > 1 && count != self.boards)?;
        let has = counted(self.boards, "board");
        let cause = format!("this line announces {count} boards, but the input has {has}");
        Some(Element::Failed(row.error(cause), row.line))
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
            _ if self.bare_lines > 1 => true,
            Some(next) => next.cells().is_some_and(|next| next.is_closed || next.width() >= 8),
            None => !self.scanner.lines.ended,
        }
    }
}
