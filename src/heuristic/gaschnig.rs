//! Gaschnig's estimate (1979): the moves needed if any tile could jump into a blank.
//!
//! Join each misplaced tile to the one whose cell it holds. Every misplaced tile needs a jump, and a group so
//! joined that has no blank needs one more, to let a blank in. That is the exact cost of an easier puzzle, also
//! with repeated tiles and several blanks, so it is consistent wherever a move shifts one tile.

use super::misplaced::misplaced;
use crate::puzzle::{BLANK, Tile};

pub(super) fn gaschnig(tiles: &[Tile], goal: &[Tile]) -> usize {
    const UNSEEN: usize = usize::MAX;
    let highest = goal.iter().copied().max().unwrap_or(BLANK);
    // A union-find forest over the tiles' numbers, in which the blank's group is there from the start.
    let mut leaders = vec![UNSEEN; usize::from(highest) + 1];
    leaders[usize::from(BLANK)] = usize::from(BLANK);
    let mut groups_without_blank = 0;
    for (&tile, &wanted) in tiles.iter().zip(goal).filter(|(tile, wanted)| tile != wanted) {
        let [a, b] = [tile, wanted].map(usize::from).map(|mut member| {
            if leaders[member] == UNSEEN {
                leaders[member] = member;
                groups_without_blank += 1;
            }
            while leaders[member] != member {
                leaders[member] = leaders[leaders[member]];
                member = leaders[member];
            }
            member
        });
        if a != b {
            leaders[a] = b;
            groups_without_blank -= 1;
        }
    }
    misplaced(tiles, goal) + groups_without_blank
}
