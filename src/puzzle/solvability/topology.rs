//! Sorts a board's tiles into orbits, one separate part of the shape at a time.

use super::forest::{Biconnected, Forest};
use super::hubs;
use super::orbit::{Freedom, Orbit};
use crate::puzzle::{BLANK, Board, Shape, Tile};

/// A shape, seen from the blanks of its goal.
pub(in crate::puzzle) struct Topology {
    shape: Shape,
    forest: Forest,
    tiles_pass: bool,
}

impl Topology {
    pub fn new(goal: &Board, tiles_pass: bool) -> Self {
        let shape = goal.shape().clone();
        let blanks = (0..shape.cells()).filter(|&cell| goal.tiles()[cell] == BLANK);
        let forest = Forest::new(&shape, blanks.chain(0..shape.cells()));
        Self { tiles_pass, shape, forest }
    }

    /// The cells of each separate part of the shape.
    pub fn parts(&self) -> impl Iterator<Item = &[usize]> {
        self.forest.parts.iter().map(|range| &self.forest.order[range.clone()])
    }

    /// The orbits of a board that has as many blanks in each part as the goal.
    ///
    /// Only the places of the blanks matter. Any two such boards give matching lists: the same freedoms and sizes,
    /// and cells that correspond once the blanks of one are slid to where the other has them.
    pub fn orbits(&self, tiles: &[Tile]) -> Vec<Orbit> {
        let mut orbits = Vec::new();
        let degree = |cell: usize| self.shape.neighbours(cell).len();
        for part in self.parts() {
            let occupied = |cells: &[usize]| cells.iter().copied().filter(|&c| tiles[c] != BLANK).collect();
            let blanks = part.iter().filter(|&&cell| tiles[cell] == BLANK).count();
            if blanks == 0 {
                orbits.extend(part.iter().map(|&cell| Orbit { freedom: Freedom::Fixed, cells: vec![cell] }));
            } else if part.iter().all(|&cell| degree(cell) == 2) {
                orbits.push(Orbit { freedom: Freedom::Turns, cells: occupied(part) });
            } else if part.iter().all(|&cell| degree(cell) <= 2) {
                // Hops make triangles all along the row, and those allow every order.
                let freedom = if self.tiles_pass { Freedom::Any } else { Freedom::Fixed };
                orbits.push(Orbit { freedom, cells: occupied(&self.line(part)) });
            } else if blanks == 1 {
                orbits.extend(self.blocks(part, tiles));
            } else {
                orbits.extend(hubs::orbits(&self.shape, &self.forest, part, tiles));
            }
        }
        orbits
    }

    /// The cells of a line from end to end. The walk went from the root to one end, and then to the other.
    fn line(&self, part: &[usize]) -> Vec<usize> {
        let second_arm = (2..part.len()).find(|&index| self.forest.parent[part[index]] == part[0]);
        let mut cells = part.to_vec();
        cells[..second_arm.unwrap_or(part.len())].reverse();
        cells
    }

    /// With one blank, back at the root, each block has the tiles that it had before, reordered as Wilson's theorem
    /// allows. The theorem's one exception has seven cells and odd cycles, which no shape here does.
    fn blocks(&self, part: &[usize], tiles: &[Tile]) -> Vec<Orbit> {
        let Forest { parent, block_of, blocks, .. } = &self.forest;
        // Sliding the blank up to the root brings each tile on its way down by one cell.
        let mut on_the_way = rustc_hash::FxHashSet::default();
        let mut blank = part.iter().copied().find(|&cell| tiles[cell] == BLANK).unwrap_or(part[0]);
        while parent[blank] != blank {
            on_the_way.insert(blank);
            blank = parent[blank];
        }
        let first_block = block_of[part[1]];
        let mut orbits: Vec<Orbit> = Vec::new();
        for &cell in &part[1..] {
            let index = block_of[cell] - first_block;
            if index == orbits.len() {
                orbits.push(Orbit { freedom: freedom_of(blocks[block_of[cell]]), cells: Vec::new() });
            }
            orbits[index].cells.push(if on_the_way.contains(&cell) { parent[cell] } else { cell });
        }
        orbits
    }
}

fn freedom_of(block: Biconnected) -> Freedom {
    match block.cycles {
        0 => Freedom::Fixed,
        1 => Freedom::Turns,
        _ if block.has_odd_cycle => Freedom::Any,
        _ => Freedom::EvenSwaps,
    }
}
