//! The boards that a search has opened, for a goal that shows few tiles.
//!
//! To such a goal most tiles are alike, so very many routes lead to one board. A route is dropped if a shorter one is
//! known, or an equal one whose subtree the same pass will search or hand on. No automaton may prune beside this: it
//! could refuse the moves that follow the route that was kept.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::platform::prefetch;

/// A key's top bits choose its slot, and the slot holds the other 48. Two boards are thus never confused.
const LEAST_INDEX_BITS: u32 = 16;
/// Odd, so that different boards keep different keys.
const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;

/// What a key gains when the blank, and then each of `tiles` tiles, goes one cell further.
/// `None` if their placements on `cells` cells are too many to number.
pub(super) fn key_weights(cells: usize, tiles: usize) -> Option<impl Iterator<Item = u64>> {
    let (cells, digits) = (cells as u64, tiles as u32 + 1);
    cells.checked_pow(digits)?;
    Some((0..digits).map(move |digit| cells.pow(digit).wrapping_mul(SCRAMBLER)))
}

/// Each slot has the rest of a key, the moves to spare below a depth of 255, and a pass. A newcomer overwrites its
/// slot, and threads may race: either only lets a duplicate through.
#[derive(Default)]
pub(super) struct Transpositions {
    slots: Vec<AtomicU64>,
    pass: u8,
    keeps_equal_routes: bool,
}

impl Transpositions {
    /// Begins a pass, with room for `boards` if that takes at most `most_bytes`.
    pub fn begin(&mut self, boards: u64, most_bytes: u64, keeps_equal_routes: bool) {
        let bits = boards.saturating_mul(4).min(most_bytes / 8).max(1).ilog2().max(LEAST_INDEX_BITS);
        let mut larger = Vec::new();
        if 1 << bits > self.slots.len() && larger.try_reserve_exact(1 << bits).is_ok() {
            larger.resize_with(1 << bits, AtomicU64::default);
            let smaller = std::mem::replace(&mut self.slots, larger);
            let shift = u64::BITS - smaller.len().trailing_zeros().min(u64::BITS);
            for (entry, index) in smaller.into_iter().map(AtomicU64::into_inner).zip(0u64..) {
                self.slot(index << shift | entry >> 16).inspect(|slot| slot.store(entry, Relaxed));
            }
        }
        // An entry of 255 passes ago must not look like one of this pass.
        if self.pass == u8::MAX {
            self.slots.iter_mut().for_each(|slot| *slot.get_mut() &= !0xff);
        }
        (self.pass, self.keeps_equal_routes) = (self.pass % u8::MAX + 1, keeps_equal_routes);
    }

    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.slots.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> Option<&AtomicU64> {
        self.slots.get(self.index(key))
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.slots, self.index(key));
    }

    #[inline(always)]
    fn entry(&self, key: u64, depth: u16) -> Option<u64> {
        Some(key << 16 | u64::from(!u8::try_from(depth).ok()?) << 8 | u64::from(self.pass))
    }

    /// Whether a route of `depth` moves to this board is needless.
    #[inline(always)]
    pub fn has(&self, key: u64, depth: u16) -> bool {
        let Some((slot, ours)) = self.slot(key).zip(self.entry(key, depth)) else { return false };
        let known = slot.load(Relaxed);
        known >> 16 == ours >> 16 && (known >> 8 > ours >> 8 || known == ours && !self.keeps_equal_routes)
    }

    /// Records a board as opened, unless its route is needless.
    #[inline(always)]
    pub fn claim(&self, key: u64, depth: u16) -> bool {
        let is_new = !self.has(key, depth);
        if let Some((slot, ours)) = self.slot(key).zip(self.entry(key, depth)).filter(|_| is_new) {
            slot.store(ours, Relaxed);
        }
        is_new
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shorter_route_outlasts_its_pass_and_an_equal_one_does_not() {
        let (mut table, key) = (Transpositions::default(), 7u64.wrapping_mul(SCRAMBLER));
        table.begin(0, 0, false);
        assert!(table.claim(key, 9) && !table.claim(key, 9) && !table.has(key + 1, 9));
        for pass in 0..600 {
            table.begin(pass << 8, 1 << 22, false);
            assert!(table.has(key, 10) && !table.has(key, 9), "pass {pass}");
        }
    }
}
