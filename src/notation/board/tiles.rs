//! What the cells of a board mean: which is the blank, which are holes, and what number each has.

use crate::notation::error::{ReadError, quoted};
use crate::notation::find::{Cell, CellRow, Expected, Symbol, are_strings, count, gap_in, has, has_blank};
use crate::puzzle::{BLANK, Tile};

/// The rows of the cross and of the hexagon.
const NAMED_ROWS: [&[usize]; 2] = [&[2, 2, 6, 6, 2, 2], &[3, 4, 5, 4, 3]];

fn cells(rows: &[CellRow]) -> impl Iterator<Item = (&CellRow, &Cell)> + Clone {
    rows.iter().flat_map(|row| row.cells.iter().map(move |cell| (row, cell)))
}

/// Gives each character of a digit string a cell, and reads `a` to `f` as 10 to 15 where the digits are hex.
pub(super) fn read_digits(rows: &mut Vec<CellRow>, expected: &Expected) {
    if are_strings(rows, expected.cells) {
        let split = |row: &CellRow, strings: &[Cell]| {
            let cell = |at: usize| Cell { symbol: Symbol::of(&row.source.text[at..=at]), span: at..at + 1 };
            let filled = strings.iter().filter(|string| string.symbol != Symbol::Empty);
            row.with(filled.flat_map(|string| string.span.clone()).map(cell).collect())
        };
        *rows = match &rows[..] {
            [row] => row.filled().map(|string| split(row, std::slice::from_ref(string))).collect(),
            _ => rows.iter().map(|row| split(row, &row.cells)).collect(),
        };
    }
    let filled = || cells(rows).filter(|(_, cell)| cell.symbol != Symbol::Empty);
    let digit = |text: &str| u32::from_str_radix(text, 16).ok();
    // A `b` alone proves nothing, since it also marks a blank.
    if filled().any(|(row, cell)| cell.symbol == Symbol::Stray && digit(row.text(cell)).is_some())
        && (11..=17).contains(&filled().count())
        && filled().all(|(_, cell)| cell.span.len() == 1)
    {
        for CellRow { cells, source, .. } in rows {
            for cell in cells {
                cell.symbol = digit(&source.text[cell.span.clone()]).map_or(cell.symbol, Symbol::Number);
            }
        }
    }
}

/// Leaves an empty cell or a lone dot as the blank where nothing else is, and drops spare separators.
/// Gives a notice if the blank is left out and nothing shows where.
pub(super) fn settle_blank(rows: &mut [CellRow], expected: &Expected) -> Option<String> {
    let is_empty = |cell: &Cell| cell.symbol == Symbol::Empty;
    let (filled, has_blank) = (count(rows), has_blank(rows) || has(rows, Symbol::Any));
    let lone_dot = !has_blank && cells(rows).filter(|(_, cell)| cell.symbol == Symbol::Dot).count() == 1;
    if has_blank || lone_dot || rows.len() == 1 && expected.takes_list_of(filled) {
        for row in rows.iter_mut() {
            row.cells.retain(|cell| !is_empty(cell));
            let dots = row.cells.iter_mut().filter(|cell| lone_dot && cell.symbol == Symbol::Dot);
            dots.for_each(|dot| dot.symbol = Symbol::Marker);
        }
        return None;
    }
    if let [row] = rows
        && expected.takes_list_of(filled + 1)
    {
        // One empty cell completes the list: an inner one, else a leading one, else a trailing one.
        let inner = row.cells.windows(2).position(|pair| !is_empty(&pair[0]) && is_empty(&pair[1]));
        let inner = inner.map(|before| before + 1).filter(|&at| !row.cells[at..].iter().all(is_empty));
        let (kept, mut index) = (inner.or_else(|| row.cells.iter().position(is_empty)), 0..);
        row.cells.retain(|cell| index.next() == kept || !is_empty(cell));
        return None;
    }
    let margin = rows.iter().filter_map(|row| row.cells.iter().position(|cell| !is_empty(cell))).min()?;
    let last = rows.iter().filter_map(|row| row.cells.iter().rposition(|cell| !is_empty(cell))).max()?;
    for row in rows.iter_mut() {
        row.cells.truncate(last + 1);
        row.cells.drain(..margin);
    }
    let [(short, wanted)] = odd_rows(rows)[..] else { return None };
    if has(rows, Symbol::Empty) || rows[short].cells.len() + 1 != wanted {
        return None;
    }
    let (shown, span) = (gap_in(rows, short), rows[short].cells[0].span.clone());
    rows[short].cells.insert(shown.unwrap_or(wanted - 1), Cell { symbol: Symbol::Empty, span });
    shown
        .is_none()
        .then(|| format!("row {} is one cell short, so the blank is taken to be at its end", short + 1))
}

