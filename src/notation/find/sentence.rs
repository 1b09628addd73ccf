//! One passage as stretches of cells between its words and labels.

use std::ops::Range;
use std::sync::Arc;

use super::hop;
use super::numbers::Expected;
use super::rows::{Cell, CellRow, count, has, has_blank, rows_of};
use super::sign::Sign;
use super::symbol::{Symbol, is_digit_string};
use super::title::Title;
use super::tokens::Token;
use crate::notation::error::Passage;

/// The tokens of a passage, without comments and markup.
pub(super) struct Sentence<'a> {
    pub source: &'a Arc<Passage>,
    pub tokens: Vec<Token>,
    pub expected: &'a Expected,
    /// Whether words among a row's cells are passed over, as in what a program printed, and not mistakes.
    pub is_lenient: bool,
}

/// The tokens between two words, and the rows that they make.
#[derive(Default)]
pub(super) struct Stretch {
    pub tokens: Range<usize>,
    pub rows: Vec<CellRow>,
}

impl Sentence<'_> {
    pub(super) fn text(&self, tokens: Range<usize>) -> &str {
        let ends = self.tokens[tokens.clone()].first().zip(self.tokens[tokens].last());
        ends.map_or("", |(first, last)| &self.source.text[first.span.start..last.span.end])
    }

    /// The text of each cell or word among `tokens`.
    fn words(&self, tokens: Range<usize>) -> impl Iterator<Item = &str> {
        self.tokens[tokens]
            .iter()
            .filter(|token| token.is_cell())
            .map(|token| &self.source.text[token.span.clone()])
    }

    pub(super) fn title(&self, tokens: Range<usize>) -> Title {
        Title::of(self.words(tokens))
    }

    fn has(&self, sign: Sign) -> bool {
        self.tokens.iter().any(|token| token.sign == sign)
    }

    /// Whether the line is an arrow such as `v`, or names columns: `a b c`, `t0 t1 t2`.
    pub(super) fn is_only_letters(&self) -> bool {
        let words = || self.words(0..self.tokens.len());
        let stems = || words().map(|word| word.trim_end_matches(|c: char| c.is_ascii_digit()));
        if stems().next().is_some_and(|first| first.len() == 1 && stems().all(|stem| stem == first)) {
            let is_numbered = |word: &str| word.len() > 1 && word.starts_with(char::is_alphabetic);
            if words().count() > 2 && words().all(is_numbered) {
                return true;
            }
        }
        // Four letters may be a row of hex digits.
        words().all(|word| word.parse::<char>().is_ok_and(|c| c.is_alphabetic() || "↓⇓▼".contains(c)))
            && words().count() != 4
            && self.has(Sign::Cell(Symbol::Stray))
            && !self.has(Sign::Slash)
            && self.expected.shape.as_ref().is_none_or(|shape| shape.columns() > 1)
    }

    /// Removes the `7:`, `7.`, `a)` or `[7]` that numbers a line, and gives the number; or removes a list's bullet.
    pub(super) fn take_numbering(&mut self) -> Option<String> {
        let [first, second, ..] = &self.tokens[..] else { return None };
        let (word, rest) = (self.text(0..1), &self.source.text[first.span.end..]);
        let has_floats =
            || rest.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b'.');
        let is_bullet = || {
            ["-", "*", "•"].contains(&word)
                && (second.sign == Sign::Open
                    || self.tokens.len() > 9 && self.has(Sign::Cell(Symbol::Number(0))))
        };
        let is_number = matches!(first.sign, Sign::Cell(Symbol::Number(_)));
        let is_letter = word.len() == 1 && word.starts_with(char::is_alphabetic);
        let (length, id) = match second.sign {
            Sign::Close if is_letter => (2, Some(word)),
            Sign::Cell(_) if first.sign == Sign::Open && self.is_board_after_brackets() => {
                (3, Some(self.text(1..2)))
            }
            Sign::Colon | Sign::Close if is_number && !is_digit_string(word) => (2, Some(word)),
            _ if is_number && word.ends_with('.') && rest.starts_with(' ') && !has_floats() => {
                (1, word.strip_suffix('.'))
            }
            _ => is_bullet().then_some((1, None))?,
        };
        let id = id.map(String::from);
        self.tokens.drain(..length);
        id
    }

    /// Whether the first cell has brackets of its own, and a whole board without such brackets follows.
    fn is_board_after_brackets(&self) -> bool {
        let [_, _, Token { sign: Sign::Close, .. }, rest @ ..] = &self.tokens[..] else { return false };
        let rows = rows_of(self.source, rest);
        let brackets = rest.iter().filter(|token| token.sign == Sign::Open).count();
        count(&rows) > 2 * brackets && has_blank(&rows) && self.expected.is_whole(&rows)
    }

    pub(super) fn hop_row(&self, tokens: Range<usize>) -> Option<CellRow> {
        let (text, first) = (self.text(tokens.clone()), self.tokens.get(tokens.start)?);
        let mut states = self.words(tokens).filter(|word| word.len() > 2 && word.contains(['E', 'e', '_']));
        let cell = Cell { symbol: Symbol::Hop, span: first.span.start..first.span.start + text.len() };
        (hop::resembles(text) && states.nth(1).is_none())
            .then(|| CellRow::of_one(self.source, cell, self.source.number + first.line))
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

    pub(super) fn is_labelled(&self, at: usize) -> bool {
        at > 0 && self.tokens[at - 1].sign == Sign::Colon
    }

    /// Makes a word of what stands alone before a colon, since it is part of a label: `Step 3:`, `x =`.
    pub(super) fn mark_labels(&mut self) {
        for at in 1..self.tokens.len() {
            let is_tile = |token: &Token| token.is_tile() || token.sign == Sign::Cell(Symbol::Stray);
            let (word, follows_tile) = (self.text(at - 1..at), at > 1 && is_tile(&self.tokens[at - 2]));
            let is_name = word.starts_with(char::is_lowercase) && self.text(at..at + 1) == "=";
            let is_label = self.is_labelled(at + 1) && self.tokens[at - 1].is_cell();
            if is_label && (is_name || !follows_tile) && !is_digit_string(word) {
                self.tokens[at - 1].sign = Sign::Cell(Symbol::Word);
            }
        }
    }

    pub(super) fn stretches(&self) -> Vec<Stretch> {
        let hop_row = |tokens: Range<usize>| {
            Some(vec![self.hop_row(tokens.clone()).filter(|_| self.is_meant_as_hop(tokens))?])
        };
        let (mut found, mut start) = (Vec::new(), 0);
        for end in (0..=self.tokens.len()).filter(|&end| self.tokens.get(end).is_none_or(Token::is_word)) {
            let rows = hop_row(start..end).unwrap_or_else(|| self.rows_between_words(start..end));
            found.extend((!rows.is_empty()).then_some(Stretch { tokens: start..end, rows }));
            // The word itself may be a hop row.
            let tokens = end..self.tokens.len().min(end + 1);
            found.extend(hop_row(tokens.clone()).map(|rows| Stretch { tokens, rows }));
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
        let has_zero = has(&rows, Symbol::Number(0));
        let is_hex = count(&rows) >= 12 && self.expected.is_whole(&rows);
        let is_spare = |row: &CellRow, cell: &Cell| {
            let is_digits =
                row.text(cell).starts_with(|c: char| c.is_ascii_digit()) || is_digit_string(row.text(cell));
            !is_hex
                && row.depth == 0
                && (cell.symbol == Symbol::Stray && !is_digits || cell.symbol == Symbol::Marker && has_zero)
        };
        if let Some(first) = rows.first_mut().filter(|_| tokens.start > 0 && !self.is_labelled(tokens.start))
        {
            first.cells.drain(..first.cells.iter().take_while(|cell| is_spare(first, cell)).count());
        }
        if let Some(last) = rows.last_mut().filter(|_| tokens.end < self.tokens.len()) {
            let spare = last.cells.iter().rev().take_while(|cell| is_spare(last, cell)).count();
            last.cells.truncate(last.cells.len() - spare);
        }
        rows.retain(|row| row.width() > 0);
        // The other arguments of `Node([…], 0)`.
        let outermost = usize::from(self.text(tokens).starts_with('('));
        let (inner, outer): (Vec<_>, Vec<_>) = rows.iter().cloned().partition(|row| row.depth > outermost);
        if count(&outer) <= 3 && count(&inner) >= 8 { inner } else { rows }
    }
}
