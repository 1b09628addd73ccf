//! Reading a table for one group of a board: from scratch, or move by move in constant time.

use std::marker::PhantomData;
use std::sync::Arc;

use super::cohorts::RECORD_HEAD;
use super::orders::{Shift, WORD};
use super::pattern::Placement;
use super::{Class, Encoding, MOST_CELLS, Table, cells_of, count_before, prefetch};
use crate::search::Cost;

/// A table, placed on one group of a layout.
pub(super) struct View {
    pub table: Arc<Table>,
    pub placement: Placement,
}

/// The integer that holds a mask of a shape's cells.
pub(crate) trait Mask: Copy + Default + Into<u64> + Send + Sync {
    /// Whether the shape may have more than 32 cells.
    const IS_WIDE: bool;

    fn narrow(mask: u64) -> Self;
}

impl Mask for u32 {
    const IS_WIDE: bool = false;

    fn narrow(mask: u64) -> Self {
        mask as u32
    }
}

impl Mask for u64 {
    const IS_WIDE: bool = true;

    fn narrow(mask: u64) -> Self {
        mask
    }
}

/// A group's place in its table.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Cursor<M> {
    mask: M,
    outer: u16,
    inner: u8,
    /// The distance; under the bit encoding only its two lowest bits count.
    value: u8,
}

/// A view with all that a lookup reads laid side by side. `BITS` says that the table has the bit encoding.
#[repr(C, align(64))]
pub(crate) struct Lookup<'a, M, const BITS: bool> {
    shifts: &'a [Shift],
    inner_shifts: &'a [[u8; WORD]],
    low_ranks: &'a [u32],
    high_ranks: &'a [u32],
    records: &'a [u8],
    data: &'a [u8],
    split: u32,
    tiles: u32,
    outers: usize,
    inners: usize,
    view: &'a View,
    cells: [u8; MOST_CELLS],
    mask: PhantomData<M>,
}

/// A move that has been made on a cursor, whose record is on its way from memory.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shifted {
    record: u32,
    blank: u32,
}

impl View {
    pub fn lookup<M: Mask, const BITS: bool>(&self) -> Lookup<'_, M, BITS> {
        let index = &self.table.index;
        let (ranks, orders) = (&index.cohorts.ranks, &index.orders);
        // Lookups rely on this, and skip their bounds checks.
        assert!(BITS == (index.encoding == Encoding::Bit) && (M::IS_WIDE || !ranks.low.is_empty()));
        Lookup {
            shifts: &orders.shifts,
            inner_shifts: &orders.inner_shifts,
            low_ranks: &ranks.low,
            high_ranks: &ranks.high,
            records: &index.cohorts.records,
            data: &self.table.data,
            split: ranks.split,
            tiles: orders.tiles as u32,
            outers: orders.outers,
            inners: orders.inners,
            view: self,
            cells: self.placement.cells,
            mask: PhantomData,
        }
    }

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
        let entry = (cohort * index.orders.outers + usize::from(outer)) * index.stride() + usize::from(inner);
        (Cursor { mask, outer, inner, value: 0 }, entry)
    }
}

impl<'a, M: Mask, const BITS: bool> Lookup<'a, M, BITS> {
    /// The cursor once the group's tile at `from` has moved to `to`. Its value is still the old one.
    ///
    /// # Safety
    /// `cursor` must be this group's on some board, on which a tile of the group is at `from` and none is at `to`.
    #[inline(always)]
    pub unsafe fn shift(&self, cursor: Cursor<M>, from: u8, to: u8) -> (Cursor<M>, Shifted) {
        // SAFETY: both are cells of the shape, and the caller's promise holds for their images too.
        unsafe {
            let turned = |cell: u8| usize::from(*self.cells.get_unchecked(usize::from(cell)));
            self.shift_turned(cursor, turned(from), turned(to))
        }
    }

