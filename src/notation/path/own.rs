//! The forms that slidewise itself writes, which need no searching.

use serde_json::Value;

use super::answer::{Answer, FoundPath};
use super::boards::boards_in;
use super::words::{Clause, Word};
use crate::notation::error::ReadError;
use crate::notation::moves::Notation;
use crate::puzzle::Step;

impl Answer<'_> {
    /// The path of what `solve` printed, as text or JSON, or of a JSON list of steps.
    pub(super) fn own_forms(&self) -> Result<Option<FoundPath>, ReadError> {
        let is_own = |line: &str| line.starts_with("Moves (the ") || line.starts_with("Moves (from ");
        let mut lines = self.lines().filter(|(line, _)| is_own(&self.text[line.clone()]));
        if let (Some((line, number)), None) = (lines.next(), lines.next())
            && let Some((label, _)) = self.text[line.clone()].split_once("):")
        {
            let notation = if label.contains("blank") { Notation::Blank } else { Notation::Numbers };
            let moves = std::iter::once((line.start + label.len() + 2..line.end, number));
            return Ok(Self { notation, ..*self }.moves_on(moves, false)?.map(FoundPath::from));
        }
        let is_pair = |word: &str| {
            word.split_once('>')
                .is_some_and(|(from, to)| [from, to].iter().all(|cell| cell.parse::<u16>().is_ok()))
        };
        if self.text.contains('>')
            && self.text.split([' ', ',', '\r', '\n']).all(|word| word.is_empty() || is_pair(word))
        {
            return Ok(self.moves_on(self.lines(), false)?.map(FoundPath::from));
        }
        #[derive(serde::Deserialize)]
        struct PrintedResult {
            steps: Option<Vec<(usize, usize)>>,
            status: Value,
        }
        let json = self.text.trim_start_matches('\u{feff}');
        let pairs = match serde_json::from_str::<PrintedResult>(json)
            .ok()
            .filter(|_| json.trim_start().starts_with('{'))
        {
            Some(PrintedResult { steps: Some(steps), .. }) => steps,
            Some(PrintedResult { status, .. }) if status == "unsolvable" => {
                return Ok(Some(FoundPath::denial()));
            }
            Some(_) if json.contains("\"lower_bound\"") => {
                return Err(ReadError::new("it is a result without a path"));
            }
            _ if let Ok(pairs) = serde_json::from_str(json) => pairs,
            _ => return Ok(None),
        };
        let words = pairs.iter().map(|&(from, to)| Word::Cells(Step::new(from, to))).collect();
        let player = self.play_list(&Clause { words, has_moves: true, ..Clause::default() })?;
        // On a board two cells wide, its rows look like steps.
        let is_board = player.stuck
            && self.puzzle.shape().columns() == 2
            && pairs.len() == self.puzzle.shape().rows()
            && boards_in(self.puzzle, json, self.limits)
                .is_ok_and(|boards| boards.iter().any(|board| board.tiles.is_ok()));
        Ok((!is_board).then(|| player.into()))
    }
}
