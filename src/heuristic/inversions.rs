//! The hop row's estimate: the pairs with a B left of a W.
//!
//! A slide changes no pair, and a hop over k tiles changes at most k. So it is consistent whenever a hop costs
//! at least the tiles hopped. Towards a given goal, it counts the pairs that are in the other order there.

use crate::puzzle::Tile;
use crate::puzzle::hop::white_ranks;

pub(super) struct Inversions {
    /// Where each white tile belongs, counting tiles from the left and skipping the empty cell.
    homes: Vec<usize>,
}

impl Inversions {
    pub fn new(start: &[Tile], goal: Option<&[Tile]>) -> Self {
        let leftmost = || (0..white_ranks(start).count()).collect();
        Self { homes: goal.map_or_else(leftmost, |goal| white_ranks(goal).collect()) }
    }

    /// Each rank between a white tile and its home is a black tile that it must pass.
    pub fn of(&self, tiles: &[Tile]) -> usize {
        white_ranks(tiles).zip(&self.homes).map(|(rank, &home)| rank.abs_diff(home)).sum()
    }
}
