//! Reading a whole-number table straight from the cells of a group's tiles, with nothing kept from move to move.

use super::view::View;
use super::{Class, Encoding, MOST_CELLS, Table};
use crate::platform::prefetch;
use crate::search::Cost;

/// A larger group has too many orders to list by their codes.
pub(crate) const MOST_DIRECT_TILES: usize = 8;

pub(crate) struct DirectLookup<'a> {
    table: &'a Table,
    order_of_code: &'a [u32],
    /// The numbers of the group's tiles, by label.
    tiles: Vec<u8>,
    /// Where each of the layout's cells lies in the table.
    cells: [u8; MOST_CELLS],
}

impl<'a> DirectLookup<'a> {
    /// `classes` has the class of each tile by its number.
    pub(super) fn new(View { table, placement }: &'a View, classes: &[Class]) -> Self {
        let label = |&tile: &u8| placement.labels[usize::from(classes[usize::from(tile)]).min(MOST_CELLS)];
        let mut tiles: Vec<u8> = (0..classes.len() as u8).filter(|tile| label(tile) != 0).collect();
        tiles.sort_by_key(label);
        Self { table, order_of_code: table.index.order_of_code(), tiles, cells: placement.cells }
    }

    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// The entry for the tiles in `cells`, by their numbers. It is on its way from memory when this returns.
    #[inline(always)]
    pub fn request<const CELLS: usize>(&self, cells: &[u8; CELLS], blank: u8) -> usize {
        let turned = |cell: u8| usize::from(self.cells[usize::from(cell) % MOST_CELLS]);
        let own = self.tiles.iter().map(|&tile| turned(cells[usize::from(tile) % CELLS]));
        let entry = self.table.index.entry(self.order_of_code, own, turned(blank));
        prefetch(&self.table.data, entry << u8::from(self.table.index.encoding == Encoding::Wide));
        entry
    }

    #[inline(always)]
    pub fn read(&self, entry: usize) -> Cost {
        self.table.value(entry)
    }
}
