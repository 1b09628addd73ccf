//! Which of two nodes of equal priority goes first.

use std::fmt;
use std::str::FromStr;

/// A name or formula that could not be read. Its message says what would be accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NameError(pub(crate) String);

/// Which of two nodes of equal priority a best-first search expands first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TieBreak {
    /// The one with the lower estimate, and of those the one generated first.
    #[default]
    LowH,
    /// The one generated first.
    Fifo,
    /// The one generated last.
    Lifo,
}

impl fmt::Display for TieBreak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::LowH => "low-h",
            Self::Fifo => "fifo",
            Self::Lifo => "lifo",
        })
    }
}

impl FromStr for TieBreak {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        [Self::LowH, Self::Fifo, Self::Lifo]
            .into_iter()
            .find(|rule| rule.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| NameError(format!("unknown tie-break `{text}`; use low-h, fifo or lifo")))
    }
}
