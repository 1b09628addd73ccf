//! Following one group through its table, move by move in constant time. The reads here are unchecked.

use std::marker::PhantomData;

use super::cohorts::RECORD_HEAD;
use super::orders::{Shift, WORD};
use super::view::{Cursor, View};
use super::{Class, Encoding, MOST_CELLS, Mask, Table, cells_of, count_before};
use crate::platform::{prefetch, with_fast_instructions};
use crate::search::Cost;

/// No search counts further than this, so a longer walk is going round in circles.
const LONGEST_WAY_DOWN: Cost = i16::MAX as Cost;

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
    tiles: usize,
    /// The bytes of one order's row under the bit encoding, and else of one cohort's.
    row_bytes: usize,
    outers: usize,
    inners: usize,
    view: &'a View,
    cells: [u8; MOST_CELLS],
    mask: PhantomData<M>,
}

/// A move that has been made on a cursor. Its entry is found once the record has been read.
#[derive(Clone, Copy)]
pub(crate) struct Shifted<'a, const BITS: bool> {
    record: *const u8,
    /// The entry, if the cohort were the first.
    first_entry: *const u8,
    /// Used only under the byte encoding.
    cohort_bytes: u32,
    blank: u32,
    table: PhantomData<&'a Table>,
}

/// An entry that is on its way from memory.
#[derive(Clone, Copy)]
pub(crate) struct PendingEntry<'a, const BITS: bool> {
    byte: &'a u8,
    cohort: u32,
}

impl<'a, const BITS: bool> Shifted<'a, BITS> {
    /// A stand-in, with a record and an entry of its own.
    pub const NOWHERE: Self = {
        let zeros: &[u8] = &[0; RECORD_HEAD + 1];
        Self {
            record: zeros.as_ptr(),
            first_entry: zeros.as_ptr(),
            cohort_bytes: 0,
            blank: 0,
            table: PhantomData,
        }
    };

    #[inline(always)]
    pub fn request(&self) -> PendingEntry<'a, BITS> {
        // SAFETY: `record` is the start of a whole record and `blank` a free cell, so the cohort exists, and
        // `Table::new` checked that the data has every order of every cohort.
        unsafe {
            let first = u32::from_le(self.record.cast::<u32>().read_unaligned());
            let cohort = first + u32::from(*self.record.add(RECORD_HEAD + self.blank as usize));
            let offset =
                if BITS { cohort as usize / 8 } else { cohort as usize * self.cohort_bytes as usize };
            let byte = &*self.first_entry.add(offset);
            prefetch(std::slice::from_ref(byte), 0);
            PendingEntry { byte, cohort }
        }
    }
}

impl<const BITS: bool> PendingEntry<'_, BITS> {
    /// Gives `cursor`, which holds the value from before its move, this entry's value. Returns the change.
    #[inline(always)]
    pub fn read<M>(self, cursor: &mut Cursor<M>) -> i16 {
        let (entry, before) = (u32::from(*self.byte), u32::from(cursor.value));
        let change = match BITS {
            // One more and one less than a number always differ in their second bit.
            true => 1 - ((entry << 1 >> (self.cohort % 8) ^ (before + 1)) & 2) as i16,
            false => entry as i16 - before as i16,
        };
        cursor.value = cursor.value.wrapping_add(change as u8);
        change
    }
}

impl View {
    pub fn lookup<M: Mask, const BITS: bool>(&self) -> Lookup<'_, M, BITS> {
        let index = &self.table.index;
        let (ranks, orders) = (&index.cohorts.ranks, &index.orders);
        // Lookups rely on this, and skip their bounds checks.
        assert!(
            index.encoding == if BITS { Encoding::Bit } else { Encoding::Byte }
                && (M::IS_WIDE || !ranks.low.is_empty())
        );
        Lookup {
            shifts: &orders.shifts,
            inner_shifts: &orders.inner_shifts,
            low_ranks: &ranks.low,
            high_ranks: &ranks.high,
            records: &index.cohorts.records,
            data: &self.table.data,
            split: ranks.split,
            tiles: orders.tiles,
            row_bytes: if BITS { index.row_bytes() } else { orders.outers * orders.inners },
            outers: orders.outers,
            inners: orders.inners,
            view: self,
            cells: self.placement.cells,
            mask: PhantomData,
        }
    }
}

