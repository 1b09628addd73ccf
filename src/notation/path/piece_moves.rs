//! A tray's moves in words, such as `B right 2`, and by their cells.

use super::player::Player;
use super::words::Way;
use crate::notation::error::{ReadError, quoted};
use crate::puzzle::blocks::TrayPiece;
use crate::puzzle::{Direction, Shape, Step, Tile};

const FILLERS: [&str; 14] = [
    "move", "moves", "step", "steps", "piece", "block", "car", "vehicle", "by", "cell", "cells", "squares",
    "then", "and",
];

/// One straight run of a piece.
#[derive(Clone, Copy)]
enum PieceRun<'t> {
    /// `way` is a direction, or Fogleman's `+` or `-`, which count along a car's own length.
    Named {
        name: u8,
        way: &'t str,
        count: usize,
    },
    Step(Step),
}

/// Plays the moves in `text`, or undoes them from the last. Prose is passed over, but not a move that is mistyped.
pub(super) fn play(player: &mut Player, text: &str, undoes: bool) -> Result<(), ReadError> {
    let (shape, clauses) = (player.puzzle.shape(), text.split(['\n', '\r', ',', ';']));
    let runs_of = |clause| by_cells(clause, shape).unwrap_or_else(|| in_words(clause));
    let is_piece = |word: &str| word.len() == 1 && player.tiles.contains(&word.as_bytes()[0].into());
    let is_mistyped = |clause: &&str| {
        matches!(words(clause)[..], [name, way, count] if is_piece(name) && way.len() > 1 && count.parse::<u64>().is_ok())
            && in_words(clause).is_empty()
    };
    if let Some(clause) = clauses.clone().find(is_mistyped) {
        return Err(ReadError::new(format!("{} is not a move such as B right 2", quoted(clause.trim()))));
    }
    match undoes {
        true => clauses.flat_map(runs_of).rev().for_each(|run| run.play(player, true)),
        false => clauses.flat_map(runs_of).for_each(|run| run.play(player, false)),
    }
    Ok(())
}

impl PieceRun<'_> {
    fn play(self, player: &mut Player, undoes: bool) {
        let (name, way, count) = match self {
            Self::Step(step) => return player.play(Some(if undoes { step.reversed() } else { step })),
            Self::Named { name, way, count } => (name, way, count),
        };
        let shape = player.puzzle.shape();
        let first_of = |name: u8| player.tiles.iter().position(|&tile| tile == Tile::from(name));
        let mut first = first_of(name).or_else(|| first_of(name.to_ascii_uppercase()));
        let piece = first.and_then(|first| TrayPiece::starting_at(shape, &player.tiles, first));
        let onwards = if piece.is_some_and(|car| car.is_flat()) { Direction::Right } else { Direction::Down };
        let forwards = direction(way).unwrap_or(if way == "+" { onwards } else { onwards.opposite() });
        let direction = if undoes { forwards.opposite() } else { forwards };
        // No piece goes further than the tray has cells, so a longer run ends in an illegal step all the same.
        for _ in 0..count.min(shape.cells()) {
            let next = first.and_then(|first| shape.towards(first, direction));
            player.play(first.map(|first| Step::new(first, next.unwrap_or(usize::MAX))));
            first = next;
        }
    }
}

/// `5>4 9>8`, or Berkeley's row and column of the top left corner before and after.
fn by_cells<'t>(clause: &str, shape: &Shape) -> Option<Vec<PieceRun<'t>>> {
    let numbers: Vec<usize> = clause
        .split('>')
        .flat_map(str::split_whitespace)
        .map(|word| word.parse().ok())
        .collect::<Option<_>>()?;
    let step = |pair: &[usize]| PieceRun::Step(Step::new(pair[0], pair[1]));
    if numbers.len() == 2 * clause.matches('>').count() {
        return Some(numbers.chunks(2).map(step).collect());
    }
    let [row, column, to_row, to_column] = numbers[..] else { return None };
    let ends = shape.cell_at(row, column).zip(shape.cell_at(to_row, to_column));
    let Some((from, to)) = ends.filter(|_| (row == to_row) != (column == to_column)) else {
        return Some(vec![step(&[usize::MAX; 2])]);
    };
    let onward = std::iter::successors(Some(from), |&cell| shape.towards(cell, shape.heading(from, to)));
    let cells: Vec<usize> =
        onward.chain([usize::MAX]).take(1 + row.abs_diff(to_row) + column.abs_diff(to_column)).collect();
    Some(cells.windows(2).map(step).collect())
}

fn direction(word: &str) -> Option<Direction> {
    Way::named(word)?.direction()
}

/// The words of a clause, with `BR2` and `B+2` taken apart.
fn words(clause: &str) -> Vec<&str> {
    let clause =
        clause.rsplit_once(':').filter(|(label, _)| label.trim().len() > 1).map_or(clause, |(_, rest)| rest);
    let all = clause.split(|c: char| !c.is_alphanumeric() && !"+-↑↓←→".contains(c));
    let telling = all.filter(|word| {
        !word.trim_matches('-').is_empty() && !FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word))
    });
    let parts = telling.flat_map(|word: &str| match word.as_bytes() {
        [name, way, count @ ..]
            if name.is_ascii_alphanumeric()
                && b"UDLR+-".contains(way)
                && count.iter().all(u8::is_ascii_digit) =>
        {
            [&word[..1], &word[1..2], &word[2..]]
        }
        _ => [word, "", ""],
    });
    parts.filter(|part| !part.is_empty()).collect()
}

/// The runs of a clause that is moves and nothing else, or that starts with a move in full, such as `B right 2`.
fn in_words(clause: &str) -> Vec<PieceRun<'_>> {
    let is_way = |word: &str| direction(word).is_some() || ["+", "-"].contains(&word);
    let words = words(clause);
    let is_numbered = matches!(words[..], [first, name, way, ..] if first.parse::<u64>().is_ok() && name.len() == 1 && is_way(way));
    let (mut rest, mut runs, mut is_full) = (&words[usize::from(is_numbered)..], Vec::new(), false);
    loop {
        let (name, way, after) = match (rest, runs.last()) {
            ([way, after @ ..], Some(&PieceRun::Named { name, .. })) if way.len() > 1 && is_way(way) => {
                (name, *way, after)
            }
            ([name, way, after @ ..], _) if name.len() == 1 && is_way(way) => {
                (name.as_bytes()[0], *way, after)
            }
            _ => return if rest.is_empty() || is_full { runs } else { Vec::new() },
        };
        let count = after.first().and_then(|count| count.parse().ok());
        is_full |= count.is_some() && way.len() > 1;
        runs.push(PieceRun::Named { name, way, count: count.unwrap_or(1) });
        rest = &after[usize::from(count.is_some())..];
    }
}
