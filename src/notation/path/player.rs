//! Playing moves as they are read.

use crate::puzzle::{BLANK, Direction, Metric, Puzzle, Step, Tile};
use crate::search::{Limits, Stop};

/// Takes no more moves after one that cannot be made, which ends `steps` as an illegal step.
pub(super) struct Player<'a> {
    pub puzzle: &'a Puzzle,
    limits: &'a Limits,
    pub tiles: Vec<Tile>,
    /// The cell of the blank that moved last.
    blank: usize,
    pub steps: Vec<Step>,
    pub stuck: bool,
    pub stop: Option<Stop>,
}

impl<'a> Player<'a> {
    pub fn new(puzzle: &'a Puzzle, limits: &'a Limits) -> Self {
        let (tiles, blank) = (puzzle.start().tiles().to_vec(), puzzle.start().blank());
        Self { puzzle, limits, tiles, blank, steps: Vec::new(), stuck: false, stop: None }
    }

    pub fn solves(&self) -> bool {
        !self.stuck && self.puzzle.is_solved(&self.tiles)
    }

    /// Takes `step`, or `None` for a move that has no cells.
    pub fn play(&mut self, step: Option<Step>) {
        if !self.stuck && self.steps.len().is_multiple_of(1024) {
            // A few readings are held at once, each in a list that grows by doubling.
            let is_full =
                self.limits.memory.is_some_and(|most| 16 * size_of_val(&self.steps[..]) as u64 > most);
            self.stop = self.limits.check().err().or(is_full.then_some(Stop::Memory));
            self.stuck = self.stop.is_some();
        }
        if self.stuck {
            return;
        }
        let step = step.unwrap_or(Step::new(usize::MAX, usize::MAX));
        self.steps.push(step);
        self.stuck = self.puzzle.step_cost(&self.tiles, None, step).is_none();
        if !self.stuck {
            self.puzzle.take_step(&mut self.tiles, step);
            self.blank = step.from();
        }
    }

    pub fn move_blank(&mut self, direction: Direction, times: usize) {
        for _ in 0..times {
            if self.stuck {
                break;
            }
            self.play(
                self.puzzle.shape().towards(self.blank, direction).map(|from| Step::new(from, self.blank)),
            );
        }
    }

    /// Moves the tile in `cell` to a blank, pushing those between where the metric allows.
    fn move_cell(&mut self, cell: usize) {
        let shape = self.puzzle.shape();
        let ((row, column), (blank_row, blank_column)) = (shape.position(cell), shape.position(self.blank));
        if self.puzzle.rules().metric == Metric::Slide && (row == blank_row) != (column == blank_column) {
            self.move_blank(
                shape.heading(self.blank, cell),
                row.abs_diff(blank_row) + column.abs_diff(blank_column),
            );
        } else {
            let beside = shape.neighbours(cell).iter().copied().find(|&next| self.tiles[next] == BLANK);
            self.play(Some(Step::new(cell, beside.unwrap_or(self.blank))));
        }
    }

    /// The cell of the tile with this number, nearest the blank if there are several.
    fn cell_of(&self, number: usize) -> Option<usize> {
        let is_tile = |&cell: &usize| number != 0 && usize::from(self.tiles[cell]) == number;
        let beside_blank = self.puzzle.shape().neighbours(self.blank).iter().copied().find(is_tile);
        beside_blank.or_else(|| (0..self.tiles.len()).find(is_tile))
    }

    pub fn move_tile(&mut self, number: usize) {
        match self.cell_of(number) {
            Some(cell) => self.move_cell(cell),
            None => self.play(None),
        }
    }

    /// Moves a tile with this number by `way`, in rows and columns. False if several such moves can be made.
    pub fn move_tile_towards(&mut self, number: usize, way: (i8, i8)) -> bool {
        let (shape, tiles) = (self.puzzle.shape(), &self.tiles);
        let fits = |from: usize, to: usize| {
            let (from_place, to_place) = (shape.position(from), shape.position(to));
            usize::from(tiles[from]) == number
                && (to_place.0.cmp(&from_place.0) as i8, to_place.1.cmp(&from_place.1) as i8) == way
        };
        let beside = shape.neighbours(self.blank).iter().find(|&&cell| fits(cell, self.blank));
        if let Some(&cell) = beside.filter(|_| self.puzzle.allows().route_pruning) {
            self.move_cell(cell);
            return true;
        }
        let mut moves = self.puzzle.moves(tiles).into_iter().filter(|legal| fits(legal.lands, legal.blank));
        let (steps, is_only) =
            (moves.next().map(|legal| self.puzzle.steps_on(tiles, legal)), moves.next().is_none());
        match steps {
            Some(steps) => steps.into_iter().for_each(|step| self.play(Some(step))),
            None => self.play(None),
        }
        is_only
    }

    /// Makes the move that leads to `next`. Says whether the boards show one, legal or not.
    pub fn move_to(&mut self, next: &[Tile]) -> bool {
        let changed: Vec<usize> = (0..next.len()).filter(|&cell| next[cell] != self.tiles[cell]).collect();
        let vacated = changed.iter().copied().find(|&cell| next[cell] == BLANK);
        let filled = changed.iter().copied().find(|&cell| self.tiles[cell] == BLANK);
        let before = self.steps.len();
        match (vacated, filled) {
            (Some(from), Some(to)) if changed.len() == 2 && next[to] == self.tiles[from] => {
                self.play(Some(Step::new(from, to)));
                return true;
            }
            (Some(from), Some(_)) if self.puzzle.rules().metric == Metric::Slide => self.move_cell(from),
            _ => {}
        }
        let is_reached = !self.stuck && self.tiles == next;
        if !is_reached && self.stop.is_none() {
            self.steps.truncate(before);
            self.stuck = false;
            self.play(None);
        }
        is_reached
    }
}
