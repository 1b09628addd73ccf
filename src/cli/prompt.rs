//! What the two consoles share: asking for a state, and ending without a solution.

use std::ffi::OsStr;
use std::io::{self, IsTerminal, Write};

use super::stream::Stream;
use super::{Console, Exit, input, verdict};
use crate::notation::{MAX_TEXT, Typing};
use crate::{Outcome, Puzzle, ReadError, Status};

pub(super) struct Question<'a> {
    pub prompt: &'a str,
    /// How many cells complete an answer.
    pub cells: usize,
    pub read: &'a dyn Fn(&str) -> Result<Puzzle, ReadError>,
}

impl Question<'_> {
    /// The puzzle in `words`, the command's arguments, or else the one given at the prompt.
    /// A mistake made at a terminal is explained, and the question asked again.
    pub fn answer(&self, words: &[String], console: &Console) -> anyhow::Result<Puzzle> {
        if !words.is_empty() && words != ["-"] {
            let text = input::text(OsStr::new(&words.join(" ")), MAX_TEXT, console.stop_switch())?;
            return Ok((self.read)(&text)?);
        }
        let is_terminal = io::stdin().is_terminal();
        let mut typing = Typing::new(Stream::stdin(console.stop_switch()));
        loop {
            // The state is still worth reading if nobody sees the prompt.
            let _ = write!(io::stderr(), "{}", self.prompt);
            let text = typing.state(self.cells, is_terminal);
            let echoes_line_end = is_terminal && matches!(text, Ok(Some(_))) && !console.is_interrupted();
            if !echoes_line_end && !self.prompt.ends_with('\n') {
                let _ = writeln!(io::stderr());
            }
            let text = text?.filter(|_| !console.is_interrupted());
            match (self.read)(
                &text.ok_or_else(|| ReadError::new("the input ended before a state was given"))?,
            ) {
                Err(mistake) if is_terminal => {
                    console.error(format_args!("{mistake:#}"));
                    typing.discard_pending();
                }
                puzzle => return Ok(puzzle?),
            }
        }
    }
}

/// Prints `outcome` as JSON or by `transcript`. What a transcript has no place for goes to stderr.
pub(super) fn finish(
    outcome: &Outcome,
    json: bool,
    console: &Console,
    transcript: impl FnOnce() -> anyhow::Result<()>,
) -> anyhow::Result<Exit> {
    match outcome.status {
        _ if json => console.print_json(outcome)?,
        Status::Solved => {
            transcript()?;
            if !outcome.optimal || outcome.cost == Some(0) {
                console.note(verdict::verdict(outcome));
            }
        }
        Status::Invalid => console.error(outcome.reason.as_deref().unwrap_or_default()),
        Status::Unsolvable | Status::Limit => console.note(verdict::verdict(outcome)),
    }
    Ok(outcome.status.into())
}
