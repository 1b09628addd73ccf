//! Where a block of rows ends: where its tiles would come again.

use rustc_hash::FxHashSet;

use crate::notation::find::{CellRow, Expected, Fragment, are_strings, is_one_line, is_square, numbers};

/// From this many cells on, numbers are more likely a board than one of its rows.
const LONG: usize = 8;

/// What is needed to see where a block of rows ends.
pub(super) struct RowsSoFar<'a> {
    expected: &'a Expected,
    seen: FxHashSet<u32>,
    count: usize,
    /// The cells that a size line above it announces.
    area: Option<usize>,
    /// Whether it is one row that could be a board.
    is_list: bool,
    has_adjacent_rows: bool,
}

impl<'a> RowsSoFar<'a> {
    pub fn new(first: &Fragment, expected: &'a Expected, size: Option<(usize, usize)>) -> Self {
        let numbers = numbers(&first.rows, expected.cells);
        let (count, is_list) = (numbers.len(), first.is_list(expected));
        let area = size.map(|(rows, columns)| rows.saturating_mul(columns));
        let mut seen = FxHashSet::with_capacity_and_hasher(28, Default::default());
        seen.extend(numbers);
        Self { expected, seen, count, area, is_list, has_adjacent_rows: false }
    }

    /// In a column, 12 is one tile; under a row such as `30`, it is two.
    fn numbers_below(&self, above: &[CellRow], rows: &[CellRow]) -> Vec<u32> {
        let is_column = above[above.len() - 1].width() == 1
            && (above.len() > 6
                || !are_strings(above, self.expected.cells)
                || above[0].cells[0].span.len() != rows[0].cells[0].span.len());
        numbers(rows, if is_column { Some(rows.len()) } else { self.expected.cells })
    }

    pub fn add(&mut self, above: &[CellRow], next: &Fragment, has_gap: bool) {
        let numbers = self.numbers_below(above, &next.rows);
        (self.count, self.is_list) = (self.count + numbers.len(), false);
        self.seen.extend(numbers);
        self.has_adjacent_rows |= !has_gap;
    }

    fn is_whole(&self, rows: &[CellRow]) -> bool {
        let near = |cells| self.count.abs_diff(cells) <= 1;
        let may_be = self.expected.cells.map_or(self.seen.len() + 1 >= self.count, near);
        // Until its rows have come, `3 2` may be a size line.
        let is_unmet =
            |(a, b): (usize, usize)| a.min(b) == 2 && self.count < a.saturating_mul(b).saturating_add(2);
        let awaits_rows = rows[0].width() == 2 && rows[0].size().is_some_and(is_unmet);
        may_be && !awaits_rows && self.expected.is_whole(rows)
    }

    pub fn ends_before(&self, above: &[CellRow], below: &[&Fragment], has_gap: bool) -> bool {
        let (next, width, is_whole) = (below[0], above[above.len() - 1].width(), || self.is_whole(above));
        let is_size = next.width() == 1 && next.rows[0].size().is_some();
        let are_full_strings = self.area == Some(self.count) && self.count >= 2 * above.len();
        let label = &next.rows[0].source.text[..next.rows[0].cells[0].span.start];
        let is_titled =
            next.title.role().is_some() && (has_gap || label.contains(char::is_alphabetic) || is_whole());
        let is_unlike = || next.width() != width && (has_gap || below.len() < 2 || is_whole());
        let is_remark = next.is_doubtful && (is_square(self.count) && is_whole() || is_unlike());
        if is_titled
            || is_remark
            || is_size && self.area.is_some() && self.count >= 4 && (width > 1 || are_full_strings)
        {
            return true;
        }
        if self.expected.has_repeats() && Some(self.count + next.width()) <= self.expected.cells {
            return false;
        }
        let is_list_above = self.is_list && self.count >= LONG;
        let is_list_below = || next.width() >= LONG && self.count != 4 && next.is_list(self.expected);
        width.abs_diff(next.width()) > 1 && (is_list_above || is_list_below())
            || self.tiles_come_again(above, below, has_gap)
    }

    /// One tile that comes again is a slip, and not another board.
    fn tiles_come_again(&self, above: &[CellRow], below: &[&Fragment], has_gap: bool) -> bool {
        let numbers = match has_gap {
            true => self.numbers_below(above, &Vec::from_iter(below.iter().flat_map(|it| it.rows.clone()))),
            false => self.numbers_below(above, &below[0].rows),
        };
        let repeats = numbers.iter().filter(|number| self.seen.contains(number)).count();
        let (are_most, is_whole) = (2 * repeats > numbers.len(), || self.count > 3 && self.is_whole(above));
        if has_gap {
            return are_most || repeats > 2 && 2 * repeats == numbers.len() || repeats > 1 && is_whole();
        }
        let is_long = self.count >= LONG;
        are_most
            && (self.is_list && (is_long || below[0].is_list(self.expected))
                || (is_long || repeats == numbers.len()) && is_whole())
    }

    /// Whether what has come so far should be answered now, since whoever writes it has stopped.
    pub fn looks_finished(&self, rows: &[CellRow], has_gap: bool, after_line: bool) -> bool {
        let is_hexagon = rows.len() == 5 && self.count == 19;
        let is_known_size = [self.area, self.expected.cells].contains(&Some(self.count))
            || self.count > LONG && (is_square(self.count) || is_hexagon) && self.seen.contains(&0);
        has_gap && (self.has_adjacent_rows || self.is_list || rows.len() > 1 && is_one_line(&rows[..2]))
            || self.is_list && self.count >= LONG
            || after_line && is_one_line(rows)
            || is_known_size && self.is_whole(rows)
    }
}
