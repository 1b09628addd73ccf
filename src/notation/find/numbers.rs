//! The arithmetic that tells a board from other numbers: it has each tile once, or the tiles of its goal.

use rustc_hash::FxHashSet;

use super::hop;
use super::rows::CellRow;
use super::symbol::{Symbol, is_digit_string, is_string_of_cells};
use crate::puzzle::{BLANK, Shape, Tile};

/// The most characters that are read as one cell each.
const LONGEST_STRING: usize = 36;

/// What is known about a board before its text is read.
#[derive(Clone, Default)]
pub(crate) struct Expected {
    pub shape: Option<Shape>,
    pub cells: Option<usize>,
    /// The goal's tiles in order of their numbers, without blanks.
    pub tiles: Option<Vec<u32>>,
}

impl Expected {
    pub fn sorted(tiles: impl IntoIterator<Item = Tile>) -> Vec<u32> {
        let mut tiles: Vec<u32> = tiles.into_iter().filter(|&tile| tile != BLANK).map(u32::from).collect();
        tiles.sort_unstable();
        tiles
    }

    /// Whether the goal has some tile, or the blank, more than once.
    pub fn has_repeats(&self) -> bool {
        let repeats =
            |(tiles, cells): (&Vec<u32>, usize)| tiles.len() + 1 < cells || !tiles.is_sorted_by(|a, b| a < b);
        self.tiles.as_ref().zip(self.cells).is_some_and(repeats)
    }

    /// Whether a flat list of `count` cells needs nothing more to be a board.
    pub fn takes_list_of(&self, count: usize) -> bool {
        self.cells.map_or(is_square(count), |cells| cells == count)
    }

    /// Whether these are all of a board's tiles. The blank may be the highest number, or left out.
    pub fn is_full_set(&self, mut numbers: Vec<u32>) -> bool {
        numbers.sort_unstable();
        let (blanks, tiles) = numbers.split_at(numbers.partition_point(|&number| number == 0));
        match &self.tiles {
            Some(goal) => {
                tiles == goal || blanks.is_empty() && tiles.split_last().is_some_and(|(_, rest)| rest == goal)
            }
            None => blanks.len() <= 1 && tiles.len() >= 3 && tiles.iter().copied().eq(1..=tiles.len() as u32),
        }
    }

    /// Whether `rows` hold a whole board, perhaps after an id.
    pub fn is_whole(&self, rows: &[CellRow]) -> bool {
        let numbers = numbers(rows, self.cells);
        rows.len() == 1
            && numbers.len() > 4
            && self.takes_list_of(numbers.len() - 1)
            && self.is_full_set(numbers[1..].to_vec())
            || self.is_full_set(numbers)
    }
}

pub(crate) fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

pub(super) fn distinct(numbers: &[u32]) -> usize {
    match numbers.iter().try_fold(0, |seen, &number| Some(seen | 1u128.checked_shl(number)?)) {
        Some(seen) => seen.count_ones() as usize,
        None => numbers.iter().collect::<FxHashSet<_>>().len(),
    }
}

/// Whether each character is a cell, as in `867254301`, `123/405/786` and `b12 345 678`.
pub(crate) fn are_strings(rows: &[CellRow], expected: Option<usize>) -> bool {
    let strings = || rows.iter().flat_map(|row| row.filled().map(move |cell| (cell, row.text(cell))));
    let length = strings().next().map_or(0, |(_, text)| text.len());
    // One row may have a space for its blank: `283`, `164`, `7 5`.
    let digits = |row: &CellRow| row.filled().map(|cell| cell.span.len()).sum::<usize>();
    if (3..=4).contains(&rows.len())
        && rows.iter().map(digits).sum::<usize>() + 1 == rows.len().pow(2)
        && rows.iter().filter(|row| row.width() == 1 && digits(row) == rows.len()).count() + 1 == rows.len()
    {
        return strings().all(|(_, text)| text.bytes().all(|byte| byte.is_ascii_hexdigit()));
    }
    if length < 2 || !strings().all(|(_, text)| text.len() == length && is_string_of_cells(text)) {
        return false;
    }
    let count = strings().count();
    let could_be_tile =
        |symbol: Symbol| symbol.is_blank() || matches!(symbol, Symbol::Number(n) if n as usize <= count);
    (count == rows.len() || rows.len() == 1 && length > 2)
        && length * count <= LONGEST_STRING
        && expected != Some(count)
        && !strings().all(|(cell, _)| could_be_tile(cell.symbol))
}

/// A first reading of each cell: 0 for a blank, and a number past any tile for what is none. Holes are left out.
pub(crate) fn numbers(rows: &[CellRow], expected: Option<usize>) -> Vec<u32> {
    let mut numbers = Vec::with_capacity(32);
    let plain = rows.iter().flat_map(|row| &row.cells).map(|cell| match cell.symbol {
        Symbol::Number(number) if cell.span.len() < 3 => Some(number),
        _ => None,
    });
    numbers.extend(plain.map_while(|number| number));
    // Most rows are only small numbers.
    if rows.iter().all(|row| row.cells.len() > 1)
        && numbers.len() == rows.iter().map(|row| row.cells.len()).sum::<usize>()
    {
        return numbers;
    }
    numbers.clear();
    let cells = || rows.iter().flat_map(|row| row.filled().map(move |cell| (cell.symbol, row.text(cell))));
    let is_hex = cells().any(|(symbol, text)| symbol == Symbol::Stray && text.contains(['a', 'c', 'A', 'C']));
    let digit = |c: char| c.to_digit(if is_hex { 16 } else { 10 });
    let (splits, is_short) = (are_strings(rows, expected), cells().nth(2).is_none());

    for (symbol, text) in cells() {
        match symbol {
            Symbol::Hop => numbers.extend(hop::letters(text).map(|(_, c)| hop::tile(c).map_or(0, u32::from))),
            _ if splits || is_short && is_digit_string(text) => {
                numbers.extend(text.chars().map(|c| digit(c).unwrap_or(0)))
            }
            Symbol::Number(number) => numbers.push(number),
            Symbol::Dot => {}
            _ => numbers.push(match text.chars().next().and_then(digit) {
                Some(number) if text.len() == 1 => number,
                _ if symbol == Symbol::Marker || symbol == Symbol::Any => 0,
                _ => u32::MAX,
            }),
        }
    }
    numbers
}

/// Whether `numbers` could be a board with a slip in it: enough of them, and none far too large but an id.
pub(super) fn resemble_a_board(numbers: &[u32]) -> bool {
    let too_large = numbers.iter().skip(1).filter(|&&number| number as usize > numbers.len() + 1).count();
    too_large <= usize::from(numbers.len() >= 6)
        && (numbers.len() >= 8 || numbers.len() >= 4 && numbers.contains(&0))
}
