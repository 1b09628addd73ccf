//! Reading the plain form.

use std::str::FromStr;

use super::error::{ReadError, quoted};
use crate::puzzle::{BLACK, BLANK, Board, Shape, WHITE};

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let text = text.trim();
        if text.chars().all(|c| "BWE".contains(c)) {
            let tiles = text.chars().map(|c| [BLANK, WHITE, BLACK]["EWB".find(c).unwrap_or(0)]);
            let shape = Shape::hop_row(text.matches('B').count(), text.matches('W').count())?;
            return Ok(Board::new(shape, tiles.collect::<Vec<_>>())?);
        }
        let rows: Vec<Vec<&str>> =
            text.split_terminator('/').map(|row| row.split_whitespace().collect()).collect();
        let shape = match rows.iter().map(Vec::len).collect::<Vec<_>>()[..] {
            [3, 4, 5, 4, 3] => Shape::hexagon(),
            _ => Shape::grid(rows.len(), rows[0].len(), |r, c| {
                rows[r].get(c).is_some_and(|&cell| cell != ".")
            })?,
        };
        let tiles = rows.concat().into_iter().filter(|&cell| cell != ".").map(|cell| {
            cell.parse()
                .map_err(|_| ReadError::new(format!("{} is not a tile", quoted(cell))).at(1, text, 0..1))
        });
        Ok(Board::new(shape, tiles.collect::<Result<Vec<_>, _>>()?)?)
    }
}
