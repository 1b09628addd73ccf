//! Which cells among words are boards, which are rows with a remark or a slip, and which are only numbers.

use std::ops::Range;

use super::fragment::Fragment;
use super::numbers::{distinct, numbers, resemble_a_board};
use super::rows::{count, has_blank, rows_of};
use super::sentence::{Sentence, Stretch};
use super::sign::Sign;
use super::symbol::Symbol;
use super::title::Title;
use super::tokens::{Token, is_frame};
use crate::puzzle::Shape;

impl Sentence<'_> {
    pub fn fragments(mut self) -> Vec<Fragment> {
        let id = self.take_numbering();
        let mut found = match self.hop_row(0..self.tokens.len()) {
            Some(row) => vec![Fragment::of(vec![row], Title::default())],
            None if self.is_only_letters() || id.is_some() && is_frame(self.text(0..self.tokens.len())) => {
                Vec::new()
            }
            None if self.tokens.iter().any(Token::is_word) => self.among_words(),
            None => vec![Fragment::of(rows_of(self.source, &self.tokens), Title::default())],
        };
        found.retain(|fragment| !fragment.rows.is_empty());
        found.first_mut().into_iter().for_each(|first| first.id = id.clone().or(first.id.take()));
        found
    }

    fn among_words(mut self) -> Vec<Fragment> {
        self.mark_labels();
        let stretches = self.stretches();
        let are_boards: Vec<bool> = stretches.iter().map(|stretch| self.is_board(stretch)).collect();
        let has_board = are_boards.contains(&true);
        if !self.is_lenient && self.has_stray_word(has_board) {
            return vec![self.row_with_words()];
        }
        if !has_board || !self.is_lenient && self.is_cut_short(&stretches, &are_boards) {
            return self.row_among_words(stretches, has_board).into_iter().collect();
        }
        let (mut found, mut title_start) = (Vec::<Fragment>::new(), 0);
        for (Stretch { tokens, rows }, _) in stretches.into_iter().zip(are_boards).filter(|(_, is)| *is) {
            let id =
                (self.is_lone_word(0..tokens.start) && rows.len() == 1).then(|| self.text(0..1).to_string());
            let is_closed = title_start > 0 || count(&rows) >= 8 && !self.is_labelled(tokens.start);
            found.push(Fragment {
                id,
                is_closed,
                ..Fragment::of(rows, self.title(title_start..tokens.start))
            });
            title_start = tokens.end;
        }
        if let [only] = &mut found[..] {
            only.title = self.title(title_start..self.tokens.len()).or(std::mem::take(&mut only.title));
        }
        found
    }

    fn is_board(&self, Stretch { tokens, rows }: &Stretch) -> bool {
        let (expected, numbers) = (self.expected, numbers(rows, self.expected.cells));
        let (has_blank, length, is_bracketed) = (numbers.contains(&0), numbers.len(), rows[0].depth > 0);
        let has_role = || self.title(tokens.start.saturating_sub(8)..tokens.start).role().is_some();
        // Code has other lists, such as the four ways to move.
        let has_few_tiles = expected.tiles.is_none() && distinct(&numbers) < (3 * length).div_ceil(4).min(8);
        let is_set_apart = rows.len() > 1 || is_bracketed || Some(length) == expected.cells;
        match count(rows) {
            _ if rows[0].is_hop() => true,
            _ if is_bracketed && has_few_tiles && !has_role() => false,
            1 => [9, 16].contains(&length) && expected.is_whole(rows) || length >= 8 && has_role(),
            _ if self.is_labelled(tokens.start) && has_blank && (length >= 4 || rows[0].slashed) => true,
            _ if !resemble_a_board(&numbers) => is_bracketed && rows.len() > 1 && expected.is_whole(rows),
            _ => is_set_apart || length >= 8 && (has_blank || expected.takes_list_of(length)),
        }
    }

    /// Whether `tokens` are one word that is no label and calls nothing.
    fn is_lone_word(&self, tokens: Range<usize>) -> bool {
        tokens.len() == 1
            && !self.is_labelled(tokens.end)
            && self.tokens.get(tokens.end).is_none_or(|next| next.sign != Sign::Open)
    }

    /// Whether a word stands where a board would go on.
    fn is_cut_short(&self, stretches: &[Stretch], are_boards: &[bool]) -> bool {
        let parts_cells = |(pair, are_boards): (&[Stretch], &[bool])| {
            let rest = &pair[usize::from(!are_boards[1])].rows;
            self.is_lone_word(pair[0].tokens.end..pair[1].tokens.start)
                && are_boards != [true; 2]
                && count(rest) > 1
        };
        let is_unfinished = |Stretch { tokens, rows }: &Stretch| {
            let rest = tokens.end..self.tokens.len();
            let awaits_cell =
                rows[rows.len() - 1].slashed || self.is_lone_word(rest.clone()) && !has_blank(rows);
            !rest.is_empty() && count(rows) > 1 && awaits_cell
        };
        stretches.windows(2).zip(are_boards.windows(2)).any(parts_cells)
            || stretches.iter().any(is_unfinished)
    }

    /// Whether its only word stands inside a list, between cells that make no board, or among the digits of one.
    fn has_stray_word(&self, has_board: bool) -> bool {
        let body = &self.tokens[self.label_length()..];
        let mut sides = body.split(Token::is_word);
        let (Some(before), Some(after), None) = (sides.next(), sides.next(), sides.next()) else {
            return false;
        };
        let count = |sign| before.iter().filter(|token| token.sign == sign).count();
        let tiles = |side: &[Token]| side.iter().filter(|token| token.is_tile()).count();
        let is_listed = count(Sign::Open) > count(Sign::Close)
            && self.source.text[before[0].span.clone()].starts_with(['[', '{']);
        // After a label, a few numbers round a word are a remark, as in `Level: 3 of 9`.
        let is_enough = body.len() == self.tokens.len() || tiles(body) > 4;
        let is_between = tiles(before) > 0 && tiles(after) > 0 && is_enough && !has_board;
        let text = self.text(self.label_length()..self.tokens.len());
        let is_glued = self.source.text[body[before.len()].span.clone()]
            .contains(|c: char| c.is_ascii_digit())
            && (tiles(body) > 1 || text.starts_with(|c: char| c.is_ascii_digit()));
        let is_digits =
            || !text.contains('9') && ('0'..='8').filter(|&digit| text.contains(digit)).count() >= 7;
        is_glued && !has_board && is_digits()
            || after.first().is_some_and(|next| next.sign != Sign::Open)
                && (is_listed && tiles(body) > 1 || is_between)
    }

    fn label_length(&self) -> usize {
        self.tokens.iter().position(|token| token.sign == Sign::Colon).map_or(0, |colon| colon + 1)
    }

    /// All that follows the label, so that a word is reported as no tile.
    fn row_with_words(&self) -> Fragment {
        let label = self.label_length();
        Fragment::of(rows_of(self.source, &self.tokens[label..]), self.title(0..label))
    }

    /// A line that holds no board may hold a row: after a label, before a remark, or with a word in it.
    fn row_among_words(&self, mut stretches: Vec<Stretch>, is_cut_short: bool) -> Option<Fragment> {
        let cells: usize = stretches.iter().map(|stretch| count(&stretch.rows)).sum();
        let words = self.tokens.iter().filter(|token| token.sign == Sign::Cell(Symbol::Word)).count();
        let all_rows =
            |stretches: &[Stretch]| stretches.iter().flat_map(|it| it.rows.clone()).collect::<Vec<_>>();
        let doubtful = |rows, title| Some(Fragment { is_doubtful: true, ..Fragment::of(rows, title) });
        // In a program's output, one word may be a row's digits.
        let is_digits = |Stretch { tokens, rows }: &Stretch| {
            self.is_lenient
                && tokens.start == 0
                && self.expected.shape.as_ref().is_some_and(|shape| {
                    shape.columns() > 2 && rows[0].cells[0].span.len() == shape.columns()
                })
        };
        stretches.retain(|stretch| count(&stretch.rows) > 1 || is_digits(stretch));
        let (none, next) = (Stretch::default(), stretches.get(1));
        let Stretch { tokens, rows } = stretches.first().unwrap_or(&none);
        let title = self.title(tokens.end..self.tokens.len()).or(self.title(0..tokens.start));
        let is_twin =
            |next: &Stretch| self.is_labelled(next.tokens.start) && count(&next.rows) == count(rows);
        if self.is_labelled(tokens.start) && next.is_some_and(is_twin) {
            // `Start: 2 8 3   Goal: 1 2 3`.
            return doubtful(all_rows(&stretches), self.title(0..self.tokens.len()));
        }
        if self.is_lenient {
            let rows = all_rows(&stretches);
            let is_short =
                |shape: &Shape| tokens.start > 0 && shape.is_rectangle() && count(&rows) < shape.columns();
            return if self.expected.shape.as_ref().is_some_and(is_short) {
                None
            } else {
                doubtful(rows, title)
            };
        }
        let remark = &self.tokens[tokens.end..];
        let is_set_off = match remark {
            [word] => self.source.text[..word.span.start].ends_with("  "),
            _ => next.is_none() || remark.get(1).is_some_and(Token::is_word),
        };
        let is_row = rows.len() == 1 || remark.is_empty() && count(rows) > 3;
        if is_row && is_set_off && (tokens.start == 0 || self.is_labelled(tokens.start)) {
            return doubtful(rows.clone(), title);
        }
        let is_doubtful = !is_cut_short && (cells < 6 || cells < 3 * words);
        let row = Fragment { is_doubtful, ..self.row_with_words() };
        (!is_doubtful || cells > words && row.rows.len() == 1).then_some(row)
    }
}
