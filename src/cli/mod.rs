//! Arguments in, text or JSON out; one file a command. Not part of the library's interface.

mod apply;
mod audit;
mod check;
mod compare;
mod completions;
mod console;
mod cross;
mod exit;
mod generate;
mod hop;
mod input;
mod mark;
mod narrowed;
mod options;
mod progress;
mod prompt;
mod report;
#[cfg(feature = "server")]
mod serve;
mod shorten;
mod signals;
mod solutions;
mod solve;
mod stream;
mod tables;
mod tree;
mod verdict;

use std::ffi::OsString;
use std::io::ErrorKind;

use clap::{CommandFactory, Parser};

use crate::ReadError;
use console::Console;
use exit::Exit;

/// Shortest solutions to sliding-tile puzzles of any shape, and the search behind them
#[derive(Parser)]
#[command(name = "slidewise", bin_name = "slidewise", version, max_term_width = 110, after_help = EXAMPLES)]
enum Command {
    Solve(solve::SolveArgs),
    Hop(hop::HopArgs),
    Cross(cross::CrossArgs),
    Generate(generate::GenerateArgs),
    Tables(tables::TablesArgs),
    Compare(compare::CompareArgs),
    Tree(tree::TreeArgs),
    Audit(audit::AuditArgs),
    Check(check::CheckArgs),
    Mark(mark::MarkArgs),
    Apply(apply::ApplyArgs),
    Shorten(shorten::ShortenArgs),
    #[cfg(feature = "server")]
    Serve(serve::ServeArgs),
    Completions(completions::CompletionsArgs),
}

const EXAMPLES: &str = "\
Examples:
  slidewise solve \"1 2 3/4 0 5/7 8 6\"
  slidewise hop EWBWBWB

Exit codes: 0 solved, 1 unsolvable or refuted, 2 invalid input, 3 a limit came first, 130 interrupted";

impl Command {
    fn run(self, console: &Console) -> anyhow::Result<Exit> {
        match self {
            Self::Solve(args) => solve::run(args, console),
            Self::Hop(args) => hop::run(args, console),
            Self::Cross(args) => cross::run(args, console),
            Self::Generate(args) => generate::run(args, console),
            Self::Tables(args) => tables::run(args, console),
            Self::Compare(args) => compare::run(args, console),
            Self::Tree(args) => tree::run(args, console),
            Self::Audit(args) => audit::run(args, console),
            Self::Check(args) => check::run(args, console),
            Self::Mark(args) => mark::run(args, console),
            Self::Apply(args) => apply::run(args, console),
            Self::Shorten(args) => shorten::run(args, console),
            #[cfg(feature = "server")]
            Self::Serve(args) => serve::run(args, console),
            Self::Completions(args) => completions::run(args, Self::command(), console),
        }
    }
}

/// Runs the command line on `arguments`, the program's name first, and returns the exit code.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let command = match Command::try_parse_from(arguments) {
        Ok(command) => command,
        Err(usage) => {
            // Help that cannot be written has nobody to read it.
            let _ = usage.print();
            return if usage.use_stderr() { Exit::Invalid } else { Exit::Success } as u8;
        }
    };
    let console = Console::open();
    let exit = command.run(&console).unwrap_or_else(|error| {
        if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
            return Exit::Success;
        }
        match error.downcast_ref::<ReadError>() {
            _ if console.is_interrupted() => {}
            Some(unreadable) if error.chain().count() == 1 => console.error(format_args!("{unreadable:#}")),
            _ => console.error(format_args!("{error:#}")),
        }
        Exit::Invalid
    });
    (if console.is_interrupted() { Exit::Interrupted } else { exit }) as u8
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::Command;

    #[test]
    fn every_command_is_well_formed_and_shows_an_example() {
        Command::command().debug_assert();
        for command in Command::command().get_subcommands_mut() {
            let example = format!("slidewise {}", command.get_name());
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.contains(&example), "{example}");
        }
    }
}
