//! Reading one state at a prompt, to the line that completes it and no further.

use std::io::Read;

use super::cell::Mark;
use super::glance::depth_after;
use super::lines::{Lines, MAX_TEXT, Next, too_much_text};
use super::scan::{Line, Row, read_line, scan, without_comment};
use super::{ReadError, hop};

pub(crate) struct Typing<R>(Lines<R>);

impl<R: Read> Typing<R> {
    pub fn new(source: R) -> Self {
        Self(Lines::new(source))
    }

    /// Reads until the text has `cells` cells or a mistake, or the input ends; `None` if it held nothing.
    /// A line of words is a title, unless `words_are_mistakes`.
    pub fn state(&mut self, cells: usize, words_are_mistakes: bool) -> Result<Option<String>, ReadError> {
        let (mut text, mut depth) = (String::new(), 0);
        loop {
            let line = match self.0.next() {
                Next::Item(line) if text.len() + line.len() > MAX_TEXT => return Err(too_much_text()),
                Next::Item(line) => line,
                Next::Paused => continue,
                Next::Failed(error) => return Err(error),
                Next::End => return Ok(Some(text).filter(|text| !text.trim().is_empty())),
            };
            text.extend([&line, "\n"]);
            let is_complete = match read_line(&line, 0..line.len()) {
                Line::Gap | Line::Decoration => false,
                Line::Title => words_are_mistakes && !line.trim_end().ends_with(':'),
                Line::Cells { .. } => {
                    depth = depth_after(&line, depth);
                    depth == 0
                        && loose_cells(&text).is_none_or(|found| found.len() >= cells || found.is_empty())
                }
            };
            if is_complete {
                return Ok(Some(text));
            }
        }
    }

    /// Throws away what has already been typed or pasted, so that the next try starts clean.
    pub fn discard_pending(&mut self) {
        while matches!(self.0.next(), Next::Item(_)) {}
    }
}

/// The cells of `text` whatever their layout; `None` if there are none, or something is no cell.
pub(crate) fn loose_cells(text: &str) -> Option<Vec<&str>> {
    let sheet = scan(text).ok().filter(|sheet| !sheet.rows.is_empty())?;
    let written = sheet.rows.iter().flat_map(Row::filled).filter(|cell| cell.mark != Mark::Dot);
    written
        .map(|cell| matches!(cell.mark, Mark::Number(_) | Mark::Marker).then(|| &text[cell.span.clone()]))
        .collect()
}

/// Refuses text that is not a hop state, in the words of that puzzle rather than those of a grid.
pub(crate) fn expect_hop_state(text: &str) -> Result<(), ReadError> {
    let start = text.trim_end().rfind(['\n', ':']).map_or(0, |end| end + 1);
    let span = start..start + without_comment(&text[start..]).trim_end().len();
    hop::read(text, span).map(drop).map_err(|fault| fault.locate(text, 1))
}
