//! Solutions as lines of moves, for people.

use std::io::{self, Write};

use indicatif::HumanCount;

use crate::{AllSolutions, Notation, Puzzle};

/// What the moves of `puzzle` say when they are written in `notation`.
pub(super) fn meaning_of(notation: Notation, puzzle: &Puzzle) -> &'static str {
    match notation.usable_on(puzzle) {
        _ if puzzle.allows().rigid_pieces => "piece, direction, cells",
        Some(Notation::Tile) => "the way each tile goes",
        Some(Notation::Blank) => "the way the blank goes",
        Some(Notation::Compact) => "the way each tile goes, with run lengths",
        Some(Notation::Numbers) => "the tiles moved",
        None => "from cell>to cell, counting from 0",
    }
}

/// The count, and a solution a line. `shortfall` says why either is incomplete.
pub(super) fn write_all_solutions(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    all: &AllSolutions,
    shortfall: Option<&str>,
    notation: Notation,
) -> io::Result<()> {
    let best = if puzzle.allows().counting_moves { "shortest" } else { "cheapest" };
    let listed = all.solutions.iter().filter(|steps| !steps.is_empty()).count() as u64;
    match all.count {
        Some(1) => write!(out, "1 {best} solution")?,
        Some(count) => write!(out, "{} {best} solutions", HumanCount(count))?,
        None => write!(out, "An unknown number of {best} solutions")?,
    }
    shortfall.map_or(Ok(()), |reason| write!(out, ": {reason}"))?;
    if listed == 0 {
        return writeln!(out);
    }
    if all.count != Some(listed) {
        write!(out, "; the first {}", HumanCount(listed))?;
    }
    writeln!(out, " ({}):", meaning_of(notation, puzzle))?;
    all.solutions.iter().try_for_each(|steps| writeln!(out, "  {}", notation.write(puzzle, steps)))
}
