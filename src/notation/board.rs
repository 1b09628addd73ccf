//! The text of one board, with what was given beside it, to a puzzle.

use std::str::FromStr;

use super::error::{Fault, ReadError, quoted};
use super::layout::{Hints, Layout, Outline, lay_out};
use super::lines::{MAX_TEXT, too_much_text};
use super::names::named_goal;
use super::scan::{line_spans, scan, without_comment};
use super::tiles::Tiles;
use super::{hop, json};
use crate::puzzle::{Board, Goal, Puzzle, PuzzleError, Rules, Shape, Tile};

/// A goal as it was written. A flat list takes its shape from each board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum GivenGoal {
    Known(Goal),
    Flat(Vec<Tile>),
}

/// What the options say about every board.
#[derive(Clone, Debug, Default)]
pub(crate) struct Given {
    pub shape: Option<Shape>,
    pub goal: Option<GivenGoal>,
    pub rules: Rules,
}

/// One board, read.
#[derive(Debug)]
pub(super) struct Reading {
    pub puzzle: Puzzle,
    pub id: Option<String>,
    /// Whether the shape is a square only because the list's length is.
    pub assumed_shape: bool,
    /// Whether a further row would be a surprise.
    pub looks_finished: bool,
}

impl GivenGoal {
    pub fn read(text: &str) -> Result<Self, ReadError> {
        Self::parse(text).map_err(|fault| fault.locate(text, 1))
    }

    pub(super) fn parse(text: &str) -> Result<Self, Fault> {
        if let Some(named) = named_goal(text) {
            return Ok(Self::Known(named));
        }
        if text.trim().contains(char::is_alphabetic) && scan(text).is_ok_and(|sheet| sheet.rows.is_empty()) {
            let names = "blank-last, blank-first, snail, or a board";
            return Err(Fault::anywhere(format!("{} is not a goal; use {names}", quoted(text.trim()))));
        }
        let Layout { found, outline, .. } = read_layout(text, Hints::default())?;
        match outline {
            Outline::Shown(shape) => Ok(Self::Known(Goal::Board(Board::new(shape, found.tiles)?))),
            Outline::Flat => Ok(Self::Flat(found.tiles)),
            Outline::Ragged(fault) => Err(fault),
        }
    }

    /// The goal for a board of `shape`.
    pub fn on(&self, shape: &Shape) -> Result<Goal, PuzzleError> {
        match self {
            Self::Known(goal) => Ok(goal.clone()),
            Self::Flat(tiles) if tiles.len() == shape.cells() && !shape.is_hop_row() => {
                Board::new(shape.clone(), tiles.clone()).map(Goal::Board)
            }
            Self::Flat(tiles) => Err(PuzzleError::Unfit(format!(
                "the board is {shape}, but the goal has {} numbers",
                tiles.len()
            ))),
        }
    }

    fn board(&self) -> Option<&Board> {
        if let Self::Known(Goal::Board(board)) = self { Some(board) } else { None }
    }

    fn tiles(&self) -> Option<&[Tile]> {
        if let Self::Flat(tiles) = self { Some(tiles) } else { self.board().map(Board::tiles) }
    }
}

impl Given {
    /// How many cells every board must have, if the options say.
    fn cells(&self) -> Option<usize> {
        self.shape.as_ref().map(Shape::cells).or_else(|| Some(self.goal.as_ref()?.tiles()?.len()))
    }

    /// How many cells make a line a whole board: all of them, unless one of several rows can hold that many.
    pub(super) fn cells_of_a_whole_line(&self) -> Option<usize> {
        let shape = self.shape.as_ref().or(self.goal.as_ref().and_then(GivenGoal::board).map(Board::shape));
        let is_one_full_row =
            |shape: &Shape| shape.rows() > 1 && shape.position(0).0 == shape.position(shape.cells() - 1).0;
        self.cells().map(|cells| if shape.is_some_and(is_one_full_row) { usize::MAX - 1 } else { cells })
    }

    /// Reads one board. The options' goal wins over the input's `own`.
    pub(super) fn read(
        &self,
        text: &str,
        own: Option<&GivenGoal>,
        recent: Option<&Shape>,
    ) -> Result<Reading, Fault> {
        let goal = self.goal.as_ref().or(own);
        let tiles = goal.and_then(GivenGoal::tiles);
        let hints = Hints { tiles, cells: self.cells().or(tiles.map(<[Tile]>::len)), recent };
        let Layout { found, outline, id, has_size_line } = read_layout(text, hints)?;
        let expected = self.shape.as_ref().or(goal.and_then(GivenGoal::board).map(Board::shape));
        let assumed_shape = matches!(outline, Outline::Flat) && expected.is_none();
        let shape = choose_shape(outline, &found, self.shape.as_ref(), expected, hints)?;
        let looks_finished = has_size_line
            || hints.cells.is_some()
            || found.marked_blank
                && shape.cells() >= 9
                && (shape.rows() == shape.columns() || shape == Shape::hexagon());
        let goal = goal.map(|goal| goal.on(&shape)).transpose()?;
        let puzzle = Puzzle::with(Board::new(shape, found.tiles.clone())?, goal.as_ref(), self.rules);
        let puzzle = puzzle.map_err(|error| point_at_tile(error, &found))?;
        Ok(Reading { puzzle, id: id.map(|id| text[id].trim().to_string()), assumed_shape, looks_finished })
    }
}

