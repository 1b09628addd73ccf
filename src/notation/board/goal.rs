//! A goal as it was written.

use super::arrangement::{Arrangement, Form};
use super::single::rows_in;
use crate::notation::error::{ReadError, quoted};
use crate::notation::find::{CellRow, Expected, Fragment, Symbol, has};
use crate::notation::names::named_goal;
use crate::puzzle::{Board, Goal, PartialGoal, PuzzleError, Shape, Tile};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum WrittenGoal {
    Known(Goal),
    /// A list that takes its shape from each board, with `None` for a `?`.
    Flat(Vec<Option<Tile>>),
}

fn goal_on(shape: Shape, tiles: &[Option<Tile>]) -> Result<Goal, PuzzleError> {
    match tiles.iter().copied().collect::<Option<Vec<Tile>>>() {
        Some(tiles) => Board::new(shape, tiles).map(Goal::Board),
        None => PartialGoal::new(shape, tiles).map(Goal::Partial),
    }
}

impl WrittenGoal {
    pub fn read(text: &str) -> Result<Self, ReadError> {
        Self::from_rows(text, rows_in(text, None, &Expected::default()))
    }

    /// The goal that `text` names, or else that of its `rows`.
    pub fn from_rows(text: &str, rows: Result<Fragment, ReadError>) -> Result<Self, ReadError> {
        match (named_goal(text), rows) {
            (Some(named), _) => Ok(Self::Known(named)),
            (None, Err(error)) if error.cause().contains("is not a board") => Err(ReadError::new(format!(
                "{} is not a goal; use blank-last, blank-first, snail, or a board",
                quoted(text.trim())
            ))),
            (None, rows) => Self::of(Arrangement::in_context(rows?, &Expected::default(), None)?),
        }
    }

    /// The `goal` that a text gives for `start`, and what had to be assumed about it.
    pub fn beside(start: &Fragment, goal: Fragment) -> Result<(Self, Vec<String>), ReadError> {
        if let Some(named) = named_goal(goal.rows[0].text(&goal.rows[0].cells[0])) {
            return Ok((Self::Known(named), Vec::new()));
        }
        // With a line end or a `/` between all its cells, it shows no more of the shape than its start does.
        let is_column = |rows: &[CellRow]| rows.iter().all(|row| row.width() == 1);
        let is_list = is_column(&goal.rows) && goal.rows[0].slashed && start.rows[0].slashed;
        let cells =
            Some(goal.width()).filter(|&cells| cells > 3 && is_column(&goal.rows) && !is_column(&start.rows));
        let mut found = Arrangement::in_context(goal, &Expected { cells, ..Expected::default() }, None)?;
        if is_list && !has(&found.rows, Symbol::Dot) {
            found.form = Form::Flat;
        }
        let notices = std::mem::take(&mut found.notices);
        Ok((Self::of(found)?, notices))
    }

    fn of(Arrangement { tiles, form, .. }: Arrangement) -> Result<Self, ReadError> {
        match form {
            Form::Shown(shape) => Ok(Self::Known(goal_on(shape, &tiles)?)),
            Form::Flat => Ok(Self::Flat(tiles)),
            Form::Ragged(error) => Err(error),
        }
    }

    /// The goal for a board of `shape`.
    pub fn on(&self, shape: &Shape) -> Result<Goal, PuzzleError> {
        let is_in_numbers = shape.kind().letter(0).is_none();
        match self {
            // With `/` between all its cells, a square looks like a column.
            Self::Known(_)
                if self.shape().is_some_and(|own| own.columns() == 1 && own.cells() == shape.cells())
                    && shape.rows() == shape.columns() =>
            {
                goal_on(shape.clone(), &self.tiles().unwrap_or_default())
            }
            Self::Known(goal) => Ok(goal.clone()),
            Self::Flat(tiles) if tiles.len() == shape.cells() && (is_in_numbers || tiles.contains(&None)) => {
                goal_on(shape.clone(), tiles)
            }
            Self::Flat(tiles) => Err(PuzzleError::Unfit(format!(
                "the board is {shape}, but the goal has {} cells",
                tiles.len()
            ))),
        }
    }

    pub(super) fn shape(&self) -> Option<&Shape> {
        match self {
            Self::Known(Goal::Board(board)) => Some(board.shape()),
            Self::Known(Goal::Partial(partial)) => Some(partial.shape()),
            _ => None,
        }
    }

    pub fn tiles(&self) -> Option<Vec<Option<Tile>>> {
        match self {
            Self::Flat(tiles) => Some(tiles.clone()),
            Self::Known(Goal::Board(board)) => Some(board.tiles().iter().copied().map(Some).collect()),
            Self::Known(Goal::Partial(partial)) => Some(partial.cells().to_vec()),
            Self::Known(_) => None,
        }
    }
}
