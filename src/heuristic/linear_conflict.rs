//! Manhattan distance, plus the detours of tiles that must pass each other (Hansson, Mayer and Yung, 1992).
//!
//! Take the tiles of a line whose only goal cell is in that line. Those that never leave it keep their order,
//! so all but a longest increasing run of them must step out and back. Counting tiles, not pairs, is what keeps
//! `3 2 1` at two detours. A hole ends a line, since the way round it is in the distance already.
//!
//! Consistent wherever Manhattan distance is: a tile that leaves its line saves at most one detour, and is
//! then further from its goal by all but one move of that detour.

use std::cell::RefCell;

use super::manhattan::Manhattan;
use super::targets::Targets;
use crate::puzzle::{Board, Direction, Lattice, Shape, Tile};

pub(super) struct LinearConflict {
    manhattan: Manhattan,
    axes: Vec<Axis>,
    /// The extra moves of stepping out and back.
    detour: usize,
    /// Room for `Axis::leavers` to work in.
    tails: RefCell<Vec<usize>>,
}

/// All the rows, or all the columns.
struct Axis {
    lines: Vec<Vec<usize>>,
    /// The line and the cell where each tile belongs, if it belongs in just one.
    homes: Vec<Option<(usize, usize)>>,
}

impl LinearConflict {
    pub fn new(goal: &Board, targets: &Targets) -> Self {
        // On the hexagon the way out and back also advances one cell, and only the rows are counted.
        let (directions, detour): (&[_], _) = match goal.shape().lattice() {
            Lattice::Hexagonal => (&[Direction::Right], 1),
            _ => (&[Direction::Right, Direction::Down], 2),
        };
        let axes = directions.iter().map(|&along| Axis::new(goal.shape(), targets, along)).collect();
        Self { manhattan: Manhattan::new(goal, targets), axes, detour, tails: RefCell::default() }
    }

    pub fn of(&self, tiles: &[Tile]) -> usize {
        let tails = &mut self.tails.borrow_mut();
        let leavers: usize = self.axes.iter().map(|axis| axis.leavers(tiles, tails)).sum();
        self.manhattan.of(tiles) + self.detour * leavers
    }
}

/// The unbroken runs of cells that go `along` a direction.
pub(super) fn lines(shape: &Shape, along: Direction) -> impl Iterator<Item = Vec<usize>> {
    let firsts = (0..shape.cells()).filter(move |&cell| shape.towards(cell, along.opposite()).is_none());
    firsts.map(move |first| std::iter::successors(Some(first), |&cell| shape.towards(cell, along)).collect())
}

impl Axis {
    fn new(shape: &Shape, targets: &Targets, along: Direction) -> Self {
        let lines: Vec<Vec<usize>> = lines(shape, along).collect();
        let mut line_of = vec![0; shape.cells()];
        for (line, cells) in lines.iter().enumerate() {
            cells.iter().for_each(|&cell| line_of[cell] = line);
        }
        let home = |cells: &[usize]| if let &[cell] = cells { Some((line_of[cell], cell)) } else { None };
        Self { homes: targets.all().map(home).collect(), lines }
    }

    /// How many tiles must leave their line. `tails[k]` is the lowest end of an increasing run of k + 1.
    fn leavers(&self, tiles: &[Tile], tails: &mut Vec<usize>) -> usize {
        let mut leavers = 0;
        for (line, cells) in self.lines.iter().enumerate() {
            tails.clear();
            let homes = cells.iter().filter_map(|&cell| self.homes[usize::from(tiles[cell])]);
            for (_, home) in homes.filter(|home| home.0 == line) {
                let longest = tails.partition_point(|&tail| tail < home);
                if longest == tails.len() {
                    tails.push(home);
                } else {
                    tails[longest] = home;
                    leavers += 1;
                }
            }
        }
        leavers
    }
}
