//! A short way between two cells, by weighted A*. It takes time for the cells that it looks at, not for the board.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::puzzle::Shape;

pub(super) struct WayFinder<'a> {
    shape: &'a Shape,
    came_from: Vec<Option<u16>>,
    reached: Vec<usize>,
    /// Ties go to the cell whose longer axis is shorter. So a way zigzags, and a tile turns in fewer moves than
    /// it goes straight on.
    frontier: BinaryHeap<Reverse<(u32, u32, u16, u16)>>,
}

impl<'a> WayFinder<'a> {
    pub fn new(shape: &'a Shape) -> Self {
        Self { shape, came_from: vec![None; shape.cells()], reached: Vec::new(), frontier: BinaryHeap::new() }
    }

    /// The cells after `from`, up to and including `to`, all of them open.
    pub fn find(&mut self, from: usize, to: usize, is_open: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
        let end = self.shape.position(to);
        self.came_from[from] = Some(from as u16);
        self.reached.push(from);
        self.frontier.push(Reverse((0, 0, 0, from as u16)));
        while let Some(Reverse((_, _, depth, cell))) =
            self.frontier.pop().filter(|_| self.came_from[to].is_none())
        {
            for &next in self.shape.neighbours(cell.into()) {
                if self.came_from[next].is_none() && is_open(next) {
                    self.came_from[next] = Some(cell);
                    self.reached.push(next);
                    let (row, column) = self.shape.position(next);
                    let (down, across) = (row.abs_diff(end.0) as u32, column.abs_diff(end.1) as u32);
                    let priority = u32::from(depth) + 2 * (down + across);
                    self.frontier.push(Reverse((priority, down.max(across), depth + 1, next as u16)));
                }
            }
        }
        let way = self.came_from[to].map(|_| {
            let back = std::iter::successors(Some(to), |&cell| self.came_from[cell].map(usize::from));
            let mut way: Vec<_> = back.take_while(|&cell| cell != from).collect();
            way.reverse();
            way
        });
        self.reached.drain(..).for_each(|cell| self.came_from[cell] = None);
        self.frontier.clear();
        way
    }
}
