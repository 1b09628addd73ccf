//! Sets of cells, as the bits of a number.

/// The cells of a mask, lowest first.
pub(super) fn cells_of(mut mask: u64) -> impl Iterator<Item = usize> {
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
