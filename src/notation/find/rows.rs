//! Tokens to rows of cells.

use std::ops::Range;
use std::sync::Arc;

use super::sign::Sign;
use super::symbol::Symbol;
use super::tokens::Token;
use crate::notation::error::{Passage, ReadError};

#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub symbol: Symbol,
    pub span: Range<usize>,
}

/// Cells side by side. A row has at least one that is not empty.
#[derive(Clone, Debug)]
pub(crate) struct CellRow {
    pub source: Arc<Passage>,
    pub cells: Vec<Cell>,
    /// The number of the line that it starts on.
    pub line: usize,
    /// Whether a `/` ends the row.
    pub slashed: bool,
    /// How many brackets are open around it.
    pub depth: usize,
}

impl CellRow {
    pub fn of_one(source: &Arc<Passage>, cell: Cell, line: usize) -> Self {
        Self { source: source.clone(), cells: vec![cell], line, slashed: false, depth: 0 }
    }

    pub fn text(&self, cell: &Cell) -> &str {
        &self.source.text[cell.span.clone()]
    }

    pub fn is_hop(&self) -> bool {
        self.cells[0].symbol == Symbol::Hop
    }

    pub fn filled(&self) -> impl Iterator<Item = &Cell> + Clone {
        self.cells.iter().filter(|cell| cell.symbol != Symbol::Empty)
    }

    pub fn width(&self) -> usize {
        self.filled().count()
    }

    pub fn with(&self, cells: Vec<Cell>) -> Self {
        Self { cells, source: self.source.clone(), ..*self }
    }

    /// An error that points at the whole row.
    pub fn error(&self, cause: impl Into<String>) -> ReadError {
        let ends = self.cells.first().zip(self.cells.last());
        self.source.error(&ends.map_or(0..0, |(first, last)| first.span.start..last.span.end), cause)
    }

    /// What stands between each cell and the next.
    pub fn gaps(&self) -> impl Iterator<Item = &str> {
        let pairs = self.filled().zip(self.filled().skip(1));
        pairs.map(|(left, right)| self.source.text.get(left.span.end..right.span.start).unwrap_or_default())
    }

    /// The columns of the page that each cell takes.
    pub fn columns(&self) -> impl Iterator<Item = Range<usize>> {
        let start = self.cells.first().map_or(0, |first| first.span.start);
        self.filled().scan((start, self.source.position(start).1 - 1), |(at, column), cell| {
            let left = *column + self.source.text.get(*at..cell.span.start)?.chars().count();
            (*at, *column) = (cell.span.end, left + self.text(cell).chars().count());
            Some(left..*column)
        })
    }

    /// The rows and columns that it names, if it could be a size line: `3`, `3 4` or `3x4`.
    pub fn size(&self) -> Option<(usize, usize)> {
        let mut words = self.filled().map(|cell| self.text(cell));
        let (rows, columns) = match [(); 4].map(|()| words.next()) {
            [Some(both), None, ..] => both.split_once(['x', 'X', '×']).unwrap_or((both, both)),
            [Some(rows), Some(columns), None, _]
            | [Some(rows), Some("x" | "X" | "×"), Some(columns), None] => (rows, columns),
            _ => return None,
        };
        Some((rows.parse().ok()?, columns.parse().ok()?))
            .filter(|&(rows, columns)| rows > 0 && columns > 0 && !self.slashed)
    }
}

/// How many cells of `rows` are not empty.
pub(crate) fn count(rows: &[CellRow]) -> usize {
    rows.iter().map(CellRow::width).sum()
}

pub(crate) fn has(rows: &[CellRow], symbol: Symbol) -> bool {
    rows.iter().flat_map(|row| &row.cells).any(|cell| cell.symbol == symbol)
}

pub(crate) fn has_blank(rows: &[CellRow]) -> bool {
    has(rows, Symbol::Number(0)) || has(rows, Symbol::Marker)
}

pub(crate) fn is_one_line(rows: &[CellRow]) -> bool {
    rows[0].line == rows[rows.len() - 1].line
}

