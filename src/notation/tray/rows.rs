//! Trays that are drawn, a character a cell: the plain form, Fogleman's and Toronto's.

use super::grid::TrayGrid;
use crate::notation::error::{ReadError, quoted};

pub(crate) const NO_TRAY: &str = "there is no tray; give one such as HAAI/HAAI/JBBK/JNOK/P..Q";

/// The pieces of Toronto's form, by their rows. The first to be found gets the name `A`.
const TORONTO: [&[&str]; 4] = [&["11", "11"], &["^", "v"], &["<>"], &["2"]];

/// The words of a line, without the outlines, brackets and quotes that may stand round cells.
pub(super) fn words(line: &str) -> Vec<&str> {
    let is_between =
        |c: char| c.is_whitespace() || "|[](){},'\"`\u{feff}\x1a".contains(c) || ('─'..='╿').contains(&c);
    line.split(is_between).filter(|word| !word.chars().all(|c| "+-=".contains(c))).collect()
}

/// Reads rows on lines or between `/`. One run of characters is cut into rows of `width`, or else into a square.
pub(super) fn read(text: &str, width: Option<usize>) -> Result<TrayGrid, ReadError> {
    let (text, by_shape) = text.trim().strip_prefix('~').map_or((text, false), |rest| (rest, true));
    let mut rows = Vec::new();
    for row in text.split(['/', '\n', '\r']).map(|row| words(row).concat()).filter(|row| !row.is_empty()) {
        let is_cell = |c: char| c.is_ascii_alphanumeric() || ".#?<>^_·".contains(c);
        if let Some(stray) = row.chars().find(|&c| !is_cell(c)) {
            let (stray, row) = (quoted(&stray.to_string()), rows.len() + 1);
            let cells = "a letter or digit for a piece, '.' for an empty cell and '#' for a wall";
            return Err(ReadError::new(format!("{stray} in row {row} is no cell of a tray; use {cells}")));
        }
        rows.push(row.replace(['_', '·'], ".").into_bytes());
    }
    let is_flat = rows.len() == 1 && !text.contains('/');
    if is_flat {
        let cells = rows.concat();
        let side = Some(cells.len().isqrt()).filter(|side| side * side == cells.len());
        let advice =
            format!("{} characters in a row do not show a tray's rows; put / between them", cells.len());
        rows = cells.chunks(width.or(side).ok_or(ReadError::new(advice))?).map(<[u8]>::to_vec).collect();
    }
    let first = rows.first().ok_or(ReadError::new(NO_TRAY))?.len();
    if let Some(row) = rows.iter().position(|row| row.len() != first) {
        let (number, has) = (row + 1, rows[row].len());
        return Err(ReadError::new(format!(
            "row {number} of the tray has {has} cells, but row 1 has {first}"
        )));
    }
    let mut grid = TrayGrid::of(rows);
    if is_torontos(&grid) {
        return toronto(grid);
    }
    // A tray needs an empty cell, so without a dot Fogleman's `o` or a matrix's 0 cannot be a piece.
    let empty = b".?o0".iter().copied().find(|&mark| grid.has(mark)).unwrap_or(b'.');
    if b"o0".contains(&empty) {
        grid.rows.iter_mut().flatten().filter(|cell| **cell == empty).for_each(|cell| *cell = b'.');
    }
    grid.by_shape = by_shape;
    Ok(if empty == b'o' || is_flat && !grid.has(b'#') { grid.with_walls_as_x() } else { grid })
}

/// With neither kind of pair, only a board of the course's own size tells that each 2 is a single.
fn is_torontos(grid: &TrayGrid) -> bool {
    let has_only = |alphabet: &[u8]| grid.rows.iter().flatten().all(|cell| alphabet.contains(cell));
    b"<>^".iter().any(|&mark| grid.has(mark)) || grid.size() == (5, 4) && grid.has(b'1') && has_only(b"12.?")
}

fn toronto(mut drawn: TrayGrid) -> Result<TrayGrid, ReadError> {
    let (rows, columns) = drawn.size();
    let mut grid = TrayGrid::filled(rows, columns, b'.', false)?;
    let spots = || (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    for (piece, (row, column)) in TORONTO.into_iter().flat_map(|piece| spots().map(move |spot| (piece, spot)))
    {
        let is_drawn = |(line, row): (&&str, usize)| {
            drawn.rows.get(row).is_some_and(|cells| cells[column..].starts_with(line.as_bytes()))
        };
        if piece.iter().zip(row..).all(is_drawn) {
            let size = (piece.len(), piece[0].len());
            grid.place((row, column), size).map_err(|cause| ReadError::new(format!("a piece {cause}")))?;
            drawn.rows[row..][..size.0].iter_mut().for_each(|cells| cells[column..][..size.1].fill(b'.'));
        }
    }
    for (row, column) in spots() {
        match drawn.rows[row][column] {
            b'.' => {}
            mark @ (b'?' | b'#') => grid.rows[row][column] = mark,
            stray => {
                let (stray, row, column) = (char::from(stray), row + 1, column + 1);
                return Err(ReadError::new(format!(
                    "'{stray}' at row {row}, column {column} is part of no piece; this form has 1 for a 2×2, 2 for a single, \
                     <> for a flat pair and ^ over v for an upright one"
                )));
            }
        }
    }
    Ok(grid)
}
