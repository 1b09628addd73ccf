//! The classic parity rule, as a fast path for full rectangles with the tiles 1, 2, 3 … and one blank.

use crate::puzzle::{Board, is_odd};

/// Whether `start` can reach `goal`, or `None` where the rule does not apply.
pub(super) fn decide_rectangle(start: &Board, goal: &Board) -> Option<bool> {
    const UNSET: usize = usize::MAX;
    let shape = start.shape();
    if !shape.is_rectangle() || shape.rows().min(shape.columns()) < 2 {
        return None;
    }
    let mut home = vec![UNSET; shape.cells()];
    for (cell, &tile) in goal.tiles().iter().enumerate() {
        *home.get_mut(usize::from(tile)).filter(|home| **home == UNSET)? = cell;
    }
    let homes: Vec<usize> = start.tiles().iter().map(|&tile| home[usize::from(tile)]).collect();
    // A move is one swap, and takes the blank to the other colour of a chessboard.
    let colour = |board: &Board| {
        let (row, column) = shape.position(board.blank());
        row + column
    };
    Some((usize::from(is_odd(&homes)) + colour(start) + colour(goal)).is_multiple_of(2))
}

/// The pairs of distinct tiles that `start` and `goal` have in opposite reading orders.
pub(super) fn inversions(start: &Board, goal: &Board) -> usize {
    let numbered =
        |board: &Board| board.tiles().iter().copied().filter(|&tile| tile != 0).collect::<Vec<_>>();
    let mut ranks: Vec<_> = numbered(goal).into_iter().zip(1usize..).collect();
    ranks.sort_unstable();
    // A Fenwick tree over the ranks of the tiles passed so far, from the last tile backwards.
    let mut passed = vec![0; ranks.len() + 1];
    let mut pairs = 0;
    for tile in numbered(start).into_iter().rev() {
        let rank = ranks[ranks.partition_point(|&(other, _)| other < tile)].1;
        let (mut below, mut above) = (rank, rank);
        while below > 0 {
            pairs += passed[below];
            below &= below - 1;
        }
        while above < passed.len() {
            passed[above] += 1;
            above += above & above.wrapping_neg();
        }
    }
    pairs
}
