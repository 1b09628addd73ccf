//! Boards as slidewise writes them: the plain form, and drawn in their shape.

use std::fmt::{self, Write};

use serde::{Serialize, Serializer};

use crate::puzzle::{BLACK, Board, Lattice, Shape, Step, Tile, WHITE};

/// The plain form: `1 2 3/4 0 5/7 8 6`, with `.` for a hole, and letters for a hop row.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = self.shape();
        if shape.is_hop_row() {
            return self.tiles().iter().try_for_each(|&tile| f.write_char(hop_letter(tile)));
        }
        let mut text = String::with_capacity(3 * self.tiles().len());
        for (row, slots) in slots(shape).enumerate() {
            let mut separator = if row == 0 { "" } else { "/" };
            for slot in slots.filter(|slot| slot.is_some() || shape.lattice() == Lattice::Square) {
                text.push_str(std::mem::replace(&mut separator, " "));
                match slot {
                    Some(cell) => push_number(&mut text, self.tiles()[cell]),
                    None => text.push('.'),
                }
            }
        }
        if shape.rows() == 1 {
            text.push('/');
        }
        f.write_str(&text)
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
        if shape.is_hop_row() {
            return self.to_string();
        }
        let width = self.tiles().iter().max().map_or(1, |highest| highest.to_string().len());
        // The rows of a named shape are enough to tell it, so its holes need no mark.
        let hole = if shape.lattice() == Lattice::Hexagonal || *shape == Shape::cross() { "" } else { "." };
        let gap = if shape.lattice() == Lattice::Hexagonal { "" } else { " " };
        // A single row or column would otherwise read as a flat list.
        let end = if shape.rows() == 1 || shape.columns() == 1 { "/" } else { "" };
        let rows = slots(shape).map(|slots| {
            let labels = slots.map(|slot| match slot {
                Some(cell) => format!("{:>width$}", self.tiles()[cell]),
                None => format!("{hole:>width$}"),
            });
            labels.collect::<Vec<_>>().join(gap).trim_end().to_string() + end
        });
        rows.collect::<Vec<_>>().join("\n")
    }
}

/// For each row, the cell or hole in each column.
fn slots(shape: &Shape) -> impl Iterator<Item = impl Iterator<Item = Option<usize>>> {
    let (columns, full) = (shape.columns(), shape.is_rectangle());
    (0..shape.rows()).map(move |row| {
        (0..columns)
            .map(move |column| if full { Some(row * columns + column) } else { shape.cell_at(row, column) })
    })
}

/// Batches write millions of small numbers, where the formatting machinery would cost more than the digits.
fn push_number(text: &mut String, number: Tile) {
    if number >= 10 {
        push_number(text, number / 10);
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}

fn hop_letter(tile: Tile) -> char {
    match tile {
        BLACK => 'B',
        WHITE => 'W',
        _ => 'E',
    }
}
