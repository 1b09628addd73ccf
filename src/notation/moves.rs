//! The notations for moves, and writing them.

use std::fmt;

use crate::puzzle::{BLANK, Direction, Lattice, Puzzle, Step};

/// How moves are written and read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// A letter a step, for the way that the tile moves: `RRDLLL`.
    #[default]
    Tile,
    /// A letter a step, for the way that the blank moves: `LLURRR`.
    Blank,
    /// The tile's letters with run lengths: `R2DL3`.
    Compact,
    /// The number on each tile moved: `5 6`.
    Numbers,
}

impl Notation {
    /// Writes `steps`, which must be legal on `puzzle`, without building the text in memory.
    ///
    /// Where letters cannot say the moves, tile numbers do, and where those cannot either, `FROM>TO` cells.
    /// A tray has one notation: `B right 2, C down 1`.
    pub fn write<'a>(self, puzzle: &'a Puzzle, steps: &'a [Step]) -> impl fmt::Display + 'a {
        fmt::from_fn(move |f| match self.usable_on(puzzle) {
            _ if puzzle.allows().rigid_pieces => f.write_str(&named_moves(puzzle, steps).join(", ")),
            Some(Notation::Tile) => directions(puzzle, steps).try_for_each(|way| f.write_str(letter(way))),
            Some(Notation::Blank) => {
                directions(puzzle, steps).try_for_each(|way| f.write_str(letter(way.opposite())))
            }
            Some(Notation::Compact) => write_runs(f, directions(puzzle, steps)),
            Some(Notation::Numbers) => write_numbers(f, puzzle, steps),
            None => spaced(
                f,
                steps.iter().map(|step| fmt::from_fn(|f| write!(f, "{}>{}", step.from(), step.to()))),
            ),
        })
    }

    /// This notation or the nearest one that can say `puzzle`'s moves; `None` if only cell pairs can.
    pub(crate) fn usable_on(self, puzzle: &Puzzle) -> Option<Notation> {
        if self != Notation::Numbers && has_letters(puzzle) {
            Some(self)
        } else if puzzle.kind().letter(BLANK).is_none() && puzzle.start().is_distinct() {
            Some(Notation::Numbers)
        } else {
            has_letters(puzzle).then_some(Notation::Tile)
        }
    }
}

/// A letter for the way each tile moves, where four directions can say it; or a tray's moves in words.
pub(crate) fn tile_letters(puzzle: &Puzzle, steps: &[Step]) -> Option<String> {
    let can_say = has_letters(puzzle) || puzzle.allows().rigid_pieces;
    can_say.then(|| Notation::Tile.write(puzzle, steps).to_string())
}

/// Each move of a tray's path in words, up to the first illegal step.
fn named_moves(puzzle: &Puzzle, steps: &[Step]) -> Vec<String> {
    let mut tiles = puzzle.start().tiles().to_vec();
    let name = |steps: &[Step]| {
        let name = puzzle.kind().name_move(puzzle.shape(), &tiles, steps);
        steps.iter().for_each(|&step| puzzle.take_step(&mut tiles, step));
        name
    };
    puzzle.split_moves(steps).into_iter().filter_map(name).collect()
}

pub(super) fn has_letters(puzzle: &Puzzle) -> bool {
    puzzle.shape().lattice() == Lattice::Square && puzzle.start().count(BLANK) == 1
}

fn directions<'a>(puzzle: &'a Puzzle, steps: &'a [Step]) -> impl Iterator<Item = Direction> + 'a {
    let on_board = |step: &&Step| step.from().max(step.to()) < puzzle.shape().cells();
    steps.iter().take_while(on_board).map(|step| puzzle.shape().heading(step.from(), step.to()))
}

fn letter(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "U",
        Direction::Down => "D",
        Direction::Left => "L",
        Direction::Right => "R",
    }
}

fn write_runs(f: &mut fmt::Formatter<'_>, directions: impl Iterator<Item = Direction>) -> fmt::Result {
    let mut directions = directions.peekable();
    while let Some(direction) = directions.next() {
        let run = 1 + std::iter::from_fn(|| directions.next_if_eq(&direction)).count();
        f.write_str(letter(direction))?;
        if run > 1 {
            write!(f, "{run}")?;
        }
    }
    Ok(())
}

fn write_numbers(f: &mut fmt::Formatter<'_>, puzzle: &Puzzle, steps: &[Step]) -> fmt::Result {
    let mut tiles = puzzle.start().tiles().to_vec();
    let moved = steps.iter().map_while(|step| {
        let [from, to] = tiles.get_disjoint_mut([step.from(), step.to()]).ok()?;
        std::mem::swap(from, to);
        Some(*to)
    });
    spaced(f, moved)
}

fn spaced(f: &mut fmt::Formatter<'_>, words: impl Iterator<Item = impl fmt::Display>) -> fmt::Result {
    words.enumerate().try_for_each(|(index, word)| write!(f, "{}{word}", if index == 0 { "" } else { " " }))
}
