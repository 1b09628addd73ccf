//! Solves a rectangle a line at a time from the outside in, as people do. It never fails.
//!
//! Each line is taken from the longer dimension, on the side further from the blank's goal, so any goal will do.

use std::collections::VecDeque;

use super::area::Area;
use super::grid::Grid;
use crate::anytime::SearchContext;
use crate::search::Stop;

pub(super) fn construct(context: &SearchContext, grid: &mut Grid) -> Result<(), Stop> {
    let (home, stride) = (grid.position(grid.home), grid.columns as isize);
    let (mut area, mut mover) = (grid.whole(), TileMover::new(grid));
    while area.cells() > 4 {
        context.check_path(mover.grid.route.len())?;
        let corner = |row, column| area.global(row * area.columns + column, stride as usize);
        let (first, along, inwards, length);
        if area.rows >= area.columns {
            let from_top = 2 * (home.0 - area.top) >= area.rows - 1;
            (first, inwards) =
                if from_top { (corner(0, 0), stride) } else { (corner(area.rows - 1, 0), -stride) };
            (along, length) = (1, area.columns);
            (area.top, area.rows) = (area.top + usize::from(from_top), area.rows - 1);
        } else {
            let from_left = 2 * (home.1 - area.left) >= area.columns - 1;
            (first, inwards) = if from_left { (corner(0, 0), 1) } else { (corner(0, area.columns - 1), -1) };
            (along, length) = (stride, area.rows);
            (area.left, area.columns) = (area.left + usize::from(from_left), area.columns - 1);
        }
        let mut line: Vec<_> = (0..length).map(|place| first + place * along as usize).collect();
        let from_blank = |cell| mover.grid.distance(mover.grid.blank(), cell);
        if from_blank(line[length - 1]) < from_blank(first) {
            line.reverse();
        }
        mover.solve_line(&line, inwards);
    }
    turn_last_square(grid, area);
    Ok(())
}

/// The twelve boards of a 2 × 2 lie on one circle, so the goal is at most six moves away in one direction.
fn turn_last_square(grid: &mut Grid, area: Area) {
    let circle = [0, 1, 3, 2].map(|cell| area.global(cell, grid.columns));
    let mut place = circle.iter().position(|&cell| cell == grid.blank()).unwrap_or(0);
    // Turning back cancels the moves made in vain.
    for turn in std::iter::repeat_n(1, 6).chain([3; 12]) {
        if circle.iter().all(|&cell| grid.cell_of(cell) == cell) {
            break;
        }
        place = (place + turn) % 4;
        grid.slide(circle[place]);
    }
}

pub(super) struct TileMover<'a> {
    pub grid: &'a mut Grid,
    /// The cells that the blank must keep out of.
    pub locked: Vec<bool>,
    came_from: Vec<Option<u16>>,
    queue: Vec<usize>,
}

impl<'a> TileMover<'a> {
    pub fn new(grid: &'a mut Grid) -> Self {
        let cells = grid.goals.len();
        Self { grid, locked: vec![false; cells], came_from: vec![None; cells], queue: Vec::new() }
    }

    fn solve_line(&mut self, line: &[usize], inwards: isize) {
        let &[ref early @ .., second_last, last] = line else { return };
        for &tile in early {
            self.carry(tile, tile);
            self.locked[tile] = true;
        }
        // The last two cannot go in one after the other. They are gathered in the 3 × 2 corner at the line's end.
        let corner: [usize; 6] = std::array::from_fn(|index| {
            [second_last, last][index % 2].wrapping_add_signed(inwards * (index / 2) as isize)
        });
        if [second_last, last].iter().any(|&tile| self.grid.cell_of(tile) != tile) {
            let is_gathered = |grid: &Grid, tile| corner.contains(&grid.cell_of(tile));
            if !is_gathered(self.grid, second_last)
                || !is_gathered(self.grid, last)
                || !self.enter_corner(&corner)
            {
                self.carry(second_last, last);
                self.locked[last] = true;
                if !is_gathered(self.grid, last) {
                    self.carry(last, corner[3]);
                }
                self.enter_corner(&corner);
            }
            self.finish_corner(&corner);
        }
        (self.locked[second_last], self.locked[last]) = (true, true);
    }

