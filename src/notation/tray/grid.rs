//! A tray or a goal as the characters of the plain form.

use crate::notation::error::ReadError;
use crate::puzzle::{BLANK, Board, PartialGoal, Shape, Tile};

const NAMES: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWYZXabcdefghijklmnpqrstuvwyz0123456789ox";

#[derive(Clone, Debug, Default)]
pub(super) struct TrayGrid {
    /// Of one length.
    pub rows: Vec<Vec<u8>>,
    /// Whether the text gave its pieces no names, so that as a goal it asks only for their shapes.
    pub by_shape: bool,
    /// Whether the pieces are cars, if the form says.
    pub cars: Option<bool>,
    /// The goal that the form implies, if that is not the default.
    pub goal: Option<Box<TrayGrid>>,
    placed: usize,
}

impl TrayGrid {
    pub fn of(rows: Vec<Vec<u8>>) -> Self {
        Self { rows, ..Self::default() }
    }

    /// A grid full of `filler`, to place unnamed pieces on.
    pub fn filled(rows: usize, columns: usize, filler: u8, cars: bool) -> Result<Self, ReadError> {
        Shape::tray(rows, columns, cars, |_, _| true)?;
        Ok(Self { by_shape: true, cars: Some(cars), ..Self::of(vec![vec![filler; columns]; rows]) })
    }

    pub fn size(&self) -> (usize, usize) {
        (self.rows.len(), self.rows.first().map_or(0, Vec::len))
    }

    pub fn has(&self, character: u8) -> bool {
        self.rows.iter().any(|row| row.contains(&character))
    }

    pub fn with_walls_as_x(&self) -> Self {
        let wall = |&cell: &u8| if cell == b'x' { b'#' } else { cell };
        Self { rows: self.rows.iter().map(|row| row.iter().map(wall).collect()).collect(), ..self.clone() }
    }

    /// Adds a rectangle under the next name. The error says what is wrong with it.
    pub fn place(
        &mut self,
        (row, column): (usize, usize),
        (height, width): (usize, usize),
    ) -> Result<(), String> {
        let name = *NAMES
            .get(self.placed)
            .ok_or(format!("is one more than {} pieces, which is the limit", NAMES.len()))?;
        let (rows, columns) = self.size();
        if height == 0 || width == 0 {
            return Err("has no cells".into());
        } else if row.saturating_add(height) > rows || column.saturating_add(width) > columns {
            return Err(format!("does not lie within {rows} rows of {columns}"));
        }
        for cell in self.rows[row..][..height].iter_mut().flat_map(|cells| &mut cells[column..][..width]) {
            if !b".?".contains(&std::mem::replace(cell, name)) {
                return Err("overlaps another".into());
            }
        }
        self.placed += 1;
        Ok(())
    }

    fn shape(&self, cars: bool) -> Result<Shape, ReadError> {
        let (rows, columns) = self.size();
        Ok(Shape::tray(rows, columns, cars, |row, column| self.rows[row][column] != b'#')?)
    }

    fn cells(&self) -> impl Iterator<Item = Option<Tile>> {
        let floor = self.rows.iter().flatten().filter(|&&character| character != b'#');
        floor.map(|&character| {
            (character != b'?').then_some(if character == b'.' { BLANK } else { character.into() })
        })
    }

    pub fn board(&self, cars: bool) -> Result<Board, ReadError> {
        let tiles: Vec<Tile> =
            self.cells().collect::<Option<_>>().ok_or(ReadError::new("'?' stands only in a goal"))?;
        if !tiles.contains(&BLANK) {
            return Err(ReadError::new("the tray has no empty cell; write one as '.'"));
        }
        Ok(Board::new(self.shape(cars)?, tiles)?)
    }

    pub fn partial_goal(&self) -> Result<PartialGoal, ReadError> {
        let mut goal = PartialGoal::new(self.shape(false)?, self.cells().collect::<Vec<_>>())?;
        goal.by_shape = self.by_shape;
        Ok(goal)
    }
}
