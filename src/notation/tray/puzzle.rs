//! The text of a tray and of its goal, to a puzzle of the kind that fits.

use super::grid::TrayGrid;
use super::{lists, rows};
use crate::notation::error::ReadError;
use crate::puzzle::blocks::{classes, keeps_lanes};
use crate::puzzle::{Board, Goal, Metric, Puzzle, Rules, Shape, Tile};

/// The values of `--puzzle`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PuzzleKind {
    Tiles,
    Blocks,
    RushHour,
}

/// What the options say that only a tray needs.
#[derive(Clone, Debug, Default)]
pub(crate) struct TrayOptions {
    pub kind: Option<PuzzleKind>,
    /// Whether the rules' metric was asked for. Otherwise each kind has its own.
    pub has_metric: bool,
    /// The goal as it was written, since some forms can be read only beside their tray.
    pub goal: Option<String>,
}

fn grid(text: &str, width: Option<usize>) -> Result<TrayGrid, ReadError> {
    lists::read(text).unwrap_or_else(|| rows::read(text, width))
}

/// Whether `text` can be nothing but a tray, if perhaps a faulty one: it has an empty cell, and a piece of several cells
/// whose mark means nothing among tiles.
pub(crate) fn is_surely_a_tray(text: &str) -> bool {
    let cells: Vec<u8> =
        text.bytes().filter(|byte| byte.is_ascii_alphanumeric() || b".#<>^".contains(byte)).collect();
    let has = |marks: &[u8]| cells.iter().any(|cell| marks.contains(cell));
    let is_repeated = |name: u8| cells.iter().filter(|&&cell| cell == name).nth(1).is_some();
    let has_rows = text.trim().contains(['/', '\n']) || cells.len() >= 36;
    let has_words = cells.iter().any(|cell| cell.is_ascii_lowercase() && !b"oxv".contains(cell));
    // B, W and E make a hop row, X marks a blank, and A to F are digits too.
    let may_be_numbers = has(b"0123456789") && !has(b"GHIJKLMNOPQRSTUVYZ");
    let has_piece =
        b"ACDFGHIJKLMNOPQRSTUVYZ".iter().any(|&name| is_repeated(name)) || is_repeated(b'X') && has(b"ABC");
    let has_piece = has_piece && !may_be_numbers;
    text.lines().any(lists::is_car)
        || has_rows
            && has(b".o")
            && !has_words
            && (has_piece || has(b"<^") && has(b">v") && !has(b"03456789"))
}

/// Whether the `#` that starts `text` is the wall of a tray, if perhaps a faulty one, and opens no comment.
pub(crate) fn starts_with_wall(text: &str) -> bool {
    let words = rows::words(text);
    let is_drawn = words.len() == 1 || words.iter().all(|word| word.len() == 1);
    let has_cells = || text.contains('.') && rows::read(&text.replace('/', ""), Some(1)).is_ok();
    text.contains('/') && rows::read(text, None).is_ok() || is_drawn && has_cells()
}

/// Whether `text` is a list of blocks, which is not as many rows of tiles as its first line says.
pub(crate) fn is_listed(text: &str) -> bool {
    let Some((size, blocks)) = text.split_once('\n') else { return false };
    lists::numbers::<2>(size)
        .is_some_and(|size| !size.contains(&blocks.lines().count()) || !size.contains(&4))
        && lists::is_berkeley_goal(blocks)
}

/// Whether `text` would do as the goal of some tray.
pub(crate) fn may_be_a_goal(text: &str) -> bool {
    let has_marks = text.contains(['?', '.', '/', '\n'])
        && text.contains(|c: char| c.is_ascii_alphabetic() || "?<^".contains(c));
    lists::is_berkeley_goal(text)
        || has_marks && grid(text, text.contains('?').then_some(1).filter(|_| text.len() <= 128)).is_ok()
}

/// A tray by itself: of cars if they all could be.
pub(crate) fn read_board(text: &str) -> Result<Board, ReadError> {
    let grid = grid(text, None)?;
    grid.board(grid.cars != Some(false)).or_else(|_| grid.board(false))
}

pub(crate) fn read_goal(text: &str) -> Result<Goal, ReadError> {
    Ok(Goal::Partial(grid(text, None)?.partial_goal()?))
}

