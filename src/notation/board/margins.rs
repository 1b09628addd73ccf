//! What stands beside a board's cells and is none of them: an id, numbered axes, bullets and dashes.

use crate::notation::find::{Cell, CellRow, Expected, Symbol, has_blank, is_digit_string, numbers};

/// Removes the id that leads a board on one line, as in Korf's lists.
pub(super) fn take_id(rows: &mut [CellRow], expected: &Expected) -> Option<String> {
    let (row, count) = (&rows[0], rows[0].width());
    let first = row.filled().next()?.clone();
    let is_id = match rows.len() {
        _ if matches!(first.symbol, Symbol::Marker | Symbol::Dot | Symbol::Any) => false,
        2.. => {
            let is_set_off = row.gaps().next() != Some(" ") && row.gaps().nth(1) == Some(" ");
            let has_rest = || expected.is_full_set(numbers(rows, None)[1..].to_vec());
            is_set_off && row.slashed && count == rows[1].width() + 1 && has_rest()
        }
        _ if row.slashed => false,
        _ if count == 2 => is_digit_string(row.text(row.filled().nth(1)?)),
        _ if count < 5 || !expected.takes_list_of(count - 1) => false,
        _ => {
            // Ten numbers from 0 to 9 are a board of ten cells, unless the first leaves an 8-puzzle behind.
            let is_whole = Expected::default().is_full_set(numbers(rows, None));
            let leaves_board =
                count > 9 && matches!(first.symbol, Symbol::Number(id) if id as usize >= count - 1);
            !is_whole || leaves_board || expected.cells.is_some() && first.symbol != Symbol::Number(0)
        }
    };
    let id = is_id.then(|| row.text(&first).to_string())?;
    rows[0].cells.retain(|cell| cell.span.start > first.span.start);
    Some(id)
}

fn counts_up<'a>(cells: impl Iterator<Item = &'a Cell> + Clone) -> bool {
    (0..=1).any(|first| cells.clone().zip(first..).all(|(cell, count)| cell.symbol == Symbol::Number(count)))
}

/// Removes the numbers that pandas, R or a spreadsheet writes above the columns, and before the rows.
pub(super) fn drop_axes(rows: &mut Vec<CellRow>, expected: &Expected) {
    if rows.len() < 3 || rows[0].line == rows[1].line {
        return;
    }
    let without_axes = |has_header: bool| {
        let body = &rows[usize::from(has_header)..];
        let is_wider = body[0].cells.len() > if has_header { rows[0].width() } else { body.len() };
        let has_index = is_wider && counts_up(body.iter().map(|row| &row.cells[0]));
        // With only one of the two, nothing but a square is beyond doubt.
        let width = if has_header && has_index { rows[0].width() } else { body.len() };
        let is_headed = has_header && rows[0].width() == width;
        if !has_index && !is_headed {
            return None;
        }
        let body: Vec<_> =
            body.iter().map(|row| row.with(row.cells[usize::from(has_index)..].to_vec())).collect();
        (body.iter().all(|row| row.cells.len() == width && row.width() > 0) && expected.is_whole(&body))
            .then_some(body)
    };
    let with_header = counts_up(rows[0].filled()).then(|| without_axes(true)).flatten();
    if let Some(body) = with_header.or_else(|| without_axes(false)) {
        *rows = body;
    }
}

/// Removes the columns of bullets or dashes in `- 2 8 3` and `2 - 8 - 3`, where the blank is something else.
pub(super) fn drop_dashes(rows: &mut Vec<CellRow>, expected: &Expected) {
    let is_dash = |row: &CellRow, cell: &Cell| ["-", "–", "*", "•"].contains(&row.text(cell));
    let is_dashed =
        |column: usize| rows.iter().all(|row| row.cells.get(column).is_some_and(|cell| is_dash(row, cell)));
    if rows.len() < 2 || !is_dashed(0) && !is_dashed(1) {
        return;
    }
    let is_kept: Vec<bool> = (0..rows[0].cells.len()).map(|column| !is_dashed(column)).collect();
    let kept = |row: &CellRow| {
        let cells = row.cells.iter().enumerate().filter(|&(column, _)| is_kept.get(column) != Some(&false));
        row.with(cells.map(|(_, cell)| cell.clone()).collect())
    };
    let body: Vec<_> = rows.iter().map(kept).collect();
    let is_plain = |row: &CellRow| row.width() > 0 && !row.cells.iter().any(|cell| is_dash(row, cell));
    if body.iter().all(is_plain) && has_blank(&body) && expected.is_whole(&body) {
        *rows = body;
    }
}
