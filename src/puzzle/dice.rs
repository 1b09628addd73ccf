//! Random draws. A seed must give the same ones on every machine and in every release, so they are written here on
//! the raw output of a fixed generator, and a test of the scrambler pins them.

use rand::Rng;
use rand_pcg::Pcg64;

/// Seeded draws that never change.
pub(crate) struct Dice(Pcg64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::new(seed.into(), u128::from_be_bytes(*b"slidewise stream")))
    }

    /// A uniform number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        let fair = u64::MAX - u64::MAX % bound;
        loop {
            let draw = self.0.next_u64();
            if draw < fair {
                return (draw % bound) as usize;
            }
        }
    }

    /// Shuffles as Fisher and Yates do, and says whether that took an odd number of swaps.
    pub fn shuffle<T>(&mut self, items: &mut [T]) -> bool {
        let mut odd = false;
        for last in (1..items.len()).rev() {
            let chosen = self.below(last + 1);
            items.swap(last, chosen);
            odd ^= chosen != last;
        }
        odd
    }
}
