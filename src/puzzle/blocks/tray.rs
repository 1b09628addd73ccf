//! What makes a tray, and pieces that can stand on it.

use super::pieces::{has_cars, letter, pieces};
use crate::puzzle::error::unfit;
use crate::puzzle::{Board, Lattice, PuzzleError, Shape};

/// Rows times columns, so that a tray is one bit mask.
const MAX_TRAY_CELLS: usize = 128;

impl Shape {
    /// A tray with a wall wherever `is_floor(row, column)` fails. With `cars`, pieces move along their length only.
    pub(crate) fn tray(
        rows: usize,
        columns: usize,
        cars: bool,
        is_floor: impl Fn(usize, usize) -> bool,
    ) -> Result<Self, PuzzleError> {
        if rows.saturating_mul(columns) > MAX_TRAY_CELLS {
            return unfit(format!(
                "the tray has {rows} rows of {columns}, and the limit is {MAX_TRAY_CELLS} cells, walls included"
            ));
        }
        let all = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        Self::on_lattice(
            Lattice::Tray { cars },
            rows,
            columns,
            all.filter(|&(row, column)| is_floor(row, column)),
        )
    }
}

pub(super) fn check(board: &Board) -> Result<(), PuzzleError> {
    let cars = has_cars(board.shape());
    for piece in pieces(board.shape(), board.tiles()) {
        let name = letter(piece.name);
        return unfit(match (piece.is_flat(), piece.is_upright()) {
            _ if !name.is_ascii_alphanumeric() => {
                format!("{} is not the code of a letter or digit", piece.name)
            }
            _ if !piece.is_connected() => format!("piece {name} is in two or more separate parts"),
            (false, false) if cars => format!("car {name} is bent, but a car lies in one row or column"),
            (true, true) if cars => format!("car {name} has one cell, so it has no direction to move in"),
            _ => continue,
        });
    }
    Ok(())
}
