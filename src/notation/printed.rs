//! Reading a solution from the boards that a program printed along the way.

use std::ops::Range;

use super::cell::{Cell, Mark, is_run_of_cells};
use super::error::Fault;
use super::hop;
use super::scan::{Row, line_spans, scan, without_comment};
use super::solution::Player;
use super::tiles::{read_hex_digits, read_tiles};
use crate::puzzle::{BLANK, Metric, Puzzle, Step, Tile};

/// Tile numbers never include the blank, and letters have no numbers of their own.
pub(super) fn is_list_of_boards(puzzle: &Puzzle, text: &str) -> bool {
    if puzzle.shape().is_hop_row() {
        return !hop_states(text).is_empty();
    }
    let cells = puzzle.shape().cells();
    let rows = board_rows(puzzle, text).unwrap_or_default();
    let marks = || rows.iter().flat_map(|row| &row.cells).map(|cell| cell.mark);
    let is_high_blank =
        |mark| mark == Mark::Number(cells as u32) && !puzzle.start().tiles().contains(&(cells as Tile));
    let numbers = marks().filter(|mark| matches!(mark, Mark::Number(_))).count();
    numbers > 0
        && (marks().any(|mark| mark == Mark::Number(0))
            || numbers + 1 >= cells
                && marks().any(|mark| mark == Mark::Marker || mark == Mark::Empty || is_high_blank(mark)))
}

pub(super) fn play_boards(player: &mut Player, puzzle: &Puzzle, text: &str) -> Result<(), Fault> {
    let boards =
        if puzzle.shape().is_hop_row() { hop_boards(puzzle, text)? } else { grid_boards(puzzle, text)? };
    // The start may be there or not, and twice when the input was echoed.
    for tiles in boards.iter().skip_while(|&tiles| tiles == puzzle.start().tiles()) {
        let changed: Vec<usize> =
            (0..tiles.len()).filter(|&cell| tiles[cell] != player.tiles[cell]).collect();
        let vacated = changed.iter().copied().find(|&cell| tiles[cell] == BLANK);
        let filled = changed.iter().copied().find(|&cell| player.tiles[cell] == BLANK);
        let before = player.steps.len();
        match (vacated, filled) {
            (Some(from), Some(_)) if puzzle.rules().metric == Metric::Slide => player.move_cell(from),
            (Some(from), Some(to)) if changed.len() == 2 && tiles[to] == player.tiles[from] => {
                player.play(Some(Step::new(from, to)));
            }
            _ => player.play(None),
        }
        if player.stuck {
            break;
        }
        if player.tiles != *tiles {
            // The push was legal, but the board shows more than it.
            player.steps.truncate(before);
            player.play(None);
            break;
        }
    }
    Ok(())
}

/// Where the hop states are: each field between `:` or `->` that has only the three letters, or each such word.
fn hop_states(text: &str) -> Vec<Range<usize>> {
    let is_state = |part: &str| hop::resembles(part) && part.matches(['E', 'e']).count() <= 1;
    let span_of = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        start..start + part.len()
    };
    let mut states = Vec::new();
    for line in line_spans(text) {
        for field in
            without_comment(&text[line]).split([':', '>', '→']).map(|field| field.trim_end_matches('-'))
        {
            if is_state(field) {
                states.push(span_of(field));
            } else {
                let words = field.split(|c: char| !c.is_alphabetic());
                states.extend(words.filter(|word| word.len() > 2 && hop::resembles(word)).map(span_of));
            }
        }
    }
    states
}

fn hop_boards(puzzle: &Puzzle, text: &str) -> Result<Vec<Vec<Tile>>, Fault> {
    let read = |span: Range<usize>| match hop::read(text, span.clone())? {
        board if board.shape().cells() == puzzle.shape().cells() => Ok(board.tiles().to_vec()),
        board => {
            Err(Fault::at(&span, format!("this is {}, but the puzzle is {}", board.shape(), puzzle.shape())))
        }
    };
    hop_states(text).into_iter().map(read).collect()
}

/// The rows that belong to boards, without size lines, arrows and remarks.
fn board_rows(puzzle: &Puzzle, text: &str) -> Result<Vec<Row>, Fault> {
    let shape = puzzle.shape();
    let mut rows = scan(text)?.rows;
    rows.retain(|row| row.cells.iter().all(|cell| cell.mark != Mark::Word));
    let has_blanks = rows.iter().flat_map(|row| &row.cells).any(|cell| cell.mark.is_blank());
    for row in &mut rows {
        let is_arrow = |cell: &Cell| ["->", "=>", "→", "↓", "v", "V"].contains(&&text[cell.span.clone()]);
        let is_spare = |cell: &Cell| cell.mark == Mark::Dot || cell.mark == Mark::Empty && has_blanks;
        let lone_dot = shape.is_rectangle() && !has_blanks;
        row.cells
            .iter_mut()
            .filter(|cell| lone_dot && cell.mark == Mark::Dot)
            .for_each(|dot| dot.mark = Mark::Marker);
        row.cells.retain(|cell| !is_arrow(cell) && !is_spare(cell));
        let is_run = |cell: &Cell| {
            let length = cell.span.len();
            (4..=16).contains(&shape.cells())
                && length > 2
                && [shape.cells(), shape.columns()].contains(&length)
                && is_run_of_cells(&text[cell.span.clone()])
        };
        if row.cells.iter().all(is_run) {
            let characters = row.cells.iter().flat_map(|run| run.span.clone());
            row.cells =
                characters.map(|at| Cell { mark: Mark::of(&text[at..=at]), span: at..at + 1 }).collect();
        }
    }
    Ok(rows)
}

fn grid_boards(puzzle: &Puzzle, text: &str) -> Result<Vec<Vec<Tile>>, Fault> {
    let shape = puzzle.shape();
    let first_row_is_wide = shape.cells() > 1 && shape.position(0).0 == shape.position(1).0;
    let (mut boards, mut board) = (Vec::new(), [Row::default()]);
    for row in board_rows(puzzle, text)? {
        // A number alone before a board is its size or its turn.
        if board[0].cells.is_empty() && row.cells.len() == 1 && first_row_is_wide {
            continue;
        }
        for cell in row.cells {
            board[0].cells.push(cell);
            if board[0].cells.len() == shape.cells() {
                read_hex_digits(text, &mut board);
                boards.push(read_tiles(text, &board)?.tiles);
                board[0].cells.clear();
            }
        }
    }
    match board[0].cells.len() {
        0 => Ok(boards),
        count => {
            let cause =
                format!("board {} has {count} cells, but {shape} has {}", boards.len() + 1, shape.cells());
            Err(Fault::at(&board[0].span(), cause))
        }
    }
}
