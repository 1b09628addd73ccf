//! Text that is known to be one board: a goal, or a value in a table or JSON.

use std::sync::Arc;

use crate::notation::error::{Passage, ReadError};
use crate::notation::find::{Element, Expected, Fragment, Patience, Scanner, elements};

/// All the rows of `text`, which errors place within `source` if it stands there as it is.
pub(crate) fn rows_in(
    text: &str,
    source: Option<&Arc<Passage>>,
    expected: &Expected,
) -> Result<Fragment, ReadError> {
    let line = source.map_or(1, |source| source.number);
    let found = match source.filter(|_| !text.contains(['\n', '\r'])) {
        Some(source) if let Some(at) = source.text.find(text) => {
            elements(source, at..at + text.len(), expected, false)
        }
        Some(_) if !text.contains(':') => elements(&Passage::new(line, text), 0..text.len(), expected, false),
        _ => {
            let mut scanner = Scanner::new(text.as_bytes(), expected.clone());
            scanner.lines.number = line.saturating_sub(1);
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
        Some(line) if line.text.trim() == text.trim() || text.contains('\n') => {
            line.not_a_board(&line.span())
        }
        Some(_) => Passage::new(line, text).not_a_board(&(0..text.len())),
        None => ReadError::no_board(),
    })
}
