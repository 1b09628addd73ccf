//! A depth-first spanning forest of a shape, and the blocks that it shows (Hopcroft and Tarjan, 1973).
//!
//! A block is a largest piece that stays connected when any one cell is taken out. Each cell but a root is listed in
//! one block: that of the link to its parent.

use std::ops::Range;

use crate::puzzle::Shape;

pub(super) struct Forest {
    /// The cells in the order of their visits. Parents come before their children.
    pub order: Vec<usize>,
    /// Each separate part of the shape, as a range of `order` that begins with its root.
    pub parts: Vec<Range<usize>>,
    /// A root is its own parent.
    pub parent: Vec<usize>,
    /// An index into `blocks`; meaningless for a root.
    pub block_of: Vec<usize>,
    pub blocks: Vec<Biconnected>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Biconnected {
    /// Independent round trips: none in a bridge, one in a ring.
    pub cycles: usize,
    pub has_odd_cycle: bool,
}

impl Forest {
    /// Each part is rooted at the first of `roots` that lies in it, and `roots` must touch every part.
    pub fn new(shape: &Shape, roots: impl Iterator<Item = usize>) -> Self {
        const UNSEEN: usize = usize::MAX;
        let cells = shape.cells();
        let (mut order, mut parts) = (Vec::with_capacity(cells), Vec::new());
        let (mut parent, mut depth) = (vec![UNSEEN; cells], vec![0; cells]);
        let mut stack = Vec::new();
        for root in roots {
            let first = order.len();
            stack.push((root, root));
            while let Some((cell, from)) = stack.pop() {
                if parent[cell] == UNSEEN {
                    (parent[cell], depth[cell]) = (from, depth[from] + 1);
                    order.push(cell);
                    stack.extend(shape.neighbours(cell).iter().map(|&next| (next, cell)));
                }
            }
            if order.len() > first {
                parts.push(first..order.len());
            }
        }

        // The least depth that a cell or any of its descendants touches.
        let mut highest = depth.clone();
        for &cell in order.iter().rev() {
            let touched = shape.neighbours(cell).iter().map(|&next| depth[next]);
            highest[cell] = touched.fold(highest[cell], usize::min);
            highest[parent[cell]] = highest[parent[cell]].min(highest[cell]);
        }

        let (mut block_of, mut blocks) = (vec![0; cells], Vec::new());
        for &cell in order.iter().filter(|&&cell| parent[cell] != cell) {
            if highest[cell] >= depth[parent[cell]] {
                block_of[cell] = blocks.len();
                blocks.push(Biconnected::default());
            } else {
                block_of[cell] = block_of[parent[cell]];
            }
            let block = &mut blocks[block_of[cell]];
            for &ancestor in shape.neighbours(cell).iter().filter(|&&next| depth[next] + 1 < depth[cell]) {
                block.cycles += 1;
                block.has_odd_cycle |= (depth[cell] - depth[ancestor]) % 2 == 0;
            }
        }
        Self { order, parts, parent, block_of, blocks }
    }

    /// Whether the link between two neighbours lies on no round trip.
    pub fn is_bridge(&self, one: usize, other: usize) -> bool {
        let hangs_from = |child: usize, parent| {
            self.parent[child] == parent && self.blocks[self.block_of[child]].cycles == 0
        };
        hangs_from(one, other) || hangs_from(other, one)
    }
}
