//! Reading boards under the settings' shape, goal and rules.

use std::io::Read;

use super::Settings;
use crate::notation::{Entry, ReadError, ReadOptions, Reader, WrittenGoal, is_surely_a_tray, may_be_a_goal};
use crate::puzzle::{Goal, Puzzle, Shape};

impl Settings {
    pub(super) fn set_shape(&mut self, shape: Shape) {
        let goal = self.read_options().goal;
        self.shape = Some(shape);
        goal.into_iter().for_each(|goal| self.set_goal(goal));
    }

    /// A tray's goal can be read only beside its tray, so the text is kept too.
    pub(super) fn read_goal(&mut self, text: &str) -> Result<(), ReadError> {
        match WrittenGoal::read(text) {
            Ok(goal) => self.set_goal(goal),
            Err(_) if may_be_a_goal(text) => {
                (self.goal, self.flat_goal, self.goal_as_read) = (None, None, None)
            }
            Err(error) => return Err(error),
        }
        self.tray.goal = self.goal.as_ref().and_then(Goal::name).is_none().then(|| text.into());
        Ok(())
    }

    fn set_goal(&mut self, goal: WrittenGoal) {
        (self.goal, self.flat_goal) = match goal {
            WrittenGoal::Known(goal) => (Some(goal), None),
            WrittenGoal::Flat(ref tiles) => {
                let side = tiles.len().isqrt();
                let shape = self.shape.clone().or_else(|| Shape::rectangle(side, side).ok());
                (shape.and_then(|shape| goal.on(&shape).ok()), Some(tiles.clone()))
            }
        };
        self.goal_as_read.clone_from(&self.goal);
    }

    fn read_options(&self) -> ReadOptions {
        let known = self.goal.clone().map(WrittenGoal::Known);
        // The field `goal` is public, so it may have been replaced since the list was given.
        let is_current =
            |flat: &Vec<_>| known.as_ref().is_none_or(|known| known.tiles().as_ref() == Some(flat));
        let goal = self.flat_goal.clone().filter(is_current).map(WrittenGoal::Flat).or(known);
        let mut tray = self.tray.clone();
        tray.goal.take_if(|_| self.goal != self.goal_as_read);
        ReadOptions {
            tray,
            shape: self.shape.clone(),
            goal,
            rules: self.rules,
            tile_costs: self.tile_costs.clone(),
            read_as: self.read_as,
        }
    }

    /// Streams the boards in `source`. Those without an id of their own are called `name:LINE`.
    pub fn reader<R: Read>(&self, source: R, name: &str) -> Reader<R> {
        Reader::new(source, name, self.read_options())
    }

    /// Reads the one board in `text`, in any form.
    pub fn puzzle(&self, text: &str) -> Result<Puzzle, ReadError> {
        Entry::only(self.reader(text.as_bytes(), "text"))?.puzzle
    }

    /// The puzzle that the shape, goal and rules describe, starting at its goal. One of the first two must be set.
    pub fn solved_puzzle(&self) -> Result<Puzzle, ReadError> {
        let options = self.read_options();
        if let Some(tray) =
            options.tray.goal.as_ref().filter(|goal| options.demands_trays() || is_surely_a_tray(goal))
        {
            return self.puzzle(tray).map_err(|error| {
                error.about("the goal, which must show every piece unless a tray is given")
            });
        }
        let shape = match (&self.shape, &self.goal) {
            (Some(shape), _) => shape,
            (None, Some(Goal::Board(goal))) => goal.shape(),
            (None, Some(Goal::Partial(goal))) => goal.shape(),
            _ => return Err(ReadError::new("give --shape, such as 4x4, cross, hex or hop:3+3")),
        };
        let goal = options.goal.map(|goal| goal.on(shape)).transpose()?;
        let start = match &goal {
            Some(Goal::Partial(partial)) if partial.shape() == shape => partial.example()?,
            Some(goal) => goal.on(shape)?,
            None => shape.kind().solved_board(shape)?,
        };
        Ok(Puzzle::with(start, goal.as_ref(), self.rules)?.with_tile_costs(self.tile_costs.clone())?)
    }
}
