//! Where a block of rows ends: where its tiles would come again.

use rustc_hash::FxHashSet;

use super::find::{CellRow, Expected, Fragment, are_strings, numbers};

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
        let may_be = self
            .expected
            .cells
            .map_or(self.seen.len() + 1 >= self.count, |cells| self.count.abs_diff(cells) <= 1);
        // Until its rows have come, `3 2` may be a size line.
        let awaits_rows = rows[0].width() == 2
            && rows[0]
                .size()
                .is_some_and(|(a, b)| a.min(b) == 2 && self.count < a.saturating_mul(b).saturating_add(2));
        may_be && !awaits_rows && self.expected.is_whole(rows)
    }

    pub fn ends_before(&self, above: &[CellRow], below: &[&Fragment], has_gap: bool) -> bool {
        let (next, width) = (below[0], above[above.len() - 1].width());
        let is_new_size = self.area.is_some()
            && width > 1
            && next.width() == 1
            && next.rows[0].size().is_some()
            && self.count >= 4;
        let label = &next.rows[0].source.text[..next.rows[0].cells[0].span.start];
        if is_new_size
            || next.title.role().is_some()
                && (has_gap || label.contains(char::is_alphabetic) || self.is_whole(above))
        {
            return true;
        }
        let is_square = || self.count.isqrt().pow(2) == self.count && self.is_whole(above);
        if next.is_doubtful
            && (is_square() || next.width() != width && (has_gap || below.len() < 2 || self.is_whole(above)))
        {
            return true;
        }
        let numbers = match has_gap {
            true => self
                .numbers_below(above, &below.iter().flat_map(|below| below.rows.clone()).collect::<Vec<_>>()),
            false => self.numbers_below(above, &next.rows),
        };
        let repeats = numbers.iter().filter(|number| self.seen.contains(number)).count();
        let mostly_repeats = 2 * repeats > numbers.len();
        let goal_repeats =
            self.expected.tiles.as_ref().zip(self.expected.cells).is_some_and(|(tiles, cells)| {
                self.count + next.width() <= cells
                    && (tiles.len() + 1 < cells || tiles.windows(2).any(|pair| pair[0] == pair[1]))
            });
        let (is_long, is_other_width) = (|count| count >= 8, width.abs_diff(next.width()) > 1);
        let next_is_list = || next.is_list(self.expected);
        !goal_repeats
            && (self.is_list && is_long(self.count) && (mostly_repeats || is_other_width)
                || self.is_list && mostly_repeats && next_is_list()
                || is_long(next.width()) && is_other_width && self.count != 4 && next_is_list()
                || has_gap && (mostly_repeats || repeats > 2 && 2 * repeats == numbers.len())
                || (if has_gap {
                    repeats > 1
                } else {
                    mostly_repeats && (is_long(self.count) || repeats == numbers.len())
                }) && self.count > 3
                    && self.is_whole(above))
    }

    /// Whether what has come so far should be answered now, since whoever writes it has stopped.
    pub fn looks_finished(&self, rows: &[CellRow], has_gap: bool, after_line: bool) -> bool {
        let is_square = self.count >= 9
            && (self.count.isqrt().pow(2) == self.count || rows.len() == 5 && self.count == 19);
        has_gap && (self.has_adjacent_rows || self.is_list || rows.len() > 1 && rows[0].line == rows[1].line)
            || self.is_list && self.count >= 8
            || after_line && rows[0].line == rows[rows.len() - 1].line
            || ([self.area, self.expected.cells].contains(&Some(self.count))
                || is_square && self.seen.contains(&0))
                && self.is_whole(rows)
    }
}
