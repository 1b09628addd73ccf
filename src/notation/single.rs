//! Text that is known to be one board: a goal, or a value in a table or JSON.

use std::ops::Range;
use std::sync::Arc;

use super::error::{Passage, ReadError};
use super::find::{Element, Expected, Fragment, Patience, Scanner, elements};
use super::group::not_a_board;

pub(super) const NO_BOARD: &str = "there is no board; give one such as \"1 2 3/4 0 5/7 8 6\"";

/// All the rows of `text`, which errors place within `source` if it stands there as it is.
pub(super) fn rows_in(
    text: &str,
    source: Option<&Arc<Passage>>,
    expected: &Expected,
) -> Result<Fragment, ReadError> {
    let line = source.map_or(1, |source| source.number);
    let place =
        |source: &Passage| -> Option<Range<usize>> { source.text.find(text).map(|at| at..at + text.len()) };
    let found = match source.filter(|_| !text.contains(['\n', '\r'])) {
        Some(source) if let Some(span) = place(source) => elements(source, span, expected, false),
        Some(_) if !text.contains(':') => elements(&Passage::new(line, text), 0..text.len(), expected, false),
        _ => {
            let mut scanner = Scanner::new(text.as_bytes(), expected.clone()).starting_at(line);
            std::iter::from_fn(|| scanner.next(Patience::UntilEnd)).collect()
        }
    };
    let (mut fragments, mut words) = (Vec::new(), None);
    for element in found {
        match element {
            Element::Cells(fragment) => fragments.push(fragment),
            Element::Words(_, line) => words = words.or(Some(line)),
            Element::Fields(ref fields)
                if let Some(board) = fields.get("board").filter(|board| board.len() < text.len()) =>
            {
                fragments.push(rows_in(board, Some(&fields.source), expected)?);
            }
            Element::Failed(error, _) => return Err(error),
            _ => {}
        }
    }
    let usual = fragments.iter().rfind(|fragment| !fragment.is_doubtful).map(Fragment::width);
    fragments.retain(|fragment| !fragment.is_doubtful || usual.is_none_or(|usual| usual == fragment.width()));
    let joined = fragments.into_iter().reduce(|mut board, next| {
        board.rows.extend(next.rows);
        board
    });
    joined.ok_or_else(|| match words {
        Some(line) if line.text.trim() == text.trim() || text.contains('\n') => not_a_board(&line),
        Some(_) => not_a_board(&Passage::new(line, text)),
        None => ReadError::new(NO_BOARD),
    })
}