fn read_layout(text: &str, hints: Hints) -> Result<Layout, Fault> {
    if text.len() > MAX_TEXT {
        return Err(Fault::anywhere(too_much_text().cause()));
    }
    let sheet = scan(text)?;
    let (Some(first), Some(last)) = (sheet.rows.first(), sheet.rows.last()) else {
        return Err(no_board(text));
    };
    let span = first.span().start..last.span().end;
    let mut layout = if hop::resembles(&text[span.clone()]) {
        let board = hop::read(text, span)?;
        let found = Tiles { tiles: board.tiles().to_vec(), spans: Vec::new(), marked_blank: true };
        Layout { found, outline: Outline::Shown(board.shape().clone()), id: None, has_size_line: false }
    } else {
        lay_out(text, sheet.rows, hints)?
    };
    layout.id = layout.id.or(sheet.label.filter(|label| text[label.clone()].trim().parse::<u64>().is_ok()));
    Ok(layout)
}

fn no_board(text: &str) -> Fault {
    let example = "such as \"1 2 3/4 0 5/7 8 6\"";
    match line_spans(text).find(|line| !without_comment(&text[line.clone()]).trim().is_empty()) {
        Some(line) => {
            Fault::at(&line, format!("{} is not a board, {example}", quoted(text[line.clone()].trim())))
        }
        None => Fault::anywhere(format!("there is no board; give one {example}")),
    }
}

/// `demanded` is the shape option, and `expected` is that or else the goal's shape.
fn choose_shape(
    outline: Outline,
    found: &Tiles,
    demanded: Option<&Shape>,
    expected: Option<&Shape>,
    hints: Hints,
) -> Result<Shape, Fault> {
    let count = found.tiles.len();
    let everything =
        found.spans.first().zip(found.spans.last()).map_or(0..0, |(first, last)| first.start..last.end);
    let refuse = |cause: String| Err(Fault::at(&everything, cause));
    match (outline, expected) {
        (Outline::Shown(shape), _) => match demanded {
            Some(demanded) if *demanded != shape => {
                refuse(format!("the board is {shape}, but it should be {demanded}"))
            }
            _ => Ok(shape),
        },
        (_, Some(shape)) if shape.is_hop_row() => {
            refuse("a hop row is written with the letters B, W and E".into())
        }
        (Outline::Flat | Outline::Ragged(_), Some(shape)) if shape.cells() == count => Ok(shape.clone()),
        (Outline::Ragged(fault), _) => Err(fault),
        (Outline::Flat, Some(shape)) => {
            refuse(format!("there are {count} numbers, but {shape} has {} cells", shape.cells()))
        }
        (Outline::Flat, None) if count.isqrt().pow(2) == count => {
            Ok(hints.rectangle(count.isqrt(), count.isqrt())?)
        }
        (Outline::Flat, None) => refuse(possible_shapes(count)),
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
    let slip = if (count + 1).isqrt().pow(2) == count + 1 { " (a square board has one more)" } else { "" };
    format!(
        "{count} numbers in a row do not show the shape{slip}; put / between rows, or pick --shape {}",
        shapes.join(" or ")
    )
}

fn point_at_tile(error: PuzzleError, found: &Tiles) -> Fault {
    let PuzzleError::WrongTiles { surplus, .. } = &error else { return error.into() };
    let cell = surplus.first().and_then(|&(extra, _)| found.tiles.iter().rposition(|&tile| tile == extra));
    match cell.and_then(|cell| found.spans.get(cell)) {
        Some(span) => Fault::at(span, error.to_string()),
        None => error.into(),
    }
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
        if let Some(board) = json::board_field(text) {
            return board.parse();
        }
        let read = || {
            let Layout { found, outline, .. } = read_layout(text, Hints::default())?;
            let shape = choose_shape(outline, &found, None, None, Hints::default())?;
            Ok(Board::new(shape, found.tiles)?)
        };
        read().map_err(|fault: Fault| fault.locate(text, 1))
    }
}
