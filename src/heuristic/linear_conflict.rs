//! Manhattan distance, plus the detours of tiles that must pass each other (Hansson, Mayer and Yung, 1992).
//!
//! Take the tiles of a line whose only goal cell is in that line. Those that never leave it keep their order,
//! so all but a longest increasing run of them must step out and back. Counting tiles, not pairs, is what keeps
//! `3 2 1` at two detours. A hole ends a line, since the way round it is in the distance already. Where
//! tiles have costs, the run that stays is the dearest one.
//!
//! Consistent wherever Manhattan distance is: a tile that leaves its line saves at most one detour, and is
//! then further from its goal by all but one move of that detour.

use super::manhattan::Manhattan;
use super::targets::Targets;
use crate::puzzle::{Direction, Lattice, Shape, Step, Tile};

pub(super) struct LinearConflict {
    pub manhattan: Manhattan,
    /// The cells of each row, and then of each column.
    lines: Vec<Vec<usize>>,
    /// Each cell's row and column, as numbers of `lines`.
    lines_of: Vec<[usize; 2]>,
    /// The cell where each tile belongs, if it belongs in just one.
    homes: Vec<Option<usize>>,
    /// The extra moves of stepping out and back.
    detour: usize,
}

impl LinearConflict {
    pub fn new(targets: &Targets) -> Self {
        // On the hexagon the way out and back also advances one cell, and only the rows are counted.
        let (directions, detour): (&[_], _) = match targets.shape.lattice() {
            Lattice::Hexagonal => (&[Direction::Right], 1),
            _ => (&[Direction::Right, Direction::Down], 2),
        };
        let (mut all, mut lines_of) = (Vec::new(), vec![[usize::MAX; 2]; targets.shape.cells()]);
        for (axis, &along) in directions.iter().enumerate() {
            for cells in lines(&targets.shape, along) {
                cells.iter().for_each(|&cell| lines_of[cell][axis] = all.len());
                all.push(cells);
            }
        }
        let homes = targets.all().map(|cells| if let &[cell] = cells { Some(cell) } else { None }).collect();
        Self { manhattan: Manhattan::new(targets), lines: all, lines_of, homes, detour }
    }

    pub fn of(&self, tiles: &[Tile]) -> usize {
        self.manhattan.of(tiles) + self.detours(tiles).sum::<usize>()
    }

    /// What each line adds.
    pub fn detours<'a>(&'a self, tiles: &'a [Tile]) -> impl Iterator<Item = usize> + 'a {
        (0..self.lines.len()).map(|line| self.detours_in(line, tiles))
    }

    pub fn detours_in(&self, line: usize, tiles: &[Tile]) -> usize {
        let cells = &self.lines[line];
        // The last home and the cost of each increasing run that no other beats in both. Both rise along the list.
        let (mut short, mut long) = ([(0, 0); 16], Vec::new());
        let runs = short.get_mut(..cells.len()).unwrap_or_else(|| {
            long.resize(cells.len(), (0, 0));
            &mut long
        });
        let (mut at_home, mut listed) = (0, 0);
        for tile in cells.iter().map(|&cell| usize::from(tiles[cell])) {
            let Some(home) = self.homes[tile].filter(|&home| self.lines_of[home].contains(&line)) else {
                continue;
            };
            let place = runs[..listed].partition_point(|run| run.0 < home);
            let cost = self.manhattan.costs[tile] + runs[..place].last().map_or(0, |run| run.1);
            let unbeaten = place + runs[place..listed].iter().take_while(|run| run.1 <= cost).count();
            if unbeaten < listed && unbeaten != place + 1 {
                runs.copy_within(unbeaten..listed, place + 1);
            }
            (runs[place], listed) = ((home, cost), listed + place + 1 - unbeaten);
            at_home += self.manhattan.costs[tile];
        }
        self.detour * (at_home - runs[..listed].last().map_or(0, |run| run.1))
    }

    /// Only a tile that enters or leaves its own line changes that line's detours.
    pub fn lines_changed_by(&self, tile: Tile, step: Step) -> impl Iterator<Item = usize> + use<> {
        let (from, to) = (self.lines_of[step.from()], self.lines_of[step.to()]);
        let own = self.homes[usize::from(tile)].map_or([usize::MAX; 2], |home| self.lines_of[home]);
        (0..2)
            .filter(move |&axis| (from[axis] == own[axis]) != (to[axis] == own[axis]))
            .map(move |axis| own[axis])
    }
}

/// The unbroken runs of cells that go `along` a direction.
pub(super) fn lines(shape: &Shape, along: Direction) -> impl Iterator<Item = Vec<usize>> {
    let firsts = (0..shape.cells()).filter(move |&cell| shape.towards(cell, along.opposite()).is_none());
    firsts.map(move |first| std::iter::successors(Some(first), |&cell| shape.towards(cell, along)).collect())
}
