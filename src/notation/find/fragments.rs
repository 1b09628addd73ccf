//! The cells of one passage, set apart from the words, labels and comments around them.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::hop;
use super::numbers::{Expected, numbers, resemble_a_board};
use super::rows::{Cell, CellRow, rows_of};
use super::symbol::{Symbol, is_digit_string};
use super::title::Title;
use super::tokens::{Sign, Token};
use crate::notation::error::Passage;

/// Rows that stand together in one passage: a board, or a part of one.
#[derive(Clone, Debug, Default)]
pub(in crate::notation) struct Fragment {
    pub rows: Vec<CellRow>,
    pub title: Title,
    pub id: Option<String>,
    /// Whether it is a board of its own, whatever stands above and below.
    pub is_closed: bool,
    /// Whether it is only a remark with numbers in it, unless it fits the rows beside it.
    pub is_doubtful: bool,
    /// Whether it shares its lines with another board.
    pub is_beside: bool,
    /// Whether its numbers are the cell of each tile, and not the tile in each cell.
    pub lists_positions: bool,
    /// A bracket before it that nothing closes.
    pub unclosed: Option<Range<usize>>,
}

/// The tokens of a passage, without comments and markup.
pub(super) struct Sentence<'a> {
    pub source: &'a Arc<Passage>,
    pub tokens: Vec<Token>,
    pub expected: &'a Expected,
    /// Whether words among a row's cells are passed over, as in what a program printed, and not mistakes.
    pub is_lenient: bool,
}

fn is_word(token: &Token) -> bool {
    matches!(token.sign, Sign::Cell(Symbol::Word) | Sign::Colon)
}

fn count(rows: &[CellRow]) -> usize {
    rows.iter().map(CellRow::width).sum()
}

fn distinct(numbers: &[u32]) -> usize {
    numbers.iter().collect::<FxHashSet<_>>().len()
}

