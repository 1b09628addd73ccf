//! One naming of the pieces that are alike, so that a search meets each position once.

use super::{BLANK, Tile};

/// Groups of names, each in the order in which the pieces get them.
pub(crate) struct AlikePieces(pub(super) Vec<Vec<Tile>>);

impl AlikePieces {
    /// Hands out each group's names in the reading order of its pieces.
    pub fn rename(&self, tiles: &mut [Tile]) {
        for names in &self.0 {
            let mut met = [BLANK; 64];
            for tile in tiles.iter_mut().filter(|tile| names.contains(tile)) {
                let rank = met.iter().position(|other| [*tile, BLANK].contains(other)).unwrap_or(0);
                met[rank] = std::mem::replace(tile, names[rank]);
            }
        }
    }

    pub fn renamed(&self, mut tiles: Vec<Tile>) -> Vec<Tile> {
        self.rename(&mut tiles);
        tiles
    }
}
