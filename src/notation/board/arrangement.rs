//! From rows of cells to tiles on a shape: size lines, flat lists, and the shapes that rows show.

use super::hop_row::read_hop_row;
use super::margins::{drop_axes, drop_dashes, take_id};
use super::tiles::{error_at, odd_rows, read_digits, read_tiles, settle_blank};
use crate::notation::error::ReadError;
use crate::notation::find::{CellRow, Expected, Fragment, Symbol, has, numbers};
use crate::puzzle::{BLACK, MAX_CELLS, PuzzleError, Shape, Tile, WHITE, counted};

/// What the text says about the shape.
pub(crate) enum Form {
    Shown(Shape),
    Flat,
    /// Rows of unequal length, which only a shape given from outside can excuse.
    Ragged(ReadError),
}

pub(crate) struct Arrangement {
    /// In reading order, with `None` for a `?`.
    pub tiles: Vec<Option<Tile>>,
    /// Where they are written.
    pub rows: Vec<CellRow>,
    pub form: Form,
    pub id: Option<String>,
    /// What had to be assumed.
    pub notices: Vec<String>,
}

/// A rectangle. Building one costs more than reading it, so a batch reuses its last.
pub(super) fn rectangle(rows: usize, columns: usize, recent: Option<&Shape>) -> Result<Shape, PuzzleError> {
    let same =
        recent.filter(|shape| shape.is_rectangle() && (shape.rows(), shape.columns()) == (rows, columns));
    same.map_or_else(|| Shape::rectangle(rows, columns), |shape| Ok(shape.clone()))
}

impl Arrangement {
    /// Reads the rows of `text` in the light of its surroundings.
    pub fn in_context(
        text: Fragment,
        expected: &Expected,
        recent: Option<&Shape>,
    ) -> Result<Self, ReadError> {
        let (source, depth) = (text.rows[0].source.clone(), text.rows[0].depth);
        // The rows of a square are all there. Other lists may have been cut short.
        let is_complete = |found: &Self| {
            expected.takes_list_of(found.tiles.len()) && !matches!(found.form, Form::Ragged(_))
                || depth == 1 && found.rows.len() > 1
        };
        let mut found = match (Self::of(text.rows, expected, recent), text.unclosed) {
            (found, None) => found?,
            (Ok(mut found), _) if is_complete(&found) => {
                found
                    .notices
                    .insert(0, "a bracket is never closed; the board is taken to end without it".into());
                found
            }
            (_, Some(bracket)) => return Err(source.error(&bracket, "this bracket is never closed")),
        };
        found.id = found.id.or(text.id);
        if text.lists_positions {
            found.tiles = found.tiles_from_positions()?;
        }
        Ok(found)
    }

    fn tiles_from_positions(&self) -> Result<Vec<Option<Tile>>, ReadError> {
        let (mut tiles, has_zero) = (vec![None; self.tiles.len()], has(&self.rows, Symbol::Number(0)));
        let cause = format!("positions must name each cell from 0 to {} once", self.tiles.len() - 1);
        for (tile, cell) in (0..=Tile::MAX).zip(&self.tiles) {
            match cell.and_then(|cell| tiles.get_mut(usize::from(cell))) {
                Some(free @ None) if has_zero => *free = Some(tile),
                _ => return Err(error_at(&self.rows, tile.into(), cause)),
            }
        }
        Ok(tiles)
    }

    pub fn of(rows: Vec<CellRow>, expected: &Expected, recent: Option<&Shape>) -> Result<Self, ReadError> {
        if rows.iter().any(CellRow::is_hop) {
            return Self::of_hop_row(rows);
        }
        let size = rows.get(1).filter(|second| second.line != rows[0].line).and_then(|_| rows[0].size());
        let Some(size) = size else { return Self::without_size(rows, expected, recent) };
        let sized = Self::with_size(&rows, size, expected, recent);
        if sized.as_ref().is_ok_and(|sized| sized.fits(expected)) {
            return sized;
        }
        // When neither reading works, blame the likelier one: numbers that come nowhere else are tiles.
        let (first, rest) = (numbers(&rows[..1], Some(1)), numbers(&rows[1..], None));
        let is_likely_row =
            first.len() == rows[1].width() || first.len() > 1 && first.iter().all(|n| !rest.contains(n));
        match Self::without_size(rows, expected, recent) {
            Ok(plain) if plain.fits(expected) && !matches!(plain.form, Form::Ragged(_)) => Ok(plain),
            plain if sized.is_err() && is_likely_row => plain,
            _ => sized,
        }
    }

