//! `slidewise check`.

use std::ffi::OsString;

use super::options::{EFFORT, LIMITS, NOTATION, PUZZLE, Shared};
use super::{Console, Exit, input};
use crate::explain::{Check, Verdict};
use crate::{Entry, Settings, Solver};

/// Check that a solution is legal, complete and shortest, or mark a table of them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A board or a file with one; or, alone, a table with id, board and solution columns
    #[arg(value_name = "BOARD|TABLE", default_value = "-", value_hint = clap::ValueHint::FilePath)]
    board: OsString,
    /// Move letters, tile numbers or the boards that a program printed; or a file with them, or - for stdin
    #[arg(value_hint = clap::ValueHint::FilePath)]
    solution: Option<OsString>,
    #[command(flatten)]
    options: Shared<{ PUZZLE | EFFORT | LIMITS | NOTATION }>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  slidewise check \"1 2 3/4 0 5/7 8 6\" LU
  slidewise hop EWBWBWB | slidewise check EWBWBWB -
  slidewise check class.csv --optimal";

const NO_SOLUTION: &str =
    "there is no solution to check; give one after the board, or a table with a solution column";

pub(super) fn run(args: Args, console: &Console) -> anyhow::Result<Exit> {
    let settings = args.options.settings()?;
    let solver = Solver::new();
    let entries = input::entries(std::slice::from_ref(&args.board), &settings, console);
    let Some(solution) = &args.solution else { return mark_table(entries, &args, &settings, console) };

    let entry = Entry::only(entries)?;
    let check = match (entry.puzzle, input::text(solution, console)) {
        (Ok(puzzle), Ok(text)) => {
            solver.check(&puzzle, &text, settings.notation, &settings.options, &console.watch())
        }
        (Err(error), _) if !args.json => return Err(error.into()),
        (Err(error), _) => Check::unreadable(error.to_string()),
        (_, Err(error)) => Check::unreadable(format!("{error:#}")),
    };
    let check = Check { id: entry.id, ..check };
    match check.verdict {
        Verdict::Unreadable => console.error(&check),
        _ if args.json => {}
        verdict => console.print(|out| writeln!(out, "{verdict}: {check}"))?,
    }
    if args.json {
        console.print_json(&check)?;
    }
    Ok(exit_for(&check, args.options.has("optimal")))
}

fn mark_table(
    entries: impl Iterator<Item = Entry>,
    args: &Args,
    settings: &Settings,
    console: &Console,
) -> anyhow::Result<Exit> {
    let (solver, mut exit) = (Solver::new(), Exit::Success);
    let mut tally = std::collections::BTreeMap::<Verdict, u64>::new();
    for entry in entries {
        let check = match (&entry.puzzle, entry.column("solution")) {
            (Err(error), _) => Check::unreadable(error.to_string()),
            (Ok(_), None) => Check::unreadable(NO_SOLUTION.into()),
            (Ok(puzzle), Some(text)) => {
                solver.check(puzzle, text, settings.notation, &settings.options, &console.watch())
            }
        };
        let check = Check { id: entry.id, ..check };
        console.bar.next_board();
        exit = exit.max(exit_for(&check, args.options.has("optimal")));
        *tally.entry(check.verdict).or_default() += 1;
        if check.verdict == Verdict::Unreadable {
            console.error(format_args!("{}: {check}", check.id));
        }
        match args.json {
            true => console.print_json(&check)?,
            false => {
                console.print(|out| writeln!(out, "{:<12}  {:<10}  {check}", check.id, check.verdict))?
            }
        }
    }
    if !args.json && tally.values().sum::<u64>() > 1 {
        let counts: Vec<_> = tally.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
        console.print(|out| writeln!(out, "\n{}", counts.join(", ")))?;
    }
    Ok(exit)
}

fn exit_for(check: &Check, must_be_shortest: bool) -> Exit {
    match check.verdict {
        _ if check.is_cut_short => Exit::Limit,
        Verdict::Longer if must_be_shortest => Exit::Negative,
        Verdict::Unproven if must_be_shortest => Exit::Limit,
        Verdict::Shortest | Verdict::Longer | Verdict::Unproven | Verdict::Unsolvable => Exit::Success,
        Verdict::Unreadable => Exit::Invalid,
        _ => Exit::Negative,
    }
}
