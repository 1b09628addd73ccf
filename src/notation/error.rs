//! Why text could not be read, and where.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::puzzle::PuzzleError;

/// Why text could not be read. It displays as the place and the cause; `{:#}` adds the line and a pointer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    cause: String,
    /// Lines and columns are counted only when asked for, since most errors just rule out one reading.
    place: Option<(Arc<Passage>, Range<usize>)>,
}

/// A line of the input, or several that brackets hold together.
#[derive(Debug)]
pub(crate) struct Passage {
    /// The number of its first line.
    pub number: usize,
    pub text: String,
    /// Where each stretch of [`STRETCH`] bytes ends, so that many errors in a long line do not each count from its start.
    marks: OnceLock<Vec<TextPlace>>,
}

const STRETCH: usize = 4096;
const EXAMPLE: &str = "\"1 2 3/4 0 5/7 8 6\"";

/// How many line ends come before a byte, and how many characters after the last of them.
#[derive(Clone, Copy, Debug, Default)]
struct TextPlace {
    lines: usize,
    column: usize,
}

impl TextPlace {
    fn after(self, bytes: &[u8]) -> Self {
        bytes.iter().fold(self, |Self { lines, column }, &byte| match byte {
            b'\n' => Self { lines: lines + 1, column: 0 },
            // The later bytes of a character start with the bits 10.
            _ => Self { lines, column: column + usize::from(byte >> 6 != 0b10) },
        })
    }
}

impl PartialEq for Passage {
    fn eq(&self, other: &Self) -> bool {
        (self.number, &self.text) == (other.number, &other.text)
    }
}

impl Eq for Passage {}

impl Passage {
    pub fn new(number: usize, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { number, text: text.into(), marks: OnceLock::new() })
    }

    /// An error that points at the bytes `span`.
    pub fn error(self: &Arc<Self>, span: &Range<usize>, cause: impl Into<String>) -> ReadError {
        ReadError { cause: cause.into(), place: Some((self.clone(), span.clone())) }
    }

    pub fn not_a_board(self: &Arc<Self>, span: &Range<usize>) -> ReadError {
        let cause = match self.text[span.clone()].trim() {
            text if text.contains('\0') => {
                "this is not text, or it is UTF-16 without a byte-order mark; save it as UTF-8".into()
            }
            text => format!("{} is not a board, such as {EXAMPLE}", quoted(text)),
        };
        self.error(span, cause)
    }

    pub fn span(&self) -> Range<usize> {
        0..self.text.len()
    }

    /// The line and the column of byte `at`, counted from 1.
    pub fn position(&self, at: usize) -> (usize, usize) {
        let (bytes, at) = (self.text.as_bytes(), self.text.floor_char_boundary(at));
        let marks = || {
            let ends = bytes.chunks(STRETCH).scan(TextPlace::default(), |place, stretch| {
                *place = place.after(stretch);
                Some(*place)
            });
            ends.collect()
        };
        let mark = (at / STRETCH)
            .checked_sub(1)
            .map_or_else(TextPlace::default, |index| self.marks.get_or_init(marks)[index]);
        let TextPlace { lines, column } = mark.after(&bytes[at - at % STRETCH..at]);
        (self.number + lines, column + 1)
    }
}

impl ReadError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), place: None }
    }

    pub(super) fn no_board() -> Self {
        Self::new(format!("there is no board; give one such as {EXAMPLE}"))
    }

    /// Says which part of the input the cause is about.
    #[must_use]
    pub(crate) fn about(self, part: &str) -> Self {
        Self { cause: format!("in {part}, {}", self.cause), ..self }
    }

    /// The cause, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The line and column of the mistake, counted from 1, when it has a place.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.place.as_ref().map(|(passage, span)| passage.position(span.start))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const CONTEXT: usize = 40;
        let (Some((passage, span)), Some((line, column))) = (&self.place, self.position()) else {
            return f.write_str(&self.cause);
        };
        write!(f, "line {line}, column {column}: {}", self.cause)?;
        if !f.alternate() {
            return Ok(());
        }
        let marked = passage.text.get(span.clone()).unwrap_or_default().chars();
        let marked = marked.take_while(|&c| c != '\n').take(CONTEXT).count().max(1);
        let hidden = (column - 1).saturating_sub(CONTEXT);
        let before = passage.text[..passage.text.floor_char_boundary(span.start)]
            .chars()
            .rev()
            .take(column - 1 - hidden);
        let first = passage.text.floor_char_boundary(span.start) - before.map(char::len_utf8).sum::<usize>();
        let text = passage.text[first..].chars().take_while(|&c| c != '\n');
        let mut rest = text.map(|c| if c.is_control() { ' ' } else { c });
        let shown: String = rest.by_ref().take(column - 1 - hidden + marked + CONTEXT).collect();
        let (lead, tail) = (if hidden > 0 { "…" } else { "" }, if rest.next().is_some() { "…" } else { "" });
        let indent = " ".repeat(column - 1 - hidden + usize::from(hidden > 0));
        write!(f, "\n  {lead}{}{tail}\n  {indent}{}", shown.trim_end(), "^".repeat(marked))
    }
}

impl std::error::Error for ReadError {}

impl From<PuzzleError> for ReadError {
    fn from(error: PuzzleError) -> Self {
        Self::new(error.to_string())
    }
}

/// A user's text as it may stand in a message: quoted, short, and without control characters.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 30;
    let visible = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    let start: String = text.chars().take(SHOWN).map(visible).collect();
    format!("'{start}{}'", if text.chars().nth(SHOWN).is_some() { "…" } else { "" })
}
