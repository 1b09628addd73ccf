//! Why text could not be read, and where.

use std::fmt;
use std::ops::Range;

use crate::puzzle::PuzzleError;

/// Why text could not be read. It displays as the place and the cause; `{:#}` adds the line and a pointer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    cause: String,
    place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
    excerpt: String,
}

impl ReadError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self(Box::new(Details { cause: cause.into(), place: None }))
    }

    /// Points at the bytes `span` of `text`, which is line number `line`.
    #[must_use]
    fn at(mut self, line: usize, text: &str, span: Range<usize>) -> Self {
        const CONTEXT: usize = 40;
        let (start, end) = (text.floor_char_boundary(span.start), text.ceil_char_boundary(span.end));
        let before = text[..start].chars().count();
        let (hidden, marked) =
            (before.saturating_sub(CONTEXT), text[start..end].chars().count().clamp(1, CONTEXT));
        let mut rest = text.chars().skip(hidden).map(|c| if c.is_control() { ' ' } else { c });
        let shown: String = rest.by_ref().take(before - hidden + marked + CONTEXT).collect();
        let (lead, tail) = (if hidden > 0 { "…" } else { "" }, if rest.next().is_some() { "…" } else { "" });
        let indent = " ".repeat(before - hidden + usize::from(hidden > 0));
        let excerpt = format!("  {lead}{}{tail}\n  {indent}{}", shown.trim_end(), "^".repeat(marked));
        self.0.place = Some(Place { line, column: before + 1, excerpt });
        self
    }

    /// Says which part of the input the cause is about.
    #[must_use]
    pub(crate) fn about(mut self, part: &str) -> Self {
        self.0.cause = format!("in {part}, {}", self.0.cause);
        self
    }

    /// The cause, without the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The line and column of the mistake, counted from 1, when it has a place.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.place.as_ref().map(|place| (place.line, place.column))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Place { line, column, excerpt }) = &self.0.place else { return f.write_str(self.cause()) };
        write!(f, "line {line}, column {column}: {}", self.cause())?;
        if f.alternate() { write!(f, "\n{excerpt}") } else { Ok(()) }
    }
}

impl std::error::Error for ReadError {}

impl From<PuzzleError> for ReadError {
    fn from(error: PuzzleError) -> Self {
        Self::new(error.to_string())
    }
}

/// A mistake in some text, before it is known where that text stands in the input.
#[derive(Debug)]
pub(super) struct Fault {
    cause: String,
    span: Option<Range<usize>>,
}

impl Fault {
    pub fn at(span: &Range<usize>, cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), span: Some(span.clone()) }
    }

    pub fn anywhere(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), span: None }
    }

    /// The same mistake in a text that has `offset` more bytes in front.
    pub fn shifted(self, offset: usize) -> Self {
        Self { span: self.span.map(|span| span.start + offset..span.end + offset), ..self }
    }

    /// The error for a `text` that starts on line `first_line` of the input.
    pub fn locate(self, text: &str, first_line: usize) -> ReadError {
        let error = ReadError::new(self.cause);
        let Some(span) = self.span else { return error };
        let (before, after) = text.split_at(text.floor_char_boundary(span.start));
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = &text[start..before.len() + after.find('\n').unwrap_or(after.len())];
        let number = first_line + before.matches('\n').count();
        error.at(number, line, before.len() - start..span.end.max(before.len()) - start)
    }
}

impl From<PuzzleError> for Fault {
    fn from(error: PuzzleError) -> Self {
        Self::anywhere(error.to_string())
    }
}

/// A user's text as it may stand in a message: quoted, short, and without control characters.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 30;
    let visible = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    let start: String = text.chars().take(SHOWN).map(visible).collect();
    format!("'{start}{}'", if text.chars().nth(SHOWN).is_some() { "…" } else { "" })
}
