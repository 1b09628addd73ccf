//! Playing moves as they are read.

use super::answer::FoundPath;
use super::words::Way;
use crate::puzzle::{BLANK, Direction, Metric, Puzzle, Step, Tile};
use crate::search::{Limits, Stop};

/// Takes no more moves after one that cannot be made, which ends the path as an illegal step.
#[derive(Clone)]
pub(super) struct Player<'a> {
    pub puzzle: &'a Puzzle,
    limits: &'a Limits,
    pub tiles: Vec<Tile>,
    /// The cell of the blank that moved last.
    blank: usize,
    pub path: FoundPath,
    pub stuck: bool,
}

impl From<Player<'_>> for FoundPath {
    fn from(player: Player) -> Self {
        Self { is_solution: player.solves(), ..player.path }
    }
}

impl<'a> Player<'a> {
    pub fn new(puzzle: &'a Puzzle, limits: &'a Limits) -> Self {
        let (tiles, blank) = (puzzle.start().tiles().to_vec(), puzzle.start().blank());
        Self { puzzle, limits, tiles, blank, path: FoundPath::default(), stuck: false }
    }

    pub fn solves(&self) -> bool {
        !self.stuck && self.puzzle.is_solved(&self.tiles)
    }

    /// Takes `step`, or `None` for a move that has no cells.
    pub fn play(&mut self, step: Option<Step>) {
        if !self.stuck && self.path.steps.len().is_multiple_of(1024) {
            // A few readings are held at once, each in a list that grows by doubling.
            let is_full =
                self.limits.memory.is_some_and(|most| 16 * size_of_val(&self.path.steps[..]) as u64 > most);
            self.path.stop = self.limits.check().err().or(is_full.then_some(Stop::Memory));
            self.stuck = self.path.stop.is_some();
        }
        if self.stuck {
            return;
        }
        let step = step.unwrap_or(Step::new(usize::MAX, usize::MAX));
        self.path.steps.push(step);
        self.stuck = self.puzzle.step_cost(&self.tiles, None, step).is_none();
        if !self.stuck {
            self.puzzle.take_step(&mut self.tiles, step);
            self.blank = step.from();
        }
    }

    pub fn play_all(&mut self, steps: &[Step]) {
        steps.iter().for_each(|&step| self.play(Some(step)));
    }

    /// Notes where a solution could be starting over. One step that comes again is more likely a step too many.
    pub fn start_line(&mut self, line: usize) {
        if self.path.line_after_goal.is_none() && self.path.steps.len() > 1 && self.solves() {
            self.path.line_after_goal = Some(line);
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

    pub fn move_tile(&mut self, number: u32) {
        let is_tile = |&cell: &usize| number != 0 && u32::from(self.tiles[cell]) == number;
        // The tile is nearly always beside the blank, which saves a search of a large board.
        let beside_blank = self.puzzle.shape().neighbours(self.blank).iter().copied();
        match beside_blank.chain(0..self.tiles.len()).find(is_tile) {
            Some(cell) => self.move_cell(cell),
            None => self.play(None),
        }
    }

    /// The steps of each move that takes a tile with this number that way.
    pub fn moves_of(&self, number: u32, way: Way) -> Vec<Vec<Step>> {
        let (shape, tiles) = (self.puzzle.shape(), &self.tiles);
        let fits = |from: usize, to: usize| {
            let ((row, column), (to_row, to_column)) = (shape.position(from), shape.position(to));
            u32::from(tiles[from]) == number
                && Way(to_row.cmp(&row) as i8, to_column.cmp(&column) as i8) == way
        };
        let beside = shape.neighbours(self.blank).iter().find(|&&cell| fits(cell, self.blank));
        if let Some(&cell) = beside.filter(|_| self.puzzle.allows().route_pruning) {
            return vec![vec![Step::new(cell, self.blank)]];
        }
        let moves = self.puzzle.moves(tiles).into_iter().filter(|legal| fits(legal.lands, legal.blank));
        moves.map(|legal| self.puzzle.steps_on(tiles, legal)).collect()
    }

    /// Makes the move that leads to `next`. Says whether the boards show one, legal or not.
    pub fn move_to(&mut self, next: &[Tile]) -> bool {
        let changed: Vec<usize> = (0..next.len()).filter(|&cell| next[cell] != self.tiles[cell]).collect();
        let vacated = changed.iter().copied().find(|&cell| next[cell] == BLANK);
        let filled = changed.iter().copied().find(|&cell| self.tiles[cell] == BLANK);
        let before = self.path.steps.len();
        match (vacated, filled) {
            (Some(from), Some(to)) if changed.len() == 2 && next[to] == self.tiles[from] => {
                self.play(Some(Step::new(from, to)));
                return true;
            }
            (Some(from), Some(_)) if self.puzzle.rules().metric == Metric::Slide => self.move_cell(from),
            _ => {}
        }
        let is_reached = !self.stuck && self.tiles == next;
        if !is_reached && self.path.stop.is_none() {
            self.path.steps.truncate(before);
            self.stuck = false;
            self.play(None);
        }
        is_reached
    }
}
