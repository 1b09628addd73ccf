//! Remembers the slopes of placements, for all the threads of a search.
//!
//! An entry holds a placement's whole key and its slopes in one word, so it is never taken for another's.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use crate::pdb::{Class, MOST_SLOPED_TILES, Slopes};
use crate::platform::{SharedWords, Vectors, with_fast_instructions};

/// Keys that differ only in so many low bits have their entries on one page, which spares page walks.
const PAGE_BITS: u32 = 9;
/// Spreads the pages over a group's row.
const SPREAD: u32 = 0x9E37_79B1;

/// Numbers one group's placements. A key has the tiles' cells as its digits, plus 1, so an empty entry matches none.
pub(super) struct Placements<'a> {
    slopes: Slopes<'a>,
    cells: u32,
}

impl<'a> Placements<'a> {
    /// `None` if there are more than a key can tell apart.
    pub fn new(slopes: Slopes<'a>, cells: usize) -> Option<Self> {
        let keys = (cells as u64).pow(slopes.classes.len() as u32);
        (keys <= 1 << u32::BITS).then_some(Self { slopes, cells: cells as u32 })
    }

    /// What the key gains when a tile moves to the next cell.
    pub fn strides(&self) -> impl Iterator<Item = (Class, u32)> {
        self.slopes.classes.iter().zip(0..).map(|(&class, tile)| (class, self.cells.pow(tile)))
    }

    pub fn key(&self, board: &[Class]) -> u32 {
        let cell = |class| board.iter().position(|&other| other == class).expect("the board has every tile");
        1 + self.strides().map(|(class, stride)| stride * cell(class) as u32).sum::<u32>()
    }

    #[cold]
    #[inline(never)]
    fn slopes_at(&self, key: u32) -> u32 {
        let (mut digits, mut cells) = (key - 1, [0; MOST_SLOPED_TILES]);
        let cells = &mut cells[..self.slopes.classes.len()];
        for cell in &mut *cells {
            (*cell, digits) = ((digits % self.cells) as u8, digits / self.cells);
        }
        with_fast_instructions(
            #[inline(always)]
            || self.slopes.uphill(cells),
        )
    }
}

pub(super) struct Memo<'a> {
    pub groups: Vec<Placements<'a>>,
    /// Each group has a row of 2 to this power.
    row_bits: u32,
    /// The bits of a key that say where on its page it is.
    page_mask: u32,
    entries: Arc<SharedWords>,
}

impl<'a> Memo<'a> {
    /// The entries must be at least two for each group, and empty or filled for just these groups.
    pub fn new(groups: Vec<Placements<'a>>, entries: Arc<SharedWords>) -> Self {
        let row_bits = (entries.len().min(u32::MAX as usize) / groups.len()).ilog2();
        Self { groups, row_bits, page_mask: (1 << PAGE_BITS.min(row_bits)) - 1, entries }
    }

    /// Where the entries for `keys` of `groups` belong.
    #[inline(always)]
    pub fn places<S: Vectors>(&self, s: S, groups: S::Vector, keys: S::Vector) -> S::Vector {
        let pages = ((keys >> s.splat(PAGE_BITS)) * s.splat(SPREAD)) >> s.splat(u32::BITS - self.row_bits);
        groups << s.splat(self.row_bits) | pages ^ keys & s.splat(self.page_mask)
    }

    /// Copies the entries at `places`, each as a key and its slopes. Plain reads overlap better than a gather's.
    ///
    /// # Safety
    /// They must come from `places`, for groups that this memo has.
    #[inline(always)]
    pub unsafe fn read(&self, places: &[u32], entries: &mut [[u32; 2]]) {
        let words = &self.entries[..];
        for (&place, entry) in places.iter().zip(entries) {
            // SAFETY: the caller's promise.
            let word = unsafe { words.get_unchecked(place as usize) }.load(Relaxed);
            // SAFETY: any eight bytes are two numbers, and x86-64 has the low one first. As two, they would be stored apart.
            *entry = unsafe { std::mem::transmute::<u64, [u32; 2]>(word) };
        }
    }

    /// The slopes for `key`, whose entry belongs at `place`. The tables are asked unless it is there by now.
    pub fn learn(&self, place: u32, key: u32) -> u32 {
        let entry = &self.entries[place as usize];
        let mut word = entry.load(Relaxed);
        if word as u32 != key {
            word = u64::from(self.groups[(place >> self.row_bits) as usize].slopes_at(key)) << 32
                | u64::from(key);
            entry.store(word, Relaxed);
        }
        (word >> 32) as u32
    }
}
