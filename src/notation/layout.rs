//! From rows of cells to tiles on a shape: size lines, ids, flat lists, and the shapes that rows show.

use std::ops::Range;

use super::cell::{Cell, Mark, is_digit_string};
use super::error::Fault;
use super::scan::Row;
use super::tiles::{Tiles, is_permutation, read_hex_digits, read_tiles, settle_empty_cells, split_runs};
use crate::puzzle::{MAX_CELLS, PuzzleError, Shape, Tile};

/// What is known about a board before its text is read.
#[derive(Clone, Copy, Default)]
pub(super) struct Hints<'a> {
    /// The goal's tiles, when they need not be 0, 1, 2 …
    pub tiles: Option<&'a [Tile]>,
    pub cells: Option<usize>,
    /// A shape to reuse if it is the right one, which saves a batch from building it again.
    pub recent: Option<&'a Shape>,
}

/// What the text says about the shape.
#[derive(Debug)]
pub(super) enum Outline {
    Shown(Shape),
    Flat,
    /// Rows of unequal length, which only a shape given from outside can excuse.
    Ragged(Fault),
}

#[derive(Debug)]
pub(super) struct Layout {
    pub found: Tiles,
    pub outline: Outline,
    pub id: Option<Range<usize>>,
    pub has_size_line: bool,
}

impl Hints<'_> {
    fn fit(&self, tiles: &[Tile]) -> bool {
        let sorted = |tiles: &[Tile]| {
            let mut tiles = tiles.to_vec();
            tiles.sort_unstable();
            tiles
        };
        self.tiles.map_or_else(|| is_permutation(tiles), |goal| sorted(goal) == sorted(tiles))
    }

    /// Whether a flat list of `count` cells needs nothing more to be a board.
    fn is_whole(&self, count: usize) -> bool {
        self.cells.map_or(count.isqrt().pow(2) == count, |cells| cells == count)
    }

    pub fn rectangle(&self, rows: usize, columns: usize) -> Result<Shape, PuzzleError> {
        match self.recent {
            Some(shape) if shape.is_rectangle() && (shape.rows(), shape.columns()) == (rows, columns) => {
                Ok(shape.clone())
            }
            _ => Shape::rectangle(rows, columns),
        }
    }
}

/// The rows and columns that `row` names, if it could be a size line: `3`, `3 4` or `3x4`.
pub(super) fn size(text: &str, row: &Row) -> Option<(usize, usize)> {
    let words: Vec<&str> = row.filled().take(4).map(|cell| &text[cell.span.clone()]).collect();
    let (rows, columns) = match words[..] {
        [both] => both.split_once(['x', 'X', '×']).unwrap_or((both, both)),
        [rows, columns] | [rows, "x" | "X" | "×", columns] => (rows, columns),
        _ => return None,
    };
    Some((rows.parse().ok()?, columns.parse().ok()?))
        .filter(|&(rows, columns)| rows > 0 && columns > 0 && !row.slashed)
}

pub(super) fn lay_out(text: &str, mut rows: Vec<Row>, hints: Hints) -> Result<Layout, Fault> {
    // `Level 3 4` is a title, unless it is as wide as the rows and so could be one with a slip in it.
    while let [first, second, ..] = &rows[..]
        && first.filled().any(|cell| cell.mark == Mark::Word)
        && let last_line = rows[rows.len() - 1].line
        && first.line != last_line
        && first.filled().count() != rows[rows.len() - 1].filled().count().max(second.filled().count())
    {
        let line = first.line;
        rows.retain(|row| row.line != line);
        if rows.len() > MAX_CELLS.isqrt() {
            break;
        }
    }
    let Some(size) =
        rows.get(1).filter(|second| second.line != rows[0].line).and_then(|_| size(text, &rows[0]))
    else {
        return without_size_line(text, rows, hints);
    };
    let line = rows[0].span();
    let sized = with_size_line(text, rows[1..].to_vec(), size, &line, hints);
    if sized.as_ref().is_ok_and(|sized| hints.fit(&sized.found.tiles)) {
        return sized;
    }
    // When neither reading works, blame the likelier one: numbers that come nowhere else are tiles.
    let is_new = |cell: &Cell| {
        matches!(cell.mark, Mark::Number(_))
            && rows[1..].iter().flat_map(Row::filled).all(|other| other.mark != cell.mark)
    };
    let is_likely_row = rows[0].filled().count() == rows[1].filled().count()
        || rows[0].filled().count() > 1 && rows[0].filled().all(is_new);
    match without_size_line(text, rows, hints) {
        Ok(plain) if hints.fit(&plain.found.tiles) && !matches!(plain.outline, Outline::Ragged(_)) => {
            Ok(plain)
        }
        plain if sized.is_err() && is_likely_row => plain,
        _ => sized,
    }
}

