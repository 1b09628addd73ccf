//! Reading a table for one group of a board: from scratch, or move by move in constant time.

use std::sync::Arc;

use super::cohorts::{RECORD_HEAD, Ranks};
use super::orders::{Shift, WORD};
use super::pattern::Placement;
use super::{Class, Encoding, MOST_CELLS, Table, cells_of, count_before, prefetch};
use crate::search::Cost;

/// A table, placed on one group of a layout.
pub(super) struct View {
    pub table: Arc<Table>,
    pub placement: Placement,
}

/// A group's place in its table. `M` is the narrowest integer that holds a mask of the shape's cells.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor<M = u64> {
    mask: M,
    outer: u16,
    inner: u8,
    /// The distance; under the bit encoding only its two lowest bits count.
    value: u8,
}

impl<M: Into<u64> + TryFrom<u64> + Default> Cursor<M> {
    #[inline(always)]
    pub fn narrow(wide: Cursor) -> Self {
        let mask = M::try_from(wide.mask & u64::MAX >> (64 - 8 * size_of::<M>())).unwrap_or_default();
        Self { mask, outer: wide.outer, inner: wide.inner, value: wide.value }
    }

    #[inline(always)]
    pub fn widen(self) -> Cursor {
        Cursor { mask: self.mask.into(), outer: self.outer, inner: self.inner, value: self.value }
    }
}

/// A view with all that a lookup reads laid side by side.
#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    cells: [u8; MOST_CELLS],
    shifts: &'a [Shift],
    inner_shifts: &'a [[u8; WORD]],
    low_ranks: &'a [u32],
    high_ranks: &'a [u32],
    records: &'a [u8],
    data: &'a [u8],
    ranks: &'a Ranks,
    split: u32,
    tiles: usize,
    outers: usize,
    stride: usize,
    encoding: Encoding,
    view: &'a View,
}

impl View {
    pub fn lookup(&self) -> Lookup<'_> {
        let index = &self.table.index;
        let (ranks, orders) = (&index.cohorts.ranks, &index.orders);
        Lookup {
            cells: self.placement.cells,
            shifts: &orders.shifts,
            inner_shifts: &orders.inner_shifts,
            low_ranks: &ranks.low,
            high_ranks: &ranks.high,
            records: &index.cohorts.records,
            data: &self.table.data,
            ranks,
            split: ranks.split,
            tiles: orders.tiles,
            outers: orders.outers,
            stride: index.stride(),
            encoding: index.encoding,
            view: self,
        }
    }

    /// The group's cursor, without its value, and its entry. `board` has each cell's class; a blank is any higher.
    #[inline]
    pub fn locate(&self, board: &[Class], blank: usize) -> (Cursor, usize) {
        let (placement, index) = (&self.placement, &self.table.index);
        let label = |cell: usize| {
            placement.labels[usize::from(board[usize::from(placement.sources[cell])]).min(MOST_CELLS)]
        };
        let mask = (0..board.len()).fold(0, |mask, cell| mask | u64::from(label(cell) != 0) << cell);
        let (outer, inner) = index.orders.rank(cells_of(mask).map(label));
        let cohort = index.cohorts.number(mask, placement.cells[blank].into());
        let entry = (cohort * index.orders.outers + usize::from(outer)) * index.stride() + usize::from(inner);
        (Cursor { mask, outer, inner, value: 0 }, entry)
    }
}

