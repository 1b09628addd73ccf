//! An input as a stream of what its lines hold, with as much look-ahead as the caller will wait for.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use super::element::{Element, elements};
use super::fragment::Fragment;
use super::json::{self, MAX_DEPTH, depth_after};
use super::lines::{LineReader, MAX_TEXT, Patience, too_much_text};
use super::numbers::Expected;
use super::sign::Sign;
use super::symbol::Symbol;
use super::table::{BoardTable, Fields};
use super::tokens::tokens;
use crate::notation::error::{Passage, ReadError};

pub(crate) struct Scanner<R> {
    pub lines: LineReader<R>,
    /// A line that was read, but starts the next passage.
    held: Option<String>,
    ahead: VecDeque<Element>,
    table: Option<BoardTable>,
    pub expected: Expected,
    /// Whether the text is a program's output, in which nothing is a table and words among cells are no mistake.
    is_output: bool,
    /// How much has been read since the caller last cleared this. Past the limit, reading ends.
    pub bytes: usize,
    has_cells: bool,
    /// The first line with bytes that are not text.
    pub garbled_line: Option<usize>,
}

impl<R: Read> Scanner<R> {
    pub fn new(source: R, expected: Expected) -> Self {
        let (lines, ahead) = (LineReader::new(source), VecDeque::new());
        Self {
            lines,
            held: None,
            ahead,
            table: None,
            expected,
            is_output: false,
            bytes: 0,
            has_cells: false,
            garbled_line: None,
        }
    }

    /// For what a program printed. Lines of more than `longest` bytes are passed over.
    pub fn of_output(source: R, expected: Expected, longest: usize) -> Self {
        let mut scanner = Self { is_output: true, has_cells: true, ..Self::new(source, expected) };
        scanner.lines.longest = longest;
        scanner
    }

    pub fn is_table(&self) -> bool {
        self.table.is_some()
    }

    /// What comes after `skipped` other elements, unless the input or the patience ends first.
    pub fn peek(&mut self, skipped: usize, patience: Patience) -> Option<&Element> {
        while self.ahead.len() <= skipped {
            self.pull(patience)?;
        }
        self.ahead.get(skipped)
    }

    pub fn peek_cells(&mut self, skipped: usize, patience: Patience) -> Option<&Fragment> {
        self.peek(skipped, patience)?.cells()
    }

    /// The elements that have been peeked at.
    pub fn seen(&self) -> impl Iterator<Item = &Element> {
        self.ahead.iter()
    }

    pub fn next(&mut self, patience: Patience) -> Option<Element> {
        self.peek(0, patience)?;
        self.ahead.pop_front()
    }

    /// Waits for another line, and says whether one came.
    pub fn wait(&mut self) -> bool {
        self.pull(Patience::UntilEnd).is_some()
    }

    fn pull(&mut self, patience: Patience) -> Option<()> {
        if let Some(table) = &mut self.table {
            let row = table.next(&mut self.lines)?;
            self.note_garbling(&row.source);
            self.ahead.push_back(Element::Fields(row));
            return Some(());
        }
        let line = self.held.take().map(Ok).or_else(|| self.lines.next(patience))?;
        let (number, is_lost) = (self.lines.number, self.bytes > MAX_TEXT && !self.is_output);
        let read = line.and_then(|line| if is_lost { Err(too_much_text()) } else { self.read(line, number) });
        if let Err(error) = read {
            // Where no board has come for so long, the start of the next cannot be found.
            if is_lost || !self.has_cells && error == too_much_text() {
                self.lines.close();
            }
            self.ahead.push_back(Element::Failed(error, number.max(1)));
        }
        Some(())
    }

    fn note_garbling(&mut self, source: &Passage) {
        if self.lines.garbled && source.text.contains('\u{fffd}') {
            self.garbled_line.get_or_insert(source.number);
        }
    }

