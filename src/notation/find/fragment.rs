//! Rows that stand together, and whether they are a board by themselves.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::numbers::{Expected, numbers, resemble_a_board};
use super::rows::CellRow;
use super::symbol::{Symbol, is_digit_string};
use super::title::Title;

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

pub(super) fn count(rows: &[CellRow]) -> usize {
    rows.iter().map(CellRow::width).sum()
}

pub(super) fn distinct(numbers: &[u32]) -> usize {
    match numbers.iter().try_fold(0, |seen, &number| Some(seen | 1u128.checked_shl(number)?)) {
        Some(seen) => seen.count_ones() as usize,
        None => numbers.iter().collect::<FxHashSet<_>>().len(),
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
            let is_beside = rows[0]
                .source
                .text
                .get(rows[each - 1].cells[0].span.end..rows[each].cells[0].span.start)
                .is_some_and(|between| !between.contains("],") && !between.contains("\","));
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
