//! What a text gives as its answer.

use std::ops::Range;

use super::player::Player;
use crate::notation::error::ReadError;
use crate::notation::find::Title;
use crate::puzzle::Step;
use crate::search::Stop;

const NO_SOLUTION: &str = "no solution|no path|unsolvable|insolvable|insoluble|not solvable|nonsolvable|non solvable|\
                           t solvable|not be solved|t be solved|impossible|unreachable|not reachable|\
                           solution not found|solvable false|solvable no";

#[derive(Debug, Default)]
pub(crate) struct FoundPath {
    /// They end with the first that cannot be made.
    pub steps: Vec<Step>,
    /// Whether the boards were printed from the goal back to the start.
    pub is_reversed: bool,
    /// Whether the text says that there is no solution, in place of giving one.
    pub denies_solution: bool,
    /// The line of each board of the path, with the number of steps before it.
    pub board_lines: Vec<(usize, usize)>,
    /// The limit that ended the reading.
    pub stop: Option<Stop>,
}

impl From<Player<'_>> for FoundPath {
    fn from(player: Player) -> Self {
        Self { steps: player.steps, stop: player.stop, ..Self::default() }
    }
}

impl FoundPath {
    pub fn into_steps(self) -> Result<Vec<Step>, ReadError> {
        match self.stop {
            Some(stop) => Err(ReadError::new(format!("{stop} before all the moves were read"))),
            None if self.denies_solution => Err(ReadError::new("it says that there is no solution")),
            None => Ok(self.steps),
        }
    }
}

/// The bytes of each line, whatever ends it.
pub(crate) fn line_spans(text: &str) -> impl Iterator<Item = Range<usize>> + Clone {
    let lines = text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'));
    lines.map(|line| {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        start..start + line.len()
    })
}

pub(super) fn denies_solution(line: &str) -> bool {
    let words = Title::of([line]).words().join(" ");
    NO_SOLUTION.split('|').any(|phrase| words.contains(phrase))
        && !words.ends_with("unsolvable false")
        && !words.ends_with("unsolvable no")
        && !line.contains("...")
        && !words.contains("if ")
}
