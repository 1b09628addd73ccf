//! `slidewise mark`.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{anyhow, ensure};

use super::options::{EFFORT, LIMITS, NOTATION, PUZZLE, SharedOptions};
use super::{Console, Exit, input};
use crate::Solver;
use crate::explain::{Assignment, MarkSheet};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum SheetFormat {
    Text,
    Csv,
    Gradescope,
}

/// Run a class's programs on a set of boards, and mark what they print
///
/// This is not a sandbox: the programs run with your rights. Use a container or a spare account.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct MarkArgs {
    /// A board, a file of boards, or - for stdin
    #[arg(value_hint = clap::ValueHint::FilePath)]
    boards: OsString,
    /// A folder for each submission
    #[arg(value_name = "FOLDER", required = true, value_hint = clap::ValueHint::DirPath)]
    folders: Vec<PathBuf>,
    /// The command to run inside each folder, with no sandbox. It gets the board on stdin, or wherever it has
    /// {board} or {file}; {goal} and {goal_file} likewise
    #[arg(long, value_name = "CMD")]
    run: String,
    /// How the programs get a board [default: rows]
    #[arg(long, value_name = "FORMAT", value_parser = ["rows", "sized", "spaces", "commas", "digits", "plain"])]
    board_format: Option<String>,
    /// Read the answer from this file in the folder, and not from stdout
    #[arg(long, value_name = "NAME")]
    output_file: Option<String>,
    /// The time for each run [default: 10s]
    #[arg(long, value_name = "TIME")]
    run_limit: Option<String>,
    #[command(flatten)]
    options: SharedOptions<{ PUZZLE | EFFORT | LIMITS | NOTATION }>,
    /// A table for each submission, a spreadsheet, or Gradescope's results.json for one submission
    #[arg(long, default_value = "text", conflicts_with = "json")]
    format: SheetFormat,
    /// Print one JSON object a run
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  slidewise mark boards.txt class/*/ --run 'java Solver {file}' --board-format sized
  slidewise mark boards.txt class/*/ --run 'python3 driver.py bfs {board}' --board-format commas \\
      --output-file output.txt --goal blank-first --notation blank --format csv";

pub(super) fn run(args: MarkArgs, console: &Console) -> anyhow::Result<Exit> {
    let (settings, mut assignment) = (args.options.settings()?, Assignment::new(&args.run));
    for (name, value) in [
        ("board-format", &args.board_format),
        ("output-file", &args.output_file),
        ("run-limit", &args.run_limit),
    ] {
        value.as_ref().map(|value| assignment.set(name, value)).transpose()?;
    }
    let is_one = args.format != SheetFormat::Gradescope || args.folders.len() == 1;
    ensure!(is_one, "Gradescope's results.json is for one submission, but there are {}", args.folders.len());
    let entries = input::entries(std::slice::from_ref(&args.boards), &settings, console);
    let boards = entries.map(|entry| match entry.puzzle {
        Ok(puzzle) => Ok((entry.id, puzzle)),
        Err(error) => Err(anyhow!("{}: {error}", entry.id)),
    });
    let boards = boards.collect::<anyhow::Result<Vec<_>>>()?;

    let (mut marks, mut written) = (Vec::new(), Ok(()));
    console.bar.expect((boards.len() * args.folders.len()) as u64);
    Solver::new().mark(&boards, &args.folders, &assignment, &settings, &console.watch(), |mark| {
        console.bar.next_board();
        match args.json {
            true if written.is_ok() => written = console.print_json(&mark),
            true => {}
            false => marks.push(mark),
        }
    })?;
    written?;
    let sheet = MarkSheet(&marks);
    console.print(|out| match args.format {
        _ if args.json => Ok(()),
        SheetFormat::Text => write!(out, "{sheet}"),
        SheetFormat::Csv => write!(out, "{}", sheet.to_csv()),
        SheetFormat::Gradescope => {
            write!(out, "{}", sheet.to_gradescope(if args.options.has("optimal") { 0.0 } else { 0.5 }))
        }
    })?;
    Ok(Exit::Success)
}