    /// Brings `tile` to `target`, zigzagging where it can: a turn takes three moves, and going straight on five.
    pub fn carry(&mut self, tile: usize, target: usize) {
        loop {
            let (grid, cell) = (&*self.grid, self.grid.cell_of(tile));
            let is_nearer = |&next: &usize| {
                !self.locked[next] && grid.distance(next, target) < grid.distance(cell, target)
            };
            let walk = |&next: &usize| {
                grid.distance(grid.blank(), next) + 2 * usize::from(grid.blank() + next == 2 * cell)
            };
            let Some(next) = grid.neighbours(cell).filter(is_nearer).min_by_key(walk) else { return };
            self.locked[cell] = true;
            let has_arrived = self.send_blank(&[next]);
            self.locked[cell] = false;
            if !has_arrived {
                return;
            }
            self.grid.slide(cell);
        }
    }

    /// Takes the blank to any of `targets` through unlocked cells.
    pub fn send_blank(&mut self, targets: &[usize]) -> bool {
        while !targets.contains(&self.grid.blank()) {
            let (grid, blank) = (&*self.grid, self.grid.blank());
            let is_nearer = |&next: &usize| {
                !self.locked[next] && grid.distance(next, targets[0]) < grid.distance(blank, targets[0])
            };
            // Of two ways that are equally short, take the one that helps the tile that it moves.
            let harm = |&next: &usize| {
                let goal = grid.goals[next].into();
                grid.distance(blank, goal) > grid.distance(next, goal)
            };
            match grid.neighbours(blank).filter(is_nearer).min_by_key(harm) {
                Some(next) if grid.distance(blank, targets[0]) > 3 => self.grid.slide(next),
                _ => return self.send_blank_round(targets),
            }
        }
        true
    }

    /// The same by breadth-first search, for the last few cells.
    fn send_blank_round(&mut self, targets: &[usize]) -> bool {
        let blank = self.grid.blank();
        self.queue.push(blank);
        self.came_from[blank] = Some(blank as u16);
        let mut index = 0;
        while let Some(&cell) = self.queue.get(index).filter(|cell| !targets.contains(cell)) {
            for next in self.grid.neighbours(cell) {
                if !self.locked[next] && self.came_from[next].is_none() {
                    self.came_from[next] = Some(cell as u16);
                    self.queue.push(next);
                }
            }
            index += 1;
        }
        let end = self.queue.get(index).copied();
        let back = std::iter::successors(end, |&cell| self.came_from[cell].map(usize::from));
        let way: Vec<_> = back.take_while(|&cell| cell != blank).collect();
        way.into_iter().rev().for_each(|cell| self.grid.slide(cell));
        self.queue.drain(..).for_each(|cell| self.came_from[cell] = None);
        end.is_some()
    }

    /// Takes the blank into the corner, unless the two tiles that are gathered there shut it out.
    fn enter_corner(&mut self, corner: &[usize; 6]) -> bool {
        let held = [self.grid.cell_of(corner[0]), self.grid.cell_of(corner[1])];
        held.iter().for_each(|&cell| self.locked[cell] = true);
        let has_entered = self.send_blank_round(corner);
        held.iter().for_each(|&cell| self.locked[cell] = false);
        has_entered
    }

    /// Puts the tiles of the corner's first two cells home, by breadth-first search over them and the blank.
    fn finish_corner(&mut self, corner: &[usize; 6]) {
        let held = [self.grid.cell_of(corner[0]), self.grid.cell_of(corner[1])];
        let start = [self.grid.blank(), held[0], held[1]].map(|cell| corner.iter().position(|&c| c == cell));
        let [Some(blank), Some(first), Some(second)] = start else { return };
        let mut seen = [[[false; 6]; 6]; 6];
        let mut queue = VecDeque::from([(blank, first, second, Vec::new())]);
        while let Some((blank, first, second, way)) = queue.pop_front() {
            if (first, second) == (0, 1) {
                return way.into_iter().for_each(|place: usize| self.grid.slide(corner[place]));
            }
            for next in [blank ^ 1, blank + 2, blank.wrapping_sub(2)].into_iter().filter(|&next| next < 6) {
                let [first, second] = [first, second].map(|place| if place == next { blank } else { place });
                if !std::mem::replace(&mut seen[next][first][second], true) {
                    queue.push_back((next, first, second, [&way[..], &[next]].concat()));
                }
            }
        }
    }
}
