//! The first half of an index: which cells a group occupies, and which region holds the blank.
//!
//! ```text
//!   # a a a     occupied cells ──rank──▶ record: [first cohort][region of cell 0][of cell 1] …
//!   b # a a
//!   # a # a     cohort = first cohort + region of the blank's cell (a = 0, b = 1)
//! ```

use super::{Encoding, Layout, cells_of, count_before};
use crate::platform::MappedBytes;
use crate::search::Stop;

/// Up to this many cells, a rank is the sum of two table entries.
const NARROW: usize = 32;
/// The bytes before a record's regions.
pub(super) const RECORD_HEAD: usize = 4;

pub(super) struct Cohorts {
    pub tiles: usize,
    pub count: usize,
    /// Under the bit encoding, every move joins a cohort below this number with one at or above it.
    pub first_odd: usize,
    pub records: MappedBytes,
    pub ranks: Ranks,
    /// Where each free cell is a region, every mask has as many cohorts, and a record need not be read. Its offset
    /// times this is then its rank, in the upper 32 bits.
    rank_factor: Option<u64>,
    free_cells: usize,
    dark_cells: u64,
    all_cells: u64,
}

/// Finds a mask's record from its rank among the masks of its size, in numeric order.
pub(super) struct Ranks {
    /// `terms[n][cell]` is the part of the offset due to the `n`th occupied cell.
    terms: Vec<[u32; 64]>,
    /// The sums of terms for the cells below `split` and for the rest. Empty on wide boards.
    pub low: Vec<u32>,
    pub high: Vec<u32>,
    pub split: u32,
}

pub(super) fn choose(from: usize, count: usize) -> f64 {
    (0..count).map(|taken| from.saturating_sub(taken) as f64 / (taken + 1) as f64).product::<f64>().round()
}

impl Ranks {
    fn new(cells: usize, tiles: usize) -> Self {
        let term = |place: usize, cell| (choose(cell, place + 1) * (RECORD_HEAD + cells) as f64) as u32;
        let terms = (0..tiles).map(|place| std::array::from_fn(|cell| term(place, cell))).collect();
        let split = cells as u32 / 2;
        let mut ranks = Self { terms, low: Vec::new(), high: Vec::new(), split };
        if cells <= NARROW {
            ranks.low = (0..1 << split).map(|part| ranks.sum(part, 0)).collect();
            let high = |part: u64| ranks.sum(part << split, tiles.saturating_sub(part.count_ones() as usize));
            ranks.high = (0..1 << (cells as u32 - split)).map(high).collect();
        }
        ranks
    }

    #[inline]
    pub fn sum(&self, mask: u64, cells_before: usize) -> u32 {
        cells_of(mask)
            .zip(&self.terms[cells_before..])
            .fold(0, |sum, (cell, terms)| sum.wrapping_add(terms[cell]))
    }

    #[inline(always)]
    fn offset(&self, mask: u64) -> usize {
        match self.high.get((mask >> self.split) as usize) {
            Some(high) => (high + self.low[mask as usize & (self.low.len() - 1)]) as usize,
            None => self.sum(mask, 0) as usize,
        }
    }
}

impl Cohorts {
    pub fn new(layout: &Layout, tiles: usize) -> Result<Self, Stop> {
        let (cells, touching) = (layout.shape.cells(), layout.touching());
        let bytes = choose(cells, tiles) * (RECORD_HEAD + cells) as f64;
        if bytes > u32::MAX.into() {
            return Err(Stop::Memory);
        }
        let is_dark = |&cell: &usize| {
            let (row, column) = layout.shape.position(cell);
            layout.encoding == Encoding::Bit && (row + column) % 2 == 1
        };
        let mut cohorts = Self {
            tiles,
            count: 0,
            first_odd: 0,
            records: MappedBytes::zeroed(bytes as usize)?,
            ranks: Ranks::new(cells, tiles),
            rank_factor: (!layout.movement.is_additive() && layout.encoding != Encoding::Bit)
                .then(|| (1u64 << 32).div_ceil((RECORD_HEAD + cells) as u64)),
            free_cells: cells - tiles,
            dark_cells: (0..cells).filter(is_dark).map(|cell| 1 << cell).sum(),
            all_cells: layout.all_cells(),
        };
        for mask in cohorts.masks() {
            let record = &mut cohorts.records[cohorts.ranks.offset(mask)..];
            record[..RECORD_HEAD].copy_from_slice(&(cohorts.count as u32).to_le_bytes());
            for (region, number) in layout.regions(&touching, mask).zip(0..) {
                cells_of(region).for_each(|cell| record[RECORD_HEAD + cell] = number);
                cohorts.count += 1;
            }
            if !cohorts.is_odd(mask) {
                cohorts.first_odd = cohorts.count;
            }
        }
        Ok(cohorts)
    }

    /// Every mask, in the order of its cohorts.
    pub fn masks(&self) -> impl Iterator<Item = u64> + use<> {
        let (first, all_cells, dark_cells) = ((1u64 << self.tiles) - 1, self.all_cells, self.dark_cells);
        // Gosper's step to the next number with as many bits.
        let next = move |&mask: &u64| {
            let carried = mask.checked_add(mask & mask.wrapping_neg())?;
            Some(carried | ((mask ^ carried) >> 2 >> mask.trailing_zeros())).filter(|&next| next <= all_cells)
        };
        let with_parity = move |parity| {
            std::iter::successors(Some(first), next)
                .filter(move |mask| (mask & dark_cells).count_ones() % 2 == parity)
        };
        with_parity(0).chain(with_parity(1))
    }

    pub fn is_odd(&self, mask: u64) -> bool {
        (mask & self.dark_cells).count_ones() % 2 == 1
    }

    /// Among the masks of its size, in numeric order.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn rank(&self, mask: u64) -> usize {
        (self.ranks.offset(mask) as u32 / (RECORD_HEAD + self.tiles + self.free_cells) as u32) as usize
    }

    /// Each cell's region, and then other bytes.
    pub fn regions(&self, mask: u64) -> &[u8] {
        &self.records[self.ranks.offset(mask) + RECORD_HEAD..]
    }

    #[inline(always)]
    pub fn number(&self, mask: u64, blank: usize) -> usize {
        let offset = self.ranks.offset(mask);
        if let Some(factor) = self.rank_factor {
            return ((offset as u64 * factor) >> 32) as usize * self.free_cells + blank
                - count_before(mask, blank);
        }
        let record = &self.records[offset..];
        u32::from_le_bytes([record[0], record[1], record[2], record[3]]) as usize
            + usize::from(record[RECORD_HEAD + blank])
    }
}
