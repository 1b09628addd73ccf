//! Sets of cells, as the bits of a number.

/// The cells of a mask, lowest first.
#[inline(always)]
pub(crate) fn cells_of(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        cell
    })
}

/// How many cells of `mask` come before `cell`.
#[inline(always)]
pub(super) fn count_before(mask: u64, cell: usize) -> usize {
    (mask & ((1 << (cell & 63)) - 1)).count_ones() as usize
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
