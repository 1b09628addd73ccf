//! The forms that slidewise itself writes, which need no searching.

use serde_json::Value;

use super::boards::boards_in;
use super::directions::WrittenMove;
use super::found::{FoundPath, line_spans};
use super::playing::MoveReader;
use crate::notation::error::ReadError;
use crate::notation::moves::Notation;

impl MoveReader<'_> {
    /// The path of what `solve` printed, as text or JSON, or of a JSON list of steps.
    pub(super) fn own_forms(&self) -> Result<Option<FoundPath>, ReadError> {
        let mut lines = line_spans(self.text).filter(|line| {
            self.text[line.clone()].starts_with("Moves (the ")
                || self.text[line.clone()].starts_with("Moves (from ")
        });
        if let (Some(line), None) = (lines.next(), lines.next())
            && let Some((label, _)) = self.text[line.clone()].split_once("):")
        {
            let notation = if label.contains("blank") { Notation::Blank } else { Notation::Numbers };
            let moves = line.start + label.len() + 2..line.end;
            return Ok(Self { notation, ..*self }.read([moves].into_iter(), false)?.map(FoundPath::from));
        }
        let is_pair = |word: &str| {
            word.split_once('>')
                .is_some_and(|(from, to)| [from, to].iter().all(|cell| cell.parse::<u16>().is_ok()))
        };
        if self.text.contains('>')
            && self.text.split([' ', ',', '\r', '\n']).all(|word| word.is_empty() || is_pair(word))
        {
            return Ok(self.read(line_spans(self.text), false)?.map(FoundPath::from));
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
                return Ok(Some(FoundPath { denies_solution: true, ..FoundPath::default() }));
            }
            Some(_) if json.contains("\"lower_bound\"") => {
                return Err(ReadError::new("it is a result without a path"));
            }
            _ if let Ok(pairs) = serde_json::from_str(json) => pairs,
            _ => return Ok(None),
        };
        let player = self.play(
            &pairs.iter().map(|&(from, to)| WrittenMove::Cells(from, to)).collect::<Vec<_>>(),
            None,
            false,
        )?;
        // On a board two cells wide, its rows look like steps.
        let is_board = player.stuck
            && self.puzzle.shape().columns() == 2
            && pairs.len() == self.puzzle.shape().rows()
            && boards_in(self.puzzle, json, self.limits)
                .is_ok_and(|boards| boards.iter().any(|board| board.tiles.is_ok()));
        Ok((!is_board).then(|| player.into()))
    }
}
