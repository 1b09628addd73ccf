//! Divides a board's time between proving and improving.

use super::Options;
use super::job::Job;
use crate::optimal::Halt;
use crate::puzzle::Puzzle;
use crate::search::Limits;
use crate::tables::Cores;

/// Whether a board's result does not depend on its share of the cores, so a batch may solve several at once.
pub(super) fn can_share_cores(puzzle: &Puzzle, options: &Options) -> bool {
    options.time_limit.is_none() && puzzle.shape().is_proven_by_default()
}

impl Job<'_> {
    /// Narrows the bracket as far as the options ask. The error says why it is still open.
    pub fn spend_effort(&self, limits: &Limits, cores: &Cores) -> Result<(), Halt> {
        self.prove(limits, cores)
    }
}
