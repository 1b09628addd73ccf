//! The rows of one board, with what was given beside them, to a puzzle.

use std::str::FromStr;

use super::arrangement::{Arrangement, Form, rectangle};
use super::goal::WrittenGoal;
use super::single::rows_in;
use super::tiles::error_at;
use crate::notation::entry::Entry;
use crate::notation::error::ReadError;
use crate::notation::find::{Expected, Fragment, is_square};
use crate::notation::tray::{self, PuzzleKind, TrayOptions};
use crate::puzzle::{Board, Puzzle, PuzzleError, Rules, Shape, Solvability, Tile, TileCosts};

/// What the boards of an input are to one another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadAs {
    /// The titles decide.
    #[default]
    Auto,
    /// Every second board is the goal of the one before it.
    Pairs,
    /// Every board is a start.
    Batch,
    /// Each list gives the cell of the blank, of tile 1, of tile 2 and so on, counted from 0.
    Positions,
}

/// What the options say about every board.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub shape: Option<Shape>,
    pub goal: Option<WrittenGoal>,
    pub rules: Rules,
    pub tile_costs: TileCosts,
    pub read_as: ReadAs,
    pub tray: TrayOptions,
}

impl ReadOptions {
    /// What a board must be like. The options' goal wins over the input's `own`.
    pub fn expected(&self, own: Option<&WrittenGoal>) -> Expected {
        let goal = self.goal.as_ref().or(own);
        let tiles = goal.and_then(WrittenGoal::tiles);
        Expected {
            shape: self.shape.as_ref().or(goal.and_then(WrittenGoal::shape)).cloned(),
            cells: self.shape.as_ref().map(Shape::cells).or(tiles.as_ref().map(Vec::len)),
            tiles: tiles
                .and_then(|tiles| tiles.into_iter().collect::<Option<Vec<_>>>())
                .map(Expected::sorted),
        }
    }

    /// Whether only a tray will do: `--puzzle` says so, or the goal is no goal for tiles.
    pub fn demands_trays(&self) -> bool {
        self.tray
            .kind
            .map_or(self.tray.goal.is_some() && self.goal.is_none(), |kind| kind != PuzzleKind::Tiles)
    }

    pub fn read_tray(&self, text: &str, own: Option<&str>) -> Result<Puzzle, ReadError> {
        let known = if let Some(WrittenGoal::Known(goal)) = &self.goal { Some(goal) } else { None };
        let puzzle = self.tray.read(text, (known, own), self.shape.as_ref(), self.rules)?;
        Ok(puzzle.with_tile_costs(self.tile_costs.clone())?)
    }

    /// Reads a value of a table or JSON as a tray, if that is what it is, and otherwise as `tiles` does.
    pub fn read_either(
        &self,
        text: &str,
        own: Option<&str>,
        among_trays: bool,
        tiles: impl FnOnce() -> Result<Entry, ReadError>,
    ) -> Result<Entry, ReadError> {
        let as_tray = || self.read_tray(text, own).map(|puzzle| Entry::of(Ok(puzzle)));
        match self.tray.kind {
            _ if self.demands_trays() => as_tray(),
            Some(_) => tiles(),
            None if tray::is_surely_a_tray(text) => as_tray(),
            None if among_trays => as_tray().or_else(|error| tiles().map_err(|_| error)),
            None => tiles().or_else(|error| {
                as_tray().ok().filter(|_| text.contains(['.', 'o']) || tray::is_listed(text)).ok_or(error)
            }),
        }
    }

    pub fn read(
        &self,
        text: Fragment,
        own: Option<&WrittenGoal>,
        recent: Option<&Shape>,
    ) -> Result<Entry, ReadError> {
        let expected = self.expected(own);
        let mut found = Arrangement::in_context(text, &expected, recent)?;
        let (tiles, side) = (start_tiles(&found)?, found.tiles.len().isqrt());
        let puzzle_on = |shape: Shape, found: &Arrangement| {
            let goal = self.goal.as_ref().or(own).map(|goal| goal.on(&shape)).transpose()?;
            let puzzle = Puzzle::with(Board::new(shape, tiles.clone())?, goal.as_ref(), self.rules);
            let puzzle = puzzle.and_then(|puzzle| puzzle.with_tile_costs(self.tile_costs.clone()));
            puzzle.map_err(|error| point_at_tile(error, found))
        };
        if let Form::Shown(column) = &found.form
            && side > 1
            && (column.rows(), column.columns(), column.cells()) == (side * side, 1, side * side)
            && found.rows[0].slashed
            && match &expected.shape {
                Some(shape) => shape.columns() > 1,
                None => puzzle_on(column.clone(), &found)?.solvability() != Solvability::Solvable,
            }
        {
            let (cells, is_assumed) = (side * side, expected.shape.is_none());
            let notice = format!(
                "these cells have no solution as one column, so they are read as {side} × {side}; \
                 --shape {cells}x1 picks the column"
            );
            found.notices.extend(is_assumed.then_some(notice));
            found.form = Form::Flat;
        }
        let assumed_shape = matches!(found.form, Form::Flat) && expected.shape.is_none();
        let shape = choose_shape(&found, self.shape.as_ref(), expected.shape.as_ref(), recent)?;
        let entry = Entry::of(Ok(puzzle_on(shape, &found)?));
        Ok(Entry { id: found.id.unwrap_or_default(), assumed_shape, notices: found.notices, ..entry })
    }
}

