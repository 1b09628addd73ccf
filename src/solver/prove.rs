//! Picks the exact search for a board.

use super::job::Job;
use crate::optimal::{Distance, Halt, Search, walk};
use crate::search::Limits;
use crate::tables::Cores;

impl Job<'_> {
    /// Raises the bracket's bound until it closes. A later call resumes from that bound.
    pub fn prove(&self, limits: &Limits, cores: &Cores) -> Result<(), Halt> {
        let Some(goal) = self.puzzle.goal().filter(|goal| !goal.shape().is_hop_row()) else {
            return Err(crate::search::Stop::Nodes.into());
        };
        let go_on = || Ok(limits.check()?);
        let search =
            Search { puzzle: self.puzzle, bracket: self.bracket, tally: self.tally, cores, go_on: &go_on };
        let distance = Distance::new(self.puzzle, goal.tiles());
        self.record().algorithm = Some("idastar".into());
        self.record().heuristic = Some(distance.name().into());
        walk(&search, &distance)
    }
}
