//! One passage as stretches of cells between its words and labels.

use std::ops::Range;
use std::sync::Arc;

use super::fragment::count;
use super::hop;
use super::numbers::Expected;
use super::rows::{Cell, CellRow, rows_of};
use super::symbol::{Symbol, is_digit_string};
use super::title::Title;
use super::tokens::{Sign, Token};
use crate::notation::error::Passage;

/// The tokens of a passage, without comments and markup.
pub(super) struct Sentence<'a> {
    pub source: &'a Arc<Passage>,
    pub tokens: Vec<Token>,
    pub expected: &'a Expected,
    /// Whether words among a row's cells are passed over, as in what a program printed, and not mistakes.
    pub is_lenient: bool,
}

pub(super) fn is_word(token: &Token) -> bool {
    matches!(token.sign, Sign::Cell(Symbol::Word) | Sign::Colon)
}

impl Sentence<'_> {
    pub(super) fn text(&self, tokens: Range<usize>) -> &str {
        let tokens = &self.tokens[tokens];
        tokens
            .first()
            .zip(tokens.last())
            .map_or("", |(first, last)| &self.source.text[first.span.start..last.span.end])
    }

    pub(super) fn title(&self, tokens: Range<usize>) -> Title {
        Title::of(
            tokens
                .filter(|&at| matches!(self.tokens[at].sign, Sign::Cell(_)))
                .map(|at| self.text(at..at + 1)),
        )
    }

    /// Whether the line is an arrow such as `v`, or names columns. Four letters may be a row of hex digits.
    pub(super) fn is_only_letters(&self) -> bool {
        let cells = || (0..self.tokens.len()).filter(|&at| matches!(self.tokens[at].sign, Sign::Cell(_)));
        let is_letter = |at: usize| {
            self.text(at..at + 1).parse::<char>().is_ok_and(|c| c.is_alphabetic() || "↓⇓▼".contains(c))
        };
        cells().all(is_letter)
            && cells().count() != 4
            && cells().any(|at| self.tokens[at].sign == Sign::Cell(Symbol::Stray))
            && !self.tokens.iter().any(|token| token.sign == Sign::Slash)
            && self.expected.shape.as_ref().is_none_or(|shape| shape.columns() > 1)
    }

    /// Removes the `7:`, `7.` or `7)` that numbers a line, and gives the number; or removes a list's bullet.
    pub(super) fn take_numbering(&mut self) -> Option<String> {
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

    pub(super) fn hop_row(&self, tokens: Range<usize>) -> Option<CellRow> {
        let (text, first) = (self.text(tokens.clone()), self.tokens.get(tokens.start)?);
        let has_several = || {
            self.tokens[tokens]
                .iter()
                .filter(|token| {
                    token.span.len() > 2 && self.source.text[token.span.clone()].contains(['E', 'e', '_'])
                })
                .nth(1)
                .is_some()
        };
        let cell = Cell { symbol: Symbol::Hop, span: first.span.start..first.span.start + text.len() };
        (hop::resembles(text) && !has_several())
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

    /// The stretches of tokens between words, each with its rows.
    pub(super) fn stretches(&mut self) -> Vec<(Range<usize>, Vec<CellRow>)> {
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
}
