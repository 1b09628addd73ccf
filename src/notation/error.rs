//! Why text could not be read, and where.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::puzzle::PuzzleError;

/// Why text could not be read. It displays as the place and the cause; `{:#}` adds the line and a pointer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    cause: String,
    /// Lines and columns are counted only when asked for, since most errors just rule out one reading.
    place: Option<(Arc<Passage>, Range<usize>)>,
}

/// A line of the input, or several that brackets hold together.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Passage {
    /// The number of its first line.
    pub number: usize,
    pub text: String,
}

impl Passage {
    pub fn new(number: usize, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { number, text: text.into() })
    }

    /// An error that points at the bytes `span`.
    pub fn error(self: &Arc<Self>, span: &Range<usize>, cause: impl Into<String>) -> ReadError {
        ReadError { cause: cause.into(), place: Some((self.clone(), span.clone())) }
    }

    /// Where the line that holds byte `at` starts.
    pub fn line_start(&self, at: usize) -> usize {
        self.text[..self.text.floor_char_boundary(at)].rfind('\n').map_or(0, |end| end + 1)
    }
}

impl ReadError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), place: None }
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
        let (passage, span) = self.place.as_ref()?;
        let before = &passage.text[..passage.text.floor_char_boundary(span.start)];
        let column = before[passage.line_start(span.start)..].chars().count() + 1;
        Some((passage.number + before.matches('\n').count(), column))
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
        let marked = passage.text.get(span.clone()).and_then(|marked| marked.lines().next());
        let marked = marked.map_or(1, |marked| marked.chars().count().clamp(1, CONTEXT));
        let hidden = (column - 1).saturating_sub(CONTEXT);
        let text = passage.text[passage.line_start(span.start)..].chars().take_while(|&c| c != '\n');
        let mut rest = text.skip(hidden).map(|c| if c.is_control() { ' ' } else { c });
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
