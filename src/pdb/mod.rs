//! Pattern databases: indexing, building, choosing partitions.
//!
//! A table holds, for every placement of a group of tiles and every region that the blank may be in, the fewest
//! moves of those tiles that bring them home. The index follows Clausecker and Reinefeld (2019).

mod build;
mod cohorts;
mod covers;
mod gather;
mod layout;
mod links;
mod orders;
mod partition;
mod pattern;
mod set;
mod symmetry;
mod table;
mod transpose;
mod view;

pub(crate) use build::Build;
pub(crate) use covers::Cover;
#[cfg(any(feature = "cli", test))]
pub(crate) use covers::LEADING_COVERS;
pub(crate) use layout::{Class, Encoding, Layout, MOST_CELLS, Movement};
pub(crate) use links::Links;
pub(crate) use partition::{FADING_ROUNDS, Partition, Partitioner};
pub(crate) use pattern::{Footprint, Pattern};
pub(crate) use set::{Plan, TableSet};
pub(crate) use table::{Index, Table};
pub(crate) use view::{Cursor, Lookup, Mask, PendingEntry, Shifted};

/// The cells of a mask, lowest first.
fn cells_of(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        cell
    })
}

/// How many cells of `mask` come before `cell`.
#[inline(always)]
fn count_before(mask: u64, cell: usize) -> usize {
    (mask & ((1 << (cell & 63)) - 1)).count_ones() as usize
}
