//! The table of options, as arguments of the commands.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches};

use super::input;
use crate::notation::MAX_TEXT;
use crate::options::{OPTIONS, Settings};
use crate::search::Cancel;

pub(super) use crate::options::groups::*;

/// The options of some `GROUPS` that were given, each with its text.
pub(super) struct SharedOptions<const GROUPS: u32>(Vec<(&'static str, String)>);

impl<const GROUPS: u32> SharedOptions<GROUPS> {
    pub fn settings(&self) -> anyhow::Result<Settings> {
        let mut settings = Settings::default();
        for (name, value) in &self.0 {
            if *name == "goal" && crate::notation::named_goal(value).is_none() {
                settings.set(name, &input::text(value.as_ref(), MAX_TEXT, Cancel::new())?)?;
            } else {
                settings.set(name, value)?;
            }
        }
        Ok(settings)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(given, _)| *given == name)
    }
}

fn heading(group: u32) -> &'static str {
    let headings =
        [(PUZZLE, "Puzzle"), (EFFORT | SOLUTIONS | LIMITS, "Effort and limits"), (SEARCH, "Textbook search")];
    headings.into_iter().find(|(groups, _)| groups & group != 0).map_or("Output", |(_, heading)| heading)
}

impl<const GROUPS: u32> clap::Args for SharedOptions<GROUPS> {
    fn augment_args(command: clap::Command) -> clap::Command {
        OPTIONS.iter().filter(|option| option.group & GROUPS != 0).fold(command, |command, option| {
            let arg = Arg::new(option.name).long(option.name).help(option.help);
            let help_names_them = option.suggestions.len() > 4 || option.group & (SHAPE | GOAL) != 0;
            command.next_help_heading(heading(option.group)).arg(match option.value {
                Some(value) => arg
                    .value_name(value)
                    .value_parser(Suggest(option.suggestions))
                    .hide_possible_values(help_names_them),
                None => arg.action(ArgAction::Set).num_args(0).default_missing_value("true"),
            })
        })
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl<const GROUPS: u32> clap::FromArgMatches for SharedOptions<GROUPS> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let taken = OPTIONS.iter().filter(|option| option.group & GROUPS != 0);
        Ok(Self(
            taken.filter_map(|option| Some((option.name, matches.get_one(option.name).cloned()?))).collect(),
        ))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

/// Takes any text, and offers these values to shell completion.
#[derive(Clone)]
struct Suggest(&'static [&'static str]);

impl TypedValueParser for Suggest {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}
