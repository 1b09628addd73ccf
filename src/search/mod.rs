//! Textbook search over any problem. Knows no puzzle.

mod limits;
mod tie_break;

pub use limits::{Cancel, Limits, Stop};
pub use tie_break::{NameError, TieBreak};

/// The cost of a move or of a path.
pub type Cost = u32;