/// The rows whose length is not the usual one, each with the length that it should have.
pub(super) fn odd_rows(rows: &[CellRow]) -> Vec<(usize, usize)> {
    let mut lengths: Vec<usize> = rows.iter().map(|row| row.cells.len()).collect();
    let is_near = |named: &&[usize]| {
        named.len() == lengths.len() && named.iter().zip(&lengths).filter(|(a, b)| a != b).count() <= 1
    };
    let named = NAMED_ROWS.into_iter().find(is_near);
    lengths.sort_unstable();
    let usual = lengths.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map_or(0, |same| same[0]);
    let wanted = (0..rows.len()).map(|index| (index, named.map_or(usual, |named| named[index])));
    wanted.filter(|&(index, wanted)| rows[index].cells.len() != wanted).collect()
}

/// The error that points at the cell with this index, holes skipped.
pub(super) fn error_at(rows: &[CellRow], index: usize, cause: impl Into<String>) -> ReadError {
    match cells(rows).filter(|(_, cell)| cell.symbol != Symbol::Dot).nth(index) {
        Some((row, cell)) => row.source.error(&cell.span, cause),
        None => ReadError::new(cause),
    }
}

/// The tiles in reading order, with `None` for a `?`. Without a blank, the highest number is one.
pub(super) fn read_tiles(rows: &[CellRow]) -> Result<Vec<Option<Tile>>, ReadError> {
    let has_zero = has(rows, Symbol::Number(0));
    let is_alone = cells(rows).filter(|(_, cell)| cell.symbol != Symbol::Dot).nth(1).is_none() && !has_zero;
    let mut tiles = Vec::with_capacity(rows.len() * rows[0].cells.len());
    for (row, cell) in cells(rows).filter(|(_, cell)| cell.symbol != Symbol::Dot) {
        let refuse = |why: &str| row.source.error(&cell.span, format!("{} {why}", quoted(row.text(cell))));
        tiles.push(match cell.symbol {
            _ if is_alone || row.text(cell).contains('\0') => return Err(row.source.not_a_board(&cell.span)),
            Symbol::Number(number) => {
                Some(Tile::try_from(number).map_err(|_| refuse("is too large for a tile"))?)
            }
            Symbol::Marker if has_zero => {
                return Err(refuse("is not a tile, and the blank is already written as 0"));
            }
            Symbol::Marker | Symbol::Empty => Some(BLANK),
            Symbol::Any => None,
            _ if row.text(cell).contains(|c: char| c.is_numeric() && !c.is_ascii()) => {
                return Err(refuse("is not a tile number; write it with the digits 0 to 9"));
            }
            _ if !has_blank(rows) && !row.text(cell).contains(char::is_numeric) => {
                return Err(refuse("is not a tile number; write the blank as 0"));
            }
            _ => return Err(refuse("is not a tile number")),
        });
    }
    if let Some(&Some(highest)) = tiles.iter().max().filter(|_| tiles.iter().all(|&tile| tile > Some(BLANK)))
    {
        let mut places = (0..tiles.len()).filter(|&cell| tiles[cell] == Some(highest));
        if let Some(again) = places.nth(1) {
            let cause = format!("tile {highest} is repeated, and the blank (0) is missing");
            return Err(error_at(rows, again, cause));
        }
        tiles.iter_mut().filter(|tile| **tile == Some(highest)).for_each(|tile| *tile = Some(BLANK));
    }
    Ok(tiles)
}
