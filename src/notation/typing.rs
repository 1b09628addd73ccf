//! Reading one state at a prompt, to the line that completes it and no further.

use std::io::Read;

use super::board::hop_row::read_hop_row;
use super::board::rows_in;
use super::error::{Passage, ReadError};
use super::find::{Cell, CellRow, Element, Expected, Patience, Scanner, Symbol, numbers};

pub(crate) struct Typing<R>(Scanner<R>);

impl<R: Read> Typing<R> {
    pub fn new(source: R) -> Self {
        Self(Scanner::new(source, Expected::default()))
    }

    /// Reads until the text has `cells` cells or a mistake, or the input ends; `None` if it held nothing.
    /// A line of words is a title, unless `words_are_mistakes`.
    pub fn state(&mut self, cells: usize, words_are_mistakes: bool) -> Result<Option<String>, ReadError> {
        let (mut text, mut count, mut line) = (String::new(), 0, None);
        self.0.bytes = 0;
        while let Some(element) = self.0.next(Patience::UntilEnd) {
            let (source, is_complete) = match element {
                Element::Gap | Element::Comment(_) => continue,
                Element::Failed(error, _) => return Err(error),
                Element::Fields(fields) => return Ok(fields.get("board").map(String::from)),
                Element::Words(_, source) => {
                    (source.clone(), words_are_mistakes && !source.text.trim_end().ends_with(':'))
                }
                Element::Cells(found) => {
                    let numbers = numbers(&found.rows, Some(found.width()));
                    count += if found.is_doubtful { 0 } else { numbers.len() };
                    let is_mistake = !found.is_doubtful && numbers.contains(&u32::MAX);
                    (found.rows[0].source.clone(), count >= cells || is_mistake)
                }
            };
            // Errors count lines as they were typed.
            let skipped = line.replace(source.number).map_or(0, |last| source.number - last);
            if skipped > 0 || text.is_empty() {
                text.extend(["\n".repeat(skipped).as_str(), &source.text]);
            }
            if is_complete {
                break;
            }
        }
        Ok(Some(text).filter(|text| !text.is_empty()))
    }

    /// Throws away what has already been typed or pasted, so that the next try starts clean.
    pub fn discard_pending(&mut self) {
        while self.0.next(Patience::UntilPause).is_some() {}
    }
}

/// The cells of `text` whatever their layout; `None` if there are none, or something is no cell.
pub(crate) fn loose_cells(text: &str) -> Option<Vec<String>> {
    let rows = rows_in(text, None, &Expected::default()).ok()?.rows;
    let cells = rows.iter().flat_map(|row| row.filled().map(move |cell| (cell.symbol, row.text(cell))));
    let cells = cells.filter(|&(symbol, _)| symbol != Symbol::Dot);
    cells
        .map(|(symbol, text)| matches!(symbol, Symbol::Number(_) | Symbol::Marker).then(|| text.into()))
        .collect()
}

/// Refuses text that is not a hop state, in the words of that puzzle rather than those of a grid.
pub(crate) fn expect_hop_state(text: &str) -> Result<(), ReadError> {
    let found = rows_in(text, None, &Expected::default());
    if found.is_ok_and(|found| found.rows.iter().any(CellRow::is_hop)) {
        return Ok(());
    }
    let span = text.trim_end().rfind(['\n', ':']).map_or(0, |end| end + 1)..text.trim_end().len();
    let cells = vec![Cell { symbol: Symbol::Hop, span }];
    read_hop_row(&CellRow { source: Passage::new(1, text), cells, line: 1, slashed: false, depth: 0 })
        .map(drop)
}
