//! What a row of the table of options says.

use crate::notation::ReadError;

/// The options that a command takes together. A command names its groups, joined by `|`.
pub(crate) mod groups {
    pub const SHAPE: u32 = 1 << 0;
    pub const GOAL: u32 = 1 << 1;
    pub const METRIC: u32 = 1 << 2;
    pub const HOP: u32 = 1 << 3;
    pub const EFFORT: u32 = 1 << 4;
    pub const LIMITS: u32 = 1 << 5;
    pub const ALGORITHM: u32 = 1 << 6;
    pub const HEURISTIC: u32 = 1 << 7;
    pub const ORDER: u32 = 1 << 8;
    pub const NOTATION: u32 = 1 << 9;
    pub const SOLUTIONS: u32 = 1 << 10;
    #[cfg(feature = "cli")]
    pub const PUZZLE: u32 = SHAPE | GOAL | METRIC | HOP;
    #[cfg(feature = "cli")]
    pub const SEARCH: u32 = ALGORITHM | HEURISTIC | ORDER;
}

/// One option of the settings `S`.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) struct OptionSpec<S> {
    pub name: &'static str,
    pub group: u32,
    /// What stands for the value in help. A switch has none, and is set from `true` or `false`.
    pub value: Option<&'static str>,
    /// Values to offer in help and in shell completion.
    pub suggestions: &'static [&'static str],
    pub help: &'static str,
    /// The keyword's type in Python.
    pub python: &'static str,
    /// Whether a stranger may set it through the server. No option is, until its row says so.
    pub is_served: bool,
    pub set: fn(&mut S, &str) -> Result<(), ReadError>,
}

impl<S> OptionSpec<S> {
    pub(super) const fn new(
        name: &'static str,
        group: u32,
        set: fn(&mut S, &str) -> Result<(), ReadError>,
    ) -> Self {
        Self { name, group, value: None, suggestions: &[], help: "", python: "bool", is_served: false, set }
    }

    pub(super) const fn takes(self, value: &'static str, python: &'static str) -> Self {
        Self { value: Some(value), python, ..self }
    }

    pub(super) const fn suggests(self, suggestions: &'static [&'static str]) -> Self {
        Self { suggestions, ..self }
    }

    pub(super) const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub(super) const fn served(self) -> Self {
        Self { is_served: true, ..self }
    }
}