    fn read(&mut self, line: String, number: usize) -> Result<(), ReadError> {
        if !self.has_cells
            && let Some(table) = BoardTable::with_header(&line)
        {
            self.table = Some(table);
            return Ok(());
        }
        let (text, deepest) = self.joined(line)?;
        let source = Passage::new(number, text);
        self.bytes += source.text.len() + 1;
        self.note_garbling(&source);
        if deepest > MAX_DEPTH && source.text.trim_start().starts_with(['[', '(', '{']) {
            return Err(source.error(&(0..1), json::too_deep()));
        }
        if !self.is_output && json::has_objects(&source.text) {
            self.has_cells = true;
            self.ahead.extend(json::items(&source)?.into_iter().map(Element::Fields));
            return Ok(());
        }
        let found = elements(&source, 0..source.text.len(), &self.expected, self.is_output);
        let is_telling = |cells: &Fragment| cells.is_closed || cells.width() > 3 && !cells.is_doubtful;
        self.has_cells = self.has_cells || found.iter().filter_map(Element::cells).any(is_telling);
        if let Some(items) = self.list_of_boards(&source, &found) {
            self.ahead.extend(items.into_iter().map(Element::Fields));
        } else if !matches!((self.ahead.back(), &found[..]), (Some(Element::Gap), [Element::Gap])) {
            self.ahead.extend(found);
        }
        Ok(())
    }

    /// The items of a JSON list that is not one board, if most of them are boards.
    fn list_of_boards(&self, source: &Arc<Passage>, found: &[Element]) -> Option<Vec<Fields>> {
        let is_board = |found: &[Element]| match found {
            [Element::Cells(Fragment { rows, .. })] if rows[0].is_hop() => rows[0].source.text.len() > 2,
            [Element::Cells(cells)] => cells.width() != 3 && self.expected.is_whole(&cells.rows),
            _ => false,
        };
        if self.is_output || !source.text.trim_start().starts_with('[') || is_board(found) {
            return None;
        }
        let items = json::items(source).ok()?;
        let texts = items.iter().filter_map(|item| item.get("board"));
        let boards = texts.filter(|text| is_board(&self.elements_of(text)));
        (2 * boards.count() > items.len()).then_some(items)
    }

    fn elements_of(&self, text: &str) -> Vec<Element> {
        elements(&Passage::new(1, text), 0..text.len(), &self.expected, false)
    }

    /// Whether `line` is a whole board or object, and no item of a longer list.
    fn is_complete(&self, line: &str) -> bool {
        let is_whole = |cells: &Fragment| cells.is_closed && self.expected.is_whole(&cells.rows);
        let is_board = || matches!(&self.elements_of(line)[..], [Element::Cells(cells)] if is_whole(cells));
        !line.trim_end().ends_with([',', ';']) && (json::has_objects(line) || is_board())
    }

    /// `text` with the lines that an open bracket in it holds, and how deep the brackets go.
    fn joined(&mut self, mut text: String) -> Result<(String, usize), ReadError> {
        let (mut depth, mut deepest) = depth_after(&text, 0);
        if depth == 0
            || depth == 1 && !json::has_objects(&text) && text.contains(';') && self.is_complete(&text)
        {
            return Ok((text, deepest));
        }
        let has_words = |line: &str| {
            tokens(line, 0..line.len()).iter().any(|token| token.sign == Sign::Cell(Symbol::Word))
        };
        // In JSON any line may follow. In code and prose, only lines of cells.
        let is_json = text.trim_start().starts_with(['[', '{']) && (!has_words(&text) || text.contains('"'));
        let opens_alone = !text.contains(|c: char| c.is_ascii_digit());
        let may_go_on = is_json || !has_words(&text[text.rfind(['[', '(', '{', '<']).unwrap_or(0)..]);
        while depth > 0 && may_go_on {
            let Some(line) = self.lines.next(Patience::UntilEnd).transpose()? else { break };
            let (after, most) = depth_after(&line, depth);
            // One truncated line of a batch must not swallow the boards after it.
            let is_flush = !opens_alone && after == depth && !line.starts_with(char::is_whitespace);
            let is_prose = || has_words(&line) || line.trim().is_empty() && !opens_alone;
            if is_flush && self.is_complete(&line) || !is_json && after >= depth && is_prose() {
                self.held = Some(line);
                break;
            } else if text.len() + line.len() >= self.lines.longest {
                return Err(too_much_text());
            }
            text.extend(["\n", &line]);
            (depth, deepest) = (after, deepest.max(most));
        }
        Ok((text, deepest))
    }
}

/// Whether `line` is the start of a table or of JSON, whose boards come as [`Fields`].
pub(crate) fn starts_fields(line: &str) -> bool {
    let is_list_of_texts = line.trim_start().starts_with('[')
        && line.split('"').skip(1).step_by(2).any(|text| text.contains('/'));
    line.trim() == "[" || line.contains('{') || is_list_of_texts || BoardTable::with_header(line).is_some()
}
