//! The search of a large iteration: a vector of nodes at a time, over a memo of the tables.
//!
//! A large tree meets the same placements of a group again and again. So the tables are asked once which moves lead
//! uphill from a placement, and a node carries those *slopes* for each of its groups. It searches the same nodes as the
//! batched search does.

mod block;
mod children;
mod expand;
mod memo;
mod moves;
mod rulebook;
#[cfg(test)]
mod tests;

use super::node::{Instance, MOST_PARTITIONS};
use super::probe::Pass;
use crate::ida::iteration::Iteration;
use crate::ida::pass::{self, Interrupt, Task};
use crate::pdb::Cover;
use crate::platform::{Avx2, Avx512, Vectors};
use expand::ColumnExpander;
use rulebook::Rulebook;

/// An iteration repays a memo once the one before had a node for so many entries of a table.
const ENTRIES_A_NODE: u64 = 128;
/// For each node of the iteration before, the memo gets this many bytes if they can be spared.
const BYTES_A_NODE: u64 = 24;
/// Two entries for each group.
const FEWEST_BYTES: u64 = (2 * size_of::<u64>() * block::GROUPS * MOST_PARTITIONS) as u64;
/// Half a slack has seven bits.
const MOST_THRESHOLD: u16 = 255;

/// The search with one choice of partitions.
pub(super) struct Columns<'a> {
    rules: Rulebook<'a>,
    narrow: Avx2,
    wide: Option<Avx512>,
}

impl<'a> Columns<'a> {
    /// Whether the processor and the kind of puzzle allow columns, and an iteration after one of `previous` nodes is
    /// large enough to gain by them.
    pub fn may_suit(Instance { puzzle, tables, .. }: &Instance, previous: u64) -> bool {
        previous >= tables.most_entries().div_ceil(ENTRIES_A_NODE)
            && tables.covers[0].len() <= block::GROUPS
            && puzzle.shape().cells() <= block::CELLS
            && puzzle.allows().parity
            && Avx2::detect().is_some()
    }

    /// `None` unless they suit, and the partitions and the memory allow them too.
    pub fn new(
        task: &Task,
        instance: &Instance<'a>,
        covers: &[&Cover],
        estimates: Vec<u16>,
        previous: u64,
    ) -> Option<Self> {
        let Instance { tables, spare, .. } = instance;
        if !Self::may_suit(instance, previous) {
            return None;
        }
        // A memo that is too small forgets more than it saves.
        let least = previous.min(2 * tables.most_entries() / ENTRIES_A_NODE) * BYTES_A_NODE;
        let bytes = least.max(FEWEST_BYTES)..=previous.saturating_mul(BYTES_A_NODE).max(FEWEST_BYTES);
        let words = |groups: &[usize]| spare.memo(tables, groups, bytes, task.cores);
        let rules = Rulebook::new(instance, covers, estimates, words)?;
        Some(Self { rules, narrow: Avx2::detect()?, wide: Avx512::detect() })
    }

    /// `None` if the threshold is too high for columns.
    pub fn search(
        &self,
        task: &Task,
        iteration: &mut Iteration,
        pass: Pass,
    ) -> Option<Result<(), Interrupt>> {
        (pass.threshold <= MOST_THRESHOLD).then(|| match self.wide {
            Some(wide) => pass::run(task, iteration, || ColumnExpander::new(wide, &self.rules, pass)),
            None => pass::run(task, iteration, || ColumnExpander::new(self.narrow, &self.rules, pass)),
        })
    }
}
