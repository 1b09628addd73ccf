//! Numbers and moves as a reader wants them.

use serde::{Serialize, Serializer};

use crate::notation::Notation;
use crate::puzzle::{Board, Puzzle, Step, abridged};

/// `3`, `2.41`: at most two decimals, and no trailing zeros.
pub(super) fn decimal(number: f64) -> String {
    match number.abs() < 1e9 {
        true => format!("{number:.2}").trim_end_matches('0').trim_end_matches('.').to_string(),
        false => format!("{number:.2e}"),
    }
}

/// `181,440`.
pub(super) fn grouped(count: u64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}

/// `1 state`, `140 states`.
pub(super) fn counted(count: u64, noun: &str) -> String {
    crate::puzzle::counted(grouped(count), noun)
}

/// `38 µs`, `1.2 ms`, `4.07 s`.
pub(super) fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.0} µs", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

/// Writes a whole estimate as `3` rather than `3.0`, so that it reads as an integer in any language.
pub(super) fn plain_number<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    let whole = *number as i64;
    if whole as f64 == *number { whole.serialize(serializer) } else { number.serialize(serializer) }
}

/// One move from `board`, given as its steps.
pub(super) fn name_move(puzzle: &Puzzle, board: &Board, steps: &[Step], notation: Notation) -> String {
    let named = puzzle.kind().name_move(puzzle.shape(), board.tiles(), steps);
    named.unwrap_or_else(|| notation.write(&puzzle.starting_from(board.tiles()), steps).to_string())
}

/// The shape and the goal, so that a reader can see that they are the ones meant.
pub(super) fn describe(puzzle: &Puzzle) -> String {
    let written = || abridged(&puzzle.goal_text().unwrap_or_default());
    let goal = puzzle.goal_in_words().map_or_else(written, String::from);
    match puzzle.tile_costs().is_unit() {
        true => format!("{}, goal {goal}", puzzle.shape()),
        false => format!("{}, goal {goal}, tile cost {}", puzzle.shape(), puzzle.tile_costs()),
    }
}

/// Each line of the board's drawing, indented.
pub(super) fn indented(board: &Board) -> String {
    board.draw().lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!([0.0, 10.0, 2.5, 2f64.sqrt(), 1e12].map(decimal), ["0", "10", "2.5", "1.41", "1.00e12"]);
        assert_eq!([7, 1000, 1_814_400].map(grouped), ["7", "1,000", "1,814,400"]);
    }
}
