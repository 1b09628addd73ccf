//! What the cells of a board mean: which is the blank, which are holes, and what number each has.

use std::ops::Range;

use super::cell::{Cell, Mark, is_run_of_cells};
use super::error::{Fault, quoted};
use super::scan::Row;
use crate::puzzle::{BLANK, Tile};

/// The longest run of characters that is read as one cell each.
const LONGEST_RUN: usize = 36;

/// The tiles in reading order, and where each is written.
#[derive(Debug, Default)]
pub(super) struct Tiles {
    pub tiles: Vec<Tile>,
    pub spans: Vec<Range<usize>>,
    /// Whether the blank is written as one, rather than being the highest number.
    pub marked_blank: bool,
}

fn cells(rows: &[Row]) -> impl Iterator<Item = &Cell> {
    rows.iter().flat_map(|row| &row.cells)
}

/// Splits `867254301`, `123/405/786` and `b12 345 678` into a cell for each character.
pub(super) fn split_runs(text: &str, rows: &mut Vec<Row>, expected: Option<usize>) {
    let Some(length) = rows.first().and_then(|row| row.filled().next()).map(|cell| cell.span.len()) else {
        return;
    };
    let runs = || rows.iter().flat_map(Row::filled);
    let count = runs().count();
    let is_run = |cell: &Cell| cell.span.len() == length && is_run_of_cells(&text[cell.span.clone()]);
    let could_be_tile =
        |cell: &Cell| cell.mark.is_blank() || matches!(cell.mark, Mark::Number(n) if n as usize <= count);
    let one_a_row = count == rows.len() || rows.len() == 1 && length > 2;
    if length < 2 || length * count > LONGEST_RUN || expected == Some(count) || !one_a_row {
        return;
    }
    if runs().all(is_run) && !runs().all(could_be_tile) {
        let split = |row: &Row, run: &Cell| {
            let cell = |at: usize| Cell { mark: Mark::of(&text[at..=at]), span: at..at + 1 };
            Row { cells: run.span.clone().map(cell).collect(), ..*row }
        };
        *rows = rows.iter().flat_map(|row| row.filled().map(move |run| split(row, run))).collect();
    }
}

/// Reads `a` to `f` as 10 to 15 on a board that is written in hex digits.
pub(super) fn read_hex_digits(text: &str, rows: &mut [Row]) {
    let filled = || rows.iter().flat_map(Row::filled);
    let digit = |cell: &Cell| u32::from_str_radix(&text[cell.span.clone()], 16).ok();
    // A `b` alone proves nothing, since it also marks a blank.
    let is_hex = filled().any(|cell| cell.mark == Mark::Other && digit(cell).is_some())
        && (11..=17).contains(&filled().count())
        && filled().all(|cell| cell.span.len() == 1);
    if is_hex {
        for cell in rows.iter_mut().flat_map(|row| &mut row.cells).filter(|cell| cell.mark != Mark::Empty) {
            cell.mark = digit(cell).map_or(cell.mark, Mark::Number);
        }
    }
}

/// Leaves an empty cell or a lone dot as the blank where nothing else is, and drops spare separators.
pub(super) fn settle_empty_cells(text: &str, rows: &mut [Row], is_whole: impl Fn(usize) -> bool) {
    let is_empty = |cell: &Cell| cell.mark == Mark::Empty;
    let filled = rows.iter().flat_map(Row::filled).count();
    let has_blank = cells(rows).any(|cell| cell.mark.is_blank());
    let lone_dot = !has_blank && cells(rows).filter(|cell| cell.mark == Mark::Dot).count() == 1;
    if has_blank || lone_dot || rows.len() == 1 && is_whole(filled) {
        for row in rows.iter_mut() {
            row.cells.retain(|cell| !is_empty(cell));
            row.cells
                .iter_mut()
                .filter(|cell| lone_dot && cell.mark == Mark::Dot)
                .for_each(|dot| dot.mark = Mark::Marker);
        }
    } else if let [row] = rows
        && is_whole(filled + 1)
    {
        // One empty cell completes the list: an inner one, else a leading one, else a trailing one.
        let inner = row.cells.windows(2).position(|pair| !is_empty(&pair[0]) && is_empty(&pair[1]));
        let inner = inner.map(|before| before + 1).filter(|&at| !row.cells[at..].iter().all(is_empty));
        let kept = inner.or_else(|| row.cells.iter().position(is_empty));
        let mut index = 0..;
        row.cells.retain(|cell| index.next() == kept || !is_empty(cell));
    } else {
        let margin = rows.iter().filter_map(|row| row.cells.iter().position(|cell| !is_empty(cell))).min();
        let last = rows.iter().filter_map(|row| row.cells.iter().rposition(|cell| !is_empty(cell))).max();
        for row in rows.iter_mut() {
            row.cells.truncate(last.map_or(0, |last| last + 1));
            row.cells.drain(..margin.unwrap_or(0));
        }
        if !cells(rows).any(is_empty) {
            fill_aligned_gap(text, rows);
        }
    }
}

