//! One board of an input, as the reader gives it out.

use super::error::ReadError;
use super::find::Fields;
use crate::puzzle::Puzzle;

/// One board of the input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The input's own id, or else `NAME:LINE`.
    pub id: String,
    /// The puzzle, or why it could not be read.
    pub puzzle: Result<Puzzle, ReadError>,
    /// Whether the shape is a square only because a flat list has a square length.
    pub assumed_shape: bool,
    /// Whether neither the settings nor the input gave a goal.
    pub assumed_goal: bool,
    /// What else had to be assumed about the text, in sentences for whoever gave it.
    pub notices: Vec<String>,
    pub(crate) has_own_id: bool,
    /// Whether the input gave a goal, even if that of the settings won.
    pub(crate) has_own_goal: bool,
    pub(super) fields: Option<Fields>,
}

impl Entry {
    /// The value in column `name` of the board's table row, or under that key of its JSON object.
    pub fn column(&self, name: &str) -> Option<&str> {
        self.fields.as_ref()?.get(name)
    }

    /// The entry of an input that must hold exactly one board.
    pub(crate) fn only(mut entries: impl Iterator<Item = Self>) -> Result<Self, ReadError> {
        let first = entries.next().ok_or_else(|| ReadError::new("there is no board"))?;
        let advice = if first.notices.iter().any(|notice| notice.contains("--read pairs")) {
            "; --read pairs takes the second as the goal"
        } else {
            ""
        };
        match entries.next() {
            Some(second) if first.puzzle.is_ok() => Err(second.puzzle.err().unwrap_or_else(|| {
                ReadError::new(format!("there are several boards, but this takes one{advice}"))
            })),
            _ => Ok(first),
        }
    }

    /// The entry for an input that could not be read at all.
    #[cfg(feature = "cli")]
    pub(crate) fn failed(id: String, error: ReadError) -> Self {
        Self { id, ..Self::of(Err(error)) }
    }

    pub(super) fn of(puzzle: Result<Puzzle, ReadError>) -> Self {
        Self {
            id: String::new(),
            puzzle,
            assumed_shape: false,
            assumed_goal: false,
            notices: Vec::new(),
            has_own_id: false,
            has_own_goal: false,
            fields: None,
        }
    }
}
