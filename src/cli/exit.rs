//! The exit codes.

use crate::Status;

/// How a command ends. A batch ends with the highest that it met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Success = 0,
    /// Unsolvable, a counterexample, or a solution that is wrong.
    Negative = 1,
    Invalid = 2,
    Limit = 3,
    Interrupted = 130,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Solved => Self::Success,
            Status::Unsolvable => Self::Negative,
            Status::Invalid => Self::Invalid,
            Status::Limit => Self::Limit,
        }
    }
}