impl Sentence<'_> {
    fn text(&self, tokens: Range<usize>) -> &str {
        let tokens = &self.tokens[tokens];
        tokens
            .first()
            .zip(tokens.last())
            .map_or("", |(first, last)| &self.source.text[first.span.start..last.span.end])
    }

    fn title(&self, tokens: Range<usize>) -> Title {
        Title::of(
            tokens
                .filter(|&at| matches!(self.tokens[at].sign, Sign::Cell(_)))
                .map(|at| self.text(at..at + 1)),
        )
    }

    pub fn fragments(mut self) -> Vec<Fragment> {
        let id = self.take_numbering();
        let mut found = match self.hop_row(0..self.tokens.len()) {
            Some(row) => vec![Fragment { rows: vec![row], ..Fragment::default() }],
            None if self.tokens.iter().any(is_word) => self.among_words(),
            None => vec![Fragment { rows: rows_of(self.source, &self.tokens), ..Fragment::default() }],
        };
        found.retain(|fragment| !fragment.rows.is_empty());
        found.first_mut().into_iter().for_each(|first| first.id = id.clone().or(first.id.take()));
        found
    }

    /// Removes the `7:`, `7.` or `7)` that numbers a line, and gives the number; or removes a list's bullet.
    fn take_numbering(&mut self) -> Option<String> {
        let [first, second, ..] = &self.tokens[..] else { return None };
        let (word, rest) = (self.text(0..1), &self.source.text[first.span.end..]);
        let has_floats =
            || rest.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b'.');
        let has_zero = || self.tokens.iter().any(|token| token.sign == Sign::Cell(Symbol::Number(0)));
        let (length, id) = match (first.sign, second.sign) {
            (Sign::Cell(Symbol::Number(_)), Sign::Colon | Sign::Close) if !is_digit_string(word) => {
                (2, Some(word))
            }
            (Sign::Cell(Symbol::Number(_)), _)
                if word.ends_with('.') && rest.starts_with(' ') && !has_floats() =>
            {
                (1, word.strip_suffix('.'))
            }
            (_, next)
                if ["-", "*", "•"].contains(&word)
                    && (next == Sign::Open || self.tokens.len() > 9 && has_zero()) =>
            {
                (1, None)
            }
            _ => return None,
        };
        let id = id.map(String::from);
        self.tokens.drain(..length);
        id
    }

    fn hop_row(&self, tokens: Range<usize>) -> Option<CellRow> {
        let (text, first) = (self.text(tokens.clone()), self.tokens.get(tokens.start)?);
        let has_several = self.tokens[tokens]
            .iter()
            .filter(|token| {
                token.span.len() > 2 && self.source.text[token.span.clone()].contains(['E', 'e', '_'])
            })
            .nth(1)
            .is_some();
        (hop::resembles(text) && !has_several).then(|| CellRow {
            source: self.source.clone(),
            cells: vec![Cell { symbol: Symbol::Hop, span: first.span.start..first.span.start + text.len() }],
            line: self.source.number + first.line,
            slashed: false,
            depth: 0,
        })
    }

    /// Whether letters among words are a hop row, and not a word such as `web`.
    fn is_meant_as_hop(&self, tokens: Range<usize>) -> bool {
        let (text, is_labelled) = (self.text(tokens.clone()), self.is_labelled(tokens.start));
        let length = hop::letters(text).count();
        let is_upper = !text.contains(char::is_lowercase);
        (is_upper || !text.contains(char::is_uppercase))
            && (length >= if is_upper { 4 } else { 6 }
                || Some(length) == self.expected.cells
                || is_labelled && tokens.end == self.tokens.len())
    }

    fn is_labelled(&self, at: usize) -> bool {
        at > 0 && self.tokens[at - 1].sign == Sign::Colon
    }

    /// The stretches of tokens between words, each with its rows.
    fn stretches(&mut self) -> Vec<(Range<usize>, Vec<CellRow>)> {
        // What stands alone before a colon is part of a label: `Step 3:`, `x =`.
        for at in 1..self.tokens.len() {
            let follows_cell = at > 1
                && matches!(
                    self.tokens[at - 2].sign,
                    Sign::Cell(Symbol::Number(_) | Symbol::Marker | Symbol::Stray)
                );
            let word = self.text(at - 1..at);
            let is_name = word.starts_with(char::is_lowercase) && self.text(at..at + 1) == "=";
            if self.is_labelled(at + 1)
                && matches!(self.tokens[at - 1].sign, Sign::Cell(_))
                && (is_name || !follows_cell)
                && !is_digit_string(word)
            {
                self.tokens[at - 1].sign = Sign::Cell(Symbol::Word);
            }
        }
        let (mut found, mut start) = (Vec::new(), 0);
        for end in (0..=self.tokens.len()).filter(|&end| self.tokens.get(end).is_none_or(is_word)) {
            let hop_row =
                |tokens: Range<usize>| self.hop_row(tokens.clone()).filter(|_| self.is_meant_as_hop(tokens));
            let rows =
                hop_row(start..end).map_or_else(|| self.rows_between_words(start..end), |row| vec![row]);
            found.extend((!rows.is_empty()).then_some((start..end, rows)));
            found.extend(
                (end < self.tokens.len())
                    .then(|| Some((end..end + 1, vec![hop_row(end..end + 1)?])))
                    .flatten(),
            );
            start = end + 1;
        }
        found
    }

    /// The rows of a stretch, without what belongs to the sentence or the call around them.
    fn rows_between_words(&self, tokens: Range<usize>) -> Vec<CellRow> {
        let mut rows = rows_of(self.source, &self.tokens[tokens.clone()]);
        if let Some(last) = rows.last_mut().filter(|_| tokens.start > 0)
            && let Some(cell) = last.cells.last_mut()
            && let text = &self.source.text[cell.span.clone()]
            && let Some(bare) = text
                .strip_suffix(['.', '?', '!'])
                .filter(|bare| !bare.is_empty() && !bare.contains('?') && ![9, 16].contains(&text.len()))
        {
            *cell = Cell { symbol: Symbol::of(bare), span: cell.span.start..cell.span.end - 1 };
        }
        let has_zero = rows.iter().flat_map(CellRow::filled).any(|cell| cell.symbol == Symbol::Number(0));
        let is_hex = count(&rows) >= 12 && self.expected.is_whole(&rows);
        let is_spare = |row: &CellRow, cell: &Cell| match cell.symbol {
            Symbol::Stray => {
                !is_hex
                    && !row.text(cell).starts_with(|c: char| c.is_ascii_digit())
                    && !is_digit_string(row.text(cell))
                    && row.depth == 0
            }
            symbol => symbol == Symbol::Marker && has_zero && !is_hex && row.depth == 0,
        };
        if let Some(first) = rows.first_mut().filter(|_| tokens.start > 0 && !self.is_labelled(tokens.start))
        {
            first.cells.drain(..first.cells.iter().take_while(|cell| is_spare(first, cell)).count());
        }
        if let Some(last) = rows.last_mut().filter(|_| tokens.end < self.tokens.len()) {
            last.cells.truncate(
                last.cells.len() - last.cells.iter().rev().take_while(|cell| is_spare(last, cell)).count(),
            );
        }
        rows.retain(|row| row.width() > 0);
        // The other arguments of `Node([…], 0)`.
        let outermost = usize::from(self.text(tokens).starts_with('('));
        let (inner, outer): (Vec<_>, Vec<_>) = rows.iter().cloned().partition(|row| row.depth > outermost);
        if count(&outer) <= 3 && count(&inner) >= 8 { inner } else { rows }
    }

    fn is_board(&self, tokens: &Range<usize>, rows: &[CellRow]) -> bool {
        let numbers = numbers(rows, self.expected.cells);
        let (has_blank, length) = (numbers.contains(&0), numbers.len());
        let has_role = || self.title(tokens.start.saturating_sub(8)..tokens.start).role().is_some();
        match (rows[0].cells[0].symbol, count(rows)) {
            (Symbol::Hop, _) => true,
            // Code has other lists, such as the four ways to move.
            _ if rows[0].depth > 0
                && self.expected.tiles.is_none()
                && 4 * distinct(&numbers) < 3 * length
                && !has_role() =>
            {
                false
            }
            (_, 1) => [9, 16].contains(&length) && self.expected.is_whole(rows) || length >= 8 && has_role(),
            _ if self.is_labelled(tokens.start) && has_blank && (length >= 4 || rows[0].slashed) => true,
            _ => {
                resemble_a_board(&numbers)
                    && (rows.len() > 1
                        || length >= 8 && (has_blank || self.expected.takes_list_of(length))
                        || rows[0].depth > 0
                        || Some(length) == self.expected.cells)
            }
        }
    }

    fn among_words(mut self) -> Vec<Fragment> {
        let stretches = self.stretches();
        let are_boards: Vec<bool> =
            stretches.iter().map(|(tokens, rows)| self.is_board(tokens, rows)).collect();
        let is_lone_word = |tokens: Range<usize>| {
            tokens.len() == 1
                && !self.is_labelled(tokens.end)
                && self.tokens.get(tokens.end).is_none_or(|next| next.sign != Sign::Open)
        };
        let is_cut = (1..stretches.len()).any(|at| {
            let ((before, left), (after, right)) = (&stretches[at - 1], &stretches[at]);
            let rest = if are_boards[at] { left } else { right };
            is_lone_word(before.end..after.start)
                && !(are_boards[at - 1] && are_boards[at])
                && count(rest) > 1
        });
        let is_unfinished = |(tokens, rows): &(Range<usize>, Vec<CellRow>)| {
            let has_blank = || {
                rows.iter()
                    .flat_map(|row| &row.cells)
                    .any(|cell| cell.symbol.is_blank() || cell.symbol == Symbol::Hop)
            };
            tokens.end < self.tokens.len()
                && (rows.last().is_some_and(|last| last.slashed)
                    || is_lone_word(tokens.end..self.tokens.len()) && count(rows) > 1 && !has_blank())
        };
        if !self.is_lenient && self.has_stray_word(are_boards.contains(&true)) {
            return self.row_with_words(false).into_iter().collect();
        }
        if !are_boards.contains(&true) || !self.is_lenient && (is_cut || stretches.iter().any(is_unfinished))
        {
            return self.row_among_words(stretches).into_iter().collect();
        }
        let (mut found, mut title_start) = (Vec::<Fragment>::new(), 0);
        for ((tokens, rows), _) in stretches.into_iter().zip(are_boards).filter(|(_, is_board)| *is_board) {
            let id = (is_lone_word(0..tokens.start) && rows.len() == 1).then(|| self.text(0..1).to_string());
            let (title, is_closed) = (
                self.title(title_start..tokens.start),
                title_start > 0 || count(&rows) >= 8 && !self.is_labelled(tokens.start),
            );
            found.push(Fragment { rows, title, id, is_closed, ..Fragment::default() });
            title_start = tokens.end;
        }
        if let [only] = &mut found[..] {
            only.title = self.title(title_start..self.tokens.len()).or(std::mem::take(&mut only.title));
        }
        found
    }

    /// Whether its only word stands inside a list, or between cells that make no board.
    fn has_stray_word(&self, has_board: bool) -> bool {
        let body = &self.tokens[self.label_length()..];
        let mut sides = body.split(is_word);
        let (Some(before), Some(after), None) = (sides.next(), sides.next(), sides.next()) else {
            return false;
        };
        let count = |sign| before.iter().filter(|token| token.sign == sign).count();
        let is_tile = |token: &Token| matches!(token.sign, Sign::Cell(Symbol::Number(_) | Symbol::Marker));
        let is_listed = count(Sign::Open) > count(Sign::Close)
            && self.source.text[before[0].span.clone()].starts_with(['[', '{']);
        after.first().is_some_and(|next| next.sign != Sign::Open)
            && (is_listed && body.iter().filter(|token| is_tile(token)).count() > 2
                || !has_board
                    && body.len() == self.tokens.len()
                    && before.last().is_some_and(is_tile)
                    && is_tile(&after[0]))
    }

    fn label_length(&self) -> usize {
        self.tokens.iter().position(|token| token.sign == Sign::Colon).map_or(0, |colon| colon + 1)
    }

    /// All that follows the label, so that a word is reported as no tile.
    fn row_with_words(&self, is_doubtful: bool) -> Option<Fragment> {
        let (rows, title) =
            (rows_of(self.source, &self.tokens[self.label_length()..]), self.title(0..self.label_length()));
        (!is_doubtful || rows.len() == 1).then(|| Fragment {
            rows,
            title,
            is_doubtful,
            ..Fragment::default()
        })
    }

    /// A line that holds no board may hold a row: after a label, before a remark, or with a word in it.
    fn row_among_words(&self, stretches: Vec<(Range<usize>, Vec<CellRow>)>) -> Option<Fragment> {
        let cells: usize = stretches.iter().map(|(_, rows)| count(rows)).sum();
        let words = self.tokens.iter().filter(|token| token.sign == Sign::Cell(Symbol::Word)).count();
        let mut long = stretches.into_iter().filter(|(_, rows)| count(rows) > 1).peekable();
        let (tokens, rows) = long.next().unwrap_or_default();
        let title = self.title(tokens.end..self.tokens.len()).or(self.title(0..tokens.start));
        if self.is_lenient {
            let rows: Vec<_> = rows.into_iter().chain(long.flat_map(|(_, rows)| rows)).collect();
            let is_short = |shape: &crate::Shape| shape.is_rectangle() && count(&rows) < shape.columns();
            if tokens.start > 0 && self.expected.shape.as_ref().is_some_and(is_short) {
                return None;
            }
            return Some(Fragment { rows, title, is_doubtful: true, ..Fragment::default() });
        }
        let remark = &self.tokens[tokens.end..];
        let is_set_off = (tokens.start == 0 || self.is_labelled(tokens.start))
            && (remark.len() != 1 || self.source.text[..remark[0].span.start].ends_with("  "))
            && (rows.len() == 1 || remark.is_empty() && count(&rows) > 3);
        if !rows.is_empty()
            && is_set_off
            && (long.peek().is_none() || remark.len() > 1 && is_word(&remark[1]))
        {
            return Some(Fragment { rows, title, is_doubtful: true, ..Fragment::default() });
        }
        self.row_with_words(cells < 6 || cells < 3 * words).filter(|_| cells > words)
    }
}

