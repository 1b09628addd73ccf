//! Reading boards under the settings' shape, goal and rules.

use std::io::Read;

use super::Settings;
use crate::notation::{Entry, Given, GivenGoal, ReadError, Reader};
use crate::puzzle::{Board, Goal, Puzzle, Shape};

impl Settings {
    pub(super) fn set_shape(&mut self, shape: Shape) {
        let goal = self.given().goal;
        self.shape = Some(shape);
        goal.into_iter().for_each(|goal| self.set_goal(goal));
    }

    pub(super) fn set_goal(&mut self, goal: GivenGoal) {
        (self.goal, self.flat_goal) = match goal {
            GivenGoal::Known(goal) => (Some(goal), None),
            GivenGoal::Flat(tiles) => {
                let side = tiles.len().isqrt();
                let shape = self.shape.clone().or_else(|| Shape::rectangle(side, side).ok());
                (shape.and_then(|shape| Board::new(shape, tiles.clone()).ok()).map(Goal::Board), Some(tiles))
            }
        };
    }

    fn given(&self) -> Given {
        let goal = match (&self.goal, &self.flat_goal) {
            (Some(Goal::Board(board)), Some(flat)) if board.tiles() == flat => {
                Some(GivenGoal::Flat(flat.clone()))
            }
            (Some(goal), _) => Some(GivenGoal::Known(goal.clone())),
            (None, flat) => flat.clone().map(GivenGoal::Flat),
        };
        Given { shape: self.shape.clone(), goal, rules: self.rules }
    }

    /// Streams the boards in `source`. Those without an id of their own are called `name:LINE`.
    pub fn reader<R: Read>(&self, source: R, name: &str) -> Reader<R> {
        Reader::new(source, name, self.given())
    }

    /// Reads the one board in `text`, in any form.
    pub fn puzzle(&self, text: &str) -> Result<Puzzle, ReadError> {
        Entry::only(self.reader(text.as_bytes(), "text"))?.puzzle
    }

    /// The puzzle that the shape, goal and rules describe, starting at its goal. One of the first two must be set.
    pub fn solved_puzzle(&self) -> Result<Puzzle, ReadError> {
        let shape = match (&self.shape, &self.goal) {
            (Some(shape), _) => shape,
            (None, Some(Goal::Board(goal))) => goal.shape(),
            _ => return Err(ReadError::new("give --shape, such as 4x4, cross, hex or hop:3+3")),
        };
        let goal = self.given().goal.map(|goal| goal.on(shape)).transpose()?;
        let start = match &goal {
            Some(goal) => goal.on(shape)?,
            None => shape.kind().solved_board(shape)?,
        };
        Ok(Puzzle::with(start, goal.as_ref(), self.rules)?)
    }
}
