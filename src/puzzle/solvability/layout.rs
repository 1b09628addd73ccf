//! Sorts a board's tiles into groups, one separate part of the shape at a time.

use super::forest::{Block, Forest};
use super::{Freedom, Group, hubs};
use crate::puzzle::{BLANK, Board, Rules, Shape, Tile};

/// A shape, seen from the blanks of its goal.
pub(in crate::puzzle) struct Layout {
    shape: Shape,
    forest: Forest,
    tiles_hop: bool,
}

impl Layout {
    pub fn new(goal: &Board, rules: Rules) -> Self {
        let shape = goal.shape().clone();
        let blanks = (0..shape.cells()).filter(|&cell| goal.tiles()[cell] == BLANK);
        let forest = Forest::new(&shape, blanks.chain(0..shape.cells()));
        Self { tiles_hop: shape.is_hop_row() && rules.max_hop > 0, shape, forest }
    }

    /// The cells of each separate part of the shape.
    pub fn parts(&self) -> impl Iterator<Item = &[usize]> {
        self.forest.parts.iter().map(|range| &self.forest.order[range.clone()])
    }

    /// The groups of a board that has as many blanks in each part as the goal.
    ///
    /// Only the places of the blanks matter. Any two such boards give matching lists: the same freedoms and sizes,
    /// and cells that correspond once the blanks of one are slid to where the other has them.
    pub fn groups(&self, tiles: &[Tile]) -> Vec<Group> {
        let mut groups = Vec::new();
        let degree = |cell: usize| self.shape.neighbours(cell).len();
        for part in self.parts() {
            let occupied = |cells: &[usize]| cells.iter().copied().filter(|&c| tiles[c] != BLANK).collect();
            let blanks = part.iter().filter(|&&cell| tiles[cell] == BLANK).count();
            if blanks == 0 {
                groups.extend(part.iter().map(|&cell| Group { freedom: Freedom::Fixed, cells: vec![cell] }));
            } else if part.iter().all(|&cell| degree(cell) == 2) {
                groups.push(Group { freedom: Freedom::Turns, cells: occupied(part) });
            } else if part.iter().all(|&cell| degree(cell) <= 2) {
                // Hops make triangles all along the row, and those allow every order.
                let freedom = if self.tiles_hop { Freedom::Any } else { Freedom::Fixed };
                groups.push(Group { freedom, cells: occupied(&self.line(part)) });
            } else if blanks == 1 {
                groups.extend(self.blocks(part, tiles));
            } else {
                groups.extend(hubs::groups(&self.shape, &self.forest, part, tiles));
            }
        }
        groups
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
    fn blocks(&self, part: &[usize], tiles: &[Tile]) -> Vec<Group> {
        let Forest { parent, block_of, blocks, .. } = &self.forest;
        // Sliding the blank up to the root brings each tile on its way down by one cell.
        let mut on_the_way = rustc_hash::FxHashSet::default();
        let mut blank = part.iter().copied().find(|&cell| tiles[cell] == BLANK).unwrap_or(part[0]);
        while parent[blank] != blank {
            on_the_way.insert(blank);
            blank = parent[blank];
        }
        let first_block = block_of[part[1]];
        let mut groups: Vec<Group> = Vec::new();
        for &cell in &part[1..] {
            let index = block_of[cell] - first_block;
            if index == groups.len() {
                groups.push(Group { freedom: freedom_of(blocks[block_of[cell]]), cells: Vec::new() });
            }
            groups[index].cells.push(if on_the_way.contains(&cell) { parent[cell] } else { cell });
        }
        groups
    }
}

fn freedom_of(block: Block) -> Freedom {
    match block.cycles {
        0 => Freedom::Fixed,
        1 => Freedom::Turns,
        _ if block.has_odd_cycle => Freedom::Any,
        _ => Freedom::EvenSwaps,
    }
}