impl Fragment {
    pub fn width(&self) -> usize {
        count(&self.rows)
    }

    /// Whether it is one row that could be a board as well as the first row of a wider one.
    pub fn is_list(&self, expected: &Expected) -> bool {
        let [row] = &self.rows[..] else { return false };
        let numbers = numbers(&self.rows, expected.cells);
        let length = numbers.len();
        if row.slashed && numbers.contains(&0) {
            return expected.cells.is_none();
        }
        if !resemble_a_board(&numbers)
            || expected.cells.is_some_and(|cells| length < 8 || length.abs_diff(cells) > 1)
        {
            return false;
        }
        // The first rows of boards side by side have wide gaps, or repeat many tiles.

        let gaps = || row.gaps().map(str::len);
        distinct(&numbers) + 2 >= length && gaps().max() <= gaps().min().map(|gap| gap + 1)
            || expected.is_whole(&self.rows)
    }

    /// The fragment as several, if it is a list of boards; and marks those that are certainly boards.
    pub(super) fn split(mut self, expected: &Expected) -> Vec<Self> {
        if let [row] = &self.rows[..]
            && row.width() > 1
            && row.filled().all(|cell| is_digit_string(row.text(cell)))
        {
            self.rows = row.filled().map(|cell| row.with(vec![cell.clone()])).collect();
        }
        let rows = &self.rows;
        let is_plain = rows.iter().rev().skip(1).all(|row| row.slashed);
        let makes_boards = |&each: &usize| {
            rows.len().is_multiple_of(each)
                && 2 * rows
                    .chunks(each)
                    .filter(|part| {
                        expected.is_whole(part) && numbers(part, None).contains(&0)
                            || count(part) > 8 && expected.is_whole(part)
                    })
                    .count()
                    > rows.len() / each
        };
        if !is_plain && let Some(each) = (1..=(rows.len() / 2).min(32)).find(makes_boards) {
            let parts = rows.chunks(each).zip(self.title.shared(rows.len() / each));
            let is_beside = !rows[0].source.text.contains("],") && !rows[0].source.text.contains("\",");
            return parts
                .map(|(part, title)| Self {
                    rows: part.to_vec(),
                    title,
                    is_closed: true,
                    is_beside,
                    ..Self::default()
                })
                .collect();
        }
        let (first, last) = (&rows[0], &rows[rows.len() - 1]);
        let cells = rows.iter().flat_map(CellRow::filled).filter(|cell| cell.symbol != Symbol::Dot).count();
        // One row of a drawing can hold every cell, when the others are all holes.
        let is_one_full_row = |shape: &crate::Shape| {
            shape.rows() > 1 && shape.position(0).0 == shape.position(shape.cells() - 1).0
        };
        let has_every_cell = expected.cells.is_some_and(|all| {
            cells == all && (rows.len() > 1 || !expected.shape.as_ref().is_some_and(is_one_full_row))
                || all >= 4 && cells == all + 1
        });
        self.is_closed |= !self.is_doubtful
            && (first.cells[0].symbol == Symbol::Hop
                || cells <= 2 && last.filled().last().is_some_and(|cell| is_digit_string(last.text(cell)))
                || has_every_cell
                    && (rows.len() > 1 && is_plain || self.is_list(expected) || expected.is_whole(rows))
                || rows.len() > 1
                    && !last.slashed
                    && (first.slashed
                        || first.depth > 1
                        || expected.is_whole(rows)
                        || cells >= 8 && rows.len() > 2 && expected.cells.is_none()));
        vec![self]
    }
}
