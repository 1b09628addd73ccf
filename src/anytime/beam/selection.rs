//! Which of a layer's ranked moves are made.
//!
//! Boards whose blank has just gone the same way tend to fare alike, so one more of them adds less to a beam than
//! its rank says. A wide beam therefore handicaps the moves of a crowd by the logarithm of its size, much as fitness
//! sharing does in genetic algorithms.

use super::features::GridShape;

/// A narrower beam goes by rank alone, as do the beams on which the weights are fitted.
const LEAST_SHARING_WIDTH: usize = 256;
/// The handicaps, in units of rank: for twice as many boards with the blank in one cell, for twice as many in one
/// crowd, and for a unit of `strain`.
const BY_BLANK: i32 = 192;
const BY_CROWD: i32 = 128;
const BY_STRAIN: i32 = 50;

/// A move that has been ranked but not made. It is packed, since a wide layer holds millions.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct RankedMove {
    pub hash: u64,
    pub rank: i32,
    /// The parent's index, above the move's code.
    pub origin: u32,
    /// The parent's `crowd`.
    pub crowd: u16,
    pub strain: i16,
}

/// Names the boards that have the blank in this cell, and whose trails end in the same byte.
pub fn crowd(blank: u8, trail: u64) -> u16 {
    u16::from_le_bytes([trail as u8, blank])
}

/// The Manhattan distance after a move, with the move's own part counted five times. A wide beam does better if it
/// minds these more than the weights do.
pub fn strain(before: i32, after: i32) -> i16 {
    (after + 4 * (after - before)) as i16
}

/// The test that a layer's moves must pass.
#[derive(Default)]
pub struct Selection {
    /// Empty if the beam goes by rank alone.
    by_crowd: Vec<u16>,
    by_blank: Vec<u16>,
    cutoff: i32,
}

impl Selection {
    /// Counts a sample of a layer's boards, given by their crowds. It has fewer than 65,536.
    pub fn count(&mut self, crowds: impl Iterator<Item = u16>, shape: GridShape, width: usize) {
        self.by_crowd.clear();
        self.by_blank.clear();
        // The handicaps suit single moves, and make a beam of slides worse.
        if width >= LEAST_SHARING_WIDTH && !shape.slides {
            // From one, so that a crowd that the sample missed has a logarithm.
            self.by_crowd.resize(shape.cells() << 8, 1);
            self.by_blank.resize(shape.cells(), 1);
            for crowd in crowds.map(usize::from) {
                self.by_crowd[crowd] += 1;
                self.by_blank[crowd >> 8] += 1;
            }
        }
    }

    /// Lets about `width` of `total` moves pass, judging from an even sample of them.
    pub fn set_cutoff<'a>(
        &mut self,
        sample: impl Iterator<Item = &'a RankedMove>,
        width: usize,
        total: usize,
    ) {
        self.cutoff = i32::MAX;
        if total > width {
            let mut scores: Vec<i32> = sample.map(|child| self.score(child)).collect();
            let place = scores.len() * width / total;
            self.cutoff = *scores.select_nth_unstable(place).1;
        }
    }

    #[inline]
    pub fn passes(&self, child: &RankedMove) -> bool {
        self.score(child) <= self.cutoff
    }

    #[inline]
    fn score(&self, child: &RankedMove) -> i32 {
        let crowd = usize::from(child.crowd);
        let Some(&size) = self.by_crowd.get(crowd) else { return child.rank };
        let crowding = BY_BLANK * log(self.by_blank[crowd >> 8]) + BY_CROWD * log(size);
        child.rank + (crowding >> 7) + BY_STRAIN * i32::from(child.strain)
    }
}

/// About 128 times the binary logarithm, read from a float's exponent and leading digits.
#[inline]
fn log(count: u16) -> i32 {
    ((f32::from(count).to_bits() - 1f32.to_bits()) >> 16) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a lone move passes when it ranks a little behind `2 * width` moves of one crowd.
    fn loner_passes(width: usize) -> bool {
        let made = |rank, blank| RankedMove { hash: 0, rank, origin: 0, crowd: crowd(blank, 0), strain: 0 };
        let loner = made(2 * width as i32, 1);
        let moves: Vec<_> = (0..2 * width).map(|rank| made(rank as i32, 0)).chain([loner]).collect();
        let shape = GridShape { rows: 2, columns: 2, home: 0, slides: false };
        let mut selection = Selection::default();
        selection.count(moves.iter().map(|child| child.crowd), shape, width);
        selection.set_cutoff(moves.iter(), width, moves.len());
        assert_eq!(moves.iter().filter(|child| selection.passes(child)).count(), width + 1);
        selection.passes(&loner)
    }

    #[test]
    fn only_a_wide_beam_prefers_a_loner_to_one_more_of_a_crowd() {
        assert!(loner_passes(LEAST_SHARING_WIDTH));
        assert!(!loner_passes(LEAST_SHARING_WIDTH - 1));
    }
}