    fn of_hop_row(rows: Vec<CellRow>) -> Result<Self, ReadError> {
        if let Some(second) = rows.get(1) {
            return Err(second.error("a hop row takes one line"));
        }
        let tiles = read_hop_row(&rows[0])?;
        let count = |colour| tiles.iter().filter(|&&tile| tile == Some(colour)).count();
        let form = if tiles.contains(&None) {
            Form::Flat
        } else {
            Form::Shown(Shape::hop_row(count(BLACK), count(WHITE))?)
        };
        Ok(Self { tiles, rows, form, id: None, notices: Vec::new() })
    }

    fn fits(&self, expected: &Expected) -> bool {
        let tiles = Expected::sorted(self.tiles.iter().flatten().copied());
        let is_each_once = || tiles.iter().copied().eq(1..self.tiles.len() as u32);
        self.tiles.contains(&None) || expected.tiles.as_ref().map_or_else(is_each_once, |goal| *goal == tiles)
    }

    fn with_size(
        rows: &[CellRow],
        (height, width): (usize, usize),
        expected: &Expected,
        recent: Option<&Shape>,
    ) -> Result<Self, ReadError> {
        let area = height.saturating_mul(width);
        if area > MAX_CELLS {
            return Err(rows[0].error(PuzzleError::TooManyCells.to_string()));
        }
        let expected = Expected { cells: Some(area), ..expected.clone() };
        let mut board = Self::without_size(rows[1..].to_vec(), &expected, recent)?;
        let count = board.tiles.len();
        let mismatch = |found: String| {
            Err(rows[0].error(format!("the size line says {height} × {width}, but what follows is {found}")))
        };
        match board.form {
            // Some files give the width first; the rows leave no doubt.
            Form::Shown(ref shape)
                if [(height, width), (width, height)].contains(&(shape.rows(), shape.columns())) => {}
            // Some give the number of tiles, as in "the 8-puzzle".
            Form::Shown(ref shape)
                if rows[0].width() == 1
                    && shape.columns() > 1
                    && count > 8
                    && [count, count - 1].contains(&height) => {}
            Form::Shown(shape) => return mismatch(shape.to_string()),
            Form::Flat if count != area => return mismatch(format!("{count} numbers")),
            Form::Flat => board.form = Form::Shown(rectangle(height, width, recent)?),
            Form::Ragged(error) => return Err(error),
        }
        Ok(board)
    }

    fn without_size(
        mut rows: Vec<CellRow>,
        expected: &Expected,
        recent: Option<&Shape>,
    ) -> Result<Self, ReadError> {
        let cells = rows.iter().flat_map(CellRow::filled).filter(|cell| cell.symbol != Symbol::Dot);
        if cells.count() > MAX_CELLS + 1 {
            return Err(PuzzleError::TooManyCells.into());
        }
        let id = take_id(&mut rows, expected);
        drop_axes(&mut rows, expected);
        drop_dashes(&mut rows, expected);
        read_digits(&mut rows, expected);
        let notices = Vec::from_iter(settle_blank(&mut rows, expected));
        let (tiles, form) = (read_tiles(&rows)?, form(&rows, expected, recent)?);
        Ok(Self { tiles, rows, form, id, notices })
    }
}

fn form(rows: &[CellRow], expected: &Expected, recent: Option<&Shape>) -> Result<Form, ReadError> {
    let (lengths, width) = (|| rows.iter().map(|row| row.cells.len()), rows[0].cells.len());

    if lengths().all(|length| length == width) {
        let is_one_a_line = width == 1
            && expected.takes_list_of(rows.len())
            && rows.len() + usize::from(expected.cells.is_some()) > 4;
        return Ok(if has(rows, Symbol::Dot) {
            let shape =
                Shape::grid(rows.len(), width, |row, column| rows[row].cells[column].symbol != Symbol::Dot)?;
            Form::Shown(recent.filter(|&recent| *recent == shape).cloned().unwrap_or(shape))
        } else if rows.iter().all(|row| !row.slashed) && (rows.len() == 1 || is_one_a_line) {
            Form::Flat
        } else {
            Form::Shown(rectangle(rows.len(), width, recent)?)
        });
    }
    let Some(&(index, wanted)) = odd_rows(rows).first() else {
        return Ok(Form::Shown(if rows.len() == 6 { Shape::cross() } else { Shape::hexagon() }));
    };
    let (row, cells) = (&rows[index], rows[index].cells.len());
    let problem = if cells < wanted { "short" } else { "long" };
    let cause =
        format!("row {} is too {problem}: it has {}, not {wanted}", index + 1, counted(cells, "cell"));
    Ok(Form::Ragged(row.error(cause)))
}