/// The sign that separates this line's cells and so may leave one empty. A `;` or `|` with several cells
/// between separates rows instead.
fn cell_separator(tokens: &[Token]) -> Option<Sign> {
    if tokens.iter().all(|token| matches!(token.sign, Sign::Cell(_) | Sign::Slash)) {
        return None;
    }
    let separates_cells = |separator: Sign| {
        let mut fields = tokens.split(|token| token.sign == separator || token.sign == Sign::Slash);
        fields.all(|field| field.iter().filter(|token| token.is_cell()).count() <= 1)
    };
    let present = |separator: Sign| tokens.iter().any(|token| token.sign == separator);
    let strict =
        [Sign::Bar, Sign::Semicolon].into_iter().find(|&sign| present(sign) && separates_cells(sign));
    strict.or_else(|| [Sign::Comma, Sign::Tab].into_iter().find(|&sign| present(sign)))
}

/// Whether each cell has brackets of its own, as in `[1] [2] [ ]`.
fn is_boxed(tokens: &[Token]) -> bool {
    let is_box = |part: &[Token]| {
        matches!(part, [open, .., close] if open.sign == Sign::Open && close.sign == Sign::Close)
            && (part.len() == 2 || part.len() == 3 && part[1].is_cell())
    };
    let boxes = || tokens.split_inclusive(|token| token.sign == Sign::Close);
    boxes().all(is_box) && boxes().nth(1).is_some()
}

/// The rows that `tokens` make, without a look at what the cells hold.
pub(super) fn rows_of(source: &Arc<Passage>, tokens: &[Token]) -> Vec<CellRow> {
    let mut rows = Vec::new();
    let mut row =
        CellRow { source: source.clone(), cells: Vec::with_capacity(32), line: 0, slashed: false, depth: 0 };
    let mut end_row = |row: &mut CellRow, slashed| {
        if row.filled().next().is_some() {
            rows.push(CellRow { slashed, cells: row.cells.clone(), source: source.clone(), ..*row });
        }
        row.cells.clear();
    };
    for mut line in tokens.chunk_by(|a, b| a.line == b.line) {
        let (separator, boxed) = (cell_separator(line), is_boxed(line));
        if let [first, inside @ .., last] = line
            && (first.sign, last.sign) == (Sign::Bar, Sign::Bar)
        {
            line = inside;
        }
        // What came last: a separator that awaits its cell, or the start of a row.
        let (mut awaited, mut row_begins) = (None::<Range<usize>>, row.depth == 0);
        for (index, Token { sign, span, line: number }) in line.iter().cloned().enumerate() {
            if row.cells.is_empty() {
                row.line = source.number + number;
            }
            let separates = Some(sign) == separator;
            let ends_field = separates || !matches!(sign, Sign::Cell(_) | Sign::Tab | Sign::Open);
            if ends_field && (awaited.take().is_some() || row_begins && separates) {
                row.cells.push(Cell { symbol: Symbol::Empty, span: span.clone() });
            }
            match sign {
                Sign::Cell(symbol) => {
                    row.cells.push(Cell { symbol, span });
                    (awaited, row_begins) = (None, false);
                }
                _ if separates => (awaited, row_begins) = ((!row.cells.is_empty()).then_some(span), false),
                Sign::Comma | Sign::Tab => {}
                Sign::Close if boxed && line[index - 1].sign == Sign::Open => {
                    row.cells.push(Cell { symbol: Symbol::Marker, span });
                }
                Sign::Open | Sign::Close if boxed => {}
                _ => {
                    end_row(&mut row, sign == Sign::Slash);
                    row.depth += usize::from(sign == Sign::Open);
                    row.depth = row.depth.saturating_sub(usize::from(sign == Sign::Close));
                    (awaited, row_begins) = (None, sign != Sign::Close);
                }
            }
        }
        // Inside an inner list or a table's row, the closing bracket ends the row and a line end does not.
        let is_html = source.text[tokens[0].span.clone()].starts_with("<t");
        if row.depth + usize::from(is_html) < 2 {
            row.cells.extend(awaited.map(|span| Cell { symbol: Symbol::Empty, span }));
            end_row(&mut row, false);
        }
    }
    end_row(&mut row, false);
    rows
}