fn with_size_line(
    text: &str,
    rows: Vec<Row>,
    (height, width): (usize, usize),
    line: &Range<usize>,
    hints: Hints,
) -> Result<Layout, Fault> {
    let area = height.saturating_mul(width);
    if area > MAX_CELLS {
        return Err(Fault::at(line, PuzzleError::TooManyCells.to_string()));
    }
    let mut layout = without_size_line(text, rows, Hints { cells: Some(area), ..hints })?;
    let count = layout.found.tiles.len();
    let mismatch = |found: &dyn std::fmt::Display| {
        Err(Fault::at(line, format!("the size line says {height} × {width}, but what follows is {found}")))
    };
    layout.outline = match layout.outline {
        // Some files give the width first; the rows leave no doubt.
        Outline::Shown(shape)
            if [(height, width), (width, height)].contains(&(shape.rows(), shape.columns())) =>
        {
            Outline::Shown(shape)
        }
        Outline::Shown(shape) => return mismatch(&shape),
        Outline::Flat if count != area => return mismatch(&format_args!("{count} numbers")),
        Outline::Flat => Outline::Shown(hints.rectangle(height, width)?),
        Outline::Ragged(fault) => return Err(fault),
    };
    Ok(Layout { has_size_line: true, ..layout })
}

fn without_size_line(text: &str, mut rows: Vec<Row>, hints: Hints) -> Result<Layout, Fault> {
    if rows.iter().map(|row| row.filled().filter(|cell| cell.mark != Mark::Dot).count()).sum::<usize>()
        > MAX_CELLS + 1
    {
        return Err(PuzzleError::TooManyCells.into());
    }
    let id = match &mut rows[..] {
        [row] if !row.slashed => take_id(text, row, hints),
        _ => None,
    };
    split_runs(text, &mut rows, hints.cells);
    read_hex_digits(text, &mut rows);
    settle_empty_cells(text, &mut rows, |count| hints.is_whole(count));
    let found = read_tiles(text, &rows)?;
    let outline = outline(&rows, hints)?;
    Ok(Layout { found, outline, id, has_size_line: false })
}

/// Removes the id that leads a flat list, as in Korf's lists.
fn take_id(text: &str, row: &mut Row, hints: Hints) -> Option<Range<usize>> {
    let count = row.filled().count();
    let first = row.filled().next()?.clone();
    let is_id = if count == 2 {
        is_digit_string(&text[row.filled().nth(1)?.span.clone()])
    } else if count < 5 || !hints.is_whole(count - 1) || matches!(first.mark, Mark::Marker | Mark::Dot) {
        false
    } else {
        // Ten numbers from 0 to 9 are a board of ten cells, unless the first leaves an 8-puzzle behind.
        let whole = read_tiles(text, std::slice::from_ref(row)).is_ok_and(|all| is_permutation(&all.tiles));
        let leaves_board = count > 9 && matches!(first.mark, Mark::Number(id) if id as usize >= count - 1);
        !whole || leaves_board || hints.cells.is_some() && first.mark != Mark::Number(0)
    };
    is_id.then(|| {
        row.cells.retain(|cell| cell.span.start > first.span.start);
        first.span
    })
}

fn outline(rows: &[Row], hints: Hints) -> Result<Outline, Fault> {
    let lengths = || rows.iter().map(|row| row.cells.len());
    let is_hole = |row: usize, column: usize| rows[row].cells[column].mark == Mark::Dot;
    let has_holes = rows.iter().any(|row| row.cells.iter().any(|cell| cell.mark == Mark::Dot));
    let width = lengths().next().ok_or(PuzzleError::NoCells)?;
    let slashed = rows.iter().any(|row| row.slashed);
    let one_a_line = width == 1
        && rows.len() >= 4
        && hints.is_whole(rows.len())
        && (rows.len() > 4 || hints.cells.is_some());
    if lengths().all(|length| length == width) {
        return Ok(if has_holes {
            let shape = Shape::grid(rows.len(), width, |row, column| !is_hole(row, column))?;
            Outline::Shown(hints.recent.filter(|&recent| *recent == shape).cloned().unwrap_or(shape))
        } else if !slashed && (rows.len() == 1 || one_a_line) {
            Outline::Flat
        } else {
            Outline::Shown(hints.rectangle(rows.len(), width)?)
        });
    }
    let shows = |shape: &Shape| {
        let in_row = |row| (0..shape.cells()).filter(|&cell| shape.position(cell).0 == row).count();
        !has_holes && lengths().eq((0..shape.rows()).map(in_row))
    };
    Ok([Shape::cross(), Shape::hexagon()]
        .into_iter()
        .find(shows)
        .map_or_else(|| Outline::Ragged(odd_row(rows)), Outline::Shown))
}

/// Names the first row whose length is not the usual one.
fn odd_row(rows: &[Row]) -> Fault {
    let mut lengths: Vec<usize> = rows.iter().map(|row| row.cells.len()).collect();
    let is_near = |pattern: &&[usize]| {
        pattern.len() == lengths.len() && pattern.iter().zip(&lengths).filter(|(a, b)| a != b).count() == 1
    };
    let named = [&[2, 2, 6, 6, 2, 2][..], &[3, 4, 5, 4, 3]].into_iter().find(is_near);
    lengths.sort_unstable();
    let usual = lengths.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map_or(0, |same| same[0]);
    let wanted = |index: usize| named.map_or(usual, |pattern| pattern[index]);
    let index = (0..rows.len()).find(|&index| rows[index].cells.len() != wanted(index)).unwrap_or(0);
    let (has, wants) = (rows[index].cells.len(), wanted(index));
    let problem = if has < wants { "short" } else { "long" };
    let cells = if has == 1 { "cell" } else { "cells" };
    Fault::at(
        &rows[index].span(),
        format!("row {} is too {problem}: it has {has} {cells}, not {wants}", index + 1),
    )
}