/// Finds a blank that is written as spaces, by the column that one row skips. A row that just stops early
/// is more likely a slip, so a gap at the end needs spaces as far as the other rows go.
fn fill_aligned_gap(text: &str, rows: &mut [Row]) {
    let Some(full) = rows.iter().max_by_key(|row| row.cells.len()).cloned() else { return };
    let mut short = rows.iter_mut().filter(|row| row.cells.len() < full.cells.len());
    let (Some(row), None) = (short.next(), short.next()) else { return };
    if row.cells.len() + 1 != full.cells.len() || row.line == full.line || !text.is_ascii() {
        return;
    }
    let lined_up = |ours: &Cell, theirs: &Cell| {
        ours.span.start + full.line == theirs.span.start + row.line
            || ours.span.end + full.line == theirs.span.end + row.line
    };
    let gap = row.cells.iter().zip(&full.cells).position(|(ours, theirs)| !lined_up(ours, theirs));
    let padding = text.get(row.span().end..(full.span().end + row.line).saturating_sub(full.line));
    let is_padded =
        padding.is_some_and(|padding| padding.len() > 1 && padding.bytes().all(|byte| byte == b' '));
    if let Some(gap) = gap.or(is_padded.then_some(row.cells.len()))
        && row.cells[gap..].iter().zip(&full.cells[gap + 1..]).all(|(ours, theirs)| lined_up(ours, theirs))
    {
        row.cells.insert(gap, Cell { mark: Mark::Empty, span: row.span() });
    }
}

pub(super) fn read_tiles(text: &str, rows: &[Row]) -> Result<Tiles, Fault> {
    let has_zero = cells(rows).any(|cell| cell.mark == Mark::Number(0));
    let count = cells(rows).count();
    let mut found =
        Tiles { tiles: Vec::with_capacity(count), spans: Vec::with_capacity(count), marked_blank: false };
    for Cell { mark, span } in cells(rows) {
        let refuse = |why: &str| Err(Fault::at(span, format!("{} {why}", quoted(&text[span.clone()]))));
        found.tiles.push(match *mark {
            Mark::Dot => continue,
            Mark::Number(number) => match Tile::try_from(number) {
                Ok(tile) => tile,
                Err(_) => return refuse("is too large for a tile"),
            },
            Mark::Marker if has_zero => {
                return refuse("is not a tile, and the blank is already written as 0");
            }
            Mark::Marker | Mark::Empty => BLANK,
            _ if text[span.clone()].contains('\0') => {
                return Err(Fault::at(
                    span,
                    "this is not text, or it is UTF-16 without a byte-order mark; save it as UTF-8",
                ));
            }
            _ if &text[span.clone()] == "?" => return refuse("is kept for later use; write the blank as 0"),
            Mark::Word | Mark::Other => return refuse("is not a tile number"),
        });
        found.spans.push(span.clone());
    }
    if let ([only], false) = (&found.spans[..], has_zero) {
        let cause = format!("{} is not a board, such as \"1 2 3/4 0 5/7 8 6\"", quoted(&text[only.clone()]));
        return Err(Fault::at(only, cause));
    }
    found.marked_blank = found.tiles.contains(&BLANK);
    if !found.marked_blank
        && let Some(&highest) = found.tiles.iter().max()
    {
        let mut places = (0..found.tiles.len()).filter(|&cell| found.tiles[cell] == highest);
        if let Some(again) = places.nth(1) {
            let cause = format!("tile {highest} is repeated, and the blank (0) is missing");
            return Err(Fault::at(&found.spans[again], cause));
        }
        found.tiles.iter_mut().filter(|tile| **tile == highest).for_each(|tile| *tile = BLANK);
    }
    Ok(found)
}

/// Whether these are 0, 1, 2 … in some order.
pub(super) fn is_permutation(tiles: &[Tile]) -> bool {
    let mut seen = vec![false; tiles.len()];
    tiles
        .iter()
        .all(|&tile| seen.get_mut(usize::from(tile)).is_some_and(|seen| !std::mem::replace(seen, true)))
}
