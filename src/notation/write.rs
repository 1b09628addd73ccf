//! Boards as slidewise writes them: the plain form, and drawn in their shape.

use std::fmt::{self, Write};
use std::iter::{once, repeat};

use serde::{Serialize, Serializer};

use crate::puzzle::{BLANK, Board, Lattice, PartialGoal, Puzzle, Shape, Step, Tile};

/// The plain form: `1 2 3/4 0 5/7 8 6`, with `.` for a hole. A hop row and a tray have a character a cell.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&plain(self.shape(), |cell| Some(self.tiles()[cell])))
    }
}

/// The plain form, with `?` where any tile will do. On a tray, `~` before it says that only the pieces' shapes count.
impl fmt::Display for PartialGoal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            if self.by_shape { "~" } else { "" },
            plain(self.shape(), |cell| self.cells()[cell])
        )
    }
}

fn plain(shape: &Shape, tile_in: impl Fn(usize) -> Option<Tile>) -> String {
    let kind = shape.kind();
    let has_letters = kind.letter(BLANK).is_some();
    let (between, hole) = if has_letters { ("", '#') } else { (" ", '.') };
    let mut text = String::with_capacity(3 * shape.cells());
    for (row, slots) in slots(shape).enumerate() {
        let mut separator = if row == 0 { "" } else { "/" };
        for slot in slots.filter(|slot| slot.is_some() || shape.lattice() != Lattice::Hexagonal) {
            text.push_str(std::mem::replace(&mut separator, between));
            match slot.map(&tile_in) {
                Some(Some(tile)) if has_letters => text.extend(kind.letter(tile)),
                Some(Some(tile)) => push_number(&mut text, tile),
                Some(None) => text.push('?'),
                None => text.push(hole),
            }
        }
    }
    if shape.rows() == 1 && !kind.is_one_word() {
        text.push('/');
    }
    text
}

impl Puzzle {
    /// The goal in the plain form, unless it is the hop row's own.
    pub(crate) fn goal_text(&self) -> Option<String> {
        self.goal().map(Board::to_string).or_else(|| self.partial_goal().map(PartialGoal::to_string))
    }
}

/// The plain form, as a string.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// `[from, to]`.
impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.from(), self.to()].serialize(serializer)
    }
}

impl Board {
    /// The board drawn in its shape, a line a row, without a final line end.
    ///
    /// ```
    /// let board: slidewise::Board = "1 2 3/4 0 5".parse()?;
    /// assert_eq!(board.draw(), "1 2 3\n4 0 5");
    /// # Ok::<(), slidewise::ReadError>(())
    /// ```
    pub fn draw(&self) -> String {
        let shape = self.shape();
        if shape.kind().is_one_word() {
            return self.to_string();
        } else if shape.has_wide_pieces() {
            return outlines(self);
        }
        let width = self.tiles().iter().max().map_or(1, |highest| highest.to_string().len());
        // The rows of a named shape are enough to tell it, so its holes need no mark.
        let hole = if shape.lattice() == Lattice::Hexagonal || *shape == Shape::cross() { "" } else { "." };
        let gap = if shape.lattice() == Lattice::Hexagonal { "" } else { " " };
        // A single row or column would otherwise read as a flat list.
        let end = if shape.rows() == 1 || shape.columns() == 1 { "/" } else { "" };
        let mut text = String::with_capacity(2 * (width + 1) * shape.cells());
        for (slots, line_end) in slots(shape).zip(once("").chain(repeat("\n"))) {
            text.push_str(line_end);
            let start = text.len();
            for (slot, gap) in slots.zip(once("").chain(repeat(gap))) {
                text.push_str(gap);
                _ = match slot {
                    Some(cell) => write!(text, "{:>width$}", self.tiles()[cell]),
                    None => write!(text, "{hole:>width$}"),
                };
            }
            text.truncate(start + text[start..].trim_end().len());
            text.push_str(end);
        }
        text
    }
}

/// A tray with a line round each piece.
fn outlines(board: &Board) -> String {
    /// By the arms that a junction has: up 1, down 2, left 4, right 8.
    const JUNCTIONS: [char; 16] =
        [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];
    let (shape, text) = (board.shape(), board.to_string());
    let rows: Vec<&[u8]> = text.split_terminator('/').map(str::as_bytes).collect();
    // Counting from 1, so that what is outside the tray has a place on every side.
    let at = |row: usize, column: usize| rows.get(row.checked_sub(1)?)?.get(column.checked_sub(1)?).copied();
    let mut lines = Vec::new();
    for row in 0..=shape.rows() {
        let (mut border, mut inside) = (String::new(), String::new());
        for column in 0..=shape.columns() {
            let [north_west, north_east, south_west, south_east] =
                [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| at(row + down, column + right));
            let arms = [
                north_west != north_east,
                south_west != south_east,
                north_west != south_west,
                north_east != south_east,
            ];
            border.push(JUNCTIONS[arms.iter().rev().fold(0, |index, &arm| 2 * index + usize::from(arm))]);
            border.push_str(if arms[3] { "───" } else { "   " });
            inside.extend([if arms[1] { '│' } else { ' ' }, ' ', south_east.map_or(' ', char::from), ' ']);
        }
        lines.extend([border, inside].map(|line| line.trim_end().to_string()));
    }
    lines.join("\n").trim_end().into()
}

/// For each row, the cell or hole in each column.
fn slots(shape: &Shape) -> impl Iterator<Item = impl Iterator<Item = Option<usize>>> {
    (0..shape.rows()).map(move |row| (0..shape.columns()).map(move |column| shape.cell_at(row, column)))
}

/// Batches write millions of small numbers, where the formatting machinery would cost more than the digits.
fn push_number(text: &mut String, number: Tile) {
    if number >= 10 {
        push_number(text, number / 10);
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}
