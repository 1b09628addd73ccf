//! A request's JSON object: a board, the command line's options, and the route's own fields.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::refusal::Refusal;
use crate::notation::quoted;
use crate::options::{OPTIONS, Options, Settings};
use crate::puzzle::Puzzle;

pub(super) struct Request(Map<String, Value>);

/// A request's board, still as text, with its options.
pub(super) struct Order {
    board: Option<String>,
    settings: Settings,
    caps: Options,
}

impl Request {
    pub fn parse(body: &[u8]) -> Result<Self, Refusal> {
        let fields: Map<String, Value> = serde_json::from_slice(body)
            .map_err(|error| Refusal::invalid(format!("the body must be a JSON object: {error}")))?;
        let given = fields.into_iter().filter(|(_, value)| !value.is_null());
        Ok(Self(given.map(|(name, value)| (name.replace('-', "_"), value)).collect()))
    }

    /// Takes out one of the route's own fields. A number may also come as text, as it does from a form.
    pub fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>, Refusal> {
        let Some(value) = self.0.remove(name) else { return Ok(None) };
        let from_text = |error| value.as_str().and_then(|text| serde_json::from_str(text).ok()).ok_or(error);
        let taken = T::deserialize(&value).or_else(from_text);
        taken.map(Some).map_err(|error| Refusal::invalid(format!("in {name}, {error}")))
    }

    /// Reads the fields that are left, none of which may ask for more than `caps`.
    pub fn order(mut self, caps: &Options) -> Result<Order, Refusal> {
        let board = self.0.remove("board").map(text);
        let mut settings = Settings::default();
        settings.options.tables = caps.tables;
        for option in OPTIONS.iter().filter(|option| option.is_served) {
            if let Some(value) = self.0.remove(&option.name.replace('-', "_")) {
                settings.set(option.name, &text(value))?;
            }
        }
        match self.0.keys().next().map(String::as_str) {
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
        Ok(Order { board, settings, caps: caps.clone() })
    }
}

/// A value as it would be typed on the command line. A board may also be JSON, which the reader knows.
fn text(value: Value) -> String {
    match value {
        Value::String(text) => text,
        other => other.to_string(),
    }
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

impl Order {
    /// The puzzle. Without a board it starts at the goal of the given shape.
    pub fn puzzle(&self) -> Result<Puzzle, Refusal> {
        match &self.board {
            Some(board) => Ok(self.settings.puzzle(board)?),
            None if self.settings.shape.is_none() && self.settings.goal.is_none() => {
                Err(Refusal::invalid("the request needs a board or a shape"))
            }
            None => Ok(self.settings.solved_puzzle()?),
        }
    }

    /// The options, with a time limit always.
    pub fn options(&self) -> Options {
        let asked = &self.settings.options;
        Options { time_limit: asked.time_limit.or(self.caps.time_limit), ..asked.clone() }
    }

    pub fn has_time_limit(&self) -> bool {
        self.settings.options.time_limit.is_some()
    }
}
