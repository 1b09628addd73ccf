//! Text to rows of cells, leaving out comments, frames, titles and labels.

use std::ops::Range;

use super::cell::{Cell, Mark, Sign, Token, is_digit_string, tokens};
use super::error::Fault;
use super::hop;

const MAX_DEPTH: usize = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub cells: Vec<Cell>,
    /// Where the row's line starts in the text.
    pub line: usize,
    /// Whether a `/` ends the row.
    pub slashed: bool,
}

#[derive(Debug, Default)]
pub(super) struct Sheet {
    pub rows: Vec<Row>,
    /// What stands before a `:` or `=`, or numbers a list, on the first line with cells.
    pub label: Option<Range<usize>>,
    pub deepest: usize,
}

#[derive(Debug)]
pub(super) enum Line {
    /// Nothing but spaces and separators.
    Gap,
    /// A comment, or a line of a frame.
    Decoration,
    Title,
    Cells {
        label: Option<Range<usize>>,
        tokens: Vec<Token>,
    },
}

impl Row {
    pub fn span(&self) -> Range<usize> {
        let start = self.cells.first().map_or(self.line, |cell| cell.span.start);
        start..self.cells.last().map_or(start, |cell| cell.span.end)
    }

    pub fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| cell.mark != Mark::Empty)
    }
}

/// The span of each line of `text`.
pub(super) fn line_spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.split(['\n', '\r']).scan(0, |start, line| {
        let span = *start..*start + line.len();
        *start = span.end + 1;
        Some(span)
    })
}

pub(super) fn without_comment(line: &str) -> &str {
    let line = line.split_once('#').map_or(line, |(code, _)| code);
    match line.split_once("//") {
        Some((code, remark)) if remark.trim_start().starts_with(char::is_alphabetic) => code,
        _ => line,
    }
}

fn is_frame(line: &str) -> bool {
    let is_drawn = |c| matches!(c, '+' | '=' | '~' | '|' | '\u{2500}'..='\u{257f}');
    line.chars().all(|c| is_drawn(c) || c.is_whitespace() || "-_*:`".contains(c))
        && (line.contains(is_drawn) || ["---", "___", "***", "```"].iter().any(|run| line.contains(run)))
}

/// Says what the line `text[span]` is.
pub(super) fn read_line(text: &str, span: Range<usize>) -> Line {
    let line = without_comment(&text[span.clone()]);
    if is_frame(line) || line.len() < span.len() && line.trim().is_empty() {
        return Line::Decoration;
    }
    let label =
        line.find([':', '=']).or_else(|| list_number_end(line)).map(|end| span.start..span.start + end);
    let label = label.filter(|label| is_label(&text[label.clone()]));
    let body = label.as_ref().map_or(span.start, |label| label.end + 1)..span.start + line.len();
    let tokens = tokens(text, body.clone());
    let count = |wanted: fn(Sign) -> bool| tokens.iter().filter(|(sign, _)| wanted(*sign)).count();
    let cells = count(|sign| matches!(sign, Sign::Cell(_)));
    let words = count(|sign| sign == Sign::Cell(Mark::Word));
    let has_brackets = count(|sign| matches!(sign, Sign::Open | Sign::Close)) > 0;
    let ends_in_board =
        |(_, last): &Token| cells <= 2 && last.len() > 8 && is_digit_string(&text[last.clone()]);
    let last_cell = tokens.iter().rfind(|(sign, _)| matches!(sign, Sign::Cell(_)));
    let is_title = if hop::resembles(&text[body.clone()]) || last_cell.is_some_and(ends_in_board) {
        false
    } else if words > 0 {
        // A row with a slip in it must not vanish as a title.
        let numbers = count(|sign| matches!(sign, Sign::Cell(Mark::Number(_) | Mark::Marker)));
        numbers <= words || label.is_some() && numbers < 4
    } else if label.is_some() && !has_brackets {
        // `Moves: 24` and `Date: 1/2/2030` are remarks.
        cells < 2 || cells < 4 && text[body].contains('/')
    } else {
        false
    };
    match (is_title, cells > 0 || has_brackets) {
        (true, _) => Line::Title,
        (false, true) => Line::Cells { label, tokens },
        (false, false) => Line::Gap,
    }
}

/// Where the `.` of a numbered line is, as in `7. 1 2/0 3`. More dots after digits make a row of floats.
fn list_number_end(line: &str) -> Option<usize> {
    let (number, rest) = line.split_once(". ")?;
    let has_floats = rest.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b'.');
    (number.trim_start().parse::<u64>().is_ok() && !has_floats).then_some(number.len())
}

fn is_label(text: &str) -> bool {
    text.contains(char::is_alphabetic) && !text.contains('{') || text.trim().parse::<u64>().is_ok()
}

