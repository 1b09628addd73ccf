//! Which cells among words are boards, which are rows with a remark or a slip, and which are only numbers.

use std::ops::Range;

use super::fragment::{Fragment, count, distinct};
use super::numbers::{numbers, resemble_a_board};
use super::rows::{CellRow, rows_of};
use super::sentence::{Sentence, is_word};
use super::symbol::Symbol;
use super::tokens::{Sign, Token};

impl Sentence<'_> {
    pub fn fragments(mut self) -> Vec<Fragment> {
        let id = self.take_numbering();
        let mut found = match self.hop_row(0..self.tokens.len()) {
            Some(row) => vec![Fragment { rows: vec![row], ..Fragment::default() }],
            None if self.is_only_letters() => Vec::new(),
            None if self.tokens.iter().any(is_word) => self.among_words(),
            None => vec![Fragment { rows: rows_of(self.source, &self.tokens), ..Fragment::default() }],
        };
        found.retain(|fragment| !fragment.rows.is_empty());
        found.first_mut().into_iter().for_each(|first| first.id = id.clone().or(first.id.take()));
        found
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
                && distinct(&numbers) < (3 * length).div_ceil(4).min(8)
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
                && count(rows) > 1
                && (rows[rows.len() - 1].slashed
                    || is_lone_word(tokens.end..self.tokens.len()) && !has_blank())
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
            && (is_listed && body.iter().filter(|token| is_tile(token)).count() > 1
                || !has_board
                    && body.len() == self.tokens.len()
                    && before.last().is_some_and(is_tile)
                    && (is_tile(&after[0]) || after[0].sign == Sign::Slash))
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
        if self.is_labelled(tokens.start)
            && long
                .peek()
                .is_some_and(|(next, beside)| self.is_labelled(next.start) && count(beside) == count(&rows))
        {
            // `Start: 2 8 3   Goal: 1 2 3`.
            let rows = rows.into_iter().chain(long.flat_map(|(_, rows)| rows)).collect();
            return Some(Fragment {
                rows,
                title: self.title(0..self.tokens.len()),
                is_doubtful: true,
                ..Fragment::default()
            });
        }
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
