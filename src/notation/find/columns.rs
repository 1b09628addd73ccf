//! What the columns of the page show: a blank that is written as spaces, and boards that stand side by side.

use std::ops::Range;

use super::numbers::{Expected, numbers};
use super::rows::{Cell, CellRow, has, has_blank};
use super::symbol::Symbol;

/// How many columns the rows have, and which each cell is in; `None` unless they line up.
fn align(rows: &[CellRow]) -> Option<(usize, Vec<Vec<usize>>)> {
    if rows.windows(2).any(|pair| pair[0].line == pair[1].line) {
        return None;
    }
    let spans: Vec<Vec<Range<usize>>> = rows.iter().map(|row| row.columns().collect()).collect();
    let mut columns = spans.concat();
    columns.sort_unstable_by_key(|span| span.start);
    columns.dedup_by(|next, column| {
        let overlaps = next.start < column.end;
        column.end = if overlaps { column.end.max(next.end) } else { column.end };
        overlaps
    });
    let column_of = |span: &Range<usize>| columns.partition_point(|column| column.end <= span.start);
    let places: Vec<Vec<usize>> = spans.iter().map(|row| row.iter().map(column_of).collect()).collect();
    places.iter().all(|row| row.is_sorted_by(|a, b| a < b)).then_some((columns.len(), places))
}

/// Where row `short` skips a cell, if its spaces show that. A gap at the end needs spaces as far as the others go.
pub(crate) fn gap_in(rows: &[CellRow], short: usize) -> Option<usize> {
    let row = &rows[short];
    let others = || rows.iter().enumerate().filter(|&(index, _)| index != short).map(|(_, other)| other);
    let aligned = align(rows).filter(|&(columns, _)| Some(columns) == rows.iter().map(CellRow::width).max());
    let is_full_width = others().all(|other| other.width() == row.width() + 1);
    let inner = match aligned.filter(|_| is_full_width) {
        Some((_, places)) => places[short].iter().enumerate().position(|(index, &column)| index != column),
        // Numbers of unequal width that are not padded: the gap is wider than any other.
        None => {
            let before =
                |row: &CellRow| row.source.text[..row.cells[0].span.start].trim_end_matches(' ').len();
            let indent = |row: &CellRow| row.cells[0].span.start - before(row);
            let widest = others().flat_map(CellRow::gaps).map(str::len).max()?;
            let is_indented = others().all(|other| indent(other).max(1) < indent(row));
            row.gaps().position(|gap| gap.len() > widest).map(|gap| gap + 1).or(is_indented.then_some(0))
        }
    };
    let padding = if others().flat_map(CellRow::gaps).all(str::is_empty) { " " } else { "  " };
    inner.or(row.source.text[row.cells.last()?.span.end..].starts_with(padding).then_some(row.cells.len()))
}

/// The boards that stand side by side in `rows`, if each is whole.
pub(crate) fn side_by_side(rows: &[CellRow], expected: &Expected) -> Option<Vec<Vec<CellRow>>> {
    let lines = rows.chunk_by(|a, b| a.line == b.line);
    let lines: Vec<_> =
        lines.map(|line| line[0].with(line.iter().flat_map(CellRow::filled).cloned().collect())).collect();
    let tiles = expected.tiles.as_deref().unwrap_or(&[1]);
    let lowest = |numbers: &[u32]| numbers.iter().filter(|&number| Some(number) == tiles.first()).count();
    let count =
        lowest(&numbers(&lines, expected.cells)).checked_div(lowest(tiles)).filter(|&count| count > 1)?;
    let cut = |board_of: &dyn Fn(usize, usize) -> usize| {
        let mut boards = vec![Vec::new(); count];
        let mut has_gutter = false;
        for (index, line) in lines.iter().enumerate() {
            let mut parts = vec![Vec::<Cell>::new(); count];
            for (place, cell) in line.cells.iter().enumerate() {
                parts[board_of(index, place)].push(cell.clone());
            }
            has_gutter |= line.gaps().nth(parts[0].len().checked_sub(1)?) != line.gaps().next()
                || line.width() == count && line.cells[0].span.len() > 2;
            for (board, part) in boards.iter_mut().zip(parts) {
                board.push(Some(line.with(part)).filter(|row| !row.cells.is_empty())?);
            }
        }
        let is_board = |rows: &Vec<_>| {
            expected.is_whole(rows) && (rows.len() > 1 || has_blank(rows) || has(rows, Symbol::Dot))
        };
        (has_gutter && boards.iter().all(is_board)).then_some(boards)
    };
    let by_columns = || {
        let (columns, places) = align(&lines).filter(|(columns, _)| columns.is_multiple_of(count))?;
        cut(&|line, place| places[line][place] * count / columns)
    };
    let is_even = lines.iter().all(|line| line.width().is_multiple_of(count));
    is_even.then(|| cut(&|line, place| place * count / lines[line].cells.len())).flatten().or_else(by_columns)
}