impl Lookup<'_> {
    /// The cursor once the group's tile at `from` has moved to `to`, and where the record for it starts.
    ///
    /// # Safety
    /// `cursor` must be this group's on some board, on which a tile of the group is at `from` and none is at `to`.
    #[inline(always)]
    pub unsafe fn shift(&self, cursor: Cursor, from: u8, to: u8) -> (Cursor, usize) {
        // SAFETY: the caller's promise holds for the cells' images too.
        unsafe { self.shift_turned(cursor, self.turned(from), self.turned(to)) }
    }

    #[inline(always)]
    fn turned(&self, cell: u8) -> usize {
        self.cells[usize::from(cell) % MOST_CELLS].into()
    }

    /// As `shift`, with cells as the table numbers them.
    #[inline(always)]
    unsafe fn shift_turned(&self, cursor: Cursor, from: usize, to: usize) -> (Cursor, usize) {
        let mask = cursor.mask ^ 1 << (from & 63) ^ 1 << (to & 63);
        let places = count_before(cursor.mask, from) * self.tiles + count_before(mask, to);
        // SAFETY: both masks have `tiles` cells of the shape, one of them `from` or `to`, so both places are below
        // `tiles` and both halves of `mask` are in their tables. Orders and rows come only from these tables.
        unsafe {
            let shift = *self.shifts.get_unchecked(places * self.outers + usize::from(cursor.outer));
            let inner = *self
                .inner_shifts
                .get_unchecked(usize::from(shift.row))
                .get_unchecked(usize::from(cursor.inner));
            let record = if self.low_ranks.is_empty() {
                self.ranks.sum(mask, 0)
            } else {
                self.low_ranks.get_unchecked((mask & ((1 << (self.split & 63)) - 1)) as usize)
                    + self.high_ranks.get_unchecked((mask >> (self.split & 63)) as usize)
            };
            prefetch(self.records, record as usize + RECORD_HEAD + from);
            (Cursor { mask, outer: shift.outer, inner, value: cursor.value }, record as usize)
        }
    }

    /// The entry for what `shift` returned, with the blank now at `blank`. Starts fetching it.
    ///
    /// # Safety
    /// `cursor` and `record` must come from `shift` on this lookup.
    #[inline(always)]
    pub unsafe fn request(&self, cursor: Cursor, record: usize, blank: u8) -> usize {
        // SAFETY: passed on from the caller.
        unsafe { self.request_turned(cursor, record, self.turned(blank)) }
    }

    #[inline(always)]
    unsafe fn request_turned(&self, cursor: Cursor, record: usize, blank: usize) -> usize {
        // SAFETY: `record` is the start of a whole record, and a turned cell is one of the shape's.
        let cohort = unsafe {
            let record = self.records.as_ptr().add(record);
            u32::from_le(record.cast::<u32>().read_unaligned()) as usize
                + usize::from(*record.add(RECORD_HEAD + blank))
        };
        let entry =
            (cohort * self.outers + usize::from(cursor.outer)) * self.stride + usize::from(cursor.inner);
        prefetch(self.data, if self.encoding == Encoding::Bit { entry / 8 } else { entry });
        entry
    }

    /// Gives `cursor`, which holds the value from before its move, the value at `entry`. Returns the change.
    #[inline(always)]
    pub fn read<M>(&self, cursor: &mut Cursor<M>, entry: usize) -> i16 {
        let change = match self.encoding {
            // One more and one less than a number always differ in their second bit.
            Encoding::Bit => {
                let bit = self.data[entry / 8] >> (entry % 8);
                1 - 2 * i16::from((bit ^ cursor.value.wrapping_add(1) >> 1) & 1)
            }
            Encoding::Byte => i16::from(self.data[entry]) - i16::from(cursor.value),
        };
        cursor.value = cursor.value.wrapping_add(change as u8);
        change
    }

    /// The group's cursor and distance on a solvable board.
    pub fn start(&self, board: &[Class], blank: usize, touching: &[u64]) -> (Cursor, Cost) {
        let (mut cursor, entry) = self.view.locate(board, blank);
        if self.encoding == Encoding::Byte {
            cursor.value = self.data[entry];
            return (cursor, cursor.value.into());
        }
        let (table, cohorts) = (&self.view.table, &self.view.table.index.cohorts);
        let is_odd = cohorts.is_odd(cursor.mask) != cohorts.is_odd(table.pattern.mask());
        cursor.value = (self.data[entry / 8] >> (entry % 8) & 1) << 1 | u8::from(is_odd);
        // A bit table tells only which way is down, so the distance is the number of steps to the bottom.
        let step_down = |&(cursor, blank): &(Cursor, usize)| self.step_down(cursor, blank, touching);
        (
            cursor,
            std::iter::successors(Some((cursor, self.turned(blank as u8))), step_down).count() as Cost - 1,
        )
    }

    fn step_down(&self, cursor: Cursor, blank: usize, touching: &[u64]) -> Option<(Cursor, usize)> {
        let record = &self.records[self.ranks.sum(cursor.mask, 0) as usize + RECORD_HEAD..];
        for from in cells_of(cursor.mask) {
            for to in cells_of(touching[from] & !cursor.mask).filter(|&to| record[to] == record[blank]) {
                // SAFETY: `from` is in the cursor's mask, and `to` is a cell of the shape outside it.
                let (mut next, record) = unsafe { self.shift_turned(cursor, from, to) };
                // SAFETY: both come from the line above.
                let entry = unsafe { self.request_turned(next, record, from) };
                if self.read(&mut next, entry) < 0 {
                    return Some((next, from));
                }
            }
        }
        None
    }
}
