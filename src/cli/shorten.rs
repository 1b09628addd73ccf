//! `slidewise shorten`.

use std::ffi::OsString;

use super::options::{EFFORT, LIMITS, NOTATION, PUZZLE, SharedOptions};
use super::report::{Assumed, OutcomePrinter, Show};
use super::{Console, Exit, input};
use crate::{Entry, Solver};

/// Shorten a solution, and say which stretches were replaced
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct ShortenArgs {
    #[command(flatten)]
    input: input::BoardArg,
    /// A solution in any form that check reads; or a file with one, or - for stdin
    #[arg(value_hint = clap::ValueHint::FilePath)]
    solution: OsString,
    #[command(flatten)]
    options: SharedOptions<{ PUZZLE | EFFORT | LIMITS | NOTATION }>,
    /// Show only the moves, or also the boards [default: moves]
    #[arg(long, value_name = "WHAT")]
    show: Option<Show>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  slidewise shorten \"1 2 3/4 0 5/7 8 6\" LDUU
  slidewise shorten scramble.txt my-moves.txt --metric slide --time-limit 30s";

pub(super) fn run(args: ShortenArgs, console: &Console) -> anyhow::Result<Exit> {
    let settings = args.options.settings()?;
    let entry = Entry::only(input::entries(std::slice::from_ref(&args.input.board), &settings, console))?;
    let assumed = Assumed::from(&entry);
    let (puzzle, solution) = (entry.puzzle?, input::solution(&args.solution, &settings, console)?);
    let mut short =
        Solver::new().shorten(&puzzle, &solution, settings.notation, &settings.options, &console.watch())?;
    short.outcome.id = entry.id;
    if args.json {
        console.print_json(&short)?;
    } else {
        let notation = args.options.has("notation").then_some(settings.notation);
        OutcomePrinter::new(console, notation, args.show.or(Some(Show::Moves)), false)
            .print(&short.outcome, assumed)?;
        console.print(|out| short.outcome.steps.iter().try_for_each(|_| write!(out, "{short}")))?;
    }
    Ok(short.outcome.status.into())
}