impl<'a, M: Mask, const BITS: bool> Lookup<'a, M, BITS> {
    /// Makes `moved` the cursor once the group's tile at `from` has moved to `to`. Its value is still the old one.
    ///
    /// # Safety
    /// `cursor` must be this group's on some board, on which a tile of the group is at `from` and none is at `to`.
    #[inline(always)]
    pub unsafe fn shift(
        &self,
        cursor: &Cursor<M>,
        from: u8,
        to: u8,
        moved: &mut Cursor<M>,
    ) -> Shifted<'a, BITS> {
        // SAFETY: both are cells of the shape, and the caller's promise holds for their images too.
        unsafe {
            let turned = |cell: u8| usize::from(*self.cells.get_unchecked(usize::from(cell)));
            self.shift_turned(cursor, turned(from), turned(to), moved)
        }
    }

    /// As `shift`, with cells as the table numbers them.
    #[inline(always)]
    unsafe fn shift_turned(
        &self,
        cursor: &Cursor<M>,
        from: usize,
        to: usize,
        moved: &mut Cursor<M>,
    ) -> Shifted<'a, BITS> {
        // SAFETY: both masks have `tiles` cells of the shape, one of them `from` or `to`, so both places are below
        // `tiles` and both halves of `mask` are in their tables. Orders and rows come only from these tables.
        unsafe {
            std::hint::assert_unchecked(
                from < 8 * size_of::<M>() && to < 8 * size_of::<M>() && (M::IS_WIDE || self.split < 32),
            );
            let mask = cursor.mask.into() ^ 1 << from ^ 1 << to;
            let record = if M::IS_WIDE {
                self.view.table.index.cohorts.ranks.sum(mask, 0)
            } else {
                self.low_ranks.get_unchecked((mask & ((1 << self.split) - 1)) as usize)
                    + self.high_ranks.get_unchecked((mask >> self.split) as usize)
            };
            let record = self.records.as_ptr().add(record as usize);
            prefetch(self.records, record.offset_from_unsigned(self.records.as_ptr()) + RECORD_HEAD + from);

            let places = count_before(cursor.mask.into(), from) * self.tiles + count_before(mask, to);
            let Shift { outer, row } =
                *self.shifts.get_unchecked(places * self.outers + usize::from(cursor.outer));
            let inner =
                *self.inner_shifts.get_unchecked(usize::from(row)).get_unchecked(usize::from(cursor.inner));
            *moved = Cursor { mask: M::narrow(mask), outer, inner, value: cursor.value };
            let order = usize::from(outer) * self.inners + usize::from(inner);
            Shifted {
                record,
                first_entry: self.data.as_ptr().add(if BITS { order * self.row_bytes } else { order }),
                cohort_bytes: if BITS { 0 } else { self.row_bytes as u32 },
                blank: from as u32,
                table: PhantomData,
            }
        }
    }

    /// The group's cursor and distance on a solvable board, unless the table is seen to be wrong.
    pub fn start(&self, board: &[Class], blank: usize) -> Option<(Cursor<M>, Cost)> {
        let (Cursor { mask, outer, inner, .. }, entry) = self.view.locate(board, blank);
        // Every cursor descends from one made here, and the unchecked reads rely on this.
        let (cells, blank) = (self.view.table.index.touching.len(), usize::from(self.cells[blank]));
        assert!(board.len() == cells && mask.count_ones() as usize == self.tiles && mask >> blank & 1 == 0);
        let with_value = |value| Cursor { mask: M::narrow(mask), outer, inner, value };
        if !BITS {
            return Some((with_value(self.data[entry]), self.data[entry].into()));
        }
        let (table, cohorts) = (&self.view.table, &self.view.table.index.cohorts);
        let is_odd = cohorts.is_odd(mask) != cohorts.is_odd(table.pattern.mask());
        let cursor = with_value((self.data[entry / 8] >> (entry % 8) & 1) << 1 | u8::from(is_odd));
        // A bit table tells only which way is down, so the distance is the number of steps to the bottom.
        let (mut at, mut distance) = ((cursor, blank), 0);
        while let Some(lower) = with_fast_instructions(
            #[inline(always)]
            || self.step_down(at.0, at.1),
        ) {
            (at, distance) = (lower, distance + 1);
            if distance > LONGEST_WAY_DOWN {
                return None;
            }
        }
        let is_home =
            at.0.mask.into() == table.pattern.mask() && (at.0.outer, at.0.inner) == table.home_order();
        is_home.then_some((with_value(distance as u8), distance))
    }

    /// A cursor one move nearer to the goal, and its blank's cell. Cells are as the table numbers them.
    #[inline(always)]
    fn step_down(&self, cursor: Cursor<M>, blank: usize) -> Option<(Cursor<M>, usize)> {
        let touching = &self.view.table.index.touching;
        let (mask, mut next) = (cursor.mask.into(), cursor);
        let regions = self.view.table.index.cohorts.regions(mask);
        for from in cells_of(mask) {
            for to in cells_of(touching[from] & !mask).filter(|&to| regions[to] == regions[blank]) {
                // SAFETY: `from` is in the cursor's mask, and `to` is a cell of the shape outside it.
                let shifted = unsafe { self.shift_turned(&cursor, from, to, &mut next) };
                if shifted.request().read(&mut next) < 0 {
                    return Some((next, from));
                }
            }
        }
        None
    }
}
