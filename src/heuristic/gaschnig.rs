//! Gaschnig's estimate (1979): the moves needed if any tile could jump into a blank.
//!
//! Join each misplaced tile to the one whose cell it holds. Every misplaced tile needs a jump, and a group so
//! joined that has no blank needs one more, by its cheapest tile, to let a blank in. That is the exact cost of an
//! easier puzzle, also with repeated tiles and several blanks, so it is consistent wherever a move shifts one tile.
//! A tile without a goal cell counts as a blank.

use super::targets::Targets;
use crate::puzzle::{BLANK, Tile};

const NO_TILE: usize = BLANK as usize;

pub(super) struct Gaschnig {
    /// The tile that belongs in each cell.
    goal: Vec<usize>,
    /// By tile number; 0 for what counts as a blank.
    costs: Vec<usize>,
}

impl Gaschnig {
    pub fn new(targets: &Targets) -> Self {
        let (mut goal, mut costs) = (vec![NO_TILE; targets.shape.cells()], targets.costs.clone());
        for (tile, cells) in targets.all().enumerate() {
            cells.iter().for_each(|&cell| goal[cell] = tile);
            costs[tile] *= usize::from(!cells.is_empty());
        }
        Self { goal, costs }
    }

    pub fn of(&self, tiles: &[Tile]) -> usize {
        const UNSEEN: usize = usize::MAX;
        // A union-find forest over the tiles' numbers. Each group is led by its cheapest member.
        let mut leaders = vec![UNSEEN; self.costs.len()];
        let counted = |&tile: &Tile| Some(usize::from(tile)).filter(|&tile| self.costs[tile] > 0);
        let held = tiles.iter().map(|tile| counted(tile).unwrap_or(NO_TILE));
        let mut total = 0;
        for (tile, &wanted) in held.zip(&self.goal).filter(|&(tile, &wanted)| tile != wanted) {
            total += self.costs[tile];
            let [a, b] = [tile, wanted].map(|mut member| {
                if leaders[member] == UNSEEN {
                    leaders[member] = member;
                    total += self.costs[member];
                }
                while leaders[member] != member {
                    leaders[member] = leaders[leaders[member]];
                    member = leaders[member];
                }
                member
            });
            if a != b {
                let (cheaper, dearer) = if self.costs[a] < self.costs[b] { (a, b) } else { (b, a) };
                leaders[dearer] = cheaper;
                total -= self.costs[dearer];
            }
        }
        total
    }
}
