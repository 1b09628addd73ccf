//! The limits for each board.

use std::time::Duration;

use crate::bounds::Watch;
use crate::options::Options;
use crate::puzzle::Puzzle;
use crate::search::Limits;

/// The time to find each board at a distance, unless the options say otherwise. A large puzzle may have no board so
/// far away, and nothing but a limit would end the hunt.
const DEFAULT_TIME: Duration = Duration::from_secs(60);

/// What the caller allows for each board.
pub(super) struct Budget {
    pub options: Options,
    pub watch: Watch,
}

impl Budget {
    pub fn limits(&self) -> Limits {
        self.options.limits(&self.watch).time(self.options.time_limit.unwrap_or(DEFAULT_TIME))
    }

    /// The same, with the memory that `puzzle` itself takes set aside.
    pub fn limits_for(&self, puzzle: &Puzzle) -> Limits {
        Limits { memory: self.options.limits_for(puzzle, &self.watch).memory, ..self.limits() }
    }
}
