//! The tuned exact search for sliding blocks: breadth-first, over packed positions.
//!
//! No cheap estimate says much about a tray, and its positions are reached in very many ways, so this search remembers
//! them all, at eight or sixteen bytes each. Like pieces are not told apart, nor is a position from its mirror image.

mod build;
mod expand;
mod geometry;
mod key;
mod layer;
mod mask;
mod memory;
mod path;
mod search;
mod set;
mod successors;
mod tables;
#[cfg(test)]
mod tests;

pub(crate) use memory::MemoryShare;
pub(crate) use search::{TraySearch, TrayVerdict};

use crate::puzzle::Puzzle;
use crate::search::Stop;
use geometry::TrayGeometry;

/// A tray has room for two each of at most 19 shapes, and such a class takes at most two words.
const MOST_WORDS: usize = 40;

impl TraySearch<'_> {
    /// Searches `puzzle`, which must allow [`rigid_pieces`](crate::puzzle::Allows::rigid_pieces).
    pub fn run(&mut self, puzzle: &Puzzle) -> Result<TrayVerdict, Stop> {
        let tray = &TrayGeometry::new(puzzle);
        match (puzzle.shape().rows() * puzzle.shape().columns(), tray.key_bits.div_ceil(64)) {
            (..=64, 1) => self.run_at_width::<u64, 1>(tray),
            (..=64, 2) => self.run_at_width::<u64, 2>(tray),
            (_, 1) => self.run_at_width::<u128, 1>(tray),
            (_, 2) => self.run_at_width::<u128, 2>(tray),
            (_, 3 | 4) => self.run_at_width::<u128, 4>(tray),
            _ => self.run_at_width::<u128, MOST_WORDS>(tray),
        }
    }
}
