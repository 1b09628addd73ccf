//! Rows that stand together, and whether they are a board by themselves.

use std::ops::Range;

use super::numbers::{Expected, distinct, numbers, resemble_a_board};
use super::rows::{CellRow, count, has};
use super::symbol::{Symbol, is_digit_string};
use super::title::Title;
use crate::puzzle::Shape;

/// Rows that stand together in one passage: a board, or a part of one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fragment {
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

impl Fragment {
    pub fn of(rows: Vec<CellRow>, title: Title) -> Self {
        Self { rows, title, ..Self::default() }
    }

    /// The number of the first line of its passage.
    pub fn line(&self) -> usize {
        self.rows[0].source.number
    }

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
        let Some(each) = self.rows_per_board(expected) else {
            self.is_closed |= !self.is_doubtful && self.stands_alone(expected);
            return vec![self];
        };
        let (last, next) = (&self.rows[each - 1], &self.rows[each]);
        let between = last.source.text.get(last.cells[0].span.end..next.cells[0].span.start);
        let is_beside = between.is_some_and(|between| !between.contains("],") && !between.contains("\","));
        let parts = self.rows.chunks(each).zip(self.title.shared(self.rows.len() / each));
        parts
            .map(|(rows, title)| Self { is_closed: true, is_beside, ..Self::of(rows.to_vec(), title) })
            .collect()
    }

    fn is_plain(&self) -> bool {
        self.rows.iter().rev().skip(1).all(|row| row.slashed)
    }

    /// How many rows each board takes, if they make several and most are whole.
    fn rows_per_board(&self, expected: &Expected) -> Option<usize> {
        let rows = Some(&self.rows).filter(|_| !self.is_plain())?;
        let is_board = |part: &&[CellRow]| {
            expected.is_whole(part)
                && (count(part) > 8 || has(part, Symbol::Empty) || numbers(part, None).contains(&0))
        };
        let mut sizes = (1..=(rows.len() / 2).min(32)).filter(|&each| rows.len().is_multiple_of(each));
        sizes.find(|&each| 2 * rows.chunks(each).filter(is_board).count() > rows.len() / each)
    }

    /// Whether no row above or below can belong to it.
    fn stands_alone(&self, expected: &Expected) -> bool {
        let rows = &self.rows;
        let (first, last) = (&rows[0], &rows[rows.len() - 1]);
        let cells = rows.iter().flat_map(CellRow::filled).filter(|cell| cell.symbol != Symbol::Dot).count();
        let is_string =
            cells <= 2 && last.filled().last().is_some_and(|cell| is_digit_string(last.text(cell)));
        // One row of a drawing can hold every cell, when the others are all holes.
        let is_one_full_row =
            |shape: &Shape| shape.rows() > 1 && shape.position(0).0 == shape.position(shape.cells() - 1).0;
        let may_be_a_row = rows.len() == 1 && expected.shape.as_ref().is_some_and(is_one_full_row);
        let has_every_cell =
            expected.cells.is_some_and(|all| cells == all && !may_be_a_row || all >= 4 && cells == all + 1);
        let has_all_rows =
            || first.slashed || first.depth > 1 || cells >= 8 && rows.len() > 2 && expected.cells.is_none();
        first.is_hop()
            || is_string
            || match rows.len() {
                1 => has_every_cell && (self.is_list(expected) || expected.is_whole(rows)),
                _ if last.slashed => has_every_cell && self.is_plain(),
                _ => has_all_rows() || expected.is_whole(rows),
            }
    }
}
