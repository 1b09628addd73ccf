//! A position packed into words.
//!
//! A piece that is alone in its class has a field for the number of its placement. A class of several has a bit for
//! each placement, so like pieces are not told apart and need no sorting. Either way a move is two exclusive ors.
//!
//! The lowest bits of the first word are no part of the position. They say how the search came to it.

use std::array::from_fn;
use std::ops::BitXor;

/// The last move: its number where the tables list moves, and otherwise one more than the first square of its piece.
/// It is 0 if it rules out no successor.
pub(super) const LAST_MOVED: u64 = 0xff;
/// Set when the search reached the mirror image of the position that is stored.
pub(super) const MIRRORED: u64 = 0x100;
pub(super) const NOTE_BITS: u32 = 9;

/// No position is all zeros, since placements are numbered from 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PositionKey<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> PositionKey<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);

    /// `value` from bit `place` on; it must not cross into the next word.
    pub fn with(value: u64, place: u32) -> Self {
        Self(from_fn(|word| if word == place as usize / 64 { value << (place % 64) } else { 0 }))
    }

    /// The key without the note of how it was reached.
    #[inline(always)]
    pub fn position(mut self) -> Self {
        self.0[0] &= !(LAST_MOVED | MIRRORED);
        self
    }

    #[inline(always)]
    pub fn masked(self, mask: Self) -> Self {
        Self(from_fn(|word| self.0[word] & mask.0[word]))
    }

    /// Zero only if all the words are.
    #[inline(always)]
    pub fn folded(self) -> u64 {
        self.0.iter().fold(0, |all, word| all | word)
    }

    /// The one of a position and its mirror image that is stored. There is no branch, which would go either way.
    #[inline(always)]
    pub fn or_image(self, image: Self) -> Self {
        let words = self.position().0.into_iter().zip(image.position().0);
        let is_less = words.fold(false, |less, (own, other)| (other < own) | (other == own) & less);
        Self(from_fn(|word| std::hint::select_unpredictable(is_less, image.0[word], self.0[word])))
    }

    /// The high bits are the well-mixed ones.
    #[inline(always)]
    pub fn hash(self) -> u64 {
        let mix = |hash: u64, word: u64| (hash ^ word ^ (word >> 31)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.position().0.into_iter().fold(0, |hash, word| mix(hash.rotate_left(32), word))
    }
}

impl<const WORDS: usize> BitXor for PositionKey<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] ^ other.0[word]))
    }
}
