//! Finding one group of a board in its table, from scratch.

use std::sync::Arc;

use super::pattern::Placement;
use super::{Class, Encoding, MOST_CELLS, Table, cells_of};

/// A table, placed on one group of a layout.
pub(super) struct View {
    pub table: Arc<Table>,
    pub placement: Placement,
}

/// A group's place in its table.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Cursor<M> {
    pub(super) mask: M,
    pub(super) outer: u16,
    pub(super) inner: u8,
    /// The distance, less any multiple of 256.
    pub(super) value: u8,
}

impl<M> Cursor<M> {
    pub fn value(&self) -> u8 {
        self.value
    }
}

impl View {
    /// The group's cursor, without its value, and its entry. `board` has each cell's class; a blank is any higher.
    #[inline]
    pub fn locate(&self, board: &[Class], blank: usize) -> (Cursor<u64>, usize) {
        let (placement, index) = (&self.placement, &self.table.index);
        let label = |cell: usize| {
            placement.labels[usize::from(board[usize::from(placement.sources[cell])]).min(MOST_CELLS)]
        };
        let mask = (0..board.len()).fold(0, |mask, cell| mask | u64::from(label(cell) != 0) << cell);
        let (outer, inner) = index.orders.rank(cells_of(mask).map(label));
        let cohort = index.cohorts.number(mask, placement.cells[blank].into());
        let order = usize::from(outer) * index.orders.inners + usize::from(inner);
        let entry = match index.encoding {
            Encoding::Bit => order * index.row_bytes() * 8 + cohort,
            Encoding::Byte | Encoding::Wide => cohort * index.orders.outers * index.orders.inners + order,
        };
        (Cursor { mask, outer, inner, value: 0 }, entry)
    }
}