/// The positions of `shape` that a program has printed in one run of rows.
pub(crate) fn read_tiles(text: &str, shape: &Shape) -> Vec<Vec<Tile>> {
    let size = |shape: &Shape| (shape.rows(), shape.columns(), shape.cells());
    let lines: Vec<&str> = text.lines().collect();
    let is_flat = lines.iter().all(|line| line.len() == shape.rows() * shape.columns());
    let texts = lines.chunks(if is_flat { 1 } else { shape.rows() }).map(|rows| rows.join("\n"));
    let boards = texts
        .filter_map(|text| rows::read(&text, Some(shape.columns())).and_then(|grid| grid.board(false)).ok());
    boards.filter(|board| size(board.shape()) == size(shape)).map(|board| board.tiles().to_vec()).collect()
}

impl TrayOptions {
    /// Reads the tray in `text`. The goal is that of the options, as text or else `known`, or else its `own`.
    pub(crate) fn read(
        &self,
        text: &str,
        (known, own): (Option<&Goal>, Option<&str>),
        shape: Option<&Shape>,
        rules: Rules,
    ) -> Result<Puzzle, ReadError> {
        let mut start = grid(text, shape.map(Shape::columns))?;
        let (rows, columns) = start.size();
        if let Some(shape) = shape.filter(|shape| (shape.rows(), shape.columns()) != (rows, columns)) {
            return Err(ReadError::new(format!(
                "the tray has {rows} rows of {columns}, but it should be {shape}"
            )));
        }
        let written =
            self.goal.as_deref().or(own.filter(|_| known.is_none())).map(
                |text| match lists::is_berkeley_goal(text) {
                    true => lists::berkeley_goal(text, (rows, columns)),
                    false => grid(text, Some(columns)),
                },
            );
        let written = written.transpose().map_err(|error| error.about("the goal"))?;
        let written = written.or(start.goal.take().filter(|_| known.is_none()).map(|goal| *goal));
        let goal = written.map(|goal| goal.partial_goal().map(Goal::Partial)).transpose()?;
        let puzzle = |cars| {
            // No car has one cell, so there a lone `x` is Fogleman's wall.
            let board = start.board(cars).or_else(|error| {
                if cars && (self.kind.is_some() || goal.is_none()) {
                    start.with_walls_as_x().board(cars).map_err(|_| error)
                } else {
                    Err(error)
                }
            })?;
            let is_given = self.has_metric || rules.metric != Metric::default();
            let metric = if is_given { rules.metric } else { board.shape().kind().metrics(&board)[0] };
            Ok(with_names(Puzzle::with(board, goal.as_ref().or(known), Rules { metric, ..rules })?))
        };
        match self.kind.map(|kind| kind == PuzzleKind::RushHour).or(start.cars) {
            Some(cars) => puzzle(cars),
            None => match puzzle(true) {
                Ok(cars) if keeps_lanes(&cars) => Ok(cars),
                // Where neither kind fits, a board of Rush Hour's size is told what is wrong with its cars.
                Err(error) if (rows, columns) == (6, 6) && goal.is_none() && known.is_none() => Err(error),
                _ => puzzle(false),
            },
        }
    }
}

/// Gives a goal by shape the names of the tray's own pieces, and makes it a goal by name if there is no choice.
fn with_names(puzzle: Puzzle) -> Puzzle {
    let Some(goal) = puzzle.partial_goal().filter(|goal| goal.by_shape) else { return puzzle };
    let (mut cells, classes) = (goal.cells().to_vec(), classes(&puzzle));
    for (piece, &home) in classes.iter().flat_map(|class| class.members.iter().zip(&class.homes)) {
        piece.cells_at(goal.shape(), home).flatten().for_each(|cell| cells[cell] = Some(piece.name));
    }
    let named = crate::puzzle::PartialGoal::new(goal.shape().clone(), cells).and_then(|mut named| {
        named.by_shape = classes.iter().any(|class| class.members.len() > 1 && !class.homes.is_empty());
        Puzzle::with(puzzle.start().clone(), Some(&Goal::Partial(named)), puzzle.rules())
    });
    named.unwrap_or(puzzle)
}