/// The sign that separates this line's cells and so may leave one empty. A `;` or `|` with several cells
/// between separates rows instead.
fn cell_separator(tokens: &[Token]) -> Option<Sign> {
    let is_cell = |(sign, _): &&Token| matches!(sign, Sign::Cell(_));
    let separates_cells = |separator: Sign| {
        let mut fields = tokens.split(|&(sign, _)| sign == separator || sign == Sign::Slash);
        fields.all(|field| field.iter().filter(is_cell).count() <= 1)
    };
    let present = |separator: Sign| tokens.iter().any(|&(sign, _)| sign == separator);
    let strict =
        [Sign::Bar, Sign::Semicolon].into_iter().find(|&sign| present(sign) && separates_cells(sign));
    strict.or_else(|| [Sign::Comma, Sign::Tab].into_iter().find(|&sign| present(sign)))
}

#[derive(Default)]
struct Scanner {
    sheet: Sheet,
    row: Row,
    open: Vec<Range<usize>>,
}

impl Scanner {
    fn end_row(&mut self, slashed: bool) {
        let row = Row { cells: std::mem::take(&mut self.row.cells), line: self.row.line, slashed };
        if row.filled().next().is_some() {
            self.sheet.rows.push(row);
        }
    }

    fn line(&mut self, start: usize, mut tokens: &[Token]) -> Result<(), Fault> {
        self.row.line = start;
        let separator = cell_separator(tokens);
        if let [(Sign::Bar, _), inside @ .., (Sign::Bar, _)] = tokens {
            tokens = inside;
        }
        let boxed = is_boxed(tokens);
        // What came last: a separator that awaits its cell, or the start of a row.
        let (mut awaited, mut row_begins) = (None::<Range<usize>>, self.open.is_empty());
        for (index, (sign, span)) in tokens.iter().cloned().enumerate() {
            let ends_field =
                Some(sign) == separator || !matches!(sign, Sign::Cell(_) | Sign::Tab | Sign::Open);
            if ends_field && (awaited.take().is_some() || row_begins && Some(sign) == separator) {
                self.row.cells.push(Cell { mark: Mark::Empty, span: span.clone() });
            }
            match sign {
                Sign::Cell(mark) => {
                    self.row.cells.push(Cell { mark, span });
                    (awaited, row_begins) = (None, false);
                }
                _ if Some(sign) == separator => {
                    (awaited, row_begins) = ((!self.row.cells.is_empty()).then_some(span), false);
                }
                Sign::Comma | Sign::Tab => {}
                Sign::Semicolon | Sign::Bar | Sign::Slash => {
                    self.end_row(sign == Sign::Slash);
                    row_begins = true;
                }
                Sign::Open | Sign::Close if boxed => {
                    if sign == Sign::Close && tokens[index - 1].0 == Sign::Open {
                        self.row.cells.push(Cell { mark: Mark::Marker, span });
                    }
                }
                Sign::Open if self.open.len() == MAX_DEPTH => {
                    return Err(Fault::at(
                        &span,
                        format!("brackets go more than {MAX_DEPTH} deep, which is the limit"),
                    ));
                }
                Sign::Open => {
                    self.open.push(span);
                    self.sheet.deepest = self.sheet.deepest.max(self.open.len());
                    self.end_row(false);
                    (awaited, row_begins) = (None, true);
                }
                Sign::Close if self.open.pop().is_some() => {
                    self.end_row(false);
                    row_begins = false;
                }
                // A numbered line, as in `7) 0 8 6 …`.
                Sign::Close if index == 1 && tokens.len() > 2 => {}
                Sign::Close => return Err(Fault::at(&span, "this bracket closes nothing")),
            }
        }
        // Inside an inner list, the closing bracket ends the row and a line end does not.
        if self.open.len() < 2 {
            self.row.cells.extend(awaited.map(|span| Cell { mark: Mark::Empty, span }));
            self.end_row(false);
        }
        Ok(())
    }
}

/// Whether each cell has brackets of its own, as in `[1] [2] [ ]`.
fn is_boxed(mut tokens: &[Token]) -> bool {
    let mut boxes = 0;
    while let [(Sign::Open, _), (Sign::Cell(_), _), (Sign::Close, _), rest @ ..]
    | [(Sign::Open, _), (Sign::Close, _), rest @ ..] = tokens
    {
        (tokens, boxes) = (rest, boxes + 1);
    }
    tokens.is_empty() && boxes > 1
}

pub(super) fn scan(text: &str) -> Result<Sheet, Fault> {
    let mut scanner = Scanner::default();
    for span in line_spans(text) {
        if let Line::Cells { label, tokens } = read_line(text, span.clone()) {
            if scanner.sheet.rows.is_empty() {
                scanner.sheet.label = label;
            }
            scanner.line(span.start, &tokens)?;
        }
    }
    match scanner.open.last() {
        Some(span) => Err(Fault::at(span, "this bracket is never closed")),
        None => Ok(scanner.sheet),
    }
}
