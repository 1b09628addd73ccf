//! `slidewise check`.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, ensure};

use super::options::{EFFORT, LIMITS, NOTATION, PUZZLE, SharedOptions};
use super::{Console, Exit, input};
use crate::explain::escape::for_terminal;
use crate::explain::{Check, Verdict, csv_line, tally};
use crate::{Entry, Settings, Solver};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum CheckFormat {
    Text,
    Csv,
}

/// Check that a solution is legal, complete and shortest, or mark a table of them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct CheckArgs {
    /// A board or a file with one; or, alone, a table with id, board and solution columns, where a solution may be
    /// the name of a file in the table's folder
    #[arg(value_name = "BOARD|TABLE", default_value = "-", value_hint = clap::ValueHint::FilePath)]
    board: OsString,
    /// Moves, or whatever a program printed; or a file with them, or - for stdin
    #[arg(value_hint = clap::ValueHint::FilePath)]
    solution: Option<OsString>,
    #[command(flatten)]
    options: SharedOptions<{ PUZZLE | EFFORT | LIMITS | NOTATION }>,
    /// Lines of text, or a spreadsheet
    #[arg(long, default_value = "text", conflicts_with = "json")]
    format: CheckFormat,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  slidewise check \"1 2 3/4 0 5/7 8 6\" LU
  slidewise hop EWBWBWB | slidewise check EWBWBWB -
  slidewise check class.csv --optimal --format csv";

const NO_SOLUTION: &str =
    "there is no solution to check; give one after the board, or a table with a solution column";

pub(super) fn run(args: CheckArgs, console: &Console) -> anyhow::Result<Exit> {
    let settings = args.options.settings()?;
    let entries = input::entries(std::slice::from_ref(&args.board), &settings, console);
    if args.format == CheckFormat::Csv {
        console.print(|out| write!(out, "{}", csv_line(Check::COLUMNS)))?;
    }
    let Some(solution) = &args.solution else { return mark_table(entries, &args, &settings, console) };

    let entry = Entry::only(entries)?;
    if !args.json
        && let Err(error) = entry.puzzle
    {
        return Err(error.into());
    }
    let text = input::solution(solution, &settings, console);
    let check = mark(&Solver::new(), entry, text, &settings, console);
    if check.verdict == Verdict::Unreadable {
        console.error(&check);
    }
    let line = (check.verdict != Verdict::Unreadable).then(|| format!("{}: {check}", check.verdict));
    print(&check, line, &args, console)
}

fn mark(
    solver: &Solver,
    entry: Entry,
    text: anyhow::Result<String>,
    settings: &Settings,
    console: &Console,
) -> Check {
    let check = match (entry.puzzle, text) {
        (Ok(puzzle), Ok(text)) => {
            solver.check(&puzzle, &text, settings.notation, &settings.options, &console.watch())
        }
        (Err(error), _) => Check::unreadable(error.to_string()),
        (_, Err(error)) => Check::unreadable(format!("{error:#}")),
    };
    Check { id: entry.id, ..check }
}

fn mark_table(
    entries: impl Iterator<Item = Entry>,
    args: &CheckArgs,
    settings: &Settings,
    console: &Console,
) -> anyhow::Result<Exit> {
    let (solver, mut exit, mut verdicts) = (Solver::new(), Exit::Success, Vec::new());
    let table =
        Path::new(&args.board).canonicalize().ok().filter(|table| args.board != "-" && table.is_file());
    for entry in entries {
        let text = entry.column("solution").context(NO_SOLUTION);
        let text = text
            .and_then(|cell| solution_in(cell, table.as_deref().and_then(Path::parent), settings, console));
        let check = mark(&solver, entry, text, settings, console);
        console.bar.next_board();
        verdicts.push(check.verdict);
        if check.verdict == Verdict::Unreadable {
            console.error(format_args!("{}: {check}", for_terminal(&check.id)));
        }
        let line = format!("{:<12}  {:<10}  {check}", for_terminal(&check.id), check.verdict);
        exit = exit.max(print(&check, Some(line), args, console)?);
    }
    if !args.json && args.format == CheckFormat::Text && verdicts.len() > 1 {
        console.print(|out| writeln!(out, "\n{}", tally(verdicts)))?;
    }
    Ok(exit)
}

/// The text of the file that `cell` names within the table's `folder`, or else `cell` itself.
fn solution_in(
    cell: &str,
    folder: Option<&Path>,
    settings: &Settings,
    console: &Console,
) -> anyhow::Result<String> {
    let file = folder.and_then(|folder| {
        folder.join(cell).canonicalize().ok().filter(|file| file.starts_with(folder) && file.is_file())
    });
    if let Some(file) = file {
        return input::solution(file.as_os_str(), settings, console);
    }
    let is_moves = cell.rsplit('.').next().is_some_and(|last| {
        last.trim_matches(['u', 'd', 'l', 'r']).is_empty() || ["up", "down", "left", "right"].contains(&last)
    });
    ensure!(
        is_moves || !input::looks_like_path(Path::new(cell)),
        "there is no file {cell} within the table's folder"
    );
    Ok(cell.into())
}

fn print(check: &Check, line: Option<String>, args: &CheckArgs, console: &Console) -> anyhow::Result<Exit> {
    match args.format {
        _ if args.json => console.print_json(check)?,
        CheckFormat::Csv => console.print(|out| write!(out, "{}", csv_line(check.columns())))?,
        CheckFormat::Text => {
            console.print(|out| line.iter().try_for_each(|line| writeln!(out, "{}", for_terminal(line))))?
        }
    }
    let must_be_shortest = args.options.has("optimal");
    Ok(match check.verdict {
        _ if check.is_cut_short => Exit::Limit,
        Verdict::Longer if must_be_shortest => Exit::Negative,
        Verdict::Unproven if must_be_shortest || !check.solves => Exit::Limit,
        Verdict::Shortest | Verdict::Longer | Verdict::Unproven | Verdict::Unsolvable => Exit::Success,
        Verdict::Unreadable => Exit::Invalid,
        _ => Exit::Negative,
    })
}
