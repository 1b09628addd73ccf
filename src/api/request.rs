//! A request's JSON object: a board, the command line's options, and the route's own fields.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::answer::Refusal;
use crate::notation::{Entry, quoted};
use crate::options::{DEFAULT_TIME, Effort, OPTIONS, Options, Settings};
use crate::puzzle::Puzzle;

pub(super) struct Request<'a> {
    /// Each as its JSON, since a tree of values takes thirty times the memory.
    fields: BTreeMap<String, &'a RawValue>,
    /// The most that it may ask for.
    caps: &'a Options,
}

/// A request's board, still as text, with its options.
pub(super) struct Query {
    board: Option<String>,
    pub settings: Settings,
    time_cap: Option<Duration>,
}

/// What the reader says of a board's text.
#[derive(serde::Serialize)]
pub(super) struct Remarks {
    has_own_goal: bool,
    notices: Vec<String>,
}

impl<'a> Request<'a> {
    pub fn parse(body: &'a [u8], caps: &'a Options) -> Result<Self, Refusal> {
        let fields: BTreeMap<String, &RawValue> = serde_json::from_slice(body)
            .map_err(|error| Refusal::invalid(format!("the body must be a JSON object: {error}")))?;
        let given = fields.into_iter().filter(|(_, value)| value.get() != "null");
        Ok(Self { fields: given.map(|(name, value)| (name.replace('-', "_"), value)).collect(), caps })
    }

    /// Takes out one of the route's own fields. A number may also come as text, as it does from a form.
    pub fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>, Refusal> {
        let Some(value) = self.fields.remove(name) else { return Ok(None) };
        let taken = serde_json::from_str(value.get())
            .or_else(|error| serde_json::from_str(&text(value)).map_err(|_| error));
        taken.map(Some).map_err(|error| {
            // The place is one within the field, and would mislead.
            let place = format!(" at line {} column {}", error.line(), error.column());
            Refusal::invalid(format!("in {name}, {}", error.to_string().trim_end_matches(&place)))
        })
    }

    /// Reads the fields that are left, none of which may ask for more than the caps.
    pub fn query(mut self) -> Result<Query, Refusal> {
        let (board, caps) = (self.fields.remove("board").map(text), self.caps);
        let mut settings = Settings::default();
        settings.options.tables = caps.tables;
        for option in OPTIONS.iter().filter(|option| option.is_served) {
            if let Some(value) = self.fields.remove(&option.name.replace('-', "_")) {
                settings.set(option.name, &text(value))?;
            }
        }
        match self.fields.keys().next().map(String::as_str) {
            Some("heuristic_command") => return Err(Refusal::invalid("the server never runs a command")),
            Some(name) => {
                return Err(Refusal::invalid(format!("{} is not a field of this route", quoted(name))));
            }
            None => {}
        }

        let asked = &mut settings.options;
        // The cap on time is set later, since a time limit also lengthens a search that would have stopped sooner.
        within("time-limit", asked.time_limit, caps.time_limit, |time| format!("{time:?}"))?;
        asked.max_nodes = within("max-nodes", asked.max_nodes, caps.max_nodes, u64::to_string)?;
        asked.max_memory =
            within("max-memory", asked.max_memory, caps.max_memory, |bytes| format!("{}M", bytes >> 20))?;
        asked.threads = within("threads", asked.threads, caps.threads, usize::to_string)?;
        Ok(Query { board, settings, time_cap: caps.time_limit })
    }
}

/// A value as it would be typed on the command line. A board may also be JSON, which the reader knows.
fn text(value: &RawValue) -> String {
    serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().replace(['\r', '\n'], " "))
}

/// What was asked for, or else the cap.
fn within<T: PartialOrd>(
    option: &str,
    asked: Option<T>,
    cap: Option<T>,
    show: impl Fn(&T) -> String,
) -> Result<Option<T>, Refusal> {
    match (asked, cap) {
        (Some(asked), Some(cap)) if asked > cap => Err(Refusal::invalid(format!(
            "this server allows a request at most --{option} {}; ask for less, or start it with a higher limit",
            show(&cap)
        ))),
        (asked, cap) => Ok(asked.or(cap)),
    }
}

impl Query {
    pub fn puzzle(&self) -> Result<Puzzle, Refusal> {
        Ok(self.read()?.0)
    }

    /// The puzzle, and the reader's remarks. Without a board it starts at the goal of the given shape.
    pub fn read(&self) -> Result<(Puzzle, Remarks), Refusal> {
        match &self.board {
            Some(board) => {
                let entry = Entry::only(self.settings.reader(board.as_bytes(), "text"))?;
                let remarks = Remarks { has_own_goal: entry.has_own_goal, notices: entry.notices };
                Ok((entry.puzzle?, remarks))
            }
            None if self.settings.shape.is_none() && self.settings.goal.is_none() => {
                Err(Refusal::invalid("the request needs a board or a shape"))
            }
            None => {
                let remarks = Remarks { has_own_goal: false, notices: Vec::new() };
                Ok((self.settings.solved_puzzle()?, remarks))
            }
        }
    }

    /// The options, with the cap on time if they have no limit of their own.
    pub fn options(&self) -> Options {
        let asked = &self.settings.options;
        Options { time_limit: asked.time_limit.or(self.time_cap), ..asked.clone() }
    }

    /// The same, but a board that is not expected to be proven gets no longer than the command would give it.
    pub fn options_to_solve(&self, puzzle: &Puzzle) -> Options {
        let asked = &self.settings.options;
        let seeks_proof = asked.effort == Effort::Optimal
            || asked.is_textbook()
            || asked.wants_all()
            || puzzle.shape().is_proven_by_default();
        let usual = self.time_cap.map(|cap| if seeks_proof { cap } else { cap.min(DEFAULT_TIME) });
        Options { time_limit: asked.time_limit.or(usual), ..asked.clone() }
    }
}
