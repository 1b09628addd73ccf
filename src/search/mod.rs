//! Textbook search over any problem. Knows no puzzle.

mod limits;

pub use limits::{Cancel, Limits, Stop};

/// The cost of a move or of a path.
pub type Cost = u32;