fn start_tiles(found: &Arrangement) -> Result<Vec<Tile>, ReadError> {
    let cause = "'?' stands only in a goal; write the blank as 0";
    let tile = |(cell, tile): (usize, &Option<Tile>)| tile.ok_or_else(|| error_at(&found.rows, cell, cause));
    found.tiles.iter().enumerate().map(tile).collect()
}

/// `demanded` is the shape option, and `expected` is that or else the goal's shape.
fn choose_shape(
    found: &Arrangement,
    demanded: Option<&Shape>,
    expected: Option<&Shape>,
    recent: Option<&Shape>,
) -> Result<Shape, ReadError> {
    let (count, refuse) = (found.tiles.len(), |cause: String| Err(found.rows[0].error(cause)));
    match (&found.form, expected) {
        (Form::Shown(shape), _) => match demanded.filter(|&demanded| demanded != shape) {
            Some(demanded) => refuse(format!("the board is {shape}, but it should be {demanded}")),
            None => Ok(shape.clone()),
        },
        (_, Some(shape)) if shape.kind().letter(0).is_some() => {
            refuse(format!("{shape} is written with letters"))
        }
        (_, Some(shape)) if shape.cells() == count => Ok(shape.clone()),
        (Form::Ragged(error), _) => Err(error.clone()),
        (Form::Flat, Some(shape)) => {
            refuse(format!("there are {count} numbers, but {shape} has {} cells", shape.cells()))
        }
        (Form::Flat, None) if is_square(count) => Ok(rectangle(count.isqrt(), count.isqrt(), recent)?),
        (Form::Flat, None) => refuse(possible_shapes(count)),
    }
}

fn possible_shapes(count: usize) -> String {
    let named = [("cross", Shape::cross()), ("hex", Shape::hexagon())];
    let named = named.iter().filter(|(_, shape)| shape.cells() == count).map(|(name, _)| name.to_string());
    let heights = (2..=count.isqrt()).rev().filter(|&rows| count.is_multiple_of(rows)).take(2);
    let grids =
        heights.flat_map(|rows| [format!("{rows}x{}", count / rows), format!("{}x{rows}", count / rows)]);
    let mut shapes: Vec<String> = named.chain(grids).collect();
    if shapes.len() < 2 {
        shapes.push(format!("1x{count}"));
    }
    let slip = if is_square(count + 1) { " (a square board has one more)" } else { "" };
    format!(
        "{count} numbers in a row do not show the shape{slip}; put / between rows, or pick --shape {}",
        shapes.join(" or ")
    )
}

fn point_at_tile(error: PuzzleError, found: &Arrangement) -> ReadError {
    let PuzzleError::WrongTiles { surplus, .. } = &error else { return error.into() };
    let cell =
        surplus.first().and_then(|&(extra, _)| found.tiles.iter().rposition(|&tile| tile == Some(extra)));
    error_at(&found.rows, cell.unwrap_or(usize::MAX), error.to_string())
}

/// Reads one board in any form whose text shows its shape. Whether tiles may repeat is for its goal to say.
///
/// ```
/// use slidewise::Board;
///
/// let board: Board = "[1,2,3; 4,_,5; 7,8,6]".parse()?;
/// assert_eq!(board.to_string(), "1 2 3/4 0 5/7 8 6");
/// # Ok::<(), slidewise::ReadError>(())
/// ```
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        if tray::is_surely_a_tray(text) {
            return tray::read_board(text);
        }
        let as_tiles = |expected| {
            let found = Arrangement::in_context(rows_in(text, None, expected)?, expected, None)?;
            Ok(Board::new(choose_shape(&found, None, None, None)?, start_tiles(&found)?)?)
        };
        let may_be_a_tray = text.contains('.') && text.contains(char::is_alphabetic);
        as_tiles(&Expected::default())
            .or_else(|error| tray::read_board(text).ok().filter(|_| may_be_a_tray).ok_or(error))
    }
}
