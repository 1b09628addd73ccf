//! Sets of a tray's squares as bits: bit `row * columns + column`.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A word wide enough for a tray.
pub(super) trait CellMask:
    Copy
    + Eq
    + Send
    + Sync
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u8, Output = Self>
    + Shr<u8, Output = Self>
{
    const NONE: Self;

    fn narrowed(wide: u128) -> Self;

    /// Takes the lowest bit out, and gives its place.
    fn pop(&mut self) -> Option<usize>;
}

macro_rules! cell_mask {
    ($($word:ty),*) => {$(
        impl CellMask for $word {
            const NONE: Self = 0;

            fn narrowed(wide: u128) -> Self {
                wide as Self
            }

            #[inline(always)]
            fn pop(&mut self) -> Option<usize> {
                let lowest = (*self != 0).then(|| self.trailing_zeros() as usize)?;
                *self &= *self - 1;
                Some(lowest)
            }
        }
    )*};
}
cell_mask!(u64, u128);

/// The places of the bits of `mask`, lowest first.
#[inline(always)]
pub(super) fn bits(mut mask: impl CellMask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || mask.pop(),
    )
}