    /// As `shift`, with cells as the table numbers them.
    #[inline(always)]
    unsafe fn shift_turned(&self, cursor: Cursor<M>, from: usize, to: usize) -> (Cursor<M>, Shifted) {
        let mask = cursor.mask.into() ^ 1 << (from & 63) ^ 1 << (to & 63);
        let places = count_before(cursor.mask.into(), from) * self.tiles as usize + count_before(mask, to);
        // SAFETY: both masks have `tiles` cells of the shape, one of them `from` or `to`, so both places are below
        // `tiles` and both halves of `mask` are in their tables. Orders and rows come only from these tables.
        unsafe {
            let shift = *self.shifts.get_unchecked(places * self.outers + usize::from(cursor.outer));
            let inner = *self
                .inner_shifts
                .get_unchecked(usize::from(shift.row))
                .get_unchecked(usize::from(cursor.inner));
            let record = if M::IS_WIDE {
                self.view.table.index.cohorts.ranks.sum(mask, 0)
            } else {
                self.low_ranks.get_unchecked((mask & ((1 << (self.split & 63)) - 1)) as usize)
                    + self.high_ranks.get_unchecked((mask >> (self.split & 63)) as usize)
            };
            prefetch(self.records, record as usize + RECORD_HEAD + from);
            let cursor = Cursor { mask: M::narrow(mask), outer: shift.outer, inner, value: cursor.value };
            (cursor, Shifted { record, blank: from as u32 })
        }
    }

    /// The byte that holds the entry for what `shift` returned. Starts fetching it.
    ///
    /// # Safety
    /// `cursor` and `shifted` must come from one call of `shift` on this lookup.
    #[inline(always)]
    pub unsafe fn request(&self, cursor: &Cursor<M>, shifted: Shifted) -> &'a u8 {
        // SAFETY: `record` is the start of a whole record and `blank` a free cell, so the cohort exists, and
        // `Table::new` checked that the data has every order of every cohort.
        unsafe {
            let record = self.records.as_ptr().add(shifted.record as usize);
            let first = u32::from_le(record.cast::<u32>().read_unaligned()) as usize;
            let cohort = first + usize::from(*record.add(RECORD_HEAD + shifted.blank as usize));
            let (word, inner) = (cohort * self.outers + usize::from(cursor.outer), usize::from(cursor.inner));
            let byte = if BITS { word * (WORD / 8) + inner / 8 } else { word * self.inners + inner };
            prefetch(self.data, byte);
            self.data.get_unchecked(byte)
        }
    }

    /// Gives `cursor`, which holds the value from before its move, the value in `byte`. Returns the change.
    #[inline(always)]
    pub fn read(cursor: &mut Cursor<M>, byte: u8) -> i16 {
        let change = match BITS {
            // One more and one less than a number always differ in their second bit.
            true => 1 - 2 * i16::from((byte >> (cursor.inner % 8) ^ cursor.value.wrapping_add(1) >> 1) & 1),
            false => i16::from(byte) - i16::from(cursor.value),
        };
        cursor.value = cursor.value.wrapping_add(change as u8);
        change
    }

    /// The group's cursor and distance on a solvable board.
    pub fn start(&self, board: &[Class], blank: usize, touching: &[u64]) -> (Cursor<M>, Cost) {
        let (Cursor { mask, outer, inner, .. }, entry) = self.view.locate(board, blank);
        let with_value = |value| Cursor { mask: M::narrow(mask), outer, inner, value };
        if !BITS {
            return (with_value(self.data[entry]), self.data[entry].into());
        }
        let (table, cohorts) = (&self.view.table, &self.view.table.index.cohorts);
        let is_odd = cohorts.is_odd(mask) != cohorts.is_odd(table.pattern.mask());
        let cursor = with_value((self.data[entry / 8] >> (entry % 8) & 1) << 1 | u8::from(is_odd));
        // A bit table tells only which way is down, so the distance is the number of steps to the bottom.
        let top = Shifted { record: cohorts.ranks.sum(mask, 0), blank: self.cells[blank].into() };
        let step_down = |&(cursor, at): &(Cursor<M>, Shifted)| self.step_down(cursor, at, touching);
        (cursor, std::iter::successors(Some((cursor, top)), step_down).count() as Cost - 1)
    }

    fn step_down(&self, cursor: Cursor<M>, at: Shifted, touching: &[u64]) -> Option<(Cursor<M>, Shifted)> {
        let (regions, mask) = (&self.records[at.record as usize + RECORD_HEAD..], cursor.mask.into());
        for from in cells_of(mask) {
            for to in cells_of(touching[from] & !mask).filter(|&to| regions[to] == regions[at.blank as usize])
            {
                // SAFETY: `from` is in the cursor's mask, and `to` is a cell of the shape outside it.
                let (mut next, shifted) = unsafe { self.shift_turned(cursor, from, to) };
                // SAFETY: both come from the line above.
                let byte = *unsafe { self.request(&next, shifted) };
                if Self::read(&mut next, byte) < 0 {
                    return Some((next, shifted));
                }
            }
        }
        None
    }
}
